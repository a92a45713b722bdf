/* Table look-ups, and the loops made of them. The bounds are those of point.h. Functions take
 * constant time unless their name ends in _var.
 *
 * A digit is a byte: bits 0 to 6 index a table, and bit 7 is set if the entry is to be negated.
 * Digits are secret, so a table is indexed directly only under FOURQ_INDEX_RAM or
 * FOURQ_INDEX_FLASH, and otherwise read whole. */
#ifndef FOURQ_LOOKUP_H
#define FOURQ_LOOKUP_H

#include "point.h"
#include "verify/point_bounds.h"

#define FOURQ_DIGIT_NEGATIVE 0x80

/* The rounds of fourq_endo_loop: one for each of 62 digits but the top one. */
#define FOURQ_ENDO_ROUNDS 61

/* A step of a walk has 16 bits. Zero doubles. Any other has a kind in its low two bits, the number
 * of an entry in its high byte, and perhaps FOURQ_DIGIT_NEGATIVE. */
#define FOURQ_STEP_TABLE 1  /* from `table`, of fourq_cached_t */
#define FOURQ_STEP_FLASH 2  /* from `flash`, of fourq_cached_affine_t */
#define FOURQ_STEP_AFFINE 3 /* from `table`, which is then of fourq_cached_affine_t too */
#define FOURQ_STEP_ENTRY_SHIFT 8

#ifndef __ASSEMBLER__
/* r = the entry that the digit names, negated if it says so. A table has 8 entries, and a comb
 * block FOURQ_COMB_POINTS. */
void fourq_table_select(fourq_cached_t *r, const fourq_cached_t *table, unsigned digit);
void fourq_comb_select(fourq_cached_affine_t *r, fourq_flash_t block, unsigned digit);

/* The look-up and the addition in one. Under FOURQ_INDEX_RAM the table may be of any length. */
void fourq_point_add_digit(fourq_point_t *q, const fourq_cached_t *table, unsigned digit);
void fourq_point_add_comb_digit(fourq_point_t *q, fourq_flash_t block, unsigned digit);

/* The same for a public digit and a table of any length: of fourq_cached_affine_t if in flash. */
void fourq_point_add_var(fourq_point_t *q, const fourq_cached_t *table, unsigned digit);
void fourq_point_add_flash_var(fourq_point_t *q, fourq_flash_t table, unsigned digit);
#if FOURQ_FLASH_IS_MAPPED
#define fourq_point_add_affine_var(q, table, digit)                                                \
    fourq_point_add_flash_var(q, (fourq_flash_t)(table), digit)
#else
void fourq_point_add_affine_var(fourq_point_t *q, const fourq_cached_affine_t *table,
                                unsigned digit);
#endif

/* Takes public steps, in order. It exists only in a back end that converts a point to work on it,
 * and so gains by doing that once for many steps. */
void fourq_point_walk_var(fourq_point_t *q, const void *table, fourq_flash_t flash,
                          const uint16_t *steps, size_t count);

/* For i from FOURQ_ENDO_ROUNDS - 1 down to 0: q = [2]q + table[digits[i]]. It reads only x, y and z
 * of q, and only those need be right afterwards. It must not assume the curve's d. */
void fourq_endo_loop(fourq_point_t *q, const fourq_cached_t table[8], const uint8_t *digits);

/* The comb, whose blocks lie one after another. With e = FOURQ_COMB_ROUNDS, for i from e - 1 down
 * to 0: double q, then for each block j add its entry for digits[j * e + i]. The caller has put the
 * first term (i = e - 1, j = 0) in q, so the first doubling and that addition are left out. Only
 * x, y and z need be right afterwards. */
void fourq_comb_loop(fourq_point_t *q, fourq_flash_t comb, const uint8_t *digits);
#endif

#endif
