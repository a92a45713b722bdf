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
    uint8_t digits[65];
} fourq_variable_work_t;

/* The scalar k is recoded before the table is built, so it borrows the last entry. */
FOURQ_INLINE fourq_scalar_t *fourq_variable_scalar(fourq_variable_work_t *work) {
    return (fourq_scalar_t *)&work->table[7];
}

/* q = [k]q, for q in the subgroup of order N. Destroys k. */
void fourq_variable_base(fourq_variable_work_t *work);

/* The same for any point of the curve. p is q as 64 bytes, which are read again at the end. */
void fourq_variable_base_exact(fourq_variable_work_t *work, const uint8_t p[64]);

/* fourq_mul_variable for a P known to be in the subgroup, which is what the papers measure. */
int fourq_mul_subgroup(uint8_t result[64], const uint8_t k[32], const uint8_t p[64]);

typedef struct {
    fourq_point_t q;
    fourq_scalar_t k;
    uint8_t digits[FOURQ_COMB_DIGITS];
} fourq_fixed_work_t;

/* Writes [k]G as 32 or 64 bytes. It keeps buffers of FOURQ_FIXED_BASE_BYTES on the stack. */
#define FOURQ_FIXED_BASE_BYTES (sizeof(fourq_fixed_work_t) + FOURQ_COMB_LOOP_BYTES)
void fourq_fixed_base(uint8_t *result, size_t bytes, const uint8_t k[32]);

/* How many ways a public scalar is split, and how many multiples of each point are kept. */
#define FOURQ_WAYS (FOURQ_MUL == FOURQ_MUL_ENDO ? 4 : 1)
#define FOURQ_G_MULTIPLES (1 << (FOURQ_WP - 2))
#define FOURQ_Q_MULTIPLES (1 << (FOURQ_WQ - 2))

/* With endomorphisms, l is split as fourq_scalar_split says, and [t]P is one more term. */
#define FOURQ_REST_TERMS (FOURQ_MUL == FOURQ_MUL_ENDO)

typedef struct {
    fourq_point_t q;
    fourq_cached_t table[FOURQ_WAYS * FOURQ_Q_MULTIPLES + FOURQ_REST_TERMS];
    fourq_scalar_t k, l;
    uint8_t rest; /* -t, or else a zero above l, which makes it positive */
} fourq_double_work_t;

/* q = [k]G + [l]q, for any point of the curve. Destroys k and l. */
void fourq_double_base_var(fourq_double_work_t *work);

/* Both take an affine point with canonical coordinates in q. The first keeps it. The second is for
 * a point that is not of small order, and tells whether it has order N. */
unsigned fourq_has_small_order_var(fourq_double_work_t *work);
unsigned fourq_has_order_n_var(fourq_double_work_t *work);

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
