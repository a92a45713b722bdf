/* Fp for callers in C. Operands and results are 0..p, and may alias.
 *
 *   r12 the result, r13 and r14 the operands, r4..r11 the element being worked on */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "macros.inc"

FUNCTION fourq_fp_add
    ENTER
    LOAD 13, PLAIN
    FP_ADD 14, PLAIN
    STORE 12, 0, PLAIN
    LEAVE
END fourq_fp_add

FUNCTION fourq_fp_sub
    ENTER
    LOAD 13, PLAIN
    FP_SUB 14, PLAIN
    STORE 12, 0, PLAIN
    LEAVE
END fourq_fp_sub

/* p - a flips all 127 bits. */
FUNCTION fourq_fp_neg
    .irp offset, 0, 8
        LOAD 13, 11, 14
        EACH inv, 11, 14
        STORE 12, \offset, 11, 14
        LOAD 13, 11, 14
        inv r11
        .if \offset
            xor #0x7FFF, r14
        .else
            inv r14
        .endif
        STORE 12, \offset + 4, 11, 14
    .endr
    ret
END fourq_fp_neg

#ifdef FOURQ_HAVE_FP_MUL
FUNCTION fourq_fp_mul
    PUSHM 4, 12
    LOAD 13, WOVEN
    FP_DOUBLE WOVEN
    PUSHM 4, 11
    mov sp, r13
    call #fourq_msp430_product
    FOLD PLAIN
    mov 32(sp), r12
    STORE 12, 0, PLAIN
    mov r13, sp
    POPM 4, 12
    ret
END fourq_fp_mul
#endif

#endif
