/* The field of p = 2^127 - 1. It depends on nothing else of FourQ.
 *
 * An element is 16 little-endian bytes, aligned to a word. It is *tight* if it is from 0 to p
 * inclusive, so that zero has two forms, and *canonical* if it is below p. Code above this layer
 * looks at an element's bytes only once it is canonical.
 *
 * Every function takes constant time, and its result may be any of its operands.
 *
 * With FOURQ_EXTERNAL_FP_MUL the library leaves fourq_fp_mul to you, and with
 * FOURQ_EXTERNAL_FP2_MUL fourq_fp2_mul. Yours must accept any 128-bit operands, allow that
 * aliasing, and give results from 0 to p inclusive. The back end's fused routines, which would
 * bypass it, are then left out; additions and dedicated squarings remain. */
#ifndef FOURQ_FP_H
#define FOURQ_FP_H

#include "word.h"

#ifndef __ASSEMBLER__
#define FOURQ_FP_WORDS (128 / FOURQ_WORD_BITS)

typedef union {
    fourq_word_t word[FOURQ_FP_WORDS];
    uint8_t byte[16];
} fourq_fp_t;

/* Tight in, tight out. */
void fourq_fp_add(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b);
void fourq_fp_sub(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b);
void fourq_fp_neg(fourq_fp_t *r, const fourq_fp_t *a);
void fourq_fp_mul(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b);
void fourq_fp_sqr(fourq_fp_t *r, const fourq_fp_t *a);

/* r = a^(2^n), for n from 1 to 125. Tight in, tight out. */
void fourq_fp_sqr_n(fourq_fp_t *r, const fourq_fp_t *a, unsigned n);

/* r = a^(2^125 - 1), which is a^((p - 3) / 4): the core of inverses and square roots. Tight
 * in, tight out. */
void fourq_fp_pow_chain(fourq_fp_t *r, const fourq_fp_t *a);

/* r = 1 / a, or 0 for 0. Tight in, tight out. */
void fourq_fp_inv(fourq_fp_t *r, const fourq_fp_t *a);

/* Tight in, canonical out. */
void fourq_fp_canonical(fourq_fp_t *a);

/* Makes a tight a canonical, and returns 1 if it is zero, else 0. */
unsigned fourq_fp_is_zero(fourq_fp_t *a);

/* Reads 16 bytes at any alignment. Returns 1 if they are below p; else 0, and r is still tight. */
unsigned fourq_fp_from_bytes(fourq_fp_t *r, const uint8_t bytes[16]);
#endif

#endif
