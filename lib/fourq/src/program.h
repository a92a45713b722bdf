/* Straight-line programs over Fp2, for long formulas that run once per multiplication. As data an
 * operation takes three bytes, where a call takes ten to twenty.
 *
 * tools/fourq_programs.py writes them. An instruction is the numbers of its result and of its two
 * operands, a byte each, with the operation in the top two bits of the first two bytes (low bits
 * first). Constants lie just before the code, and are numbered backwards from 1. */
#ifndef FOURQ_PROGRAM_H
#define FOURQ_PROGRAM_H

#include "flash.h"
#include "fp2.h"
#include "verify/fp2_bounds.h"

#define FOURQ_OP_MUL 0
#define FOURQ_OP_ADD 1
#define FOURQ_OP_SUB 2
#define FOURQ_OP_MUL_CONSTANT 3
#define FOURQ_OP_SQR 4
#define FOURQ_OP_CONJ 5
#define FOURQ_OP_END 6

#ifndef __ASSEMBLER__
#define FOURQ_INSTRUCTION(op, r, a, b)                                                             \
    (FOURQ_OP_##op & 3) << 6 | (r), (FOURQ_OP_##op >> 2) << 6 | (a), (b)

/* The address of the code of a generated program. */
#define FOURQ_PROGRAM(program) (FOURQ_FLASH_ADDRESS(program) + sizeof(program).constants)

/* The registers are consecutive elements of Fp2, with the bounds of fp2.h. */
void fourq_program_run(void *registers, fourq_flash_t code);
#endif

#endif
