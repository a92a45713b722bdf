/* The step of the Montgomery ladder. */
#include "ladder.h"

#ifndef FOURQ_HAVE_LADDER_STEP
FOURQ_NOINLINE void fourq_ladder_step(fourq_ladder_t *s, unsigned swap) {
    fourq_fp2_t t, e;
    fourq_swap_if(s, (fourq_fp2_t *)s + 2, 2 * sizeof t, swap);
    fourq_fp2_sub(&t, &s->x3, &s->z3);
    fourq_fp2_add(&s->x3, &s->x3, &s->z3);
    fourq_fp2_sub(&e, &s->x2, &s->z2);
    fourq_fp2_add(&s->z2, &s->x2, &s->z2);

    fourq_fp2_mul(&t, &t, &s->z2);
    fourq_fp2_mul(&s->x3, &s->x3, &e);
    fourq_fp2_sub(&s->z3, &t, &s->x3);
    fourq_fp2_add(&s->x3, &t, &s->x3);
    fourq_fp2_sqr(&s->x3, &s->x3);
    fourq_fp2_sqr(&s->z3, &s->z3);
    fourq_fp2_mul(&s->z3, &s->z3, &s->u);

    fourq_fp2_sqr(&s->z2, &s->z2);
    fourq_fp2_sqr(&e, &e);
    fourq_fp2_mul(&s->x2, &s->z2, &e);
    fourq_fp2_sub(&e, &s->z2, &e);
    fourq_fp2_mul(&t, &e, &s->a24);
    fourq_fp2_add(&s->z2, &s->z2, &t);
    fourq_fp2_mul(&s->z2, &s->z2, &e);
}
#endif
