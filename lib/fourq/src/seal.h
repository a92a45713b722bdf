/* The seal of a key pair, which shows cheaply that its public key belongs to its secret.
 *
 * It is the public key xor both halves of the secret's hash, which signing computes anyway. With
 * one half alone, a seal that outlived its secret would give that half away. */
#ifndef FOURQ_SEAL_H
#define FOURQ_SEAL_H

#include "word.h"

FOURQ_INLINE void fourq_seal(uint8_t seal[32], const uint8_t public_key[32],
                             const uint8_t hash[64]) {
    for (unsigned i = 0; i < 32; i++) {
        seal[i] = public_key[i] ^ hash[i] ^ hash[i + 32];
    }
}

/* Returns 1 if they are equal, else 0, in constant time. */
static FOURQ_NOINLINE __attribute__((unused)) unsigned fourq_equal_32(const uint8_t a[32],
                                                                      const uint8_t b[32]) {
    fourq_word_t difference = 0;
    for (unsigned i = 0; i < 32; i++) {
        difference = fourq_barrier(difference | (uint8_t)(a[i] ^ b[i]));
    }
    return fourq_is_zero(difference);
}

#endif
