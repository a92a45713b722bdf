/* Compares each request's instructions, cycles and data addresses with the first traced request's,
 * and the operands of instructions whose time on the chip follows them. */
#ifndef RUNNER_TRACE_H
#define RUNNER_TRACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { TRACE_MAX_DIFFERENCES = 256 };

/* An event's kind: up to TRACE_MAX_CYCLES, an instruction that took so many. */
enum { TRACE_MAX_CYCLES = 252, TRACE_OPERAND, TRACE_RAM, TRACE_FLASH };

typedef struct {
    const char *what; /* "path", "cycles", "operand", "hidden", "ram" or "flash" */
    uint32_t pc;
} trace_difference;

typedef struct {
    uint32_t *values; /* the next instruction's address, the address of the data, or an operand */
    uint8_t *kinds;
    size_t length, position;
    bool recorded, diverged;
    uint32_t pc;
    trace_difference differences[TRACE_MAX_DIFFERENCES];
    unsigned difference_count;
} trace_t;

void trace_begin(trace_t *trace, uint32_t pc);
void trace_event(trace_t *trace, unsigned kind, uint32_t value);

/* The current instruction's time follows operands that the runner cannot read. */
void trace_hidden_operands(trace_t *trace);

/* Writes the request's differences as a JSON list of [what, pc], each once. Nothing is compared
 * after a difference of path. */
void trace_end(trace_t *trace, FILE *file);

#endif
