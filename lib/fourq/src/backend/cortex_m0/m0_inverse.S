/* Inversion in Fp on the Cortex-M0, by Bernstein and Yang's division steps. Tight in, tight out.
 *
 * From f = p, g = a and delta = 1/2, a step makes g even by adding or subtracting f, and halves it.
 * After 300 steps (../avr/avr_fp_inv.S has the bound) g is 0, and f is 1 or -1 unless a is 0 or p.
 * Beside them run d and e, for which a d = f and a e = g modulo p. Each 15 steps are taken on the
 * lowest limbs alone, and give a matrix that is then applied to (f, g) and to (d, e).
 *
 * The entries of that matrix are above -2^15 and at most 2^15. It is kept negated, so that they fit
 * in halfwords; the signs of all four numbers then flip together, which changes nothing.
 *
 * A number has eight limbs of 15 bits and a signed one above them. A round adds at most 2^127 to
 * the size of d and e, so that limb stays below 2^12. In the frame the limbs of a pair of numbers
 * alternate, above room for the two that a division drops. */
#include "../../config.h"

#if defined(FOURQ_ASM_CORTEX_M0) && defined(FOURQ_HAVE_FP_INV)
#include "formula.inc"

#define LIMB(i) (8 + 8 * (i))
#define F_AND_G 0
#define D_AND_E LIMB(9)
#define FRAME (2 * LIMB(9))

F .req r1
G .req r2
T .req r3
MASK .req r10
END .req r11
SAVED_ZETA .req r12
ROUNDS .req lr

/* During the steps. A row of the matrix is two signed halfwords. */
ZETA .req r0 /* -delta - 1/2 */
F_ROW .req r4
G_ROW .req r5
SWAP .req r6
FACTOR .req r7 /* of f, to be added to g: 0, 1 or -1 */

/* While the matrix (U V, Q R) is applied. */
NEXT .req r0
F_CARRY .req r4
G_CARRY .req r5
Q .req r6
R .req r7
U .req r8
V .req r9

#if FOURQ_SMALL
#define STEPS_A_PASS 1
#define COLUMNS_A_PASS 1
#else
#define STEPS_A_PASS 5
#define COLUMNS_A_PASS 3
#endif

.macro step
    lsls SWAP, G, #31
    lsrs FACTOR, SWAP, #31
    ands SWAP, ZETA
    asrs SWAP, #31
    orrs FACTOR, SWAP
    movs T, F
    muls T, FACTOR
    adds G, T
    muls FACTOR, F_ROW
    adds G_ROW, FACTOR
    eors ZETA, SWAP
    subs ZETA, #1
    movs T, G
    ands T, SWAP
    adds F, T
    ands SWAP, G_ROW
    adds F_ROW, SWAP
    asrs G, #1
    lsls F_ROW, #1
.endm

.macro halves low, high, row
    sxth \low, \row
    subs \row, \low
    asrs \high, \row, #16
.endm

.macro count_down register
    mov T, \register
    subs T, #1
    mov \register, T
.endm

.macro take_limb limb, carry
    mov \limb, MASK
    ands \limb, \carry
    asrs \carry, #15
.endm

/* One limb of each product, stored one limb down. The sizes of a row's entries add up to at most
 * 2^15, and a limb is below 2^16 - 128, so no sum overflows. */
.macro column
    ldr F, [NEXT, #LIMB(0)]
    ldr G, [NEXT, #LIMB(0) + 4]
    mov T, U
    muls T, F
    adds F_CARRY, T
    mov T, V
    muls T, G
    adds F_CARRY, T
    muls F, Q
    adds G_CARRY, F
    muls G, R
    adds G_CARRY, G
    take_limb F, F_CARRY
    take_limb G, G_CARRY
    stm NEXT!, {F, G}
.endm

/* The limb that was dropped returns times 2^112, half of it to limb 7, which may so reach 16 bits.
 * For f and g it is zero. */
.macro top_limbs at, carry
    ldr F, [NEXT, #\at]
    lsrs G, F, #8
    adds \carry, G
    str \carry, [NEXT, #\at + LIMB(8)]
    uxtb F, F
    lsls F, #7
    ldr G, [NEXT, #\at + LIMB(7)]
    adds G, F
    str G, [NEXT, #\at + LIMB(7)]
.endm

.macro shift_down limb, above
    lsrs \limb, #15
    lsls r5, \above, #17
    orrs \limb, r5
.endm

function fourq_fp_inv
    enter FRAME
    ldm r1, {L0, L1, L2, L3}
    movs r4, #0
    mvns r6, r4
    lsrs r6, #17
    mov MASK, r6
    add r7, sp, #F_AND_G + LIMB(0)
1:  movs r5, L0
    ands r5, r6
    str r6, [r7]
    str r5, [r7, #4]
    str r4, [r7, #D_AND_E]
    str r4, [r7, #D_AND_E + 4]
    shift_down L0, L1
    shift_down L1, L2
    shift_down L2, L3
    lsrs L3, #15
    adds r7, #8
    add r5, sp, #F_AND_G + LIMB(9)
    cmp r7, r5
    bne 1b
    movs T, #127
    str T, [sp, #F_AND_G + LIMB(8)]
    movs T, #1
    str T, [sp, #D_AND_E + LIMB(0) + 4]
    negs T, T
    mov SAVED_ZETA, T
    movs T, #300 / 15
    mov ROUNDS, T

.Lround:
    ldr F, [sp, #F_AND_G + LIMB(0)]
    ldr G, [sp, #F_AND_G + LIMB(0) + 4]
    mov ZETA, SAVED_ZETA
    movs T, #15 / STEPS_A_PASS
    mov END, T
    movs F_ROW, #1
    negs F_ROW, F_ROW
    lsls G_ROW, F_ROW, #16
1:
.rept STEPS_A_PASS
    step
.endr
    count_down END
    bne 1b
    mov SAVED_ZETA, ZETA
    halves F, G, F_ROW
    mov U, F
    mov V, G
    halves Q, R, G_ROW

    mov NEXT, sp
.Lpair:
    movs T, #LIMB(8)
    adds T, NEXT
    mov END, T
    movs F_CARRY, #0
    movs G_CARRY, #0
1:
.rept COLUMNS_A_PASS
    column
.endr
    cmp NEXT, END
    bne 1b
    subs NEXT, #LIMB(8)
    top_limbs 0, F_CARRY
    top_limbs 4, G_CARRY
    adds NEXT, #D_AND_E
    add T, sp, #FRAME
    cmp NEXT, T
    bne .Lpair
    count_down ROUNDS
    beq 1f
    b .Lround /* too far for a conditional branch */

    /* L = d, by Horner's rule. Multiplying by 2^15 rotates the 127 bits. */
1:  ldr L0, [sp, #D_AND_E + LIMB(8)]
.irp limb, L1, L2, L3
    asrs \limb, L0, #31
.endr
    correct adds, adcs
    movs r7, #LIMB(7)
1:  lsrs r4, L3, #16
    uxth L3, L3
    shift_in L3, L2, 15
    shift_in L2, L1, 15
    shift_in L1, L0, 15
    lsls L0, #15
    orrs L0, r4
    add r4, sp, #D_AND_E
    ldr r4, [r4, r7]
    movs r5, #0
    adds L0, r4
.irp limb, L1, L2, L3
    adcs \limb, r5
.endr
    correct subs, sbcs
    subs r7, #8
    bne 1b

    /* The top limb of f is 0 for 1, -1 for -1, and far from both for p or -p, which give 0. */
    ldr r4, [sp, #F_AND_G + LIMB(8)]
    asrs r5, r4, #31
    eors r4, r5
    subs r4, #1
    asrs r4, #31
.irp limb, L0, L1, L2
    eors \limb, r5
    ands \limb, r4
.endr
    lsrs r5, #1
    eors L3, r5
    ands L3, r4
    store AT(ARGUMENT(FRAME, 0))
    leave FRAME
end_function fourq_fp_inv

#endif
