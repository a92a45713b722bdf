/* Integers of any length that scalar.h allows, for the decomposition and for arithmetic modulo N.
 *
 * Multiplication is by rows of 32-bit limbs: it holds one limb of b and streams a and r past it. */
#include "../../scalar.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"
#include "mul64.inc"

#ifdef FOURQ_HAVE_BIGNUM_MUL
/* Registers: X walks a, Y b and Z r. */
#define CARRY 3       /* of adding the limb of r to the upper half of the last product */
#define B_LIMB 4      /* four registers */
#define R_LIMB 8      /* four registers */
#define A_LIMB 12     /* four registers; with FREE, they end up holding that upper half */
#define B_BYTES ARG5  /* still to go */
#define A_COUNT 17    /* limbs still to go in this row */
#define FREE 18       /* a pair */
#define A_BYTES ARG3
#define A_LIMBS 21
#define TEMP 24       /* a pair */
#define R_LIMB_LIST 8, 9, 10, 11
#define UPPER_HALF 19, 18, 13, 12

.macro CARRY_CHAIN4 d0, d1, d2, d3, s0, s1, s2, s3
    lsr CARRY
    adc \d0, \s0
    adc \d1, \s1
    adc \d2, \s2
    adc \d3, \s3
    rol CARRY
.endm

FUNCTION fourq_bignum_mul
    ENTER
    movw ZL, ARG1
    movw XL, ARG2
    movw YL, ARG4
    clr CARRY
    mov A_LIMBS, A_BYTES
    lsr A_LIMBS
    lsr A_LIMBS
    mov A_COUNT, A_LIMBS
1:  .rept 4
    st Z+, ZERO
    .endr
    dec A_COUNT
    brne 1b
    movw ZL, ARG1

2:  LOAD B_LIMB, 4, Y
    movw FREE, ZERO /* with CARRY, a pair of zeroes */
    movw A_LIMB, ZERO
    mov A_COUNT, A_LIMBS
3:  LOAD R_LIMB, 4, Z
    sbiw ZL, 4
    CARRY_CHAIN4 R_LIMB_LIST, UPPER_HALF
    LOAD A_LIMB, 4, X
    ADD_PRODUCT32 A_LIMB, B_LIMB, R_LIMB_LIST, FREE, TEMP
    STORE Z, R_LIMB, 4
    dec A_COUNT
    REPEAT_UNLESS_ZERO 3b

    /* The row's top limb cannot overflow, so this also clears CARRY. */
    CARRY_CHAIN4 UPPER_HALF, ZERO, ZERO, ZERO, ZERO
    .irp register, UPPER_HALF
    st Z+, \register
    .endr
    sub ZL, A_BYTES
    sbc ZH, ZERO
    movw XL, ARG2
    subi B_BYTES, 4
    REPEAT_UNLESS_ZERO 2b
    LEAVE
END fourq_bignum_mul
#endif

/* r = r op a, returning the carry. Z walks r and X a; DEC leaves the carry flag alone. */
.macro IN_PLACE name, op
FUNCTION \name
    movw ZL, ARG1
    movw XL, ARG2
    lsr ARG3
    lsr ARG3
1:  .rept 4
    ld 18, Z
    ld 19, X+
    \op 18, 19
    st Z+, 18
    .endr
    dec ARG3
    brne 1b
    ldi ARG1, 0
    ldi ARG1 + 1, 0
    rol ARG1
    ret
END \name
.endm

#ifdef FOURQ_HAVE_BIGNUM_ADD
IN_PLACE fourq_bignum_add, adc
#endif
#ifdef FOURQ_HAVE_BIGNUM_SUB
IN_PLACE fourq_bignum_sub, sbc
#endif

#ifdef FOURQ_HAVE_SCALAR_REDUCE
/* As in scalar.c, but N is added back under a mask. X walks k and Z walks N. */
#define QUOTIENT 18 /* a pair */
#define CARRIED 20  /* a pair */
#define UPPER 22    /* a pair: what the next byte will be carried */
#define LEFT 24
#define BYTE 25
#define NIL YL

/* UPPER:BYTE = BYTE + CARRIED + QUOTIENT times the byte in a register. */
.macro MULTIPLY_BYTE factor
    mul \factor, QUOTIENT + 1
    movw UPPER, r0
    mul \factor, QUOTIENT
    add BYTE, r0
    adc UPPER, r1
    adc UPPER + 1, NIL
    add BYTE, CARRIED
    adc UPPER, CARRIED + 1
    adc UPPER + 1, NIL
    movw CARRIED, UPPER
.endm

FUNCTION fourq_scalar_reduce
    PUSH_RUN YL, 2
    clr NIL
    movw XL, ARG1
    adiw XL, 30
    ldi QUOTIENT, lo8(FOURQ_ORDERS_IN_2_256)
    ldi QUOTIENT + 1, hi8(FOURQ_ORDERS_IN_2_256)
    clr CARRIED
    clr CARRIED + 1
    .rept 2
    ld YH, X+
    clr BYTE
    MULTIPLY_BYTE YH
    .endr
    ADVANCE CARRIED, 1
    movw QUOTIENT, CARRIED

    sbiw XL, 32
    POINT_AT_FLASH fourq_order, LEFT
    ldi LEFT, 32
1:  READ_FLASH YH, Z+
    com YH
    ld BYTE, X
    MULTIPLY_BYTE YH
    st X+, BYTE
    dec LEFT
    brne 1b

    sbiw XL, 32
    POINT_AT_FLASH fourq_order, LEFT
    ldi LEFT, 32
    lsl BYTE
    sbc UPPER, UPPER
    clc
2:  READ_FLASH r0, Z+
    and r0, UPPER
    ld BYTE, X
    adc BYTE, r0
    st X+, BYTE
    dec LEFT
    brne 2b
    clr r1
    POP_RUN YL, 2
    ret
END fourq_scalar_reduce
#endif

#endif
