/* Key exchange and signing with countermeasures against power and electromagnetic analysis.
 *
 * Each function gives the same output as its namesake in fourq.h, under the same rules for buffers
 * and refusals. Only a signature differs: it is random, and verifies like any other.
 * docs/protection.md says what is protected and what is not. */
#ifndef FOURQ_PROTECTED_H
#define FOURQ_PROTECTED_H

#include "fourq.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Results, besides those of fourq.h. */
enum {
    FOURQ_BAD_RANDOM = 4, /* the random source failed */
    FOURQ_BAD_CONTEXT = 5 /* the context has no source, or its blinding point is off the curve */
};

/* Fills the buffer with unpredictable bytes and returns 0, or returns anything else. */
typedef int fourq_random_t(void *source, uint8_t *buffer, size_t length);

/* Every call changes the context, so it serves one call at a time, with any keys. It is secret. */
typedef struct {
    fourq_random_t *random;
    void *source;
    uint8_t blinding_point[64];
    unsigned switched_off; /* ignored unless the library is built with FOURQ_EVALUATION */
} fourq_protection_t;

/* Makes a fresh blinding point, at the cost of one protected multiplication. `source` is only
 * passed on to `random`. A failure leaves a context that every function refuses. */
FOURQ_MUST_CHECK int fourq_protection_init(fourq_protection_t *context, fourq_random_t *random,
                                           void *source);

FOURQ_MUST_CHECK int fourq_ecdh_keygen_32_protected(uint8_t public_key[32],
                                                    const uint8_t secret[32],
                                                    fourq_protection_t *context);
FOURQ_MUST_CHECK int fourq_ecdh_keygen_64_protected(uint8_t public_key[64],
                                                    const uint8_t secret[32],
                                                    fourq_protection_t *context);
FOURQ_MUST_CHECK int fourq_ecdh_32_protected(uint8_t shared[32], const uint8_t secret[32],
                                             const uint8_t peer[32], fourq_protection_t *context);
FOURQ_MUST_CHECK int fourq_ecdh_64_protected(uint8_t shared[32], const uint8_t secret[32],
                                             const uint8_t peer[64], fourq_protection_t *context);

/* The hash is not masked. */
FOURQ_MUST_CHECK int fourq_sign_keygen_protected(fourq_keypair_t *keys, const uint8_t secret[32],
                                                 fourq_protection_t *context);
FOURQ_MUST_CHECK int fourq_sign_protected(uint8_t signature[64], const fourq_keypair_t *keys,
                                          const uint8_t *message, size_t length,
                                          fourq_protection_t *context);
FOURQ_MUST_CHECK int fourq_sign_prehashed_protected(uint8_t signature[64],
                                                    const fourq_keypair_t *keys,
                                                    const uint8_t digest[64],
                                                    fourq_protection_t *context);

/* The countermeasures, as bits of switched_off. One that is off runs the same instructions on
 * zeroes in place of random bytes, which gives the value shown. */
enum {
    FOURQ_SCALAR_RANDOMIZATION = 1,     /* no lattice vector is added */
    FOURQ_POINT_BLINDING = 2,           /* the blinding point is [3]G in every call */
    FOURQ_COORDINATE_RANDOMIZATION = 4, /* the factors of both inputs and of each look-up are 1 */
    FOURQ_TABLE_RANDOMIZATION = 8,      /* full-table: the factors of the table are 1 */
    FOURQ_DIGIT_MASKING = 16,           /* full-table: the masks are 0 */
    FOURQ_SECRET_SPLITTING = 32,        /* signing: the first share is 0 */
    FOURQ_NONCE_HEDGING = 64            /* signing: the bytes mixed into the nonce are 0 */
};

#ifdef __cplusplus
}
#endif

#endif
