/* The one multiplication in Fp, from which all others are built: (seed + a b) / 2 modulo p.
 *
 *   r4..r11  in: the seed, 0..2p (fourq_msp430_product takes it as 0); out: the result, 0..2p
 *   r14      a, any 128 bits, PLAIN; advanced by 16
 *   r13      b, 0..p, WOVEN; advanced by 16
 *   r12, r15 destroyed
 *
 * One limb of a, of n = 32 or 16 bits, stays in the multiplier while the limbs of b stream past.
 * Products with b's even limbs do not overlap, so they are one carry chain; so are the odd ones.
 * Between the two chains the lowest limb L of the sum is final. As 2^127 = 1 it may be moved up by
 * 127 bits: shifted right by one it stays in its registers, which become the top ones. So the sum
 * never leaves eight registers, and each row divides it by 2^n. All rows divide by 2^128 = 2.
 *
 * Bound: a row turns s into (s + limb b + L p) / 2^n <= (2p + (2^n - 1) 2p) / 2^n = 2p.
 *
 * Interrupts are off from the first row to the last. */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "rows.inc"

.macro OPERAND j
    FEED_LIMB 13, OPERAND_2
.endm

.macro BETWEEN_ROWS
    sub #16, r13
.endm

FUNCTION fourq_msp430_product
    BEGIN_ROWS
    ROW 0, 0, 0, PLAIN
    jmp 1f

    .global fourq_msp430_product_seeded
fourq_msp430_product_seeded:
    BEGIN_ROWS
    ROW 0, 0, 1, PLAIN
1:  LATER_ROWS 0
    RELEASE_MULTIPLIER
    ret
END fourq_msp430_product

#endif
