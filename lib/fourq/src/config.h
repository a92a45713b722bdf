/* What follows from the build switches. Assembly may include this file and any other header here:
 * they hide their C from the assembler. */
#ifndef FOURQ_SRC_CONFIG_H
#define FOURQ_SRC_CONFIG_H

#include "../include/fourq_config.h"

/* A hint to prefer short code. Some build systems give -Os to C but not to assembly, so it may
 * change how a function is written, but not which functions exist or what they accept. */
#ifndef FOURQ_SMALL
#ifdef __OPTIMIZE_SIZE__
#define FOURQ_SMALL 1
#else
#define FOURQ_SMALL 0
#endif
#endif

/* The comb has v blocks of FOURQ_COMB_POINTS points, each used once in each of its rounds. */
#define FOURQ_COMB_POINTS (1 << (FOURQ_W - 1))
#define FOURQ_COMB_ROUNDS ((247 + FOURQ_W * FOURQ_V - 1) / (FOURQ_W * FOURQ_V))
#define FOURQ_COMB_DIGITS (FOURQ_COMB_ROUNDS * FOURQ_V)

#include "backend/contract.h"

/* Without this note, even an empty assembly file makes the program's stack executable. */
#if defined(__ASSEMBLER__) && defined(__ELF__) && defined(__unix__)
#include "backend/stack_note.inc"
#endif

#endif
