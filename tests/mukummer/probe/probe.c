/* The inputs are what to do, and 64 bytes of operand. */
#include "bench.h"
#include "kummer.h"
#include "order.h"

enum { HADAMARD, SCALE_THETA, SCALE_DUAL, REDUCE };

static BENCH_BUFFER union {
    mukummer_kummer_t point;
    mukummer_wide_t wide;
} operand;

BENCH_SETUP(probe) {
    bench_copy(&operand, bench_input[1], 64);
}

BENCH_RUN(probe) {
    uint8_t choice = bench_input[0][0];
    if (choice == HADAMARD) {
        mukummer_hadamard(&operand.point);
    } else if (choice == SCALE_THETA) {
        mukummer_scale_theta(&operand.point);
#ifdef MUKUMMER_ASM
    } else if (choice == SCALE_DUAL) {
        mukummer_scale_dual(&operand.point);
#endif
    } else if (choice == REDUCE) {
        mukummer_reduce(&operand.wide);
    }
}

BENCH_FINISH(probe) {
    bench_copy(bench_output[0], &operand, 64);
}
