/* Points of -x^2 + y^2 = 1 + d x^2 y^2: their forms, and the group law.
 *
 * The formulas are complete: they hold for every point of the curve. Functions take constant time.
 * A point never overlaps the entry added to it.
 *
 * Bounds, in and out of every function: a point's ta and tb are loose, so they may only be
 * multiplied or negated. Its x, y and z are tight, and so is all of a cached point. */
#ifndef FOURQ_POINT_H
#define FOURQ_POINT_H

#include "flash.h"
#include "fp2.h"
#include "verify/fp2_bounds.h"

#ifndef __ASSEMBLER__
/* (x / z, y / z), with ta * tb = x * y / z. */
typedef struct {
    fourq_fp2_t x, y, z, ta, tb;
} fourq_point_t;

/* A point (X : Y : Z : T) ready to be added: Y + X, Y - X, 2dT, 2Z. To negate it, swap the first
 * two and negate the third. */
typedef struct {
    fourq_fp2_t sum, diff, t2d, z2;
} fourq_cached_t;

/* The same, scaled so that z2 = 1: (y + x) / 2, (y - x) / 2, d x y. In flash they are canonical. */
typedef struct FOURQ_MAY_ALIAS {
    fourq_fp2_t sum, diff, t2d;
} fourq_cached_affine_t;

/* q = [2]q. It reads only x, y and z, and writes all five. */
void fourq_point_double(fourq_point_t *q);

/* q = q + p. With A = (y - x) diff, B = (y + x) sum, C = ta tb t2d and D = z z2:
 * ta = B - A, tb = B + A, x = ta (D - C), y = tb (D + C), z = (D - C)(D + C). */
void fourq_point_add(fourq_point_t *q, const fourq_cached_t *p);
void fourq_point_add_affine(fourq_point_t *q, const fourq_cached_affine_t *p);

/* Negates p if bit is 1. */
void fourq_cached_negate_if(fourq_cached_affine_t *p, unsigned bit);

void fourq_point_double_n(fourq_point_t *q, unsigned n);

/* Fills in z, ta and tb from x and y. */
void fourq_point_from_affine(fourq_point_t *q);

/* Leaves the canonical affine coordinates in x and y. */
void fourq_point_to_affine(fourq_point_t *q);

void fourq_point_to_cached(fourq_cached_t *r, const fourq_point_t *q);

/* Sets only x, y and z, which is enough for a doubling. */
void fourq_point_from_cached(fourq_point_t *q, const fourq_cached_t *p);

/* From P in table[0], fills table[i] with [2i + 1]P. q is workspace. */
void fourq_point_odd_multiples(fourq_cached_t *table, unsigned count, fourq_point_t *q);

/* r = d * a, where r is not a. */
void fourq_curve_times_d(fourq_fp2_t *r, const fourq_fp2_t *a);

/* Fills in ta and tb from x, y and z, by scaling the point by z. */
void fourq_point_extend(fourq_point_t *q);

/* q = [56]q, which is in the subgroup of order N: the 392 points of small order form Z8 x Z7 x Z7.
 * Leaves the negative of the old q in `negated`. */
void fourq_point_clear_cofactor(fourq_point_t *q, fourq_cached_t *negated);

/* The same for [14]q. */
void fourq_point_times_14(fourq_point_t *q, fourq_cached_t *negated);
#endif

#endif
