/* muKummer: key exchange and signatures on a genus-2 curve over the field of 2^127 - 1.
 *
 * Buffers may have any alignment, and an output may overlap any input. A function that refuses its
 * input says why in its result and zeroes its output. There is no heap and no static state. The
 * caller supplies randomness: a secret is 32 uniformly random bytes.
 *
 * Functions take constant time unless they say otherwise. docs/mukummer.md has the byte formats. */
#ifndef MUKUMMER_H
#define MUKUMMER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define MUKUMMER_MUST_CHECK __attribute__((warn_unused_result))
#else
#define MUKUMMER_MUST_CHECK
#endif

/* Results, returned as int. */
enum {
    MUKUMMER_OK = 0,
    MUKUMMER_BAD_POINT = 1,     /* not the one encoding of a point that this use allows */
    MUKUMMER_BAD_RESULT = 2,    /* the result has order 1 or 2, or cannot be encoded */
    MUKUMMER_BAD_SIGNATURE = 3, /* not a signature of this message under this key */
    MUKUMMER_BAD_KEYPAIR = 4    /* the public key is not the secret's */
};

/* ---- Key exchange. The top five bits of the secret are ignored. ---- */

/* Refuses a secret that is a multiple of the group order, such as 0. */
MUKUMMER_MUST_CHECK int mukummer_ecdh_keygen(uint8_t public_key[48], const uint8_t secret[32]);

/* Hash the shared secret before use as a key. */
MUKUMMER_MUST_CHECK int mukummer_ecdh(uint8_t shared[48], const uint8_t secret[32],
                                      const uint8_t peer[48]);

/* ---- Signatures ---- */

/* Signing with a public key that is not the secret's would reveal the secret, so it is refused. The
 * seal, which mukummer_sign_keygen sets, makes that check nearly free. A pair without it, of which
 * only the first 64 bytes were stored, still signs, in twice the time. */
typedef struct {
    uint8_t secret[32];
    uint8_t public_key[32];
    uint8_t seal[32];
} mukummer_keypair_t;

void mukummer_sign_keygen(mukummer_keypair_t *keys, const uint8_t secret[32]);

/* The message is read twice, and must not change in between. */
int mukummer_sign(uint8_t signature[48], const mukummer_keypair_t *keys, const uint8_t *message,
                  size_t length);

/* Variable time: all its inputs are public. */
MUKUMMER_MUST_CHECK int mukummer_verify(const uint8_t signature[48], const uint8_t public_key[32],
                                        const uint8_t *message, size_t length);

/* ---- The group ---- */

/* [scalar]point on the Jacobian. The top five bits of the scalar are ignored. */
MUKUMMER_MUST_CHECK int mukummer_mul_jacobian(uint8_t result[64], const uint8_t scalar[32],
                                              const uint8_t point[64]);

#ifdef __cplusplus
}
#endif

#endif
