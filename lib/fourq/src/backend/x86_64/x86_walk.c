/* The walk of lookup.h, which keeps the point in vectors from start to end. Its steps are public.
 */
#include "../../lookup.h"

#if defined(FOURQ_ASM_X86_64) && defined(FOURQ_HAVE_POINT_WALK_VAR)
#include "quad_point.h"

#define KIND(step) ((step) & 3)

/* The first element of the entry that a step names. */
FOURQ_INLINE const fourq_fp2_t *entry_of(const void *table, fourq_flash_t flash, unsigned step) {
    const fourq_fp2_t *first = KIND(step) == FOURQ_STEP_FLASH ? flash : table;
    return first + (step >> FOURQ_STEP_ENTRY_SHIFT) * (KIND(step) == FOURQ_STEP_TABLE ? 4 : 3);
}

/* The sign picks addresses, not a branch, which no predictor could learn. */
VECTOR quad addend_var(const fourq_fp2_t *entry, unsigned step) {
    static const fourq_fp2_t one = {.re = {{1}}};
    static const uint64_t flips[2][4] = {{0}, {0, 0, UINT64_MAX, UINT64_MAX >> 1}};
    const fourq_fp2_t *z2 = KIND(step) == FOURQ_STEP_TABLE ? entry + 3 : &one;
    unsigned negative = (step & FOURQ_DIGIT_NEGATIVE) != 0;
    const fourq_fp2_t *sum = entry + negative, *diff = entry + 1 - negative, *t2d = entry + 2;
    __m256i flip = _mm256_loadu_si256((const void *)flips[negative]);
    return quad_of_parts(pair_of(&sum->re, &z2->re), pair_of(&sum->im, &z2->im),
                         pair_of(&diff->re, &t2d->re) ^ flip, pair_of(&diff->im, &t2d->im) ^ flip);
}

TUNED void vector_walk_var(fourq_point_t *q, const void *table, fourq_flash_t flash,
                           const uint16_t *steps, size_t count) {
    quad point = quad_of_point(q);
    for (; count != 0; count--, steps++) {
        if (*steps == 0) {
            point = doubled(&point);
        } else {
            quad entry = addend_var(entry_of(table, flash, *steps), *steps);
            point = added(&point, &entry);
        }
    }
    store_xyz(q, &point);
    store_lane(&q->ta, &point, 3);
    *(fp2 *)&q->tb = (fp2){.re = {1, 0}};
}

void fourq_point_walk_var(fourq_point_t *q, const void *table, fourq_flash_t flash,
                          const uint16_t *steps, size_t count) {
    if (cpu_is_tuned()) {
        vector_walk_var(q, table, flash, steps, count);
        return;
    }
    for (; count != 0; count--, steps++) {
        const void *entry = *steps ? entry_of(table, flash, *steps) : NULL;
        if (!entry) {
            fourq_point_double(q);
        } else if (KIND(*steps) == FOURQ_STEP_TABLE) {
            fourq_point_add_var(q, entry, *steps & FOURQ_DIGIT_NEGATIVE);
        } else {
            fourq_point_add_flash_var(q, entry, *steps & FOURQ_DIGIT_NEGATIVE);
        }
    }
}
#endif
