/* Scalar multiplication. The caller owns each workspace, so that it can read the point straight
 * into it and knows how much stack to wipe. Results are projective: only x, y and z are set. */
#ifndef FOURQ_MUL_H
#define FOURQ_MUL_H

#include "curve.h"
#include "ladder.h"
#include "lookup.h"
#include "scalar.h"
#include "verify/lookup_bounds.h"

typedef struct {
    fourq_point_t q;
    fourq_cached_t table[8];
    uint8_t digits[64];
} fourq_variable_work_t;

/* The scalar k is recoded before the table is built, so it borrows the last entry. */
FOURQ_INLINE fourq_scalar_t *fourq_variable_scalar(fourq_variable_work_t *work) {
    return (fourq_scalar_t *)&work->table[7];
}

/* q = [k]q, for q in the subgroup of order N. Destroys k. */
void fourq_variable_base(fourq_variable_work_t *work);

/* q = [56k]q, for any point of the curve, with all five coordinates. If that is neutral, they
 * may all be 0. Destroys k. */
void fourq_variable_base_cleared(fourq_variable_work_t *work);

/* q = [k]q, for any point of the curve. p is q as 64 bytes, which are read again at the end. */
void fourq_variable_base_exact(fourq_variable_work_t *work, const uint8_t p[64]);

/* fourq_mul_variable for a P known to be in the subgroup, which is what the papers measure. */
int fourq_mul_subgroup(uint8_t result[64], const uint8_t k[32], const uint8_t p[64]);

/* The ladder works on y alone, which it takes from and leaves in q. */
typedef struct {
    union {
        fourq_point_t q;
        fourq_ladder_t ladder;
    } as;
    fourq_scalar_t k;
} fourq_ladder_work_t;

/* For any point of the curve and k below 2^254: sets y and z so that y / z is that of [k]q. If q
 * has order 1 or 2, the result is instead such that y = z. */
void fourq_ladder(fourq_ladder_work_t *work);

/* q = [k]G, for k below 2^254, with no table. */
void fourq_ladder_generator(fourq_ladder_work_t *work);

#endif
