/* The NEON back end's private routines, on a point in its own limbs. */
#include "bench.h"

void fourq_neon_pack(void *to, const void *from, unsigned coordinates);
void fourq_neon_double(void *q);
void fourq_neon_add(void *q, const void *p);

BENCH_RUN(pack) {
    fourq_neon_pack(bench_output[0], bench_input[0], 1);
}

BENCH_RUN(double) {
    bench_copy(bench_output[0], bench_input[0], bench_input_length[0]);
    fourq_neon_double(bench_output[0]);
}

BENCH_RUN(add) {
    bench_copy(bench_output[0], bench_input[0], bench_input_length[0]);
    fourq_neon_add(bench_output[0], bench_input[1]);
}
