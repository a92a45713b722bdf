/* What the driver needs of an instruction set and its cores' timing. A plugin links one of them.
 *
 * An instruction is issued before it runs, makes its accesses, and is retired when the next is
 * known. */
#ifndef RUNNER_CORE_H
#define RUNNER_CORE_H

#include "meter.h"

#include <inttypes.h>

#define CORE_WILD_JUMP "crash: a jump to 0x%" PRIx32 ", which holds no code, at pc 0x%" PRIx32

enum { CORE_LONGEST_INSTRUCTION = 4, CORE_MAX_REGISTERS = 64 };

/* The registers that the core reads: by QEMU's name, at the index of their number in GDB. */
extern const char *const core_registers[CORE_MAX_REGISTERS];

/* QEMU's internal function that reads them, for releases with no public one. */
extern const char core_register_reader[];

typedef struct {
    uint32_t pc;
    uint8_t size;
    bool accesses_memory, may_move_stack;
    const void *decoded; /* the core's own */
} instruction_t;

/* Where control is: the program, the handler of the interrupt that we raise, or any other. */
typedef enum { CONTEXT_PROGRAM, CONTEXT_INJECTED, CONTEXT_EXCEPTION } core_context;

void core_init(const job_t *job, meter_t *meter);
instruction_t core_decode(uint32_t pc, const uint8_t code[CORE_LONGEST_INSTRUCTION]);

void core_issue(const instruction_t *instruction);
void core_access(uint32_t address, unsigned bytes);

/* The cycles of the instruction in flight, apart from the memories' wait states. */
unsigned core_retire(const instruction_t *next);

uint32_t core_stack_pointer(void);

/* Whether these are the core's own registers, which start-up code may use. */
bool core_owns(uint32_t address, unsigned bytes);

core_context core_current_context(void);

/* On a handler's first instruction: records the fault that brought the core there. */
void core_report_exception(void);

/* A pending interrupt is taken after the instruction that is about to run. */
void core_pend_interrupt(bool pending);

/* Set the pipeline aside for an injected handler, and take it up again. */
void core_suspend(void);
void core_resume(void);

#endif
