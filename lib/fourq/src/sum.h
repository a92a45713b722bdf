/* Sums of multiples of points, for public scalars: interleaved signed sliding windows. */
#ifndef FOURQ_SUM_H
#define FOURQ_SUM_H

#include "lookup.h"
#include "scalar.h"
#include "verify/lookup_bounds.h"

/* Where a term's table lies, besides the places that a step of lookup.h names. */
#define FOURQ_STEP_OTHER_FLASH 4

/* One two's-complement scalar, and the odd multiples of its point. The first fields are given. */
typedef struct {
    const uint8_t *bytes;
    int16_t unread;    /* the highest bit that no window has covered: at first the sign bit */
    uint8_t width : 4; /* of a window; the table has 2^(width - 2) entries */
    uint8_t place : 4; /* of the table, as a kind of step */
    uint8_t first;     /* its first entry there */
    uint8_t digit;     /* the next one */
    uint8_t behind;    /* the number, from 1, of another term whose next digit is as high, or 0 */
} fourq_term_t;

#define FOURQ_MAX_TERMS 9

typedef struct {
    const void *table;   /* for FOURQ_STEP_TABLE or FOURQ_STEP_AFFINE */
    fourq_flash_t flash; /* for FOURQ_STEP_FLASH */
#if !FOURQ_FLASH_IS_MAPPED
    fourq_flash_t other_flash;
#endif
    uint8_t count;
    fourq_term_t terms[FOURQ_MAX_TERMS];
} fourq_sum_t;

/* Adds `ways` terms to the sum. Their scalars, of `bits` bits, and their tables follow one another.
 * The bits are at most 64, or 257 without FOURQ_MUL_ENDO. */
void fourq_sum_include(fourq_sum_t *sum, const void *scalars, unsigned ways, unsigned bits,
                       uint8_t width, uint8_t place, uint8_t first);

/* Rewrites a k below N as four signed 64-bit numbers, of weights 1, 2^64, 2^128 and 2^192. */
void fourq_scalar_quarters_var(fourq_scalar_t *k);

/* q = the sum. Only x, y and z are right afterwards. */
void fourq_sum_var(fourq_point_t *q, fourq_sum_t *sum);

#endif
