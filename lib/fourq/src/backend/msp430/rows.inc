/* The rows of a product in Fp, for msp430_product.S, which explains them, and msp430_square.S.
 *
 * The including file defines two macros: OPERAND j gives the multiplier limb j of the second
 * factor, and BETWEEN_ROWS runs before every row but the first. r14 walks along the first factor.
 * r15 points at the multiplier's result, and r12 is destroyed. */
#include "macros.inc"

.macro BEGIN_ROWS
    CLAIM_MULTIPLIER
    mov #RESULT_POINTER, r15
.endm

/* Combines `words` with the held limb times limb j, unless j is below the row's first limb. The
 * first term of a carry chain adds, and the others add with carry; in a new sum all just move. */
.macro TERM j, seeded, words:vararg
    .if \j >= .Lfirst_limb
        OPERAND \j
        .if \seeded == 0
            TAKE_RESULT mov, mov, \words
        .elseif \j < .Lfirst_limb + 2
            TAKE_RESULT add, addc, \words
        .else
            TAKE_RESULT addc, addc, \words
        .endif
    .endif
.endm

/* Moves the lowest limb, in r<low> and r<high> (the same for a 16-bit limb), up by 127 bits. If
 * `carried`, the carry flag is still to be added above r<top>, which is where that limb goes. */
.macro LIFT_LIMB carried, top, low, high
    .if \carried
        clr r12
        adc r12                     /* park the carry, and clear C */
    .else
        xor r12, r12                /* which clears C too */
    .endif
    .if \high != \low
        rrc r\high
    .endif
    rrc r\low
    rrc r12                         /* the limb's low bit is at the top; the parked carry is back */
    .if \carried
        CARRY_INTO \low, \high
    .endif
    add r12, r\top
    CARRY_INTO \low, \high
.endm

.macro CARRY_INTO low, high
    adc r\low
    .if \high != \low
        adc r\high
    .endif
.endm

/* Row `index`, on a sum whose words 0 to 7 are in w0 to w7. In a triangle it starts at the
 * diagonal. */
.macro ROW index, triangle, seeded, w0, w1, w2, w3, w4, w5, w6, w7
    .set .Lrow, \index
    .set .Lfirst_limb, \index * \triangle
    .set .Lcarried, \seeded && .Lfirst_limb < 16 / LIMB_BYTES - 1
    .if \index
        BETWEEN_ROWS
    .endif
    FEED_LIMB 14, OPERAND_1
#if FOURQ_MULTIPLIER == 32
    TERM 0, \seeded, \w0, \w1, \w2, \w3
    TERM 2, \seeded, \w4, \w5, \w6, \w7
    LIFT_LIMB .Lcarried, \w7, \w0, \w1
    TERM 1, 1, \w2, \w3, \w4, \w5
    TERM 3, 1, \w6, \w7, \w0, \w1
#else
    TERM 0, \seeded, \w0, \w1
    TERM 2, \seeded, \w2, \w3
    TERM 4, \seeded, \w4, \w5
    TERM 6, \seeded, \w6, \w7
    LIFT_LIMB .Lcarried, \w7, \w0, \w0
    TERM 1, 1, \w1, \w2
    TERM 3, 1, \w3, \w4
    TERM 5, 1, \w5, \w6
    TERM 7, 1, \w7, \w0
#endif
.endm

/* Each row turns the registers by one limb, so the last leaves the sum PLAIN again. */
.macro LATER_ROWS triangle
#if FOURQ_MULTIPLIER == 32
    ROW 1, \triangle, 1, 6, 7, 8, 9, 10, 11, 4, 5
    ROW 2, \triangle, 1, 8, 9, 10, 11, 4, 5, 6, 7
    ROW 3, \triangle, 1, 10, 11, 4, 5, 6, 7, 8, 9
#else
    ROW 1, \triangle, 1, 5, 6, 7, 8, 9, 10, 11, 4
    ROW 2, \triangle, 1, 6, 7, 8, 9, 10, 11, 4, 5
    ROW 3, \triangle, 1, 7, 8, 9, 10, 11, 4, 5, 6
    ROW 4, \triangle, 1, 8, 9, 10, 11, 4, 5, 6, 7
    ROW 5, \triangle, 1, 9, 10, 11, 4, 5, 6, 7, 8
    ROW 6, \triangle, 1, 10, 11, 4, 5, 6, 7, 8, 9
    ROW 7, \triangle, 1, 11, 4, 5, 6, 7, 8, 9, 10
#endif
.endm
