/* Portable arithmetic modulo 2^127 - 1, on values from 0 to p inclusive. */
#include "fp.h"

#define WORDS FOURQ_FP_WORDS
#define ONES ((fourq_word_t) - 1)
#define TOP_WORD (ONES >> 1) /* of p; its other words are all ones */

/* Since 2^127 = 1, bit 127 moves to the bottom. Takes 0 to 2p, gives 0 to p. */
FOURQ_INLINE void fold(fourq_fp_t *r, fourq_word_t sum[WORDS]) {
    fourq_word_t carry = fourq_top_bit(sum[WORDS - 1]);
    sum[WORDS - 1] &= TOP_WORD;
    FOURQ_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        r->word[i] = fourq_add_carry(sum[i], 0, &carry);
    }
}

#ifndef FOURQ_HAVE_FP_ADD
FOURQ_NOINLINE void fourq_fp_add(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    fourq_word_t sum[WORDS], carry = 0;
    FOURQ_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        sum[i] = fourq_add_carry(a->word[i], b->word[i], &carry);
    }
    fold(r, sum);
}
#endif

#ifndef FOURQ_HAVE_FP_SUB
/* p - b is b with its 127 bits flipped. Flipping 128 adds 2^127 too many, which the end undoes. */
FOURQ_NOINLINE void fourq_fp_sub(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    fourq_word_t sum[WORDS], carry = 0;
    FOURQ_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        sum[i] = fourq_add_carry(a->word[i], (fourq_word_t)~b->word[i], &carry);
    }
    sum[WORDS - 1] ^= (fourq_word_t)~TOP_WORD;
    fold(r, sum);
}
#endif

#ifndef FOURQ_HAVE_FP_NEG
FOURQ_NOINLINE void fourq_fp_neg(fourq_fp_t *r, const fourq_fp_t *a) {
    fourq_fp_t zero;
    fourq_clear(&zero, sizeof zero);
    fourq_fp_sub(r, &zero, a);
}
#endif

#if !defined(FOURQ_HAVE_FP_MUL) && !defined(FOURQ_EXTERNAL_FP_MUL)
/* Schoolbook by rows. The product has 254 bits, so its two halves of 127 add up to at most 2p. */
FOURQ_NOINLINE void fourq_fp_mul(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    fourq_word_t product[2 * WORDS], carry = 0;
    FOURQ_UNROLL
    for (size_t j = 0; j < WORDS; j++) {
        product[j] = fourq_mul_carry(a->word[0], b->word[j], 0, &carry);
    }
    product[WORDS] = carry;
    FOURQ_UNROLL
    for (size_t i = 1; i < WORDS; i++) {
        fourq_word_t *row = product + i, factor = a->word[i];
        carry = 0;
        FOURQ_UNROLL
        for (size_t j = 0; j < WORDS; j++) {
            row[j] = fourq_mul_carry(factor, b->word[j], row[j], &carry);
        }
        row[WORDS] = carry;
    }
    fourq_word_t below = fourq_top_bit(product[WORDS - 1]);
    carry = 0;
    product[WORDS - 1] &= TOP_WORD;
    FOURQ_UNROLL
    for (size_t i = 0; i < WORDS; i++) {
        fourq_word_t doubled = fourq_add_carry(product[WORDS + i], product[WORDS + i], &below);
        product[i] = fourq_add_carry(product[i], doubled, &carry);
    }
    fold(r, product);
}
#endif

#ifndef FOURQ_HAVE_FP_SQR
void fourq_fp_sqr(fourq_fp_t *r, const fourq_fp_t *a) {
    fourq_fp_mul(r, a, a);
}
#endif

#ifndef FOURQ_HAVE_FP_SQR_N
void fourq_fp_sqr_n(fourq_fp_t *r, const fourq_fp_t *a, unsigned n) {
    do {
        fourq_fp_sqr(r, a);
        a = r;
    } while (--n);
}
#endif

#ifndef FOURQ_HAVE_FP_POW_CHAIN
/* Each round takes the exponent from n ones to 2n, 4n and 5n: 124 squarings and 9 products. */
FOURQ_NOINLINE void fourq_fp_pow_chain(fourq_fp_t *r, const fourq_fp_t *a) {
    fourq_fp_t twice, t;
    for (unsigned n = 1; n != 125; n *= 5) {
        fourq_fp_sqr_n(&twice, a, n);
        fourq_fp_mul(&twice, &twice, a);
        fourq_fp_sqr_n(&t, &twice, 2 * n);
        fourq_fp_mul(&t, &t, &twice);
        fourq_fp_sqr_n(&t, &t, n);
        fourq_fp_mul(r, &t, a);
        a = r;
    }
}
#endif

#ifndef FOURQ_HAVE_FP_INV
/* p - 2 = 4 (2^125 - 1) + 1. */
FOURQ_NOINLINE void fourq_fp_inv(fourq_fp_t *r, const fourq_fp_t *a) {
    fourq_fp_t t;
    fourq_fp_pow_chain(&t, a);
    fourq_fp_sqr_n(&t, &t, 2);
    fourq_fp_mul(r, &t, a);
}
#endif

/* 1 if the low 127 bits are all set. */
FOURQ_INLINE unsigned is_p(const fourq_fp_t *a) {
    fourq_word_t all = a->word[WORDS - 1] | (fourq_word_t)~TOP_WORD;
    for (size_t i = 0; i < WORDS - 1; i++) {
        all &= a->word[i];
    }
    return fourq_is_zero((fourq_word_t)~all);
}

FOURQ_NOINLINE void fourq_fp_canonical(fourq_fp_t *a) {
    fourq_word_t keep = (fourq_word_t)~fourq_mask(is_p(a));
    for (size_t i = 0; i < WORDS; i++) {
        a->word[i] &= keep;
    }
}

FOURQ_NOINLINE unsigned fourq_fp_is_zero(fourq_fp_t *a) {
    fourq_word_t any = 0;
    fourq_fp_canonical(a);
    for (size_t i = 0; i < WORDS; i++) {
        any |= a->word[i];
    }
    return fourq_is_zero(any);
}

FOURQ_NOINLINE unsigned fourq_fp_from_bytes(fourq_fp_t *r, const uint8_t bytes[16]) {
    fourq_copy_bytes(r, bytes, 16);
    unsigned too_long = (unsigned)fourq_top_bit(r->word[WORDS - 1]);
    r->word[WORDS - 1] &= TOP_WORD;
    return (too_long | is_p(r)) ^ 1;
}
