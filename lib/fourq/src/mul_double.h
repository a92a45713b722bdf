/* Sums of two multiples, for public scalars. mul.h says who owns the workspace. */
#ifndef FOURQ_MUL_DOUBLE_H
#define FOURQ_MUL_DOUBLE_H

#include "mul.h"
#include "sum.h"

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

/* Adds the terms of [k]G to a sum, for k below N. They use k, which is rewritten. */
void fourq_sum_generator(fourq_sum_t *sum, fourq_scalar_t *k);

/* q = [k]G + [l]q, for k below N and any point of the curve. Destroys k and l. */
void fourq_double_base_var(fourq_double_work_t *work);

/* Decodes a public key into q, unless it has small order. Returns FOURQ_OK, or why it is refused.
 */
int fourq_read_key_var(fourq_point_t *q, fourq_cached_t *workspace, const uint8_t public_key[32]);

/* Tells whether such a key, in work->q, has order N. */
unsigned fourq_has_order_n_var(fourq_double_work_t *work);

#endif
