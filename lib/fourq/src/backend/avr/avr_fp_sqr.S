/* Squaring in Fp, which is most of an inversion or a square root.
 *
 * The method of avr_fp_mul.S, with three squares of 64 bits: the middle one is always subtracted.
 * Between repeated squarings the value stays in W. A small build multiplies instead.
 *
 * Registers: W_LOW takes each number to be squared; see mul64.inc. */
#include "../../fp.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"
#include "mul64.inc"

#if FOURQ_SMALL
/* WTOP:W = W^2 modulo p, using the 16 bytes at Z. */
.macro SQUARE
    movw XL, ZL
    STORE Z, W, 16
    call fourq_avr_mul
.endm
#else
/* WTOP:W = W^2 modulo p, for any 128-bit number. WTOP is at most 5. */
.macro SQUARE
    COPY 20, 12, 8
    CHAIN sub, sbc, 20, 8, W, 1
    ABSOLUTE64 20, 3
    PUSH_RUN 12, 16

    SQR64
    POP_RUN W, 8
    PUSH_LIST SQUARE_HIGH, SQUARE_LOW

    SQR64
    JOIN_HALVES SQUARE_LOW, 28, SQUARE_HIGH, 29
    POP_RUN W, 8
    PUSH_LIST 28, SQUARE_LOW, SQUARE_HIGH, 29

    /* Subtract 2 M1 + M0 x. Adding 2 p = (x - 2) + (x - 1) x keeps both sums positive. */
    SQR64
    pop r1
    inc r1
    sec
    .irp register, SQUARE_HIGH
    rol \register
    .endr
    sbc r1, ZERO
    POP_RUN W, 8
    sec
    CHAIN8 sbc, sbc, W_LOW, SQUARE_HIGH
    sbc r1, ZERO
    POP_RUN 12, 8
    sec
    CHAIN8 sbc, sbc, W_HIGH, SQUARE_LOW
    pop WTOP
    sbci WTOP, -1
    CARRY_NINTH_BYTE
.endm
#endif

#ifdef FOURQ_HAVE_FP_SQR_N
FUNCTION fourq_fp_sqr_n
    ENTER_OPERANDS
    LOAD W, 16, X
    mov 21, YL
#if !FOURQ_SMALL
    PUSH_RUN ZL, 2
#endif
1:  push 21
#if FOURQ_SMALL
    PUSH_RUN ZL, 2
    SQUARE
    POP_RUN ZL, 2
#else
    SQUARE
#endif
    FOLD
    pop 21
    dec 21
    REPEAT_UNLESS_ZERO 1b
#if !FOURQ_SMALL
    POP_RUN ZL, 2
#endif
    STORE Z, W, 16
    LEAVE
END fourq_fp_sqr_n
#endif

#ifdef FOURQ_HAVE_FP_SQR
FUNCTION fourq_fp_sqr
    ldi ARG3, 1
    jmp fourq_fp_sqr_n
END fourq_fp_sqr
#endif

#endif
