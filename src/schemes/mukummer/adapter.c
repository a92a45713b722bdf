/* muKummer's operations, as the harness calls them. */
#include "bench.h"
#include "kummer.h"
#include "mukummer.h"

#define IN bench_input
#define OUT bench_output

/* The paper times the ladder alone, so decoding and wrapping are outside the measurement. */
static BENCH_BUFFER mukummer_wrapped_t point;
static BENCH_BUFFER mukummer_kummer_t pair[2];

BENCH_SETUP(mul_variable) {
    bench_status = !mukummer_wrapped_from_bytes(&point, IN[1]);
}

BENCH_RUN(mul_variable) {
    mukummer_ladder(pair, IN[0], MUKUMMER_SCALAR_BITS, &point);
}

BENCH_FINISH(mul_variable) {
    mukummer_wrap(&point, &pair[0]);
    mukummer_wrapped_to_bytes(OUT[0], &point);
}

BENCH_RUN(mul_jacobian) {
    bench_status = mukummer_mul_jacobian(OUT[0], IN[0], IN[1]);
}

BENCH_RUN(ecdh_static_48) {
    bench_status = mukummer_ecdh(OUT[0], IN[0], IN[1]);
}

BENCH_RUN(ecdh_ephemeral_48) {
    bench_status = mukummer_ecdh_keygen(OUT[0], IN[0]) | mukummer_ecdh(OUT[1], IN[0], IN[1]);
    if (bench_status != MUKUMMER_OK) {
        fourq_clear_bytes(OUT[0], 48);
        fourq_clear_bytes(OUT[1], 48);
    }
}

static BENCH_BUFFER mukummer_keypair_t keys;

BENCH_RUN(sign_keygen) {
    mukummer_sign_keygen(&keys, IN[0]);
}

BENCH_FINISH(sign_keygen) {
    bench_copy(OUT[0], keys.public_key, 32);
}

/* The pair as key generation seals it, but with the case's public key. */
BENCH_SETUP(sign) {
    mukummer_sign_keygen(&keys, IN[0]);
    bench_copy(keys.public_key, IN[1], 32);
}

BENCH_RUN(sign) {
    bench_status = mukummer_sign(OUT[0], &keys, IN[2], bench_input_length[2]);
}

BENCH_RUN(verify) {
    bench_status = mukummer_verify(IN[2], IN[0], IN[1], bench_input_length[1]);
}
