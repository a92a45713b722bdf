/* The product in Fp, from 64 multiplications of 16 by 16 bits.
 *
 * Write a0 to a7 and b0 to b7 for the halfwords. The products of one a with b0, b2, b4 and b6 do
 * not overlap, nor do those with b1, b3, b5 and b7. So each such row is a number of four limbs,
 * and adding it is one chain of carries at three instructions a product.
 *
 * Eight rows start in the middle of a limb. They are summed first, shortened by 2^128 = 2, and
 * shifted by 16 bits once. The eight rows that start on a limb are then added to that.
 *
 * Registers: limb i of the sum is in r(i mod 4) until it is final, and then on the stack. r4 has
 * the row's halfword of a, r5 a product, and r7 points to a. B1 to B7 are below; b0 is on the
 * stack. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "field.inc"

B1 .req r8
B2 .req r9
B3 .req r10
B4 .req r11
B5 .req r12
B6 .req lr
B7 .req r6

#define B0_OFFSET 16 /* above the four final limbs */

.macro add_product add, limb, half
    mov r5, \half
    muls r5, r4
    \add \limb, r5
.endm

/* Each adds a row of a(i) to four limbs, and leaves the carry in the flag. */
.macro even_row i, w, x, y, z
    ldrh r4, [r7, #2 * \i]
    ldr r5, [sp, #B0_OFFSET]
    muls r5, r4
    adds \w, r5
    add_product adcs, \x, B2
    add_product adcs, \y, B4
    add_product adcs, \z, B6
.endm

.macro odd_row i, w, x, y, z
    ldrh r4, [r7, #2 * \i]
    add_product adds, \w, B1
    add_product adcs, \x, B3
    add_product adcs, \y, B5
    muls r4, B7
    adcs \z, r4
.endm

/* Two rows on the same limbs. A product is at most 2^32 - 2^17 + 1, and z comes in below
 * 2^17 - 2, so the first row carries nothing out. */
.macro two_rows i, w, x, y, z
    odd_row \i, \w, \x, \y, \z
    even_row (\i + 1), \w, \x, \y, \z
.endm

.macro take_carry to
    movs \to, #0
    adcs \to, \to
.endm

/* Limb i is final, and its register passes to limb i + 4. */
.macro retire i
    str r\i, [sp, #4 * \i]
    take_carry r\i
.endm

.macro split limb, low, high
    uxth r4, \limb
    mov \low, r4
    lsrs \limb, #16
    mov \high, \limb
.endm

.macro shift_in limb, below
    lsls \limb, #16
    lsrs r5, \below, #16
    orrs \limb, r5
.endm

/* L = L * [r7]. */
function fourq_m0_multiply
    uxth r4, L0
    push {r4, lr}
    sub sp, #B0_OFFSET
    lsrs L0, #16
    mov B1, L0
    split L1, B2, B3
    split L2, B4, B5
    uxth r4, L3
    mov B6, r4
    lsrs B7, L3, #16

    ldrh r4, [r7]
    mov r1, B3 /* r0 still holds b1 */
    mov r2, B5
    mov r3, B7
.irp limb, r0, r1, r2, r3
    muls \limb, r4
.endr
    even_row 1, r0, r1, r2, r3
    retire 0
    two_rows 2, r1, r2, r3, r0
    retire 1
    two_rows 4, r2, r3, r0, r1
    retire 2
    two_rows 6, r3, r0, r1, r2
    take_carry r4

    /* Limbs 4 to 7, doubled, go onto limbs 0 to 3. The sum is below 2^128 + 2^98. */
    adds r0, r0
    adcs r1, r1
    adcs r2, r2
    adcs r4, r4
    ldr r5, [sp]
    adds r0, r5
    ldr r5, [sp, #4]
    adcs r1, r5
    ldr r5, [sp, #8]
    adcs r2, r5
    adcs r3, r4
    take_carry r4

    /* The shift leaves at most 2^16 for limb 4, which waits in the place of limb 1. */
    shift_in r4, r3
    str r4, [sp, #4]
    shift_in r3, r2
    shift_in r2, r1
    shift_in r1, r0
    lsls r0, #16

    even_row 0, r0, r1, r2, r3
    retire 0
    ldr r5, [sp, #4]
    adds r0, r5
    two_rows 1, r1, r2, r3, r0
    retire 1
    two_rows 3, r2, r3, r0, r1
    retire 2
    two_rows 5, r3, r0, r1, r2
    retire 3
    odd_row 7, r0, r1, r2, r3

    pop {M0, M1, M2, M3}
    reduce M, L
    pop {r4, pc}
end_function fourq_m0_multiply

#endif
