/* Cofactor Diffie-Hellman. */
#include "../include/fourq.h"
#include "mul_fixed.h"
#include "wipe.h"

#if FOURQ_MUL == FOURQ_MUL_LADDER
typedef fourq_ladder_work_t work_t;
#define POINT(work) (&(work)->as.q)
#define READ_32 fourq_point_y_from_32

static void multiply_with_cofactor(work_t *work, const uint8_t secret[32]) {
    fourq_copy_bytes(&work->k, secret, 32);
    fourq_scalar_reduce_times(&work->k, 392);
    fourq_ladder(work);
}

#define GENERATE_BYTES sizeof(work_t)

static FOURQ_NOINLINE void generate(uint8_t *public_key, size_t bytes, const uint8_t secret[32]) {
    work_t work;
    fourq_copy_bytes(&work.k, secret, 32);
    fourq_scalar_reduce(&work.k);
    fourq_ladder_generator(&work);
    fourq_point_to_affine(POINT(&work));
    fourq_point_to_bytes(public_key, bytes, POINT(&work));
}

#else
typedef fourq_variable_work_t work_t;
#define POINT(work) (&(work)->q)
#define READ_32 fourq_point_from_32

/* Of 392 = 56 * 7, the 7 is cheaper applied to the scalar. */
static void multiply_with_cofactor(work_t *work, const uint8_t secret[32]) {
    fourq_copy_bytes(fourq_variable_scalar(work), secret, 32);
    fourq_scalar_reduce_times(fourq_variable_scalar(work), 7);
    fourq_variable_base_cleared(work);
}

#define GENERATE_BYTES FOURQ_FIXED_BASE_BYTES
#define generate fourq_fixed_base
#endif

void fourq_ecdh_keygen_32(uint8_t public_key[32], const uint8_t secret[32]) {
    generate(public_key, 32, secret);
    fourq_wipe_worker(GENERATE_BYTES);
}

void fourq_ecdh_keygen_64(uint8_t public_key[64], const uint8_t secret[32]) {
    generate(public_key, 64, secret);
    fourq_wipe_worker(GENERATE_BYTES);
}

/* Whether the exchange fails is public, so it may decide a branch. */
static int agree(uint8_t shared[32], const uint8_t secret[32], work_t *work, unsigned valid) {
    fourq_point_t *q = POINT(work);
    int status = FOURQ_BAD_POINT;
    if (valid) {
        multiply_with_cofactor(work, secret);
        fourq_fp2_sub(&q->x, &q->y, &q->z);
        status = fourq_fp2_is_zero(&q->x) ? FOURQ_BAD_ORDER : FOURQ_OK;
    }
    if (status == FOURQ_OK) {
        fourq_fp2_inv(&q->z, &q->z);
        fourq_fp2_mul(&q->y, &q->y, &q->z);
        fourq_fp2_canonical(&q->y);
        fourq_copy_bytes(shared, &q->y, 32);
    } else {
        fourq_clear_bytes(shared, 32);
    }
    return status;
}

static FOURQ_NOINLINE int agree_32(uint8_t shared[32], const uint8_t secret[32],
                                   const uint8_t peer[32]) {
    work_t work;
    return agree(shared, secret, &work, READ_32(POINT(&work), peer));
}

static FOURQ_NOINLINE int agree_64(uint8_t shared[32], const uint8_t secret[32],
                                   const uint8_t peer[64]) {
    work_t work;
    return agree(shared, secret, &work, fourq_point_from_64(POINT(&work), peer));
}

int fourq_ecdh_32(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32]) {
    return fourq_wiped(agree_32(shared, secret, peer), sizeof(work_t));
}

int fourq_ecdh_64(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[64]) {
    return fourq_wiped(agree_64(shared, secret, peer), sizeof(work_t));
}
