/* Arithmetic modulo the group order N, on FourQ's multi-precision integers. */
#ifndef MUKUMMER_ORDER_H
#define MUKUMMER_ORDER_H

#include "scalar.h"

#define MUKUMMER_ORDER_BITS 250

/* A number of 512 bits. */
typedef union {
    fourq_scalar_t half[2];
    fourq_word_t word[FOURQ_WORDS(64)];
    uint8_t byte[64];
} mukummer_wide_t;

/* Leaves x mod N in the lower half. */
void mukummer_reduce(mukummer_wide_t *x);

/* Leaves a b mod N in the lower half of r, which overlaps neither. b has 8 to 32 bytes. */
void mukummer_mul_modulo(mukummer_wide_t *r, const fourq_scalar_t *a, const fourq_word_t *b,
                         size_t b_bytes);

/* r = r - a, plus N if that is negative. */
void mukummer_sub_modulo(fourq_scalar_t *r, const fourq_scalar_t *a);

/* Replaces an odd k below 2^251 by |k - N|, which is even and below 2^251. Up to sign, both give
 * the same multiple of a point of order N. */
void mukummer_make_even(fourq_scalar_t *k, fourq_scalar_t workspace[2]);

/* Returns 1 if k is below N, else 0. */
unsigned mukummer_is_reduced(const fourq_scalar_t *k);

#endif
