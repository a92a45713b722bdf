/* The Schnorr signatures of the paper's section 2.1, with its names. */
#include "../include/mukummer.h"
#include "depth.h"
#include "jacobian.h"
#include "order.h"
#include "seal.h"
#include "shake.h"

#define H_BYTES 16

/* r = [k]P, for k below N. */
static FOURQ_NOINLINE unsigned multiply_generator(mukummer_point_t *r, const fourq_scalar_t *k) {
    mukummer_point_t generator;
    mukummer_wrapped_t image;
    mukummer_generator(&generator);
    mukummer_wrapped_generator(&image);
    return mukummer_multiply(r, k->byte, MUKUMMER_ORDER_BITS, &generator, &image);
}

/* A hash leads to a special point about once in 2^123 times. The key or signature then merely
 * fails to verify, so signing does not look. */
static FOURQ_NOINLINE void commit(uint8_t compressed[32], const fourq_scalar_t *k) {
    mukummer_point_t point;
    multiply_generator(&point, k);
    mukummer_compress(compressed, &point);
}

/* The lower half becomes 16 d' mod N, and the upper half d''. */
static FOURQ_NOINLINE void expand(mukummer_wide_t *r, const uint8_t secret[32]) {
    mukummer_wide_t product;
    fourq_word_t cofactor[FOURQ_WORDS(8)];
    mukummer_shake(r->byte, secret, 32, NULL, 0);
    fourq_clear(cofactor, sizeof cofactor);
    cofactor[0] = 16;
    mukummer_mul_modulo(&product, &r->half[0], cofactor, sizeof cofactor);
    fourq_copy(r, &product, 32);
}

/* Replaces R, in the lower half, by H(R || Q || M). */
static void challenge(mukummer_wide_t *h, const uint8_t public_key[32], const uint8_t *message,
                      size_t length) {
    fourq_copy_bytes(&h->half[1], public_key, 32);
    mukummer_shake(h->byte, h->byte, sizeof *h, message, length);
}

static FOURQ_NOINLINE void make_keys(mukummer_keypair_t *keys, const uint8_t secret[32]) {
    mukummer_wide_t d;
    fourq_copy_bytes(&d, secret, 32); /* it may overlap any part of the keys */
    fourq_copy_bytes(keys->secret, &d, 32);
    expand(&d, keys->secret);
    commit(keys->public_key, &d.half[0]);
    fourq_seal(keys->seal, keys->public_key, d.byte);
}

void mukummer_sign_keygen(mukummer_keypair_t *keys, const uint8_t secret[32]) {
    make_keys(keys, secret);
    fourq_wipe_worker(MUKUMMER_JACOBIAN_BYTES);
}

static FOURQ_NOINLINE int make_signature(uint8_t signature[48], const mukummer_keypair_t *keys,
                                         const uint8_t *message, size_t length) {
    mukummer_wide_t d, h;
    fourq_scalar_t *r = &d.half[1];
    expand(&d, keys->secret);
    fourq_seal(h.byte, keys->public_key, d.byte);
    if (!fourq_equal_32(h.byte, keys->seal)) {
        commit(h.byte, &d.half[0]);
        if (!fourq_equal_32(h.byte, keys->public_key)) {
            fourq_clear_bytes(signature, 48);
            return MUKUMMER_BAD_KEYPAIR;
        }
    }
    mukummer_shake(h.byte, d.half[1].byte, 32, message, length);
    mukummer_reduce(&h);
    fourq_copy(r, &h, sizeof *r);
    commit(h.byte, r);
    challenge(&h, keys->public_key, message, length);

    fourq_word_t short_h[FOURQ_WORDS(H_BYTES)];
    fourq_copy(short_h, &h, H_BYTES);
    mukummer_mul_modulo(&h, &d.half[0], short_h, H_BYTES);
    mukummer_sub_modulo(r, &h.half[0]);
    fourq_copy_bytes(signature, short_h, H_BYTES);
    fourq_copy_bytes(signature + H_BYTES, r, sizeof *r);
    return MUKUMMER_OK;
}

int mukummer_sign(uint8_t signature[48], const mukummer_keypair_t *keys, const uint8_t *message,
                  size_t length) {
    return fourq_wiped(make_signature(signature, keys, message, length), MUKUMMER_JACOBIAN_BYTES);
}

/* r = [h]Q */
static FOURQ_NOINLINE int multiply_key(mukummer_point_t *r, const uint8_t h[H_BYTES],
                                       const uint8_t public_key[32]) {
    mukummer_point_t key;
    mukummer_wrapped_t image;
    if (!mukummer_decompress(&key, public_key) || !mukummer_project(&image, &key)) {
        return MUKUMMER_BAD_POINT;
    }
    unsigned general = mukummer_multiply(r, h, 8 * H_BYTES, &key, &image);
    return general ? MUKUMMER_OK : MUKUMMER_BAD_SIGNATURE;
}

int mukummer_verify(const uint8_t signature[48], const uint8_t public_key[32],
                    const uint8_t *message, size_t length) {
    mukummer_point_t hq, sp;
    union {
        fourq_scalar_t s;
        mukummer_point_t t;
        mukummer_wide_t g;
    } in_turn;
    fourq_copy_bytes(&in_turn.s, signature + H_BYTES, 32);
    if (!mukummer_is_reduced(&in_turn.s)) {
        return MUKUMMER_BAD_SIGNATURE;
    }
    int status = multiply_key(&hq, signature, public_key);
    if (status != MUKUMMER_OK) {
        return status;
    }
    if (!multiply_generator(&sp, &in_turn.s) || !mukummer_add(&in_turn.t, &sp, &hq)) {
        return MUKUMMER_BAD_SIGNATURE;
    }
    mukummer_compress(in_turn.g.byte, &in_turn.t);
    challenge(&in_turn.g, public_key, message, length);
    for (size_t i = 0; i < H_BYTES; i++) {
        if (in_turn.g.byte[i] != signature[i]) {
            return MUKUMMER_BAD_SIGNATURE;
        }
    }
    return MUKUMMER_OK;
}
