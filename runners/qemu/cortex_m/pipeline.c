#include "pipeline.h"

#include "machine.h"

void pipeline_issue(pipeline_t *pipeline, const thumb_insn *insn) {
    unsigned condition = insn->condition, state = pipeline->it_state;
    if (state) {
        condition = state >> 4;
        pipeline->it_state = state & 7 ? (state & 0xE0) | (state << 1 & 0x1F) : 0;
    } else if (insn->kind == THUMB_IT) {
        pipeline->it_state = insn->operand;
    }
    pipeline->insn = insn;
    pipeline->executes = condition == THUMB_ALWAYS ||
                         thumb_condition_holds(condition, machine_register(REGISTER_XPSR));
    pipeline->stalls = 0;
}

void pipeline_access(pipeline_t *pipeline, uint32_t address, unsigned bytes) {
    const timing_t *timing = pipeline->timing;
    if (address & (bytes - 1) & 3) {
        pipeline->stalls += bytes >= 4 && (address & 1) ? timing->odd_word : timing->unaligned_data;
    }
}

/* An executed instruction's cost, given the one before it, and apart from any branch. */
static unsigned execution_cycles(const pipeline_t *pipeline) {
    const timing_t *timing = pipeline->timing;
    const thumb_insn *insn = pipeline->insn;
    unsigned cycles = timing->cycles[insn->kind] + timing->per_word * insn->words;
    bool overlaps = insn->kind == THUMB_LOAD || insn->kind == THUMB_STORE_INDEXED;
    if (overlaps && pipeline->was_load && !(insn->address & pipeline->loaded)) {
        cycles -= timing->after_load;
    }
    if (insn->kind == THUMB_IT && pipeline->can_fold) {
        cycles -= timing->folded_it;
    }
    return cycles + (insn->address & pipeline->computed ? timing->fresh_address : 0);
}

static unsigned refill_cycles(const timing_t *timing, thumb_target target, const thumb_insn *next) {
    bool straddles = target != TARGET_MEMORY && next->size == 4 && (next->pc & 2);
    return timing->taken[target] + (straddles ? timing->unaligned_target : 0);
}

unsigned pipeline_retire(pipeline_t *pipeline, const thumb_insn *next) {
    const thumb_insn *insn = pipeline->insn;
    bool executes = pipeline->executes;
    bool fell_through = insn->effect == EFFECT_TESTS_REGISTER && next->pc == insn->pc + insn->size;
    bool branched = executes && insn->target != TARGET_NONE && !fell_through;

    unsigned cycles = executes ? execution_cycles(pipeline) : pipeline->timing->skipped;
    if (branched) {
        cycles += refill_cycles(pipeline->timing, insn->target, next);
    }

    thumb_kind kind = executes && !branched ? insn->kind : THUMB_OTHER;
    bool computes = kind == THUMB_ALU || kind == THUMB_MULTIPLY || kind == THUMB_DIVIDE;
    pipeline->computed = computes ? insn->results : 0;
    pipeline->was_load = kind == THUMB_LOAD;
    pipeline->loaded = insn->results;
    pipeline->can_fold = insn->size == 2 && !branched;
    return cycles + pipeline->stalls;
}
