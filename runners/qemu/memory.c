#include "memory.h"

#include <string.h>

void memory_init(memory_t *memory, const job_t *job) {
    memory->job = job;
    memory->line_bytes = (unsigned)job_number(job, "cache_line_bytes", 0);
    memory->code.capacity = (unsigned)job_number(job, "cache_code_lines", 0);
    memory->data.capacity = (unsigned)job_number(job, "cache_data_lines", 0);
    bool sized = memory->line_bytes && memory->code.capacity - 1 < CACHE_MAX_LINES &&
                 memory->data.capacity - 1 < CACHE_MAX_LINES;
    if (job->wait_states && !sized) {
        runner_die("flash with wait states needs caches of 1 to %d lines", CACHE_MAX_LINES);
    }
}

void memory_empty_caches(memory_t *memory) {
    memory->code.used = memory->data.used = 0;
}

/* Makes `line` the most recent, and says whether it was there. */
static bool cache_touch(cache_t *cache, uint32_t line) {
    unsigned place = 0;
    while (place < cache->used && cache->lines[place] != line) {
        place++;
    }
    bool hit = place < cache->used;
    if (!hit) {
        cache->used += cache->used < cache->capacity;
        place = cache->used - 1;
    }
    memmove(cache->lines + 1, cache->lines, place * sizeof line);
    cache->lines[0] = line;
    return hit;
}

unsigned memory_wait(const memory_t *memory, cache_t *cache, uint32_t address, unsigned bytes) {
    if (memory->job->wait_states == 0 || !memory_in_flash(memory, address, 1)) {
        return 0;
    }
    uint32_t first = address / memory->line_bytes;
    uint32_t last = (address + bytes - 1) / memory->line_bytes;
    unsigned misses = !cache_touch(cache, first);
    misses += last != first && !cache_touch(cache, last);
    return misses * memory->job->wait_states;
}
