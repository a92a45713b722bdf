/* Multi-precision integers, arithmetic modulo the group order N, and recoding into the digits of
 * lookup.h. Numbers are little-endian and word-aligned. Sizes are in bytes, and multiples of 8.
 * Functions take constant time unless their name ends in _var. */
#ifndef FOURQ_SCALAR_H
#define FOURQ_SCALAR_H

#include "flash.h"

/* The curve has 392 N points, which is close to 2^254. So 2^256 / N is this number and a rest below
 * 2^-114, and dividing by N takes only short products. */
#define FOURQ_ORDERS_IN_2_256 1568

#ifndef __ASSEMBLER__
extern const fourq_word_t fourq_order[FOURQ_WORDS(32)] FOURQ_FLASH;

typedef union FOURQ_MAY_ALIAS {
    fourq_word_t word[FOURQ_WORDS(32)];
    uint8_t byte[32];
} fourq_scalar_t;

/* r = a * b, of a_bytes + b_bytes. Each size is from 8 to 32; r overlaps neither operand. */
void fourq_bignum_mul(fourq_word_t *r, const fourq_word_t *a, size_t a_bytes, const fourq_word_t *b,
                      size_t b_bytes);

/* r = r + a and r = r - a, of 8 to 32 bytes. They return the carry or borrow, 0 or 1. */
unsigned fourq_bignum_add(fourq_word_t *r, const fourq_word_t *a, size_t bytes);
unsigned fourq_bignum_sub(fourq_word_t *r, const fourq_word_t *a, size_t bytes);

/* k = k mod N, for any k. */
void fourq_scalar_reduce(fourq_scalar_t *k);

/* k = factor * (k mod N), for a factor of at most 1024. */
void fourq_scalar_reduce_times(fourq_scalar_t *k, unsigned factor);

/* r = r - a * b mod N. All three are below N. */
void fourq_scalar_sub_product(fourq_scalar_t *r, const fourq_scalar_t *a, const fourq_scalar_t *b);

/* Reduces k, and replaces it by N - k if that leaves it even. Returns 1 if it did, else 0. */
unsigned fourq_scalar_make_odd(fourq_scalar_t *k);

/* Returns 1 if k is below N, else 0. */
unsigned fourq_scalar_is_reduced(const fourq_scalar_t *k);

void fourq_scalar_set_order(fourq_scalar_t *k);

/* Writes any k as 56 q + t, with t from -35 to 36. Replaces k by q, and returns t + 35. Every point
 * P of the curve has [k]P = [q]([56]P) + [t]P, and [56]P is in the subgroup of order N. */
#define FOURQ_SPLIT_BIAS 35
unsigned fourq_scalar_split(fourq_scalar_t *k);

/* These replace any k by four 64-bit numbers a0 to a3, such that
 * [k]P = [a0]P + [a1]phi(P) + [a2]psi(P) + [a3]psi(phi(P)). The signed ones are below 2^62 in size.
 */
void fourq_scalar_decompose(fourq_scalar_t *k);
void fourq_scalar_decompose_signed(fourq_scalar_t *k);

/* Replaces any k by four numbers below 2^62, for fourq_recode_endo. */
void fourq_scalar_decompose_digits(fourq_scalar_t *k);

/* Digit i is negative if bit i of a3 is set, and its bit r is bit i of ar xor a3. Over the table of
 * mul_variable.c, the first 62 digits then spell k. */
void fourq_recode_endo(uint8_t digits[64], const fourq_scalar_t *a);

/* Recodes an odd k of at most N for the comb, and may destroy it. With D = FOURQ_COMB_DIGITS, digit
 * i is negative if bit i + 1 of k is clear, and digit D - 1 is positive. With s_i that sign,
 * k >> D = sum over r below w - 1 of s_i 2^(r D + i) (bit r of digit i). */
void fourq_recode_comb(uint8_t *digits, fourq_scalar_t *k);
#endif

#endif
