/* FourQ for microcontrollers: key exchange, SchnorrQ signatures and scalar multiplication.
 *
 * Buffers may have any alignment, and an output may overlap any input. A function that refuses its
 * input says why in its result and zeroes its outputs. There is no heap and no static state. The
 * caller supplies randomness: a secret is 32 uniformly random bytes.
 *
 * A point is 64 bytes (x, then y) or, compressed, 32. A scalar is any 32 little-endian bytes.
 * Functions take constant time unless they say otherwise, and then leave nothing of their inputs in
 * dead stack or in scratch registers. */
#ifndef FOURQ_H
#define FOURQ_H

#include <stddef.h>
#include <stdint.h>

#include "fourq_config.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define FOURQ_MUST_CHECK __attribute__((warn_unused_result))
#else
#define FOURQ_MUST_CHECK
#endif

/* Results, returned as int. */
enum {
    FOURQ_OK = 0,
    FOURQ_BAD_POINT = 1,       /* not the one encoding of a point of the curve */
    FOURQ_BAD_ORDER = 2,       /* on the curve, but of an order that this use forbids */
    FOURQ_BAD_SIGNATURE = 3,   /* not a signature of this message under this key */
    FOURQ_BAD_KEYPAIR = 6,     /* the public key is not the secret's */
    FOURQ_BAD_PREPARED_KEY = 7 /* zeroed, erased, or never prepared */
};

/* ---- Key exchange, with compressed (32) or plain (64) public keys ---- */

void fourq_ecdh_keygen_32(uint8_t public_key[32], const uint8_t secret[32]);
void fourq_ecdh_keygen_64(uint8_t public_key[64], const uint8_t secret[32]);

/* The shared secret is y of [392 * secret]peer. Hash it before use as a key. */
FOURQ_MUST_CHECK int fourq_ecdh_32(uint8_t shared[32], const uint8_t secret[32],
                                   const uint8_t peer[32]);
FOURQ_MUST_CHECK int fourq_ecdh_64(uint8_t shared[32], const uint8_t secret[32],
                                   const uint8_t peer[64]);

/* ---- Signatures ---- */

/* Signing with a public key that is not the secret's would reveal the secret, so it is refused. The
 * seal, which fourq_sign_keygen sets, makes that check nearly free. A pair without it, of which
 * only the first 64 bytes were stored, still signs, in twice the time. */
typedef struct {
    uint8_t secret[32];
    uint8_t public_key[32];
    uint8_t seal[32];
} fourq_keypair_t;

void fourq_sign_keygen(fourq_keypair_t *keys, const uint8_t secret[32]);

/* The message is read twice, and must not change in between. */
int fourq_sign(uint8_t signature[64], const fourq_keypair_t *keys, const uint8_t *message,
               size_t length);

/* Variable time: all its inputs are public. */
FOURQ_MUST_CHECK int fourq_verify(const uint8_t signature[64], const uint8_t public_key[32],
                                  const uint8_t *message, size_t length);

/* The pre-hashed variant, for a message that arrives in pieces: hash it as below, then sign or
 * verify the digest. A key should serve one variant only. */
int fourq_sign_prehashed(uint8_t signature[64], const fourq_keypair_t *keys,
                         const uint8_t digest[64]);
FOURQ_MUST_CHECK int fourq_verify_prehashed(const uint8_t signature[64],
                                            const uint8_t public_key[32], const uint8_t digest[64]);

/* The hash that FOURQ_HASH chose. The fields are private. */
typedef struct {
    uint64_t chain[8];
    uint64_t block[16];
    uint64_t length;
} fourq_hash_t;

void fourq_hash_init(fourq_hash_t *state);
void fourq_hash_update(fourq_hash_t *state, const uint8_t *data, size_t length);
/* Also wipes the state, which the digest must not overlap. */
void fourq_hash_final(fourq_hash_t *state, uint8_t digest[64]);

/* ---- Verifying again and again under one key. Variable time. ---- */

/* The same 1,576 bytes in every build, so it may be stored. Guard it as you would the public key,
 * which is its only field that is not private. To keep it in an AVR's flash, see fourq_flash.h. */
typedef struct {
    uint64_t table[192];
    uint8_t public_key[32];
    uint64_t format;
} fourq_prepared_key_t;

FOURQ_MUST_CHECK int fourq_prepare_key(fourq_prepared_key_t *key, const uint8_t public_key[32]);

/* Gives fourq_verify's verdict. For a pre-hashed signature, the message is the digest. */
FOURQ_MUST_CHECK int fourq_verify_prepared(const uint8_t signature[64],
                                           const fourq_prepared_key_t *key, const uint8_t *message,
                                           size_t length);

/* ---- Verifying a plain signature of a message that arrives in pieces. Variable time. ---- */

/* 232 bytes. The fields are private, and hold no pointer. */
typedef struct {
    fourq_hash_t hash;
    uint8_t commitment[32];
} fourq_verifier_t;

void fourq_verify_init(fourq_verifier_t *state, const uint8_t signature[64],
                       const uint8_t public_key[32]);
void fourq_verify_update(fourq_verifier_t *state, const uint8_t *data, size_t length);

/* Either gives fourq_verify's verdict and spends the state. Pass the signature and the key again.
 */
FOURQ_MUST_CHECK int fourq_verify_final(fourq_verifier_t *state, const uint8_t signature[64],
                                        const uint8_t public_key[32]);
FOURQ_MUST_CHECK int fourq_verify_final_prepared(fourq_verifier_t *state,
                                                 const uint8_t signature[64],
                                                 const fourq_prepared_key_t *key);

/* ---- Points ---- */

FOURQ_MUST_CHECK int fourq_decode(uint8_t point[64], const uint8_t compressed[32]);
FOURQ_MUST_CHECK int fourq_encode(uint8_t compressed[32], const uint8_t point[64]);

/* fourq_decode for a public key: it also refuses a point of small order, as key exchange and
 * verification would later. Variable time. */
FOURQ_MUST_CHECK int fourq_decode_key(uint8_t point[64], const uint8_t public_key[32]);

/* Accepts only a point of prime order N, as every honest public key is. Variable time. */
FOURQ_MUST_CHECK int fourq_check_subgroup(const uint8_t compressed[32]);

/* result = [k]G. */
void fourq_mul_fixed(uint8_t result[64], const uint8_t k[32]);

/* result = [k]P, for any point of the curve. Refuses a P that is off it. */
FOURQ_MUST_CHECK int fourq_mul_variable(uint8_t result[64], const uint8_t k[32],
                                        const uint8_t p[64]);

/* result = [k]G + [l]P, for P as above. Variable time: for public scalars only. */
FOURQ_MUST_CHECK int fourq_mul_double_var(uint8_t result[64], const uint8_t k[32],
                                          const uint8_t l[32], const uint8_t p[64]);

/* Zeroes a secret in a way that the optimiser cannot remove. */
void fourq_wipe(void *secret, size_t length);

#ifdef __cplusplus
}
#endif

#endif
