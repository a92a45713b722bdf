/* One step of the Montgomery ladder. It takes constant time, and its state is tight, in and out. */
#ifndef FOURQ_LADDER_H
#define FOURQ_LADDER_H

#include "fp2.h"
#include "verify/fp2_bounds.h"

/* The Montgomery ladder's state: two points (x : z) that differ by (u : 1), and (A - 2) / 4. */
typedef struct {
    fourq_fp2_t x2, z2, x3, z3, u, a24;
} fourq_ladder_t;

/* Swaps the two points if swap is 1; then the second becomes their sum and the first its double. */
void fourq_ladder_step(fourq_ladder_t *state, unsigned swap);

#endif
