/* Fp2 on the Cortex-M4. A multiplication costs one cycle, like an addition, so the schoolbook
 * method beats Karatsuba's: each part of the result is a sum of two products, reduced once.
 *
 * Registers: the groups L (r0-r3), M (r4-r7) and N (r8-r11) of field.inc, and r12 and lr. All
 * fourteen hold limbs, so pointers wait on the stack and come back within runs of loads.
 * Bounds: results are from 0 to p. Multiplication and negation take parts up to 2p, the rest to p. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M4
#include "field.inc"

/* The frame of the two private functions. The return address is at offset 0. */
#define RESULT 4
#define FIRST 8
#define SECOND 12
#define FRAME 16

/* Both leave the real part in L, unstored, and the result's address in r4. */
.macro return_open
    ldr r4, [sp, #RESULT]
    ldr lr, [sp], #FRAME
    bx lr
.endm

/* Applies a macro of field.inc to both parts. */
.macro both_parts step, name
#if FOURQ_SMALL
    push {r0-r2, lr}
    bl \name
    pop {r0-r2, lr}
    adds r0, #IM
    adds r1, #IM
    adds r2, #IM
    b \name
#else
    push {r4-r7}
    \step
    \step
    pop {r4-r7}
    bx lr
#endif
.endm

#ifdef FOURQ_HAVE_FP2_ADD
function fourq_fp2_add
    both_parts add_next, fourq_fp_add
end_function fourq_fp2_add
#endif

#ifdef FOURQ_HAVE_FP2_SUB
function fourq_fp2_sub
    both_parts sub_next, fourq_fp_sub
end_function fourq_fp2_sub
#endif

#ifdef FOURQ_HAVE_FP2_NEG
function fourq_fp2_neg
    both_parts neg_next, fourq_fp_neg
end_function fourq_fp2_neg
#endif

#ifdef FOURQ_HAVE_FP2_MUL
/* (carry : w3 : w2 : w1 : w0) = (w3 : w2 : w1 : w0) + carry + limb * N */
.macro row w0, w1, w2, w3, carry, limb
    umaal \w0, \carry, \limb, N0
    umaal \w1, \carry, \limb, N1
    umaal \w2, \carry, \limb, N2
    umaal \w3, \carry, \limb, N3
.endm

/* L = M * N + first.re * (the given part of second), tight. Leaves that part in N.
 * The first product is L + 2 HM modulo p. The UMAALs of the second add both terms at no cost: L is
 * their accumulator, and the words of 2 HM are the carries into their rows. The bit that the
 * doubling shifts out waits in the carry flag. */
.macro sum_of_products part
    product L, HM, M, N
    add128 HM, HM, HM
    ldr r6, [sp, #SECOND]
    ldr r7, [sp, #FIRST]
    load N, r6, \part
    ldr r6, [r7, #RE]
    row L0, L1, L2, L3, HM0, r6
    ldr r6, [r7, #RE + 4]
    row L1, L2, L3, HM0, HM1, r6
    ldr r6, [r7, #RE + 8]
    ldr r7, [r7, #RE + 12]
    row L2, L3, HM0, HM1, HM2, r6
    row L3, HM0, HM1, HM2, HM3, r7
    mov r6, #2
    sbc r7, r6, #1                          /* the carry flag */
    fold L, HM, r7, r6
    fold_tight L, L, r7
.endm

/* [r0] = [r1] * [r2]. The result may be either operand, whose imaginary parts are both in
 * registers by the time that its own is stored. */
function fourq_m4_mul
    str lr, [sp, #-FRAME]!
    str r0, [sp, #RESULT]
    str r1, [sp, #FIRST]
    str r2, [sp, #SECOND]
    load M, r1, IM
    load N, r2, RE
    sum_of_products IM

    mov r6, #-1                             /* N = 2p - N, which is ~N - 1 */
    .irp i, 0, 1, 2, 3
    sbcs N\i, r6, N\i
    .endr
    ldr r7, [sp, #FIRST]
    ldr lr, [sp, #RESULT]
    load M, r7, IM
    store L, lr, IM
    sum_of_products RE
    return_open
end_function fourq_m4_mul

function fourq_fp2_mul
    push {r4-r11, lr}
    bl fourq_m4_mul
    store L, r4, RE
    pop {r4-r11, pc}
end_function fourq_fp2_mul
#endif

#ifdef FOURQ_HAVE_FP2_SQR
/* [r0] = [r1]^2 = (re + im)(re - im) + (2 re) im i */
function fourq_m4_sqr
    str lr, [sp, #-FRAME]!
    str r0, [sp, #RESULT]
    str r1, [sp, #FIRST]
    ldm r1, {M0, M1, M2, M3, N0, N1, N2, N3}
    add128 M, M, M
    multiply L, M, N

    ldr r7, [sp, #FIRST]
    ldr lr, [sp, #RESULT]
    load M, r7, RE
    store L, lr, IM
    add128 L, M, N
    sub_loose N, M, N
    multiply M, L, N
    return_open
end_function fourq_m4_sqr

function fourq_fp2_sqr
    push {r4-r11, lr}
    bl fourq_m4_sqr
    store L, r4, RE
    pop {r4-r11, pc}
end_function fourq_fp2_sqr
#endif

#endif
