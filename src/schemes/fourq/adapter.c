/* FourQ's operations, as the harness calls them. */
#include "adapter.h"
#include "mul.h"

/* Field operations work on the library's own types, so that only the call is timed. */
#define FIELD_OPERATION(field, name, operands, ...)                                                \
    static BENCH_BUFFER fourq_##field##_t field##_##name[operands + 1];                            \
    BENCH_SETUP(field##_##name) {                                                                  \
        for (unsigned i = 0; i < operands; i++) {                                                  \
            bench_copy(&field##_##name[i + 1], IN[i], sizeof(fourq_##field##_t));                  \
        }                                                                                          \
    }                                                                                              \
    BENCH_RUN(field##_##name) {                                                                    \
        fourq_##field##_##name(field##_##name, __VA_ARGS__);                                       \
    }                                                                                              \
    BENCH_FINISH(field##_##name) {                                                                 \
        fourq_##field##_canonical(field##_##name);                                                 \
        bench_copy(OUT[0], field##_##name, sizeof(fourq_##field##_t));                             \
    }
#define UNARY(field, name) FIELD_OPERATION(field, name, 1, field##_##name + 1)
#define BINARY(field, name) FIELD_OPERATION(field, name, 2, field##_##name + 1, field##_##name + 2)

BINARY(fp, add)
BINARY(fp, sub)
BINARY(fp, mul)
UNARY(fp, sqr)
UNARY(fp, inv)
BINARY(fp2, add)
BINARY(fp2, sub)
BINARY(fp2, mul)
UNARY(fp2, sqr)
UNARY(fp2, inv)

BENCH_RUN(decode) {
    bench_status = fourq_decode(OUT[0], IN[0]);
}

BENCH_RUN(check_subgroup) {
    bench_status = fourq_check_subgroup(IN[0]);
}

BENCH_RUN(mul_fixed) {
    fourq_mul_fixed(OUT[0], IN[0]);
}

BENCH_RUN(mul_variable) {
    bench_status = fourq_mul_variable(OUT[0], IN[0], IN[1]);
}

BENCH_RUN(mul_subgroup) {
    bench_status = fourq_mul_subgroup(OUT[0], IN[0], IN[1]);
}

BENCH_RUN(mul_double) {
    bench_status = fourq_mul_double_var(OUT[0], IN[0], IN[1], IN[2]);
}

#if FOURQ_PROTECTION == FOURQ_PROTECTION_NONE /* otherwise see protected.c */
#define KEY_EXCHANGE(size)                                                                         \
    BENCH_RUN(ecdh_static_##size) {                                                                \
        bench_status = fourq_ecdh_##size(OUT[0], IN[0], IN[1]);                                    \
    }                                                                                              \
    BENCH_RUN(ecdh_ephemeral_##size) {                                                             \
        fourq_ecdh_keygen_##size(OUT[0], IN[0]);                                                   \
        bench_status = fourq_ecdh_##size(OUT[1], IN[0], IN[1]);                                    \
        if (bench_status != FOURQ_OK) {                                                            \
            fourq_wipe(OUT[0], size);                                                              \
        }                                                                                          \
    }

KEY_EXCHANGE(32)
KEY_EXCHANGE(64)

static BENCH_BUFFER fourq_keypair_t keys;

BENCH_RUN(sign_keygen) {
    fourq_sign_keygen(&keys, IN[0]);
}

BENCH_FINISH(sign_keygen) {
    bench_copy(OUT[0], keys.public_key, 32);
}

/* The pair as key generation seals it, but with the case's public key. */
BENCH_SETUP(sign) {
    fourq_sign_keygen(&keys, IN[0]);
    bench_copy(keys.public_key, IN[1], 32);
}

BENCH_RUN(sign) {
    bench_status = fourq_sign(OUT[0], &keys, IN[2], bench_input_length[2]);
}

BENCH_SETUP(sign_prehashed) {
    bench_setup_sign();
}

BENCH_RUN(sign_prehashed) {
    hash_input(OUT[0], 2);
    bench_status = fourq_sign_prehashed(OUT[0], &keys, OUT[0]);
}
#endif

BENCH_RUN(verify) {
    bench_status = fourq_verify(IN[2], IN[0], IN[1], bench_input_length[1]);
}

static BENCH_BUFFER fourq_prepared_key_t prepared;

BENCH_RUN(prepare_key) {
    bench_status = fourq_prepare_key(&prepared, IN[0]);
}

/* The last entry depends on all the work. */
BENCH_FINISH(prepare_key) {
    bench_copy(OUT[0], (const uint8_t *)prepared.table + sizeof prepared.table - 96, 96);
}

/* A key that is refused stays zeroed, and the timed call refuses it in turn. */
BENCH_SETUP(verify_prepared) {
    if (fourq_prepare_key(&prepared, IN[0]) != FOURQ_OK) {
        return;
    }
}

BENCH_RUN(verify_prepared) {
    bench_status = fourq_verify_prepared(IN[2], &prepared, IN[1], bench_input_length[1]);
}

BENCH_RUN(verify_streamed) {
    fourq_verifier_t state;
    fourq_verify_init(&state, IN[2], IN[0]);
    size_t piece;
    for (uint32_t done = 0; (piece = bench_piece(1, done)) != 0; done += piece) {
        fourq_verify_update(&state, IN[1], piece);
    }
    bench_status = fourq_verify_final(&state, IN[2], IN[0]);
}

BENCH_RUN(verify_prehashed) {
    uint8_t digest[64];
    hash_input(digest, 1);
    bench_status = fourq_verify_prehashed(IN[2], IN[0], digest);
}

/* The handler of the interrupt tests. On operands that fill their limbs, it checks that a square
 * equals the product, and that this is not 0. */
int bench_interrupt(void) {
    fourq_fp2_t a, square;
    for (uint8_t i = 0; i < sizeof a; i++) {
        ((uint8_t *)&a)[i] = (uint8_t)(0x7F - i);
    }
    fourq_fp2_sqr(&square, &a);
    fourq_fp2_mul(&a, &a, &a);
    fourq_fp2_sub(&a, &a, &square);
    return !fourq_fp2_is_zero(&a) || fourq_fp2_is_zero(&square);
}
