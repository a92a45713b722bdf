/* Tables of odd multiples, with one product in Fp2 fewer for each entry than in ../../point.c. */
#include "../../point.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_POINT_ODD_MULTIPLES)

/* fourq_point_add for a q whose ta is already ta tb. It does not read tb. */
void fourq_avr_point_add_with_t(fourq_point_t *q, const fourq_cached_t *p);

/* Each entry is [2]P plus the one before. The last holds x, y, z and t of [2]P until its turn. */
void fourq_point_odd_multiples(fourq_cached_t *table, unsigned count, fourq_point_t *q) {
    fourq_cached_t *last = table + count - 1;
    if (count == 1) {
        return;
    }
    fourq_point_from_cached(q, table);
    fourq_point_double(q);
    fourq_fp2_mul(&q->ta, &q->ta, &q->tb);
    fourq_copy(last, q, sizeof *last);
    for (;;) {
        fourq_avr_point_add_with_t(q, table);
        fourq_point_to_cached(++table, q);
        if (table == last) {
            return;
        }
        fourq_copy(q, last, sizeof *last);
    }
}

#endif
