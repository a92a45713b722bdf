/* Checking the signatures of schnorrq.c: of a whole message or a stream, under a key as it travels
 * or a prepared one. Nothing here is secret. */
#include "mul_double.h"
#include "prepared.h"
#include "schnorrq.h"

/* Returns 0 if S is not below N. */
static unsigned read_scalars(fourq_scalar_t *s, fourq_scalar_t *reduced,
                             const uint8_t signature[64], const void *h) {
    fourq_copy(reduced, h, sizeof *reduced);
    fourq_scalar_reduce(reduced);
    fourq_copy_bytes(s, signature + 32, 32);
    return fourq_scalar_is_reduced(s);
}

/* No point has z = 0, but a damaged table can give it, and it would encode as zeroes. */
static int verdict(fourq_point_t *q, const uint8_t commitment[32]) {
    uint8_t *encoded = (uint8_t *)&q->ta;
    if (fourq_fp2_is_zero(&q->z)) {
        return FOURQ_BAD_SIGNATURE;
    }
    fourq_point_to_affine(q);
    fourq_point_to_bytes(encoded, 32, q);
    return fourq_equal_32(encoded, commitment) ? FOURQ_OK : FOURQ_BAD_SIGNATURE;
}

static FOURQ_NOINLINE int check(const uint8_t signature[64], const uint8_t public_key[32],
                                const void *h) {
    fourq_double_work_t work;
    int status = fourq_read_key_var(&work.q, work.table, public_key);
    if (status != FOURQ_OK) {
        return status;
    }
    if (!read_scalars(&work.k, &work.l, signature, h)) {
        return FOURQ_BAD_SIGNATURE;
    }
    fourq_double_base_var(&work);
    return verdict(&work.q, signature);
}

int fourq_verify(const uint8_t signature[64], const uint8_t public_key[32], const uint8_t *message,
                 size_t length) {
    fourq_scalar_t h;
    hash(&h, sizeof h, signature, 32, public_key, message, length);
    return check(signature, public_key, &h);
}

int fourq_verify_prehashed(const uint8_t signature[64], const uint8_t public_key[32],
                           const uint8_t digest[64]) {
    return fourq_verify(signature, public_key, digest, 64);
}

/* The sum has the key's table, at this place. */
static FOURQ_NOINLINE int check_prepared(const uint8_t signature[64], fourq_sum_t *sum,
                                         uint8_t place, const void *h) {
    fourq_point_t q;
    fourq_scalar_t k, l;
    if (!read_scalars(&k, &l, signature, h)) {
        return FOURQ_BAD_SIGNATURE;
    }
    fourq_scalar_quarters_var(&l);
    sum->count = 0;
    fourq_sum_generator(sum, &k);
    fourq_sum_include(sum, &l, 4, 64, FOURQ_KEY_WIDTH, place, 0);
    fourq_sum_var(&q, sum);
    return verdict(&q, signature);
}

static int check_in_ram(const uint8_t signature[64], const fourq_prepared_key_t *key,
                        const void *h) {
    fourq_sum_t sum;
    sum.table = key->table;
    if (key->format != FOURQ_KEY_FORMAT) {
        return FOURQ_BAD_PREPARED_KEY;
    }
    return check_prepared(signature, &sum, FOURQ_STEP_AFFINE, h);
}

int fourq_verify_prepared(const uint8_t signature[64], const fourq_prepared_key_t *key,
                          const uint8_t *message, size_t length) {
    fourq_scalar_t h;
    hash(&h, sizeof h, signature, 32, key->public_key, message, length);
    return check_in_ram(signature, key, &h);
}

static int check_in_flash(const uint8_t signature[64], fourq_flash_t key, const void *h) {
#if FOURQ_FLASH_IS_MAPPED
    return check_in_ram(signature, (const void *)key, h);
#else
    fourq_sum_t sum;
    uint64_t format;
    sum.table = NULL;
    sum.other_flash = key + offsetof(fourq_prepared_key_t, table);
    fourq_flash_read(&format, key + offsetof(fourq_prepared_key_t, format), sizeof format);
    if (format != FOURQ_KEY_FORMAT) {
        return FOURQ_BAD_PREPARED_KEY;
    }
    return check_prepared(signature, &sum, FOURQ_STEP_OTHER_FLASH, h);
#endif
}

int fourq_verify_prepared_flash(const uint8_t signature[64], fourq_flash_t key,
                                const uint8_t *message, size_t length) {
    fourq_scalar_t h;
    fourq_flash_t public_key = key + offsetof(fourq_prepared_key_t, public_key);
    hash(&h, sizeof h, signature, 32, fourq_flash_view(&h, public_key, 32), message, length);
    return check_in_flash(signature, key, &h);
}

void fourq_verify_init(fourq_verifier_t *state, const uint8_t signature[64],
                       const uint8_t public_key[32]) {
    fourq_copy_bytes(state->commitment, signature, 32);
    fourq_hash_init(&state->hash);
    fourq_hash_absorb(&state->hash, state->commitment, 32);
    fourq_hash_absorb(&state->hash, public_key, 32);
}

void fourq_verify_update(fourq_verifier_t *state, const uint8_t *data, size_t length) {
    fourq_hash_absorb(&state->hash, data, length);
}

/* Anyone can forge a signature if R may change once it is hashed, and a stream's signature may be
 * read twice from memory that others can write. So R is the state's, and S is copied beside it. */
static const uint8_t *end_stream(fourq_verifier_t *state, const uint8_t signature[64]) {
    uint8_t *whole = (uint8_t *)state->hash.block;
    fourq_hash_finish(&state->hash);
    fourq_copy_bytes(whole, state->commitment, 32);
    fourq_copy_bytes(whole + 32, signature + 32, 32);
    if (!fourq_equal_32(whole, signature)) {
        whole[63] = 0xFF; /* an S that is always refused */
    }
    return whole;
}

int fourq_verify_final(fourq_verifier_t *state, const uint8_t signature[64],
                       const uint8_t public_key[32]) {
    return check(end_stream(state, signature), public_key, state->hash.chain);
}

int fourq_verify_final_prepared(fourq_verifier_t *state, const uint8_t signature[64],
                                const fourq_prepared_key_t *key) {
    return check_in_ram(end_stream(state, signature), key, state->hash.chain);
}

int fourq_verify_final_prepared_flash(fourq_verifier_t *state, const uint8_t signature[64],
                                      fourq_flash_t key) {
    return check_in_flash(end_stream(state, signature), key, state->hash.chain);
}
