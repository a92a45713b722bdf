/* Protected SchnorrQ signing. The scheme is described in ../schnorrq.c. */
#include "../schnorrq.h"
#include "protected.h"

#define SIGNING_BYTES (sizeof(fourq_signing_t) + FOURQ_PROTECTED_BYTES)

static FOURQ_NOINLINE int make_keys(fourq_keypair_t *keys, const uint8_t secret[32],
                                    fourq_protection_t *context) {
    fourq_signing_t work;
    start_keys(keys, &work, secret);
    int status = fourq_protected_fixed_base(keys->public_key, 32, work.s.byte, context);
    fourq_seal(keys->seal, keys->public_key, (const uint8_t *)&work);
    if (status != FOURQ_OK) {
        fourq_clear_bytes(keys, sizeof *keys);
    }
    return status;
}

int fourq_sign_keygen_protected(fourq_keypair_t *keys, const uint8_t secret[32],
                                fourq_protection_t *context) {
    return fourq_wiped(make_keys(keys, secret, context), SIGNING_BYTES);
}

static int check_keys(const fourq_keypair_t *keys, fourq_signing_t *work,
                      fourq_protection_t *context) {
    if (is_sealed(keys, work)) {
        return FOURQ_OK;
    }
    int status = fourq_protected_fixed_base(work->r.byte, 32, work->s.byte, context);
    return status || fourq_equal_32(work->r.byte, keys->public_key) ? status : FOURQ_BAD_KEYPAIR;
}

/* r = H(noise, prefix, M). The noise and the prefix fill the hash's first block, so the known
 * message meets only a fresh secret. The noise comes first: after the prefix, a source that could
 * be predicted would give the nonce that plain signing gives to the message (noise, M). */
static FOURQ_NOINLINE int draw_nonce(fourq_signing_t *work, const uint8_t *message, size_t length,
                                     fourq_protection_t *context) {
    uint8_t noise[96];
    if (!context->random) {
        return FOURQ_BAD_CONTEXT;
    }
    int status = fourq_protected_random(context, FOURQ_NONCE_HEDGING, noise, sizeof noise);
    if (status == FOURQ_OK) {
        hash(&work->r, 32, noise, sizeof noise, work->then.prefix.byte, message, length);
    }
    return status;
}

/* r = r - s h mod N, where the known h meets s only as the shares s1 and s - s1. Destroys s. */
static FOURQ_NOINLINE int respond(fourq_scalar_t *r, fourq_scalar_t *s, fourq_scalar_t *h,
                                  fourq_protection_t *context) {
    fourq_scalar_t share, one;
    int status = fourq_protected_random(context, FOURQ_SECRET_SPLITTING, &share, sizeof share);
    fourq_clear(&one, sizeof one);
    one.byte[0] = 1;
    fourq_scalar_reduce(&share);
    fourq_scalar_reduce(s);
    fourq_scalar_sub_product(s, &share, &one);
    if (status == FOURQ_OK) {
        fourq_scalar_reduce(r);
        fourq_scalar_reduce(h);
        fourq_scalar_sub_product(r, &share, h);
        fourq_scalar_sub_product(r, s, h);
    }
    return status;
}

static FOURQ_NOINLINE int sign(uint8_t signature[64], const fourq_keypair_t *keys,
                               const uint8_t *message, size_t length, fourq_protection_t *context) {
    fourq_signing_t work;
    int status = check_keys(keys, &work, context);
    if (status == FOURQ_OK) {
        status = draw_nonce(&work, message, length, context);
    }
    if (status == FOURQ_OK) {
        status = fourq_protected_fixed_base(work.commitment.byte, 32, work.r.byte, context);
    }
    if (status == FOURQ_OK) {
        hash(&work.then.h, 32, work.commitment.byte, 32, keys->public_key, message, length);
        status = respond(&work.r, &work.s, &work.then.h, context);
    }
    if (status == FOURQ_OK) {
        fourq_copy_bytes(signature, (const uint8_t *)&work + 64, 64);
    } else {
        fourq_clear_bytes(signature, 64);
    }
    return status;
}

int fourq_sign_protected(uint8_t signature[64], const fourq_keypair_t *keys, const uint8_t *message,
                         size_t length, fourq_protection_t *context) {
    return fourq_wiped(sign(signature, keys, message, length, context), SIGNING_BYTES);
}

int fourq_sign_prehashed_protected(uint8_t signature[64], const fourq_keypair_t *keys,
                                   const uint8_t digest[64], fourq_protection_t *context) {
    return fourq_sign_protected(signature, keys, digest, 64, context);
}
