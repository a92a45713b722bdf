/* Table look-ups in NEON. Every entry passes through the vector registers, and VBIT keeps one.
 *
 * Registers: r0, the result; r1, the next entry; r2, the digit; r3, the entries left. q8 to q15,
 * the entry kept: sum, diff, t2d and z2, two each. q0 and q1, the element just read. q2, a mask.
 * q3, in each byte, what r3 will be at the entry wanted. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_ARMV7_NEON
#include "../cortex_m4/function.inc"

.macro keep re, im
    vld1.32 {d0-d3}, [r1]!
    vbit \re, q0, q2
    vbit \im, q1, q2
.endm

.macro swap a, b
    vmov q0, \a
    vbit \a, \b, q2
    vbit \b, q0, q2
.endm

/* `projective` is 0 if the entries have no z2. r3 is their number. */
.macro select projective
    and r12, r2, #FOURQ_DIGIT_NEGATIVE - 1
    sub r12, r3, r12
    vdup.8 q3, r12
1:  vdup.8 q2, r3
    vceq.i8 q2, q2, q3
    keep q8, q9
    keep q10, q11
    keep q12, q13
    .if \projective
    keep q14, q15
    .endif
    subs r3, #1
    bne 1b

    sbfx r2, r2, #7, #1                     /* to negate, swap sum and diff, and flip t2d's bits */
    vdup.32 q2, r2
    swap q8, q10
    swap q9, q11
    vshr.u64 d5, d5, #1
    veor q12, q12, q2
    veor q13, q13, q2
    .if \projective
    vstm r0, {d16-d31}
    .else
    vstm r0, {d16-d27}
    .endif
    bx lr
.endm

function fourq_table_select
    movs r3, #8
    select 1
end_function fourq_table_select

function fourq_comb_select
    movs r3, #FOURQ_COMB_POINTS
    select 0
end_function fourq_comb_select

#endif
