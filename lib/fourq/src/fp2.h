/* The field Fp(i), with i^2 = -1. The contract of fp.h holds for each part. */
#ifndef FOURQ_FP2_H
#define FOURQ_FP2_H

#include "fp.h"
#include "verify/fp_bounds.h"

#ifndef __ASSEMBLER__
typedef struct {
    fourq_fp_t re, im;
} fourq_fp2_t;

/* Tight in, tight out. */
void fourq_fp2_add(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b);
void fourq_fp2_sub(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b);
void fourq_fp2_sqr(fourq_fp2_t *r, const fourq_fp2_t *a);

/* *Loose* in, tight out. Loose is up to 2p under FOURQ_LOOSE_T, and otherwise tight. */
void fourq_fp2_neg(fourq_fp2_t *r, const fourq_fp2_t *a);
void fourq_fp2_mul(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b);

/* r = 1 / a, or 0 for 0. Tight in, tight out. */
void fourq_fp2_inv(fourq_fp2_t *r, const fourq_fp2_t *a);

/* r = re^2 + im^2. It may be either part of a. Tight in, tight out. */
void fourq_fp2_norm(fourq_fp_t *r, const fourq_fp2_t *a);

void fourq_fp2_set_one(fourq_fp2_t *r);

/* Reads 32 bytes. Returns 1 if both parts are below p; else 0, and r is still tight. */
unsigned fourq_fp2_from_bytes(fourq_fp2_t *r, const uint8_t *bytes);

/* Tight in, canonical out. */
void fourq_fp2_canonical(fourq_fp2_t *a);

/* Makes a tight a canonical, and returns 1 if it is zero, else 0. */
unsigned fourq_fp2_is_zero(fourq_fp2_t *a);
#endif

#endif
