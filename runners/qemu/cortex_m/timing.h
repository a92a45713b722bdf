/* What instructions cost on each core. Only numbers are here; pipeline.c applies them. */
#ifndef RUNNER_TIMING_H
#define RUNNER_TIMING_H

#include "thumb.h"

typedef struct {
    const char *name; /* a board's runner setting `core` */
    bool armv6m;      /* it lacks CBZ, CBNZ and IT, which QEMU may run all the same */
    uint8_t cycles[THUMB_KINDS];
    uint8_t per_word; /* of THUMB_MULTIPLE */
    uint8_t skipped;  /* a failed condition */

    /* Savings. */
    uint8_t after_load; /* a load or indexed store after a load that did not give its address */
    uint8_t folded_it;  /* IT after a 16-bit instruction that did not branch */

    /* Penalties. */
    uint8_t taken[TARGETS];
    uint8_t unaligned_target; /* an immediate or register branch to a 32-bit instruction */
    uint8_t fresh_address;    /* an address register computed by the instruction before */
    uint8_t unaligned_data, odd_word;
} timing_t;

/* NULL if there is no such core. */
const timing_t *timing_find(const char *name);

#endif
