/* Arithmetic modulo p = 2^127 - 1 on two 64-bit limbs. A value is tight if it is at most p.
 *
 * A group is four registers, least significant first. It holds an element of Fp2, with the real
 * part in 0 and 1, or a product of 256 bits. x0 and x1 are left for pointers. */

#include "function.inc"

L0 .req x2
L1 .req x3
L2 .req x4
L3 .req x5
M0 .req x6
M1 .req x7
M2 .req x8
M3 .req x9
T0 .req x10
T1 .req x11
T2 .req x12
T3 .req x13
U0 .req x14
U1 .req x15
U2 .req x16
U3 .req x17
K0 .req x19                                 /* K must be saved first */
K1 .req x20
K2 .req x21
K3 .req x22

#define LOW_63 0x7FFFFFFFFFFFFFFF

.macro load_at g, base, offset=0
    ldp \g\()0, \g\()1, [\base, #\offset]
    ldp \g\()2, \g\()3, [\base, #\offset + 16]
.endm

.macro store_at g, base, offset=0
    stp \g\()0, \g\()1, [\base, #\offset]
    stp \g\()2, \g\()3, [\base, #\offset + 16]
.endm

/* r = a with bit 127 moved to bit 0. Takes 0 to 2p, and gives it tight. */
.macro fold r0, r1, a0, a1
    adds \r0, \a0, \a1, lsr #63
    and \r1, \a1, #LOW_63
    adc \r1, \r1, xzr
.endm

.macro fp_add r0, r1, a0, a1, b0, b1
    adds \r0, \a0, \b0
    adc \r1, \a1, \b1
    fold \r0, \r1, \r0, \r1
.endm

/* After a borrow, adding p is clearing bit 127 and subtracting 1. */
.macro fp_sub r0, r1, a0, a1, b0, b1
    subs \r0, \a0, \b0
    sbcs \r1, \a1, \b1
    and \r1, \r1, #LOW_63
    sbcs \r0, \r0, xzr
    sbc \r1, \r1, xzr
.endm

/* p - a flips a's 127 bits. */
.macro fp_neg a0, a1
    mvn \a0, \a0
    eor \a1, \a1, #LOW_63
.endm

/* r = a b, destroying a and m, and clearing the carry flag. If `tight`, so are a and b, and the sum
 * of the two cross products fits in 128 bits. */
.macro product r0, r1, r2, r3, a0, a1, b0, b1, m0, m1, tight
    mul \m0, \a0, \b1
    umulh \m1, \a0, \b1
    mul \r0, \a0, \b0
    umulh \r1, \a0, \b0
    mul \a0, \a1, \b0
    mul \r2, \a1, \b1
    umulh \r3, \a1, \b1
    umulh \a1, \a1, \b0
    .if \tight
    adds \a0, \a0, \m0
    adc \a1, \a1, \m1
    .else
    adds \r1, \r1, \m0
    adcs \r2, \r2, \m1
    adc \r3, \r3, xzr
    .endif
    adds \r1, \r1, \a0
    adcs \r2, \r2, \a1
    adcs \r3, \r3, xzr
.endm

/* Leaves the low 127 bits of g in registers 0 and 1, and the next 128 in 2 and 3. Keeps the flags. */
.macro split g
    extr \g\()3, \g\()3, \g\()2, #63
    extr \g\()2, \g\()2, \g\()1, #63
    and \g\()1, \g\()1, #LOW_63
.endm

/* r = g, tight, for g up to p^2. */
.macro reduce r0, r1, g
    split \g
    fp_add \r0, \r1, \g\()0, \g\()1, \g\()2, \g\()3
.endm

/* The two halves of 127 bits and the carry flag, summed into registers 0 and 1. */
.macro add_halves g
    and \g\()3, \g\()3, #LOW_63
    adcs \g\()0, \g\()0, \g\()2
    adc \g\()1, \g\()1, \g\()3
.endm

/* r = g, tight, for g up to 2 p^2. Bit 254 counts 1. When it is set the upper half is below p, so
 * the sum stays within 2p. */
.macro reduce_double r0, r1, g
    split \g
    cmn \g\()3, \g\()3
    add_halves \g
    fold \r0, \r1, \g\()0, \g\()1
.endm

.macro subtract first, g, b0, b1, b2, b3
    \first \g\()0, \g\()0, \b0
    sbcs \g\()1, \g\()1, \b1
    sbcs \g\()2, \g\()2, \b2
    sbcs \g\()3, \g\()3, \b3
.endm

/* The rest is Fp2, tight in and tight out, as ../formulas.inc asks for it. */

.macro plus r, a, b
    fp_add \r\()0, \r\()1, \a\()0, \a\()1, \b\()0, \b\()1
    fp_add \r\()2, \r\()3, \a\()2, \a\()3, \b\()2, \b\()3
.endm

.macro minus r, a, b
    fp_sub \r\()0, \r\()1, \a\()0, \a\()1, \b\()0, \b\()1
    fp_sub \r\()2, \r\()3, \a\()2, \a\()3, \b\()2, \b\()3
.endm

/* L = L M by Karatsuba's method, on whole products, so that each part is reduced once.
 *
 * The real part's subtraction starts with a borrow, and so gives d = re - 1. If d is negative, its
 * low 254 bits are 2^254 too large, which is 1 modulo p. So re is those bits plus the carry flag. */
.macro multiply
    adds T0, L0, L2
    adc T1, L1, L3
    adds T2, M0, M2
    adc T3, M1, M3
    product U0, U1, U2, U3, T0, T1, T2, T3, K0, K1, tight=0
    product T0, T1, T2, T3, L0, L1, M0, M1, K0, K1, tight=1
    subtract subs, U, T0, T1, T2, T3
    product L0, L1, K2, K3, L2, L3, M2, M3, K0, K1, tight=1
    subtract sbcs, T, L0, L1, K2, K3
    split T
    add_halves T
    subtract subs, U, L0, L1, K2, K3
    fold L0, L1, T0, T1
    reduce_double L2, L3, U
.endm

.macro multiply_again
    multiply
.endm

/* L = (re + im)(re - im) + (2 re) im i. It does not use K. */
.macro square
    adds M0, L0, L2
    adc M1, L1, L3
    fp_sub M2, M3, L0, L1, L2, L3
    adds L0, L0, L0
    adc L1, L1, L1
    product T0, T1, T2, T3, M0, M1, M2, M3, U0, U1, tight=0
    product U0, U1, U2, U3, L0, L1, L2, L3, M0, M1, tight=0
    reduce_double L0, L1, T
    reduce_double L2, L3, U
.endm
