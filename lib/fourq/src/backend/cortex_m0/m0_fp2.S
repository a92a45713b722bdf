/* Fp2 on the Cortex-M0. field.inc has the registers. Each part of an operand or a result is from
 * 0 to p. A result may be either operand. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "formula.inc"

#ifdef FOURQ_HAVE_FP2_ADD
function fourq_fp2_add
    push {r4-r7}
    add_next
    add_next
    pop {r4-r7}
    bx lr
end_function fourq_fp2_add
#endif

#ifdef FOURQ_HAVE_FP2_SUB
function fourq_fp2_sub
    push {r4-r7}
    sub_next
    sub_next
    pop {r4-r7}
    bx lr
end_function fourq_fp2_sub
#endif

#ifdef FOURQ_HAVE_FP2_NEG
function fourq_fp2_neg
    push {r4, r5}
    neg_next
    neg_next
    pop {r4, r5}
    bx lr
end_function fourq_fp2_neg
#endif

/* L = L + [r7] and L = L - [r7], which short code calls. They exist in every build, so that files
 * which differ in FOURQ_SMALL still link. */
.irp operation, add, sub
function fourq_m0_\operation
    ldm r7, {M0, M1, M2, M3}
    \operation\()_elements
    bx lr
end_function fourq_m0_\operation
.endr

#define SPARE SHARED_BYTES
#define FRAME (SPARE + 16)
#define R AT(ARGUMENT(FRAME, 0))
#define A AT(ARGUMENT(FRAME, 1))
#define B AT(ARGUMENT(FRAME, 2))

/* Stores the real part from L and the imaginary from SPARE, and returns. */
.macro leave_with_result
    store (R + RE)
    add r0, sp, #SPARE
    ldm r0, {L0, L1, L2, L3}
    store (R + IM)
    leave FRAME
.endm

#ifdef FOURQ_HAVE_FP2_MUL
function fourq_fp2_mul
    enter FRAME
    product_start A, B
    product_im A, B
    store SPARE
    product_re A, B
    leave_with_result
end_function fourq_fp2_mul
#endif

#ifdef FOURQ_HAVE_FP2_SQR
function fourq_fp2_sqr
    enter FRAME
    square_im A
    store SPARE
    load (A + RE)
    square_re A
    leave_with_result
end_function fourq_fp2_sqr
#endif

#endif
