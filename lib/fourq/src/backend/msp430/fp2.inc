/* Macros for Fp2, shared by msp430_fp2.S and the formulas built on it.
 *
 * With k = (a0 - a1) b1, the product of a0 + a1 i and b0 + b1 i is
 *
 *     k + a0 (b0 - b1)   +   (k + a1 (b0 + b1)) i.
 *
 * k is the seed of the other two products, so no addition follows them. A product in Fp halves
 * (see msp430_product.S); a0 - a1 is doubled to make k exact, and the result is a b / 2. */
#include "macros.inc"

/* Pushes b0 + b1 and then b0 - b1, both WOVEN. r<b> is advanced by 32; r<spare> is destroyed. */
.macro PUSH_RIGHT_FACTOR b, spare
    mov r\b, r\spare
    LOAD \spare, WOVEN
    FP_ADD \spare, WOVEN
    PUSHM 4, 11
    LOAD \b, WOVEN
    FP_SUB \b, WOVEN
    PUSHM 4, 11
.endm

/* Pushes 2 (a0 - a1), WOVEN. r<a> is advanced by 32. */
.macro PUSH_LEFT_FACTOR a
    LOAD \a, WOVEN
    FP_SUB \a, WOVEN
    FP_DOUBLE WOVEN
    PUSHM 4, 11
.endm

/* Runs a routine of msp430_fp2.S on field `a`, with the sink pointing at field `to`. Fields are offsets
 * from the address on top of the stack. */
.macro APPLY routine, a, sink, to
    mov @sp, r12
    POINT_AT 13, 12, \a
    POINT_AT 12, 12, \to
    mov #\sink, r15
    call #\routine
.endm

/* A sink. With c at its pointer, it stores v + c and then v - c at these offsets from there. */
.macro SUM_AND_DIFFERENCE name, sum, difference
FUNCTION \name
    PUSHM 4, 11
    mov r12, r15
    FP_ADD 15, PLAIN
    STORE 12, \sum, PLAIN
    POPM 4, 11
    mov r12, r15
    FP_SUB 15, PLAIN
    STORE 12, \difference, PLAIN
    ret
END \name
.endm

/* A routine that replaces the element c at r12 by v - c, and the next by v + c. v is the element at
 * offset `from`, after the macro `change` if there is one. */
.macro BUTTERFLY_FROM name, from, change
FUNCTION \name
    POINT_AT 13, 12, \from
    call #1f
    add #16, r12
1:  LOAD 13, PLAIN
    \change
    br #fourq_msp430_butterfly
END \name
.endm
