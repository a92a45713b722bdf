/* BearSSL 0.6's X25519. Its calls work in place, so the copy that this takes is timed too. */
#include <string.h>

#include "bearssl.h"
#include "bench.h"

#define KEY_BYTES 32

static void exchange(uint8_t *shared) {
    memcpy(shared, bench_input[1], KEY_BYTES);
    bench_status =
        !IMPLEMENTATION.mul(shared, KEY_BYTES, bench_input[0], KEY_BYTES, BR_EC_curve25519);
}

/* secret key, peer's public key -> shared secret */
BENCH_RUN(ecdh_static_32) {
    exchange(bench_output[0]);
}

/* secret key, peer's public key -> own public key, shared secret */
BENCH_RUN(ecdh_ephemeral_32) {
    IMPLEMENTATION.mulgen(bench_output[0], bench_input[0], KEY_BYTES, BR_EC_curve25519);
    exchange(bench_output[1]);
}
