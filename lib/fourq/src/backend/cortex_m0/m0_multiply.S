/* The product in Fp, from 64 multiplications of 16 by 16 bits. Operands and result are from 0 to p.
 *
 * Write a0 to a7 and b0 to b7 for the halfwords. The products of one a with b0, b2, b4 and b6 do
 * not overlap, nor do those with b1, b3, b5 and b7. So each such row is a number of four limbs,
 * and adding it is one chain of carries at three instructions a product.
 *
 * Eight rows start in the middle of a limb. They are summed first, shortened by 2^127 = 1, and
 * rotated by 16 bits once. The eight rows that start on a limb are then added to that.
 *
 * Registers: four limbs of the sum are in registers, and those below are final and on the stack.
 * HALF has the row's halfword of a, r5 a product, and r7 points to a. B1 to B7 are below; b0 is on
 * the stack. */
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

.macro add_product add, limb, factor
    mov r5, \factor
    muls r5, HALF
    \add \limb, r5
.endm

/* Limb i goes to the stack, below b0. The first eight rows push their three, and the others use
 * the same places. */
    .set .Lpushed, 0
.macro retire i, limb
    .if .Lpushed < 3
    push {\limb}
    .set .Lpushed, .Lpushed + 1
    .else
    str \limb, [sp, #8 - 4 * \i]
    .endif
.endm

/* Each adds a row to four limbs, and leaves the carry in the flag. */
.macro even_row i, w, x, y, z
    ldrh HALF, [r7, #2 * \i]
    .if \i != 1 /* r5 still has it */
    ldr r5, [sp, #4 * .Lpushed]
    .endif
    muls r5, HALF
    adds \w, r5
    add_product adcs, \x, B2
    add_product adcs, \y, B4
    add_product adcs, \z, B6
.endm

.macro odd_products w, x, y, z
    add_product adds, \w, B1
    add_product adcs, \x, B3
    add_product adcs, \y, B5
    muls HALF, B7
    adcs \z, HALF
.endm

.macro take_carry to
    movs \to, #0
    adcs \to, \to
.endm

/* The limb in z is final, and the register passes to the carry. Two rows are then added. A product
 * with b7 is below 2^31, so the first carries nothing out. */
.macro two_rows i, w, x, y, z
    retire ((\i - 1) / 2), \z
    take_carry \z
    ldrh HALF, [r7, #2 * \i]
    odd_products \w, \x, \y, \z
    even_row (\i + 1), \w, \x, \y, \z
.endm

/* Leaves the high half in the limb's register too. */
.macro split limb, low, high
    uxth r4, \limb
    mov \low, r4
    lsrs \limb, #16
    mov \high, \limb
.endm

/* L = ([r6] + [r6 + 16]) * [r7]. */
function fourq_m0_multiply_sum
    ldm r6!, {L0, L1, L2, L3}
    ldm r6!, {r4, r5}
    adds L0, r4
    adcs L1, r5
    ldm r6!, {r4, r5}
    adcs L2, r4
    adcs L3, r5
    correct subs, sbcs
end_function fourq_m0_multiply_sum

/* L = L * [r7]. */
next_function fourq_m0_multiply
    uxth r5, L0
    push {r5, lr}
    lsrs L0, #16
    mov B1, L0
    split L1, B2, B3
    split L2, B4, B5
    uxth r4, L3
    mov B6, r4
    lsrs B7, L3, #16

HALF .req r3
    ldrh r4, [r7]
    muls r0, r4
    muls r1, r4
    muls r2, r4
    muls r4, B7
    even_row 1, r0, r1, r2, r4
    two_rows 2, r1, r2, r4, r0
    two_rows 4, r2, r4, r0, r1
    two_rows 6, r4, r0, r1, r2 /* a6 b7 + a7 b6 carries nothing out */
.unreq HALF

    /* Limb 3 is cut in three. Its top bit and limbs 4 to 6, doubled, go onto limbs 0 to 2. Its low
     * 15 bits take their carries, in r3. The 16 bits between come round to the bottom. */
    lsls r3, r4, #17
    lsrs r3, #17
    lsls r4, #1
    adcs r0, r0
    adcs r1, r1
    adcs r2, r2
    movs r5, #0
    adcs r3, r5
    ldr r5, [sp, #8]
    adds r0, r5
    ldr r5, [sp, #4]
    adcs r1, r5
    ldr r5, [sp]
    adcs r2, r5
    movs r5, #0
    adcs r3, r5
    shift_in r3, r2, 16
    shift_in r2, r1, 16
    shift_in r1, r0, 16
    shift_in r0, r4, 16

HALF .req r4
    even_row 0, r0, r1, r2, r3
    two_rows 1, r1, r2, r3, r0
    two_rows 3, r2, r3, r0, r1
    two_rows 5, r3, r0, r1, r2
    ldrh HALF, [r7, #14]
    take_carry r7
    odd_products r0, r1, r2, r7

    /* The sum is at most p^2, so its two halves of 127 bits add up to at most 2 p. */
    lsls r3, #1
.irp limb, r0, r1, r2, r7
    adcs \limb, \limb
.endr
    lsrs r3, #1
    pop {r4-r6}
    adds L0, r6
    adcs L1, r5
    adcs L2, r4
    adcs L3, r7
    correct subs, sbcs
    pop {r4, pc}
end_function fourq_m0_multiply

#endif
