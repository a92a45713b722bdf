/* The cycle model: a core's timing table applied to the stream of instructions. */
#ifndef RUNNER_PIPELINE_H
#define RUNNER_PIPELINE_H

#include "timing.h"

typedef struct {
    const timing_t *timing;

    const thumb_insn *insn; /* in flight */
    bool executes;          /* its condition holds */
    unsigned stalls;        /* for its unaligned accesses */
    uint8_t it_state;       /* as the architecture's ITSTATE, for the next instruction */

    /* What the instruction before left. */
    uint16_t computed, loaded;
    bool was_load, can_fold;
} pipeline_t;

void pipeline_issue(pipeline_t *pipeline, const thumb_insn *insn);
void pipeline_access(pipeline_t *pipeline, uint32_t address, unsigned bytes);

/* Returns the cycles of the instruction in flight. */
unsigned pipeline_retire(pipeline_t *pipeline, const thumb_insn *next);

#endif
