/* Fp2 on the Cortex-M0. field.inc has the registers. Each part of an operand or a result is from
 * 0 to p. Products store nothing until they have read both operands. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "field.inc"

#ifdef FOURQ_HAVE_FP2_ADD
function fourq_fp2_add
    push {r4-r7}
    add_next
    add_next
    pop {r4-r7}
    bx lr
end_function fourq_fp2_add
#endif

#ifdef FOURQ_HAVE_FP2_SUB
function fourq_fp2_sub
    push {r4-r7}
    sub_next
    sub_next
    pop {r4-r7}
    bx lr
end_function fourq_fp2_sub
#endif

#ifdef FOURQ_HAVE_FP2_NEG
function fourq_fp2_neg
    push {r4, r5}
    neg_next
    neg_next
    pop {r4, r5}
    bx lr
end_function fourq_fp2_neg
#endif

/* Where a product's arguments lie on the stack: above r8 to r11 and n elements. */
#define R(n) (16 + 16 * n)
#define A(n) (20 + 16 * n)
#define B(n) (24 + 16 * n)

/* The real part to L and the imaginary to M, from the address at [sp + offset]. */
.macro load_parts offset
    ldr r7, [sp, #\offset]
    ldm r7!, {L0, L1, L2, L3}
    ldm r7, {M0, M1, M2, M3}
.endm

/* M = the element at sp + offset. */
.macro load_stacked offset
    add r7, sp, #\offset
    ldm r7, {M0, M1, M2, M3}
.endm

#ifdef FOURQ_HAVE_FP2_MUL
/* Karatsuba. */
function fourq_fp2_mul
    push {r0-r2, r4-r7, lr}
    push_high
    movs r7, r1
    ldm r2, {L0, L1, L2, L3}
    bl fourq_m0_multiply
    push {L0, L1, L2, L3} /* a.re b.re */

    ldr r7, [sp, #A(1)]
    ldr r2, [sp, #B(1)]
    adds r7, #16
    adds r2, #16
    ldm r2, {L0, L1, L2, L3}
    bl fourq_m0_multiply
    push {L0, L1, L2, L3} /* a.im b.im */

    load_parts A(2)
    add_elements
    push {L0, L1, L2, L3}
    load_parts B(3)
    add_elements
    mov r7, sp
    bl fourq_m0_multiply

    load_stacked 16
    sub_elements
    load_stacked 32
    sub_elements
    ldr r4, [sp, #R(3)]
    adds r4, #16
    stm r4!, {L0, L1, L2, L3}

    add sp, #16
    pop {M0, M1, M2, M3}
    pop {L0, L1, L2, L3}
    sub_elements
    pop_high
    pop {r4-r6}
    stm r4!, {L0, L1, L2, L3}
    pop {r4-r7, pc}
end_function fourq_fp2_mul
#endif

#ifdef FOURQ_HAVE_FP2_SQR
/* (re + im)(re - im) + 2 re im i. */
function fourq_fp2_sqr
    push {r0, r1, r4-r7, lr}
    push_high
    load_parts A(0)
    add_elements
    push {L0, L1, L2, L3}
    load_parts A(1)
    sub_elements
    mov r7, sp
    bl fourq_m0_multiply
    mov r7, sp
    stm r7!, {L0, L1, L2, L3}

    ldr r7, [sp, #A(1)]
    ldm r7!, {L0, L1, L2, L3}
    bl fourq_m0_multiply
    chain adds, adcs, L, L
    correct subs, sbcs
    ldr r4, [sp, #R(1)]
    adds r4, #16
    stm r4!, {L0, L1, L2, L3}

    pop {L0, L1, L2, L3}
    pop_high
    pop {r4, r5}
    stm r4!, {L0, L1, L2, L3}
    pop {r4-r7, pc}
end_function fourq_fp2_sqr
#endif

#endif
