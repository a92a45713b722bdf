/* The chip's memories: where they are, and what waiting for them costs.
 *
 * Flash has a cache for instructions and one for data. Each drops its least recently used line, and
 * a miss costs the wait states. The job's settings give their sizes. */
#ifndef RUNNER_MEMORY_H
#define RUNNER_MEMORY_H

#include "job.h"

enum { CACHE_MAX_LINES = 1024 }; /* as in fourqbench/plan/boards.py */

typedef struct {
    unsigned capacity, used;
    uint32_t lines[CACHE_MAX_LINES]; /* the most recently used first */
} cache_t;

typedef struct {
    const job_t *job;
    unsigned line_bytes;
    cache_t code, data;
} memory_t;

void memory_init(memory_t *memory, const job_t *job);
void memory_empty_caches(memory_t *memory);

/* The cycles that a read through one of the memory's caches waits. */
unsigned memory_wait(const memory_t *memory, cache_t *cache, uint32_t address, unsigned bytes);

static inline bool memory_within(uint32_t address, unsigned bytes, uint32_t start,
                                 uint32_t length) {
    return (uint64_t)(address - start) + bytes <= length;
}

static inline bool memory_in_flash(const memory_t *memory, uint32_t address, unsigned bytes) {
    return memory_within(address, bytes, memory->job->flash_start, memory->job->flash_bytes);
}

static inline bool memory_in_ram(const memory_t *memory, uint32_t address, unsigned bytes) {
    return memory_within(address, bytes, memory->job->ram_start, memory->job->ram_bytes);
}

#endif
