/* What each instruction costs. It depends on the first word alone. */
#ifndef MSP430_TIMING_H
#define MSP430_TIMING_H

#include <stdint.h>

typedef enum {
    TIMING_CPUXV2,       /* the MSP430X of the FR5xx family */
    TIMING_CLASSIC,      /* the MSP430 of the F1xx family */
    TIMING_MSPDEBUG,     /* the same as mspdebug counts it up to 0.22 */
    TIMING_MSPDEBUG_0_23 /* and from 0.23 */
} timing_model;

enum { INTERRUPT_ENTRY_CYCLES = 6 };

/* 0 if the CPU has no such instruction, or the core does not implement it. */
unsigned instruction_cycles(timing_model model, uint16_t opcode);

#endif
