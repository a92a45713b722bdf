#include "bench.h"
#include "mylib.h"

static BENCH_BUFFER my_point point; /* the caller's memory: not counted, and not zeroed */

BENCH_SETUP(twice) { /* optional */
    my_decode(&point, bench_input[0]);
}
BENCH_RUN(twice) {
    bench_status = my_double(&point); /* anything but 0 is a refusal */
}
BENCH_FINISH(twice) { /* optional */
    my_encode(bench_output[0], &point);
}
