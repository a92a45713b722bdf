/* Fp on the Cortex-M0. field.inc has the registers. Operands and results are from 0 to p. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "field.inc"
#include "square.inc"

#ifdef FOURQ_HAVE_FP_ADD
function fourq_fp_add
    push {r4-r7}
    add_next
    pop {r4-r7}
    bx lr
end_function fourq_fp_add
#endif

#ifdef FOURQ_HAVE_FP_SUB
function fourq_fp_sub
    push {r4-r7}
    sub_next
    pop {r4-r7}
    bx lr
end_function fourq_fp_sub
#endif

#ifdef FOURQ_HAVE_FP_NEG
function fourq_fp_neg
    push {r4, r5}
    neg_next
    pop {r4, r5}
    bx lr
end_function fourq_fp_neg
#endif

#ifdef FOURQ_HAVE_FP_MUL
function fourq_fp_mul
    push {r0, r4-r7, lr}
    push_high
    movs r7, r1
    ldm r2, {L0, L1, L2, L3}
    bl fourq_m0_multiply
    pop_high
    pop {r4}
    stm r4!, {L0, L1, L2, L3}
    pop {r4-r7, pc}
end_function fourq_fp_mul
#endif

#ifdef FOURQ_HAVE_FP_SQR
function fourq_fp_sqr
    push {r0, r4-r7, lr}
    ldm r1, {L0, L1, L2, L3}
    square
    pop {r4}
    stm r4!, {L0, L1, L2, L3}
    pop {r4-r7, pc}
end_function fourq_fp_sqr
#endif

#ifdef FOURQ_HAVE_FP_SQR_N
function fourq_fp_sqr_n
    push {r0, r4-r7, lr}
    movs r4, r2
    ldm r1, {L0, L1, L2, L3}
1:  push {r4}
    square
    pop {r4}
    subs r4, #1
    beq 2f
    b 1b /* too far for a conditional branch */
2:  pop {r4}
    stm r4!, {L0, L1, L2, L3}
    pop {r4-r7, pc}
end_function fourq_fp_sqr_n
#endif

#endif
