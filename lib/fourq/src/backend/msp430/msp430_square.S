/* Repeated squaring in Fp, for inversions and square roots. Operand and result are 0..p.
 *
 *   r4..r11   the sum, as in msp430_product.S
 *   r13, r14  both walk along x
 *   r12, r15  the multiplier's result
 *   stack     2x, x, the count, the destination
 *
 * The rows of msp430_product.S give x^2 / 2, so the loop works on twice the value. Row i multiplies limb i
 * by itself and by twice the limbs above it, and leaves out those below. Those doubled limbs are
 * the limbs of 2x, once the bit that came from limb i is cleared. The rows need 2x <= p, so an x of
 * 2^126 or more is first replaced by p - x. */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "rows.inc"

#if FOURQ_SMALL

.macro SQUARE_HALVED
    PUSHM 4, 11
    mov sp, r14
    mov sp, r13
    LOAD 13, WOVEN
    PUSHM 4, 11
    mov sp, r13
    call #fourq_msp430_product
.endm

#else

/* The limb that the current row, .Lrow, multiplies by in place j; none below the diagonal. */
.macro OPERAND j
    .if \j == .Lrow
        FEED_LIMB 13, OPERAND_2
    .else
        .if \j == .Lrow + 1
            bic #1, 2 + \j * LIMB_BYTES(sp)
        .endif
        mov 2 + \j * LIMB_BYTES(sp), &OPERAND_2
        .if LIMB_BYTES == 4
            mov 4 + \j * LIMB_BYTES(sp), &OPERAND_2 + 2
        .endif
    .endif
.endm

.macro SQUARE_HALVED
    bit #0x4000, r11
    subc r12, r12
    inv r12
    .irp w, PLAIN
        xor r12, r\w
    .endr
    bic #0x8000, r11
    PUSHM 4, 11
    mov sp, r13
    mov sp, r14
    rla r4
    EACH rlc, 5, 6, 7, 8, 9, 10, 11
    PUSHM 4, 11
    BEGIN_ROWS
    ROW 0, 0, 0, PLAIN
    LATER_ROWS 1
    RELEASE_MULTIPLIER
.endm

.macro BETWEEN_ROWS
.endm

#endif

FUNCTION fourq_fp_sqr
    mov #1, r14
    br #fourq_fp_sqr_n
END fourq_fp_sqr

FUNCTION fourq_fp_sqr_n
    ENTER
    push r12
    push r14
    LOAD 13, PLAIN
    FP_DOUBLE PLAIN
1:  SQUARE_HALVED
    FOLD PLAIN
    add #32, sp
    dec 0(sp)
    jnz 1b
    FP_HALVE_PLAIN
    POPM 12, 13
    STORE 13, 0, PLAIN
    LEAVE
END fourq_fp_sqr_n

#endif
