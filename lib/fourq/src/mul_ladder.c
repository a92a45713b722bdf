/* The Montgomery ladder, on the birationally equivalent curve with u = (1 + y) / (1 - y). */
#include "generated/constants.h"
#include "mul.h"

#define BITS 254 /* 392 N is just below 2^254 */

static const fourq_word_t a24[] FOURQ_FLASH = {FOURQ_LADDER_A24};
static const fourq_word_t generator[] FOURQ_FLASH = {FOURQ_GENERATOR};

/* Leaves [k]q in (x2 : z2), and [k + 1]q in (x3 : z3). */
static void climb(fourq_ladder_work_t *work) {
    fourq_ladder_t *s = &work->as.ladder;
    const fourq_fp2_t *y = &work->as.q.y; /* the same memory as z2 */
    unsigned swapped = 0;
    fourq_fp2_set_one(&s->x2);
    fourq_fp2_add(&s->x3, &s->x2, y);
    fourq_fp2_sub(&s->z3, &s->x2, y);
    fourq_fp2_inv(&s->u, &s->z3);
    fourq_fp2_mul(&s->u, &s->u, &s->x3);
    fourq_clear(&s->z2, sizeof s->z2);
    fourq_flash_read(&s->a24, FOURQ_FLASH_ADDRESS(a24), sizeof s->a24);
    for (unsigned i = BITS; i--;) {
        unsigned bit = (unsigned)fourq_barrier(work->k.byte[i / 8] >> i % 8 & 1);
        fourq_ladder_step(s, swapped ^ bit);
        swapped = bit;
    }
    fourq_swap_if(s, (fourq_fp2_t *)s + 2, 2 * sizeof s->x2, swapped);
}

/* y = (x2 - z2) / (x2 + z2). */
void fourq_ladder(fourq_ladder_work_t *work) {
    fourq_ladder_t *s = &work->as.ladder;
    climb(work);
    fourq_fp2_add(&work->as.q.z, &s->x2, &s->z2);
    fourq_fp2_sub(&work->as.q.y, &s->x2, &s->z2);
}

/* Sets z to the y of the point (x : z). */
static void to_edwards_y(const fourq_fp2_t *x, fourq_fp2_t *z, fourq_fp2_t *t) {
    fourq_fp2_add(t, x, z);
    fourq_fp2_inv(t, t);
    fourq_fp2_sub(z, x, z);
    fourq_fp2_mul(z, z, t);
}

/* With y' that of [k + 1]G, the addition law gives x = (y' - y Gy) / (Gx (1 + d y Gy y')). The
 * denominator is never 0: the numerator would be too, making d y'^2 = -1, but d is no square. */
void fourq_ladder_generator(fourq_ladder_work_t *work) {
    fourq_ladder_t *s = &work->as.ladder;
    fourq_fp2_t *x = &s->x2, *y = &s->z2, *denominator = &s->x3, *next_y = &s->z3;
    fourq_fp2_t *t = &s->u, *g = &s->a24;
    fourq_flash_t gx = FOURQ_FLASH_ADDRESS(generator), gy = gx + sizeof *g;
    fourq_flash_read(y, gy, sizeof *y);
    climb(work);
    to_edwards_y(&s->x2, y, t);
    to_edwards_y(&s->x3, next_y, t);
    fourq_fp2_mul(t, y, fourq_flash_view(g, gy, sizeof *g));
    fourq_fp2_sub(x, next_y, t);
    fourq_fp2_mul(t, t, next_y);
    fourq_curve_times_d(denominator, t);
    fourq_fp2_set_one(t);
    fourq_fp2_add(denominator, denominator, t);
    fourq_fp2_mul(denominator, denominator, fourq_flash_view(g, gx, sizeof *g));
    fourq_fp2_mul(y, y, denominator); /* the denominator is the same memory as q's z */
}
