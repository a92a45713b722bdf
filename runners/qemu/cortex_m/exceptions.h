/* The Cortex-M's exceptions. SysTick is the one that the driver injects. */
#ifndef RUNNER_EXCEPTIONS_H
#define RUNNER_EXCEPTIONS_H

#include "core.h"
#include "thumb.h"

/* On a handler's first instruction: records what brought the core there as a fault. */
void exception_report(meter_t *meter, const thumb_insn *last);

#endif
