/* Fp2 in NEON, on five signed limbs in base 2^26. The base to the fifth is 8 modulo p.
 *
 * A group is five D registers, each with one limb of the real part in lane 0 and of the imaginary
 * part in lane 1. Limbs 1 and 2 also make a Q register, and so do 3 and 4.
 *
 * A product has size 1: its limbs are from 0 to 2^26, the top one to 2^23, but that limb 1 may be
 * 2^13 beyond either end. Sums and differences are not reduced, and their sizes add. */

.macro group g, l0, l1, l2, l3, l4, l12, l34
    \g\()0 .req \l0
    \g\()1 .req \l1
    \g\()2 .req \l2
    \g\()3 .req \l3
    \g\()4 .req \l4
    \g\()12 .req \l12
    \g\()34 .req \l34
.endm

group M, d1, d2, d3, d4, d5, q1, q2
group W, d0, d6, d7, d8, d9, q3, q4         /* 8 M, for the products that wrap around; not limb 0 */
group L, d11, d12, d13, d14, d15, q6, q7
group T, d17, d18, d19, d20, d21, q9, q10
COL0 .req q11                               /* the columns of a product, 64 bits for each part */
COL1 .req q12
COL2 .req q13
COL3 .req q14
COL4 .req q15
SPARE .req d16

#define ABOVE_26 0xFC000000
#define LIMB_BYTES 40

/* One instruction on all limbs. `last` is an immediate. */
.macro each op, r, a, last:vararg
    .irp i, 0, 12, 34
    \op \r\i, \a\i, \last
    .endr
.endm

.macro plus r, a, b
    .irp i, 0, 12, 34
    vadd.i32 \r\i, \a\i, \b\i
    .endr
.endm

.macro minus r, a, b
    .irp i, 0, 12, 34
    vsub.i32 \r\i, \a\i, \b\i
    .endr
.endm

/* Keeps 26 bits of limbs 1 to 3, and 23 of limb 4. */
.macro trim g
    vshl.i32 \g\()4, \g\()4, #9
    vbic.i32 \g\()12, #ABOVE_26
    vbic.i32 \g\()3, #ABOVE_26
    vshr.u32 \g\()4, \g\()4, #9
.endm

/* A column of L M in Fp2: L times M's real part, plus T = i L times its imaginary part. */
.macro complex_column c, b0, b1, b2, b3, b4
    vmull.s32 \c, L0, \b0[0]
    vmlal.s32 \c, L1, \b1[0]
    vmlal.s32 \c, L2, \b2[0]
    vmlal.s32 \c, L3, \b3[0]
    vmlal.s32 \c, L4, \b4[0]
    vmlal.s32 \c, T0, \b0[1]
    vmlal.s32 \c, T1, \b1[1]
    vmlal.s32 \c, T2, \b2[1]
    vmlal.s32 \c, T3, \b3[1]
    vmlal.s32 \c, T4, \b4[1]
.endm

/* A column of two products in Fp, lane by lane. */
.macro lane_column c, b0, b1, b2, b3, b4
    vmull.s32 \c, L0, \b0
    vmlal.s32 \c, L1, \b1
    vmlal.s32 \c, L2, \b2
    vmlal.s32 \c, L3, \b3
    vmlal.s32 \c, L4, \b4
.endm

/* M must be below size 4, for W to fit in 32 bits. */
.macro wrap
    vshl.i32 W12, M12, #3
    vshl.i32 W34, M34, #3
.endm

/* L = the reduced product. A column is at most 66 products of limbs, so sizes that multiply to 8
 * keep it below 2^62, and the last below 2^59. Each carry waits a column for the multiplier. */
.macro columns column
    \column COL0, M0, W4, W3, W2, W1
    \column COL1, M1, M0, W4, W3, W2
    \column COL2, M2, M1, M0, W4, W3
    vsra.s64 COL1, COL0, #26
    vshl.i64 COL0, COL0, #38
    \column COL3, M3, M2, M1, M0, W4
    vsra.s64 COL2, COL1, #26
    vshr.u64 COL0, COL0, #38
    \column COL4, M4, M3, M2, M1, M0
    vsra.s64 COL3, COL2, #26
    vmovn.i64 L1, COL1
    vmovn.i64 L2, COL2
    vsra.s64 COL4, COL3, #26
    vmovn.i64 L3, COL3
    vsra.s64 COL0, COL4, #23                    /* 2^127 = 1 */
    vmovn.i64 L4, COL4
    trim L
    vshrn.i64 SPARE, COL0, #26
    vmovn.i64 L0, COL0
    vadd.i32 L1, L1, SPARE
    vbic.i32 L0, #ABOVE_26
.endm

.macro multiply_again
    vneg.s32 T0, L0
    vneg.s32 T12, L12
    vneg.s32 T34, L34
    .irp i, 0, 1, 2, 3, 4
    vext.32 T\i, T\i, L\i, #1               /* (-im, re) */
    .endr
    columns complex_column
.endm

.macro multiply
    wrap
    multiply_again
.endm

/* (re + im, 2 re) times (re - im, im), lane by lane: from size 2, sizes 4 and 2. */
.macro square
    each vshr.u64, T, L, #32                /* (im, 0) */
    minus M, L, T
    plus W, L, L
    plus L, L, T
    each vsli.64, L, W, #32
    wrap
    columns lane_column
.endm

/* M = the tight element at `from`, with size 1. Uses the columns. */
.macro unpack from
    vld1.32 {d22-d25}, [\from]
    vswp d23, d24                           /* both low halves in COL0, and both high in COL1 */
    vmovn.i64 M0, COL0
    vshrn.i64 M1, COL0, #26
    vshr.u64 COL0, COL0, #52
    vshrn.i64 M3, COL1, #14
    vshrn.i64 M4, COL1, #32
    vsli.64 COL0, COL1, #12
    vshr.u32 M4, M4, #8
    vmovn.i64 M2, COL0
    .irp i, 0, 34, 12
    vbic.i32 M\i, #ABOVE_26
    .endr
.endm

/* Stores M, of size at most 3, as a tight element at `to`, and advances that.
 *
 * A pass of carries moves what lies past 2^127 to the bottom. The first leaves a value within 4 of
 * the range from 0 to p. If it is just above, its lowest limb is near 0, and if just below, near
 * 2^26. So that limb takes the second pass's 1 or -1 without a carry. */
.macro pack to
    .rept 2
    vsra.s32 M1, M0, #26
    vsra.s32 M2, M1, #26
    vsra.s32 M3, M2, #26
    vsra.s32 M4, M3, #26
    vbic.i32 M0, #ABOVE_26
    vsra.s32 M0, M4, #23
    trim M
    .endr
    vmov d22, M0
    vshr.u32 d23, M1, #6
    vshr.u32 d24, M2, #12
    vshr.u32 d25, M3, #18
    vsli.32 d22, M1, #26
    vsli.32 d23, M2, #20
    vsli.32 d24, M3, #14
    vsli.32 d25, M4, #8
    vuzp.32 COL0, COL1
    vst1.32 {d22-d25}, [\to]!
.endm
