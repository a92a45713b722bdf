/* Multi-precision integers on the Cortex-M4, for the decomposition and arithmetic modulo N.
 *
 * Bounds: as in scalar.h. Only the sizes decide a branch. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M4
#include "function.inc"

#ifdef FOURQ_HAVE_BIGNUM_MUL
/* Rows of two limbs of a, against two limbs of b at a time.
 * Registers: r0, the result; r1 and r2, a and its end; r3 and r12, b and its end; lr, the size of b;
 * r4, r5, limbs of a; r6, r7, limbs of b; r8, r9, limbs of the result; r10, r11, carries. */
function fourq_bignum_mul
    push {r4-r11, lr}
    ldr lr, [sp, #36]
    add r2, r1
    add r12, r3, lr
    movs r4, #0
    mov r5, lr
1:  subs r5, #8
    adds r6, r0, r5
    strd r4, r4, [r6]
    cmp r5, #0
    bne 1b
2:  ldm r1!, {r4, r5}
    mov r10, #0
    mov r11, #0
    .balign 4
3:  ldr r7, [r3, #4]
    ldr r8, [r0]
    ldr r9, [r0, #4]
    ldr r6, [r3], #8
    umaal r8, r10, r4, r6
    umaal r9, r10, r4, r7
    umaal r9, r11, r5, r6
    str r9, [r0, #4]
    umaal r10, r11, r5, r7
    str r8, [r0], #8
    cmp r3, r12
    bne 3b
    stm r0!, {r10, r11}
    sub r0, lr
    sub r3, lr
    cmp r1, r2
    bne 2b
    pop {r4-r11, pc}
end_function fourq_bignum_mul
#endif

/* Two limbs at a time; TEQ of two registers leaves the carry alone.
 * Registers: r0 and r1, the operands; r2, the end of the second; r3, r4 and r5, r12, their limbs. */
.macro accumulate operation
1:  ldm r0, {r3, r4}
    ldm r1!, {r5, r12}
    \operation r3, r5
    \operation r4, r12
    stm r0!, {r3, r4}
    teq r1, r2
    bne 1b
.endm

#ifdef FOURQ_HAVE_BIGNUM_ADD
function fourq_bignum_add
    push {r4, r5}
    adds r2, r1                             /* clears the carry */
    accumulate adcs
    movs r0, #0
    adcs r0, r0
    pop {r4, r5}
    bx lr
end_function fourq_bignum_add
#endif

#ifdef FOURQ_HAVE_BIGNUM_SUB
function fourq_bignum_sub
    push {r4, r5}
    add r2, r1
    cmp r2, r1                              /* sets the carry, for no borrow */
    accumulate sbcs
    sbcs r0, r0
    negs r0, r0
    pop {r4, r5}
    bx lr
end_function fourq_bignum_sub
#endif

#endif
