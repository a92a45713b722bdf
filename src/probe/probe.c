/* It needs the C library's header and the compiler's own routines, as real schemes do. */
#include <string.h>

#include "bench.h"

BENCH_RUN(multiply) {
    uint16_t a, b;
    memcpy(&a, bench_input[0], sizeof a);
    memcpy(&b, bench_input[1], sizeof b);
    uint32_t product = (uint32_t)a * b;
    memcpy(bench_output[0], &product, bench_output_length[0]);
}
