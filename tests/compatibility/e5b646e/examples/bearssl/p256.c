/* BearSSL 0.6's P-256: ECDH, and deterministic ECDSA (RFC 6979) with SHA-256.
 * Points are uncompressed: 04, x, y. Signatures are r, s. */
#include <string.h>

#include "bearssl.h"
#include "bench.h"

#define SCALAR_BYTES 32
#define POINT_BYTES 65
#define SIGNATURE_BYTES 64

/* Each implementation has its own curve code, and shares ECDSA with those of its limb size. */
#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define ECDSA_br_ec_p256_m15(function) br_ecdsa_i15_##function
#define ECDSA_br_ec_prime_i15(function) br_ecdsa_i15_##function
#define ECDSA_br_ec_p256_m31(function) br_ecdsa_i31_##function
#define ECDSA_br_ec_prime_i31(function) br_ecdsa_i31_##function
#define ECDSA JOIN(ECDSA_, IMPLEMENTATION)

/* BearSSL checks that the point is on the curve. */
static void multiply(uint8_t *point) {
    memcpy(point, bench_input[1], POINT_BYTES);
    bench_status =
        !IMPLEMENTATION.mul(point, POINT_BYTES, bench_input[0], SCALAR_BYTES, BR_EC_secp256r1);
}

static void exchange(uint8_t *shared) {
    uint8_t point[POINT_BYTES];
    multiply(point);
    memcpy(shared, point + 1, SCALAR_BYTES);
}

static void hash_message(uint8_t digest[br_sha256_SIZE]) {
    br_sha256_context context;
    br_sha256_init(&context);
    br_sha256_update(&context, bench_input[1], bench_input_length[1]);
    br_sha256_out(&context, digest);
}

/* scalar, point -> point */
BENCH_RUN(mul_variable) {
    multiply(bench_output[0]);
}

/* secret key, peer's public key -> shared secret */
BENCH_RUN(ecdh_static_65) {
    exchange(bench_output[0]);
}

/* secret key, peer's public key -> own public key, shared secret */
BENCH_RUN(ecdh_ephemeral_65) {
    IMPLEMENTATION.mulgen(bench_output[0], bench_input[0], SCALAR_BYTES, BR_EC_secp256r1);
    exchange(bench_output[1]);
}

/* secret key, message -> signature */
BENCH_RUN(sign) {
    const br_ec_private_key key = {BR_EC_secp256r1, (uint8_t *)bench_input[0], SCALAR_BYTES};
    uint8_t digest[br_sha256_SIZE];
    hash_message(digest);
    bench_status =
        !ECDSA(sign_raw)(&IMPLEMENTATION, &br_sha256_vtable, digest, &key, bench_output[0]);
}

/* public key, message, signature -> accepts or refuses */
BENCH_RUN(verify) {
    const br_ec_public_key key = {BR_EC_secp256r1, (uint8_t *)bench_input[0], POINT_BYTES};
    uint8_t digest[br_sha256_SIZE];
    hash_message(digest);
    bench_status = !ECDSA(vrfy_raw)(&IMPLEMENTATION, digest, sizeof digest, &key, bench_input[2],
                                    SIGNATURE_BYTES);
}
