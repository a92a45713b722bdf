/* What runs before and after the call. It is never part of link-time optimisation. */
#include "probe.h"

extern uint8_t residue_registers[];

BENCH_BUFFER fourq_hash_t hash;
BENCH_BUFFER fourq_protection_t context;
static BENCH_BUFFER uint8_t counter;

/* It follows the secret, so masks that are left behind show too. */
int source(void *secret, uint8_t *buffer, size_t length) {
    while (length--) {
        *buffer++ = ((const uint8_t *)secret)[counter++ & 31];
    }
    return 0;
}

BENCH_SETUP(test) {
    counter = 0;
    context.random = source;
    context.source = (void *)SECRET;
    bench_copy(context.blinding_point, MESSAGE, 64);
}

BENCH_FINISH(test) {
    bench_copy(bench_output[1], residue_registers, bench_output_length[1]);
}
