/* Long integers on the Cortex-M0. scalar.h has the sizes that they take. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "function.inc"

#ifdef FOURQ_HAVE_BIGNUM_MUL
/* Schoolbook, with a row for each word of a. The stack has what the next row starts from. */
OUT .req r0
CARRY .req r1
A_LOW .req r2
IN .req r3
LOW .req r4
HIGH .req r5
A_HIGH .req r12
END .req lr /* of b */

#define NEXT_OUT 0
#define NEXT_A 4
#define A_END 8
#define B_START 12
#define B_BYTES 36

/* Adds a product of halves that lies across two words. Overwrites CARRY. */
.macro add_across product
    lsls CARRY, \product, #16
    lsrs \product, #16
    adds LOW, CARRY
    adcs HIGH, \product
.endm

.macro multiply_word at
    ldrh LOW, [IN, #\at]
    ldrh r6, [IN, #\at + 2]
    mov r7, A_HIGH
    muls r7, LOW
    muls LOW, A_LOW
    mov HIGH, A_HIGH
    muls HIGH, r6
    muls r6, A_LOW
    adds LOW, CARRY
    movs CARRY, #0
    adcs HIGH, CARRY
    add_across r6
    add_across r7
    ldr r6, [OUT]
    adds LOW, r6
    movs CARRY, #0
    adcs CARRY, HIGH
    stm OUT!, {LOW}
.endm

function fourq_bignum_mul
    adds r2, r1
    push {r0-r7, lr}
    ldr r4, [sp, #B_BYTES]
    adds r3, r4
    mov END, r3
    movs r5, #0
    movs r6, #0
1:  stm r0!, {r5, r6}
    subs r4, #8
    bne 1b

2:  ldm r1!, {r4}
    str r1, [sp, #NEXT_A]
    uxth A_LOW, r4
    lsrs r4, #16
    mov A_HIGH, r4
    ldr OUT, [sp, #NEXT_OUT]
    adds r4, OUT, #4
    str r4, [sp, #NEXT_OUT]
    ldr IN, [sp, #B_START]
    movs CARRY, #0
1:  multiply_word 0
    multiply_word 4
    adds IN, #8
    cmp IN, END
    bne 1b
    str CARRY, [OUT]
    ldr r1, [sp, #NEXT_A]
    ldr r2, [sp, #A_END]
    cmp r1, r2
    bne 2b
    add sp, #16
    pop {r4-r7, pc}
end_function fourq_bignum_mul
#endif

/* r12 has the end of r. EORS leaves the carry flag alone. */
.macro accumulate operation
    push {r4, r5}
    adds r2, r0
    mov r12, r2
    .ifc \operation, sbcs
    cmp r0, r0 /* sets the flag, which the addition above has cleared */
    .endif
1:  ldm r1!, {r4, r5}
    ldr r2, [r0]
    ldr r3, [r0, #4]
    \operation r2, r4
    \operation r3, r5
    stm r0!, {r2, r3}
    mov r2, r12
    eors r2, r0
    bne 1b
    pop {r4, r5}
.endm

#ifdef FOURQ_HAVE_BIGNUM_ADD
function fourq_bignum_add
    accumulate adcs
    movs r0, #0
    adcs r0, r0
    bx lr
end_function fourq_bignum_add
#endif

#ifdef FOURQ_HAVE_BIGNUM_SUB
function fourq_bignum_sub
    accumulate sbcs
    sbcs r0, r0
    negs r0, r0
    bx lr
end_function fourq_bignum_sub
#endif

#endif
