/* Fp and Fp2 on AArch64. Everything is tight, in and out.
 *
 * Registers: x0 points to the result, and the groups of field.inc hold the operands. L0 is also the
 * third argument, so the second operand is loaded first. */
#include "../../config.h"

#ifdef FOURQ_ASM_AARCH64
#include "field.inc"

.macro in_fp name
function fourq_\name
    ldp M0, M1, [x2]
    ldp L0, L1, [x1]
    \name L0, L1, L0, L1, M0, M1
    stp L0, L1, [x0]
end_function fourq_\name
.endm

.macro in_fp2 name, operation
function fourq_\name
    load_at M, x2
    load_at L, x1
    \operation L, L, M
    store_at L, x0
end_function fourq_\name
.endm

in_fp fp_add
in_fp fp_sub
in_fp2 fp2_add, plus
in_fp2 fp2_sub, minus

function fourq_fp_neg
    ldp L0, L1, [x1]
    fp_neg L0, L1
    stp L0, L1, [x0]
end_function fourq_fp_neg

function fourq_fp2_neg
    load_at L, x1
    fp_neg L0, L1
    fp_neg L2, L3
    store_at L, x0
end_function fourq_fp2_neg

/* (M1 : M0) is squared. Its top limb has 63 bits, so it can be doubled before the cross product. */
.macro square_part
    add U0, M1, M1
    umulh T1, M0, M0
    mul U1, M0, U0
    umulh U2, M0, U0
    mul T2, M1, M1
    umulh T3, M1, M1
    mul T0, M0, M0
    adds T1, T1, U1
    adcs T2, T2, U2
    adc T3, T3, xzr
    reduce M0, M1, T
.endm

function fourq_fp_sqr
    ldp M0, M1, [x1]
    square_part
    stp M0, M1, [x0]
end_function fourq_fp_sqr

function fourq_fp_sqr_n
    ldp M0, M1, [x1]
1:  square_part
    subs w2, w2, #1
    b.ne 1b
    stp M0, M1, [x0]
end_function fourq_fp_sqr_n

#ifdef FOURQ_HAVE_FP_MUL
.macro fp_mul r0, r1, a0, a1, b0, b1
    product T0, T1, T2, T3, \a0, \a1, \b0, \b1, U0, U1, tight=1
    reduce \r0, \r1, T
.endm

in_fp fp_mul
#endif

#ifdef FOURQ_HAVE_FP2_SQR
function fourq_fp2_sqr
    load_at L, x1
    square
    store_at L, x0
end_function fourq_fp2_sqr
#endif

#ifdef FOURQ_HAVE_FP2_MUL
function fourq_fp2_mul
    save_registers
    load_at M, x2
    load_at L, x1
    multiply
    store_at L, x0
    restore_registers
end_function fourq_fp2_mul
#endif

#endif
