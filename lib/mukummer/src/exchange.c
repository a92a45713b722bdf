/* Diffie-Hellman on the Kummer surface. */
#include "../include/mukummer.h"
#include "depth.h"
#include "kummer.h"
#include "order.h"

/* The ladder runs on an even scalar, or a key of order 2N would reveal the secret's lowest bit. */
static FOURQ_NOINLINE void multiply(mukummer_kummer_t pair[2], const uint8_t secret[32],
                                    const mukummer_wrapped_t *point) {
    fourq_scalar_t k;
    fourq_copy_bytes(&k, secret, 32);
    k.byte[31] &= (1 << MUKUMMER_SCALAR_BITS % 8) - 1;
    mukummer_make_even(&k, (fourq_scalar_t *)pair);
    mukummer_ladder(pair, k.byte, MUKUMMER_SCALAR_BITS, point);
}

static int refuse(uint8_t result[48], int status) {
    fourq_clear_bytes(result, 48);
    return status;
}

/* Whether the exchange fails is public, so it may decide a branch. */
static FOURQ_NOINLINE int agree(uint8_t result[48], const uint8_t secret[32],
                                mukummer_wrapped_t *point) {
    mukummer_kummer_t pair[2];
    multiply(pair, secret, point);
    if (!mukummer_wrap(point, &pair[0]) || mukummer_has_small_order(&pair[0])) {
        return refuse(result, MUKUMMER_BAD_RESULT);
    }
    mukummer_wrapped_to_bytes(result, point);
    return MUKUMMER_OK;
}

static FOURQ_NOINLINE int with_generator(uint8_t public_key[48], const uint8_t secret[32]) {
    mukummer_wrapped_t point;
    mukummer_wrapped_generator(&point);
    return agree(public_key, secret, &point);
}

int mukummer_ecdh_keygen(uint8_t public_key[48], const uint8_t secret[32]) {
    return fourq_wiped(with_generator(public_key, secret), MUKUMMER_EXCHANGE_BYTES);
}

static FOURQ_NOINLINE int with_peer(uint8_t shared[48], const uint8_t secret[32],
                                    const uint8_t peer[48]) {
    mukummer_wrapped_t point;
    if (!mukummer_wrapped_from_bytes(&point, peer)) {
        return refuse(shared, MUKUMMER_BAD_POINT);
    }
    return agree(shared, secret, &point);
}

int mukummer_ecdh(uint8_t shared[48], const uint8_t secret[32], const uint8_t peer[48]) {
    return fourq_wiped(with_peer(shared, secret, peer), MUKUMMER_EXCHANGE_BYTES);
}
