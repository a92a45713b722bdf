/* The group law in extended twisted Edwards coordinates (Hisil, Wong, Carter and Dawson), arranged
 * so that the five coordinates are all the workspace it needs. */
#include "point.h"

#include "generated/constants.h"

static const fourq_word_t curve_d[] FOURQ_FLASH = {FOURQ_CURVE_D};

void fourq_curve_times_d(fourq_fp2_t *r, const fourq_fp2_t *a) {
    fourq_fp2_mul(r, a, fourq_flash_view(r, FOURQ_FLASH_ADDRESS(curve_d), sizeof *r));
}

/* From E in ta, H in tb, G in y and F in z: (x : y : z) = (E F : G H : F G). */
FOURQ_INLINE void finish(fourq_point_t *q) {
    fourq_fp2_mul(&q->x, &q->ta, &q->z);
    fourq_fp2_mul(&q->z, &q->z, &q->y);
    fourq_fp2_mul(&q->y, &q->y, &q->tb);
}

#ifndef FOURQ_HAVE_POINT_DOUBLE
void fourq_point_double(fourq_point_t *q) {
    fourq_fp2_add(&q->ta, &q->x, &q->y);
    fourq_fp2_sqr(&q->ta, &q->ta);
    fourq_fp2_sqr(&q->x, &q->x);
    fourq_fp2_sqr(&q->y, &q->y);
    fourq_fp2_sqr(&q->z, &q->z);
    fourq_fp2_add(&q->tb, &q->y, &q->x);
    fourq_fp2_sub(&q->y, &q->y, &q->x);
    fourq_fp2_sub(&q->ta, &q->ta, &q->tb);
    fourq_fp2_add(&q->z, &q->z, &q->z);
    fourq_fp2_sub(&q->z, &q->z, &q->y);
    finish(q);
}
#endif

#ifndef FOURQ_HAVE_POINT_ADD_AFFINE
void fourq_point_add_affine(fourq_point_t *q, const fourq_cached_affine_t *p) {
    fourq_fp2_mul(&q->ta, &q->ta, &q->tb);
    fourq_fp2_mul(&q->ta, &q->ta, &p->t2d);
    fourq_fp2_add(&q->tb, &q->y, &q->x);
    fourq_fp2_sub(&q->x, &q->y, &q->x);
    fourq_fp2_mul(&q->tb, &q->tb, &p->sum);
    fourq_fp2_mul(&q->x, &q->x, &p->diff);
    fourq_fp2_add(&q->y, &q->z, &q->ta);
    fourq_fp2_sub(&q->z, &q->z, &q->ta);
    fourq_fp2_sub(&q->ta, &q->tb, &q->x);
    fourq_fp2_add(&q->tb, &q->tb, &q->x);
    finish(q);
}
#endif

#ifndef FOURQ_HAVE_POINT_ADD
void fourq_point_add(fourq_point_t *q, const fourq_cached_t *p) {
    fourq_fp2_mul(&q->z, &q->z, &p->z2);
    fourq_point_add_affine(q, (const fourq_cached_affine_t *)p);
}
#endif

FOURQ_NOINLINE void fourq_cached_negate_if(fourq_cached_affine_t *p, unsigned bit) {
    fourq_fp2_t negated;
    fourq_swap_if(&p->sum, &p->diff, sizeof p->sum, bit);
    fourq_fp2_neg(&negated, &p->t2d);
    fourq_copy_if(&p->t2d, &negated, sizeof negated, bit);
}

#ifndef FOURQ_HAVE_POINT_DOUBLE_N
void fourq_point_double_n(fourq_point_t *q, unsigned n) {
    while (n--) {
        fourq_point_double(q);
    }
}
#endif

void fourq_point_from_affine(fourq_point_t *q) {
    fourq_copy(&q->ta, &q->x, sizeof q->ta);
    fourq_copy(&q->tb, &q->y, sizeof q->tb);
    fourq_fp2_set_one(&q->z);
}

void fourq_point_extend(fourq_point_t *q) {
    fourq_copy(&q->ta, &q->x, 2 * sizeof q->x);
    fourq_fp2_mul(&q->x, &q->x, &q->z);
    fourq_fp2_mul(&q->y, &q->y, &q->z);
    fourq_fp2_sqr(&q->z, &q->z);
}

void fourq_point_to_affine(fourq_point_t *q) {
    fourq_fp2_inv(&q->z, &q->z);
    fourq_fp2_mul(&q->x, &q->x, &q->z);
    fourq_fp2_mul(&q->y, &q->y, &q->z);
    fourq_fp2_canonical(&q->x);
    fourq_fp2_canonical(&q->y);
}

void fourq_point_to_cached(fourq_cached_t *r, const fourq_point_t *q) {
    fourq_fp2_mul(&r->sum, &q->ta, &q->tb);
    fourq_curve_times_d(&r->t2d, &r->sum);
    fourq_fp2_add(&r->t2d, &r->t2d, &r->t2d);
    fourq_fp2_add(&r->sum, &q->y, &q->x);
    fourq_fp2_sub(&r->diff, &q->y, &q->x);
    fourq_fp2_add(&r->z2, &q->z, &q->z);
}

void fourq_point_from_cached(fourq_point_t *q, const fourq_cached_t *p) {
    fourq_fp2_sub(&q->x, &p->sum, &p->diff);
    fourq_fp2_add(&q->y, &p->sum, &p->diff);
    fourq_copy(&q->z, &p->z2, sizeof q->z);
}

#ifndef FOURQ_HAVE_POINT_ODD_MULTIPLES
/* The last entry holds [2]P until it is overwritten. */
void fourq_point_odd_multiples(fourq_cached_t *table, unsigned count, fourq_point_t *q) {
    fourq_cached_t *last = table + count - 1;
    const fourq_cached_t *step = table;
    if (count == 1) {
        return;
    }
    fourq_point_from_cached(q, table);
    fourq_point_double(q);
    if (count > 2) {
        fourq_point_to_cached(last, q);
    }
    do {
        fourq_point_add(q, step);
        fourq_point_to_cached(++table, q);
        step = last;
    } while (table != last);
}
#endif

void fourq_point_times_14(fourq_point_t *q, fourq_cached_t *negated) {
    fourq_point_to_cached(negated, q);
    fourq_cached_negate_if((fourq_cached_affine_t *)negated, 1);
    fourq_point_double_n(q, 3);
    fourq_point_add(q, negated);
    fourq_point_double(q);
}

void fourq_point_clear_cofactor(fourq_point_t *q, fourq_cached_t *negated) {
    fourq_point_times_14(q, negated);
    fourq_point_double_n(q, 2);
}
