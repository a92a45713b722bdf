/* Loops of point formulas. They save the registers once, and between two additions they leave the
 * point mixed (see point.inc). Only counts decide branches.
 *
 * Registers: none survives a formula, so a loop's variables are pushed around each call. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"
#include "point.inc"

/* Calls a formula with a list of registers kept. */
.macro CALL_KEEPING routine, registers:vararg
    PUSH_LIST \registers
    call \routine
    POP_LIST \registers
.endm

#ifdef FOURQ_HAVE_COMB_LOOP
#define DIGIT_AT XL
#define BLOCKS_LEFT 16
#define ROUNDS_LEFT 17
#define COMB_VARIABLES ARG1, ARG1+1, XL, XH, BLOCKS_LEFT, ROUNDS_LEFT, FLASH_TABLE_LIST

/* The macros may hold spaces, which would split an argument. */
.set .Lrounds, FOURQ_COMB_ROUNDS
.set .Lblocks, FOURQ_V
.set .Lblock_bytes, FOURQ_COMB_POINTS * AFFINE_BYTES

.macro MOVE_BLOCK bytes
    subi FLASH_TABLE, (0 - (\bytes)) & 0xFF
    sbci FLASH_TABLE + 1, ((0 - (\bytes)) >> 8) & 0xFF
#ifdef __AVR_HAVE_ELPM__
    sbci FLASH_TABLE + 2, ((0 - (\bytes)) >> 16) & 0xFF
#endif
.endm

FUNCTION fourq_comb_loop
    ENTER
    movw DIGIT_AT, FLASH_ARG2 - 2
    ADVANCE DIGIT_AT, .Lrounds-1
    ldi ROUNDS_LEFT, .Lrounds
    ldi BLOCKS_LEFT, .Lblocks
    ldi FORM, 0
    rjmp 2f

1:  cpi BLOCKS_LEFT, 1
    breq 4f
    ori FORM, 1 << LEAVE_MIXED
4:  ld DIGIT, X
    CALL_KEEPING fourq_avr_point_add_flash, COMB_VARIABLES
    ldi FORM, 1 << COMES_MIXED
2:  ADVANCE DIGIT_AT, .Lrounds
    MOVE_BLOCK .Lblock_bytes
    dec BLOCKS_LEFT
    brne 1b

    dec ROUNDS_LEFT
    breq 3f
    CALL_KEEPING fourq_avr_point_double, COMB_VARIABLES
    ADVANCE DIGIT_AT, -1-.Lblocks*.Lrounds
    MOVE_BLOCK 0-.Lblocks*.Lblock_bytes
    ldi BLOCKS_LEFT, .Lblocks
    ldi FORM, 0
    rjmp 1b
3:  LEAVE
END fourq_comb_loop
#endif

#endif
