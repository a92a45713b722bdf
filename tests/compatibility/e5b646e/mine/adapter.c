/* Connects each operation in scheme.yaml to the library. Only BENCH_RUN is timed and sized; an
 * optional BENCH_SETUP and BENCH_FINISH of the same name can convert bytes to and from your types.
 */
#include "bench.h"
#include "dh.h"

/* secret key -> public key */
BENCH_RUN(dh_keygen) {
    dh_public_key(bench_output[0], bench_input[0]);
}

/* secret key, peer's public key -> shared secret. A status other than 0 is a refusal. */
BENCH_RUN(dh_static) {
    bench_status = dh_shared_secret(bench_output[0], bench_input[0], bench_input[1]);
}
