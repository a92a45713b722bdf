/* The steps of Algorithm 2.
 *
 * Every entry holds -R, so q = [2]q + entry keeps exactly one R in q from start to finish. */
#include "../generated/constants.h"
#include "../generated/program_images.h"
#include "protected.h"

#define PROJECTIVE(point) ((fourq_projective_t *)(point))

const fourq_word_t fourq_protected_g[FOURQ_WORDS(64)] FOURQ_FLASH = {FOURQ_GENERATOR};

void fourq_protected_generator(fourq_point_t *q) {
    fourq_flash_read(q, FOURQ_FLASH_ADDRESS(fourq_protected_g), sizeof fourq_protected_g);
    fourq_point_from_affine(q);
}

/* Odd numbers below 2^126: whatever the source gives, none is 0 in the field. */
static int draw_factors(fourq_protection_t *context, unsigned countermeasure, fourq_fp_t *factor,
                        unsigned count) {
    int status = fourq_protected_random(context, countermeasure, factor, count * sizeof *factor);
    for (; count--; factor++) {
        factor->byte[0] |= 1;
        factor->byte[15] &= 0x3F;
    }
    return status;
}

/* Gives a point fresh coordinates, all five of them. */
static FOURQ_NOINLINE int randomize(fourq_point_t *q, fourq_protection_t *context) {
    fourq_fp_t factor;
    int status = draw_factors(context, FOURQ_COORDINATE_RANDOMIZATION, &factor, 1);
    fourq_projective_scale(PROJECTIVE(q), &factor);
    fourq_point_extend(q);
    return status;
}

/* q = the context's blinding point, randomised. */
static int load_blinding(fourq_point_t *q, fourq_protection_t *context) {
    if (!context->random || !fourq_point_from_64(q, context->blinding_point)) {
        return FOURQ_BAD_CONTEXT;
    }
    return randomize(q, context);
}

/* Steps 1 and 2, which leave R in the context and, randomised, in r. The context moves on before
 * the secret is touched, so that a call which is cut short cannot make the next one repeat it. */
static int update_blinding(fourq_point_t *r, fourq_cached_t *workspace,
                           fourq_protection_t *context) {
    uint8_t sign;
    if (fourq_is_switched_off(context, FOURQ_POINT_BLINDING)) {
        fourq_protected_generator(r);
        fourq_point_to_bytes(context->blinding_point, 64, r);
    }
    int status = load_blinding(r, context);
    if (status || (status = fourq_protected_random(context, FOURQ_POINT_BLINDING, &sign, 1))) {
        return status;
    }
    fourq_point_to_cached(workspace, r);
    fourq_cached_negate_if((fourq_cached_affine_t *)workspace, sign & 1u);
    fourq_point_from_cached(r, workspace);
    fourq_point_double(r);
    fourq_point_add(r, workspace);
    fourq_copy(workspace, r, sizeof(fourq_projective_t));
    fourq_point_to_affine(r);
    fourq_point_to_bytes(context->blinding_point, 64, r);
    fourq_copy(r, workspace, sizeof(fourq_projective_t));
    return FOURQ_OK;
}

static void copy_negated(fourq_projective_t *r, const fourq_projective_t *p) {
    fourq_copy(r, p, sizeof *r);
    fourq_fp2_neg(&r->x, &r->x);
}

/* Step 5, from entry 0 and the images: each image doubles the table. */
static void fill_table(fourq_protected_state_t *state) {
    fourq_projective_t *next = state->table + 1;
    for (const fourq_cached_t *image = state->in.images; image != state->in.images + 4; image++) {
        for (const fourq_projective_t *old = state->table, *end = next; old != end; old++) {
            fourq_copy(&state->q, old, sizeof *old);
            fourq_point_extend(&state->q);
            fourq_point_add(&state->q, image);
            fourq_copy(next++, &state->q, sizeof *next);
        }
    }
}

int fourq_protected_start(fourq_protected_state_t *state, fourq_protection_t *context) {
    fourq_point_t *r = &state->in.step.entry;
    int status = update_blinding(r, &state->in.step.addend, context);
    if (status || (status = randomize(&state->q, context)) ||
        (status = fourq_protected_recode(state, context))) {
        return status;
    }
    copy_negated(state->table, PROJECTIVE(r));
    fourq_program_run(state, FOURQ_PROGRAM(program_images));
    fill_table(state);
    copy_negated(PROJECTIVE(&state->q), state->table);
#if FOURQ_FULL_TABLE
    fourq_protected_shuffle(state->table, state->shuffles[FOURQ_PROTECTED_DIGITS]);
#else
    fourq_protected_balance(&state->in.step.balance, state->table);
#endif
    state->remaining = FOURQ_PROTECTED_DIGITS;
    return FOURQ_OK;
}

int fourq_protected_draw(fourq_protected_state_t *state, fourq_protection_t *context) {
#if FOURQ_FULL_TABLE
    if (draw_factors(context, FOURQ_TABLE_RANDOMIZATION, state->in.step.table_factors,
                     FOURQ_PROTECTED_ENTRIES)) {
        return FOURQ_BAD_RANDOM;
    }
#endif
    return draw_factors(context, FOURQ_COORDINATE_RANDOMIZATION, &state->in.step.factor, 1);
}

FOURQ_NOINLINE void fourq_protected_step(fourq_protected_state_t *state) {
    fourq_point_t *entry = &state->in.step.entry;
    unsigned i = --state->remaining;
#if FOURQ_FULL_TABLE
    fourq_protected_shuffle(state->table, state->shuffles[i]);
    for (unsigned u = 0; u < FOURQ_PROTECTED_ENTRIES; u++) {
        fourq_projective_scale(&state->table[u], &state->in.step.table_factors[u]);
    }
    fourq_projective_t *balance = PROJECTIVE(entry);
    fourq_protected_balance(balance, state->table);
#else
    const fourq_projective_t *balance = &state->in.step.balance;
#endif
    fourq_protected_select(PROJECTIVE(entry), balance, state->table, state->digits[i]);
    fourq_projective_scale(PROJECTIVE(entry), &state->in.step.factor);
    fourq_point_extend(entry);
    fourq_point_to_cached(&state->in.step.addend, entry);
    fourq_point_double(&state->q);
    fourq_point_add(&state->q, &state->in.step.addend);
}

int fourq_protected_finish(fourq_protected_state_t *state, fourq_protection_t *context) {
    fourq_cached_t *addend = &state->in.step.addend;
    int status = load_blinding(&state->in.step.entry, context);
    if (status == FOURQ_OK) {
        fourq_point_to_cached(addend, &state->in.step.entry);
        fourq_cached_negate_if((fourq_cached_affine_t *)addend, 1);
        fourq_point_add(&state->q, addend);
        fourq_point_to_affine(&state->q);
    }
    return status;
}

int fourq_protected_multiply(fourq_protected_state_t *state, fourq_protection_t *context) {
    int status = fourq_protected_start(state, context);
    while (status == FOURQ_OK && state->remaining) {
        if ((status = fourq_protected_draw(state, context)) == FOURQ_OK) {
            fourq_protected_step(state);
        }
    }
    return status ? status : fourq_protected_finish(state, context);
}
