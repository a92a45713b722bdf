/* The API's operations on points as bytes. */
#include "../include/fourq.h"
#include "mul_double.h"
#include "mul_fixed.h"
#include "wipe.h"

static int refuse(uint8_t *output, size_t length) {
    fourq_clear_bytes(output, length);
    return FOURQ_BAD_POINT;
}

static int write_affine(uint8_t result[64], fourq_point_t *q) {
    fourq_point_to_affine(q);
    fourq_point_to_bytes(result, 64, q);
    return FOURQ_OK;
}

static FOURQ_NOINLINE int decode(uint8_t point[64], const uint8_t compressed[32]) {
    fourq_point_t q;
    if (!fourq_point_from_32(&q, compressed)) {
        return refuse(point, 64);
    }
    fourq_point_to_bytes(point, 64, &q);
    return FOURQ_OK;
}

/* A point may be a secret too, such as a result of fourq_mul_variable. */
int fourq_decode(uint8_t point[64], const uint8_t compressed[32]) {
    return fourq_wiped(decode(point, compressed), sizeof(fourq_point_t));
}

static FOURQ_NOINLINE int encode(uint8_t compressed[32], const uint8_t point[64]) {
    fourq_point_t q;
    if (!fourq_point_from_64(&q, point)) {
        return refuse(compressed, 32);
    }
    fourq_point_to_bytes(compressed, 32, &q);
    return FOURQ_OK;
}

int fourq_encode(uint8_t compressed[32], const uint8_t point[64]) {
    return fourq_wiped(encode(compressed, point), sizeof(fourq_point_t));
}

int fourq_decode_key(uint8_t point[64], const uint8_t public_key[32]) {
    fourq_point_t q;
    fourq_cached_t workspace;
    int status = fourq_read_key_var(&q, &workspace, public_key);
    if (status != FOURQ_OK) {
        fourq_clear(&q, sizeof q);
    }
    fourq_point_to_bytes(point, 64, &q);
    return status;
}

int fourq_check_subgroup(const uint8_t compressed[32]) {
    fourq_double_work_t work;
    int status = fourq_read_key_var(&work.q, work.table, compressed);
    return status != FOURQ_OK || fourq_has_order_n_var(&work) ? status : FOURQ_BAD_ORDER;
}

void fourq_mul_fixed(uint8_t result[64], const uint8_t k[32]) {
    fourq_fixed_base(result, 64, k);
    fourq_wipe_worker(FOURQ_FIXED_BASE_BYTES);
}

static FOURQ_NOINLINE int mul_variable(uint8_t result[64], const uint8_t k[32],
                                       const uint8_t p[64]) {
    fourq_variable_work_t work;
    if (!fourq_point_from_64(&work.q, p)) {
        return refuse(result, 64);
    }
    fourq_copy_bytes(fourq_variable_scalar(&work), k, 32);
    fourq_variable_base_exact(&work, p);
    return write_affine(result, &work.q);
}

int fourq_mul_variable(uint8_t result[64], const uint8_t k[32], const uint8_t p[64]) {
    return fourq_wiped(mul_variable(result, k, p), sizeof(fourq_variable_work_t));
}

static FOURQ_NOINLINE int mul_subgroup(uint8_t result[64], const uint8_t k[32],
                                       const uint8_t p[64]) {
    fourq_variable_work_t work;
    if (!fourq_point_from_64(&work.q, p)) {
        return refuse(result, 64);
    }
    fourq_copy_bytes(fourq_variable_scalar(&work), k, 32);
    fourq_variable_base(&work);
    return write_affine(result, &work.q);
}

int fourq_mul_subgroup(uint8_t result[64], const uint8_t k[32], const uint8_t p[64]) {
    return fourq_wiped(mul_subgroup(result, k, p), sizeof(fourq_variable_work_t));
}

int fourq_mul_double_var(uint8_t result[64], const uint8_t k[32], const uint8_t l[32],
                         const uint8_t p[64]) {
    fourq_double_work_t work;
    if (!fourq_point_from_64(&work.q, p)) {
        return refuse(result, 64);
    }
    fourq_copy_bytes(&work.k, k, 32);
    fourq_scalar_reduce(&work.k);
    fourq_copy_bytes(&work.l, l, 32);
    fourq_double_base_var(&work);
    return write_affine(result, &work.q);
}

void fourq_wipe(void *secret, size_t length) {
    fourq_clear_bytes(secret, length);
}
