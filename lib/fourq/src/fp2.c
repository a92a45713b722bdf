/* Fp(i), built from the calls of fp.h alone. */
#include "fp2.h"

#ifndef FOURQ_HAVE_FP2_ADD
void fourq_fp2_add(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
    fourq_fp_add(&r->re, &a->re, &b->re);
    fourq_fp_add(&r->im, &a->im, &b->im);
}
#endif

#ifndef FOURQ_HAVE_FP2_SUB
void fourq_fp2_sub(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
    fourq_fp_sub(&r->re, &a->re, &b->re);
    fourq_fp_sub(&r->im, &a->im, &b->im);
}
#endif

#ifndef FOURQ_HAVE_FP2_NEG
void fourq_fp2_neg(fourq_fp2_t *r, const fourq_fp2_t *a) {
    fourq_fp_neg(&r->re, &a->re);
    fourq_fp_neg(&r->im, &a->im);
}
#endif

#if !defined(FOURQ_HAVE_FP2_MUL) && !defined(FOURQ_EXTERNAL_FP2_MUL)
/* Karatsuba. */
FOURQ_NOINLINE void fourq_fp2_mul(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
    fourq_fp_t cross, t;
    fourq_fp_add(&cross, &a->re, &a->im);
    fourq_fp_add(&t, &b->re, &b->im);
    fourq_fp_mul(&cross, &cross, &t);
    fourq_fp_mul(&t, &a->im, &b->im);
    fourq_fp_mul(&r->re, &a->re, &b->re);
    fourq_fp_sub(&cross, &cross, &t);
    fourq_fp_sub(&r->im, &cross, &r->re);
    fourq_fp_sub(&r->re, &r->re, &t);
}
#endif

#ifndef FOURQ_HAVE_FP2_SQR
FOURQ_NOINLINE void fourq_fp2_sqr(fourq_fp2_t *r, const fourq_fp2_t *a) {
    fourq_fp_t sum, difference;
    fourq_fp_add(&sum, &a->re, &a->im);
    fourq_fp_sub(&difference, &a->re, &a->im);
    fourq_fp_mul(&r->im, &a->re, &a->im);
    fourq_fp_add(&r->im, &r->im, &r->im);
    fourq_fp_mul(&r->re, &sum, &difference);
}
#endif

FOURQ_NOINLINE void fourq_fp2_norm(fourq_fp_t *r, const fourq_fp2_t *a) {
    fourq_fp_t t;
    fourq_fp_sqr(&t, &a->im);
    fourq_fp_sqr(r, &a->re);
    fourq_fp_add(r, r, &t);
}

/* The conjugate over the norm. */
FOURQ_NOINLINE void fourq_fp2_inv(fourq_fp2_t *r, const fourq_fp2_t *a) {
    fourq_fp_t t;
    fourq_fp2_norm(&t, a);
    fourq_fp_inv(&t, &t);
    fourq_fp_mul(&r->re, &a->re, &t);
    fourq_fp_mul(&r->im, &a->im, &t);
    fourq_fp_neg(&r->im, &r->im);
}

void fourq_fp2_set_one(fourq_fp2_t *r) {
    fourq_clear(r, sizeof *r);
    r->re.word[0] = 1;
}

unsigned fourq_fp2_from_bytes(fourq_fp2_t *r, const uint8_t *bytes) {
    unsigned valid = fourq_fp_from_bytes(&r->re, bytes);
    return valid & fourq_fp_from_bytes(&r->im, bytes + 16);
}

void fourq_fp2_canonical(fourq_fp2_t *a) {
    fourq_fp_canonical(&a->re);
    fourq_fp_canonical(&a->im);
}

unsigned fourq_fp2_is_zero(fourq_fp2_t *a) {
    unsigned zero = fourq_fp_is_zero(&a->re);
    return zero & fourq_fp_is_zero(&a->im);
}
