/* The walk of lookup.h, which keeps the point in vectors from start to end. Its steps are public. */
#include "../../lookup.h"

#if defined(FOURQ_ASM_X86_64) && defined(FOURQ_HAVE_POINT_WALK_VAR)
#include "quad_point.h"

#define ENTRY(step) ((step) >> FOURQ_STEP_ENTRY_SHIFT)

/* The entry that a step adds. Nothing branches on the step, which a predictor could not learn. */
VECTOR quad entry_var(const fourq_cached_t *table, fourq_flash_t flash, unsigned step) {
    static const fourq_fp2_t one = {.re = {{1}}};
    static const uint64_t flips[2][4] = {{0}, {0, 0, UINT64_MAX, UINT64_MAX >> 1}};
    const fourq_fp2_t *affine = (const fourq_fp2_t *)flash + 3 * ENTRY(step);
    const fourq_fp2_t *cached = (const fourq_fp2_t *)table + 4 * ENTRY(step);
    const fourq_fp2_t *entry = step & FOURQ_STEP_TABLE ? cached : affine;
    const fourq_fp2_t *z2 = step & FOURQ_STEP_TABLE ? cached + 3 : &one;
    unsigned negative = (step & FOURQ_DIGIT_NEGATIVE) != 0;
    const fourq_fp2_t *sum = entry + negative, *diff = entry + 1 - negative, *t2d = entry + 2;
    __m256i flip = _mm256_loadu_si256((const void *)flips[negative]);
    return quad_of_parts(pair_of(&sum->re, &z2->re), pair_of(&sum->im, &z2->im),
                         pair_of(&diff->re, &t2d->re) ^ flip, pair_of(&diff->im, &t2d->im) ^ flip);
}

TUNED void vector_walk_var(fourq_point_t *q, const fourq_cached_t *table, fourq_flash_t flash,
                           const uint16_t *steps, size_t count) {
    quad point = quad_of_point(q);
    for (; count != 0; count--, steps++) {
        if (*steps == 0) {
            point = doubled(&point);
        } else {
            quad entry = entry_var(table, flash, *steps);
            point = added(&point, &entry);
        }
    }
    store_xyz(q, &point);
    store_lane(&q->ta, &point, 3);
    *(fp2 *)&q->tb = (fp2){.re = {1, 0}};
}

void fourq_point_walk_var(fourq_point_t *q, const fourq_cached_t *table, fourq_flash_t flash,
                          const uint16_t *steps, size_t count) {
    if (cpu_is_tuned()) {
        vector_walk_var(q, table, flash, steps, count);
        return;
    }
    for (; count != 0; count--, steps++) {
        unsigned sign = *steps & FOURQ_DIGIT_NEGATIVE;
        if (*steps == 0) {
            fourq_point_double(q);
        } else if (*steps & FOURQ_STEP_TABLE) {
            fourq_point_add_var(q, table + ENTRY(*steps), sign);
        } else {
            fourq_point_add_flash_var(q, flash + ENTRY(*steps) * sizeof(fourq_cached_affine_t), sign);
        }
    }
}
#endif
