/* What an adapter tells the driver. */
#ifndef RUNNER_DRIVER_H
#define RUNNER_DRIVER_H

#include "core.h"

void driver_start(const char *job_path, const char *replies_path);

/* QEMU is translating the instruction at `pc`. The result lasts for the rest of the run. */
instruction_t *driver_decode(uint32_t pc);

/* Before every instruction, even one whose condition fails. It ends QEMU after the last reply. */
void driver_instruction(const instruction_t *instruction);

/* After each access that the machine accepted; the others raise an exception. */
void driver_access(uint32_t address, unsigned bytes, bool store);

#endif
