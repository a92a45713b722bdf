/* What plain and protected signing share. The scheme is described in schnorrq.c. */
#ifndef FOURQ_SCHNORRQ_H
#define FOURQ_SCHNORRQ_H

#include "hash.h"
#include "scalar.h"
#include "seal.h"

/* The first two start as the secret's hash, and the last two end as the signature. */
typedef struct {
    fourq_scalar_t s;
    union {
        fourq_scalar_t prefix, h;
    } then;
    fourq_scalar_t commitment, r;
} fourq_signing_t;

/* Writes the first 32 or all 64 bytes of H(first, second, message). `second` is 32 bytes, or null.
 */
static FOURQ_NOINLINE void hash(void *out, size_t out_bytes, const uint8_t *first,
                                size_t first_bytes, const uint8_t *second, const uint8_t *message,
                                size_t length) {
    fourq_hash_t state;
    fourq_hash_init(&state);
    fourq_hash_absorb(&state, first, first_bytes);
    fourq_hash_absorb(&state, second, second ? 32 : 0);
    fourq_hash_absorb(&state, message, length);
    fourq_hash_finish(&state);
    fourq_copy(out, state.chain, out_bytes);
}

FOURQ_INLINE void expand(fourq_signing_t *work, const uint8_t secret[32]) {
    hash(work, 64, secret, 32, NULL, NULL, 0);
}

/* Expands the secret and stores it in the keys, any part of which it may overlap. */
FOURQ_INLINE void start_keys(fourq_keypair_t *keys, fourq_signing_t *work,
                             const uint8_t secret[32]) {
    fourq_copy_bytes(&work->r, secret, 32);
    expand(work, work->r.byte);
    fourq_copy_bytes(keys->secret, &work->r, 32);
}

/* Expands the keys' secret, and tells whether their seal is right. That is public. */
FOURQ_INLINE unsigned is_sealed(const fourq_keypair_t *keys, fourq_signing_t *work) {
    expand(work, keys->secret);
    fourq_seal(work->r.byte, keys->public_key, (const uint8_t *)work);
    return fourq_equal_32(work->r.byte, keys->seal);
}

#endif
