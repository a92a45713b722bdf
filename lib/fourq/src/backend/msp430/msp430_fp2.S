/* Fp2. Every part of an operand or result is 0..p.
 *
 * The private routines do not store their result. They hand it, first the real part and then the
 * imaginary, to a sink: a subroutine that finds the part in r4..r11 (PLAIN) and may add to it
 * before it stores. So the additions of a point formula cost no trip through memory.
 *
 *   r12  the sink's pointer, advanced by 16 for the imaginary part
 *   r13  a
 *   r14  b
 *   r15  the sink, which preserves r13 and r14, and may overwrite that part of a and b */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "fp2.inc"

/* The arguments, once pushed. */
#define POINTER 0
#define OPERAND 2
#define SINK 6

/* The two hand-overs, with `depth` bytes on the stack below the arguments. The second returns. */
.macro SINK_REAL depth
    mov \depth + POINTER(sp), r12
    mov \depth + SINK(sp), r15
    call r15
.endm

.macro SINK_IMAGINARY depth
    .if \depth
        add #\depth, sp
    .endif
    POPM 12, 15
    add #16, r12
    br r15
.endm

/* a b / 2. See fp2.inc. */
FUNCTION fourq_msp430_mul_halved
    PUSHM 12, 15
    PUSH_RIGHT_FACTOR 14, 15
    PUSH_LEFT_FACTOR 13
    sub #16, r14
    mov sp, r13
    call #fourq_msp430_product
    mov r13, sp
    PUSHM 4, 11                     /* k, in place of 2 (a0 - a1) */
    mov 48 + OPERAND(sp), r14
    call #fourq_msp430_product_seeded
    FOLD PLAIN
    SINK_REAL 48
    POPM 4, 11
    call #fourq_msp430_product_seeded
    FOLD PLAIN
    SINK_IMAGINARY 32
END fourq_msp430_mul_halved

/* a^2 / 2 = (a0 + a1)(a0 - a1) / 2 + a0 a1 i. The sum needs no reduction. */
FUNCTION fourq_msp430_sqr_halved
    PUSHM 12, 15
    mov r13, r14
    LOAD 13, WOVEN
    PUSHM 4, 11
    FP_SUB 13, WOVEN
    PUSHM 4, 11
    mov sp, r13
    LOAD 14, PLAIN
    CHAIN add, addc, 14, PLAIN
    PUSHM 4, 11
    mov sp, r14
    call #fourq_msp430_product
    FOLD PLAIN
    SINK_REAL 48
    mov 48 + OPERAND(sp), r14
    add #16, r14
    call #fourq_msp430_product
    FOLD PLAIN
    FP_DOUBLE PLAIN
    SINK_IMAGINARY 48
END fourq_msp430_sqr_halved

/* The plainest sinks. */
FUNCTION fourq_msp430_store_doubled
    FP_DOUBLE PLAIN
    .global fourq_msp430_store
fourq_msp430_store:
    STORE 12, 0, PLAIN
    ret
END fourq_msp430_store_doubled

SUM_AND_DIFFERENCE fourq_msp430_butterfly, 32, 0

BUTTERFLY_FROM fourq_msp430_butterfly_in_place, 32

/* Stores a + b or a - b at r12. The routine calls its own second half for the real part. */
.macro BOTH_PARTS name, operation
FUNCTION \name
    call #1f
    add #16, r12
1:  LOAD 13, PLAIN
    \operation 14, PLAIN
    STORE 12, 0, PLAIN
    ret
END \name
.endm

BOTH_PARTS fourq_msp430_add, FP_ADD
BOTH_PARTS fourq_msp430_sub, FP_SUB

.macro FOR_C name, routine, sink
FUNCTION \name
    ENTER
    .ifnb \sink
        mov #\sink, r15
    .endif
    call #\routine
    LEAVE
END \name
.endm

FOR_C fourq_fp2_add, fourq_msp430_add
FOR_C fourq_fp2_sub, fourq_msp430_sub
#ifdef FOURQ_HAVE_FP2_MUL
FOR_C fourq_fp2_mul, fourq_msp430_mul_halved, fourq_msp430_store_doubled
#endif
#ifdef FOURQ_HAVE_FP2_SQR
FOR_C fourq_fp2_sqr, fourq_msp430_sqr_halved, fourq_msp430_store_doubled
#endif

#endif
