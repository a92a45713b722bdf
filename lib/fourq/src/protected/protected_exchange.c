/* Protected cofactor Diffie-Hellman. */
#include "protected.h"

/* The peer's point is public, and so is whether the exchange fails. Of the cofactor 56 * 7, the 7
 * goes to the scalar. A peer of small order gives the neutral point or, where the endomorphisms'
 * formulas fail, (0, 0): no other result has x = 0. */
static int agree(uint8_t shared[32], const uint8_t secret[32], fourq_protected_state_t *state,
                 unsigned valid, fourq_protection_t *context) {
    fourq_point_t *q = &state->q;
    int status = FOURQ_BAD_POINT;
    if (valid) {
        fourq_point_clear_cofactor(q, state->in.images);
        fourq_copy_bytes(&state->k, secret, 32);
        fourq_scalar_reduce_times(&state->k, 7);
        status = fourq_protected_multiply(state, context);
    }
    if (status == FOURQ_OK && fourq_fp2_is_zero(&q->x)) {
        status = FOURQ_BAD_ORDER;
    }
    if (status == FOURQ_OK) {
        fourq_copy_bytes(shared, &q->y, 32);
    } else {
        fourq_clear_bytes(shared, 32);
    }
    return status;
}

static FOURQ_NOINLINE int agree_32(uint8_t shared[32], const uint8_t secret[32],
                                   const uint8_t peer[32], fourq_protection_t *context) {
    fourq_protected_state_t state;
    return agree(shared, secret, &state, fourq_point_from_32(&state.q, peer), context);
}

int fourq_ecdh_32_protected(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32],
                            fourq_protection_t *context) {
    return fourq_wiped(agree_32(shared, secret, peer, context), FOURQ_PROTECTED_BYTES);
}

static FOURQ_NOINLINE int agree_64(uint8_t shared[32], const uint8_t secret[32],
                                   const uint8_t peer[64], fourq_protection_t *context) {
    fourq_protected_state_t state;
    return agree(shared, secret, &state, fourq_point_from_64(&state.q, peer), context);
}

int fourq_ecdh_64_protected(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[64],
                            fourq_protection_t *context) {
    return fourq_wiped(agree_64(shared, secret, peer, context), FOURQ_PROTECTED_BYTES);
}
