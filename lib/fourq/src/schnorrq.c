/* SchnorrQ signatures (Costello and Longa). schnorrq_verify.c checks them.
 *
 * The hash of the secret is the scalar s and then the nonce's prefix. With A = [s]G,
 * r = H(prefix, M), R = [r]G and h = H(R, A, M), the signature is R and S = r - s h mod N. A hash
 * that serves as a scalar is cut to its first 32 bytes. A signature is valid exactly when
 * [S]G + [h mod N]A encodes to R. */
#include "schnorrq.h"

#include "mul_fixed.h"
#include "wipe.h"

/* The comb's workspace is larger than the hash's state. */
#define SIGNING_BYTES (sizeof(fourq_signing_t) + FOURQ_FIXED_BASE_BYTES)

static FOURQ_NOINLINE void make_keys(fourq_keypair_t *keys, const uint8_t secret[32]) {
    fourq_signing_t work;
    start_keys(keys, &work, secret);
    fourq_fixed_base(keys->public_key, 32, work.s.byte);
    fourq_seal(keys->seal, keys->public_key, (const uint8_t *)&work);
}

void fourq_sign_keygen(fourq_keypair_t *keys, const uint8_t secret[32]) {
    make_keys(keys, secret);
    fourq_wipe_worker(SIGNING_BYTES);
}

static FOURQ_NOINLINE int sign(uint8_t signature[64], const fourq_keypair_t *keys,
                               const uint8_t *message, size_t length) {
    fourq_signing_t work;
    if (!is_sealed(keys, &work)) {
        fourq_fixed_base(work.r.byte, 32, work.s.byte);
        if (!fourq_equal_32(work.r.byte, keys->public_key)) {
            fourq_clear_bytes(signature, 64);
            return FOURQ_BAD_KEYPAIR;
        }
    }
    hash(&work.r, 32, work.then.prefix.byte, 32, NULL, message, length);
    fourq_fixed_base(work.commitment.byte, 32, work.r.byte);
    hash(&work.then.h, 32, work.commitment.byte, 32, keys->public_key, message, length);
    fourq_scalar_reduce(&work.r);
    fourq_scalar_reduce(&work.s);
    fourq_scalar_reduce(&work.then.h);
    fourq_scalar_sub_product(&work.r, &work.s, &work.then.h);
    fourq_copy_bytes(signature, (const uint8_t *)&work + 64, 64);
    return FOURQ_OK;
}

int fourq_sign(uint8_t signature[64], const fourq_keypair_t *keys, const uint8_t *message,
               size_t length) {
    return fourq_wiped(sign(signature, keys, message, length), SIGNING_BYTES);
}

int fourq_sign_prehashed(uint8_t signature[64], const fourq_keypair_t *keys,
                         const uint8_t digest[64]) {
    return fourq_sign(signature, keys, digest, 64);
}
