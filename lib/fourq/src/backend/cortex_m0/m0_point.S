/* Point doubling and addition on the Cortex-M0, in place, by the formulas of ../../point.c.
 *
 * They are written part by part in the macros of formula.inc. Every element is from 0 to p. */
#include "../../config.h"

#if defined(FOURQ_ASM_CORTEX_M0) && defined(FOURQ_HAVE_POINT_ADD)
#include "../layout.inc"
#include "formula.inc"

/* The frame has F and G. It is short, because wipe.h must cover it below a look-up's buffer. */
#define F SHARED_BYTES
#define G (F + 32)
#define FRAME (G + 32 + 4)

/* Two pointers follow the sign of an addition. Each serves twice. */
#define FIRST_POINTER ARGUMENT(FRAME, 2)
#define SECOND_POINTER (G + 32)
#define SUM AT(FIRST_POINTER)
#define DIFF AT(SECOND_POINTER)
#define D_MINUS_C AT(FIRST_POINTER)
#define D_PLUS_C AT(SECOND_POINTER)

#define POINT AT(ARGUMENT(FRAME, 0))
#define X (POINT + POINT_X)
#define Y (POINT + POINT_Y)
#define Z (POINT + POINT_Z)
#define TA (POINT + POINT_TA)
#define TB (POINT + POINT_TB)
#define ENTRY AT(ARGUMENT(FRAME, 1))
#define SPARE (X + RE) /* once x has been read, and until the very end */

/* Stores L + other and L - other. The second may replace `other`. */
.macro butterfly sum, difference, other, spare
    store \spare
    plus \other
    store \sum
    load \spare
    minus \other
    store \difference
.endm

/* r = y + x or y - x, whose real part stays in L. */
.macro y_and_x operation, r
.irp part, IM, RE
    load (Y + \part)
    \operation (X + \part)
    store (\r + \part)
.endr
.endm

/* The end of every formula, which returns to its caller. With E in ta and H in tb:
 * (x : y : z) = (E F : G H : F G). The sums and the difference that two products share are formed
 * once. Only BL is sure to reach it. */
function fourq_m0_finish
    forget
    load (G + RE)
    plus (G + IM)
    store SPARE
    times (TB + IM)
    store SHARED
    product_im G, TB
    store (Y + IM)
    product_re G, TB
    store (Y + RE)

    load SPARE
    times (F + IM)
    store SHARED
    difference F
    store SPARE
    times (G + IM)
    plus SHARED
    store (Z + IM)
    load (F + RE)
    plus (F + IM)
    store (F + RE)
    times (G + RE)
    minus SHARED
    store (Z + RE)

    product_start TA, F
    load SPARE
    times (TA + IM)
    plus SHARED
    store (X + IM)
    load (F + RE)
    times (TA + RE)
    minus SHARED
    store (X + RE)
    leave FRAME
end_function fourq_m0_finish

function fourq_point_double
    enter FRAME
    load (X + RE) /* G = x^2 */
    square_re X
    store (G + RE)
    square_im X
    store (G + IM)

    load (Y + RE) /* H = y^2 + x^2 and G = y^2 - x^2 */
    square_re Y
    butterfly (TB + RE), (G + RE), (G + RE), F
    square_im Y
    butterfly (TB + IM), (G + IM), (G + IM), F

    y_and_x plus, F /* E = (y + x)^2 - H */
    square_re F
    minus (TB + RE)
    store (TA + RE)
    square_im F
    minus (TB + IM)
    store (TA + IM)

    load (Z + RE) /* F = 2 z^2 - G */
    square_re Z
    double_element
    minus (G + RE)
    store (F + RE)
    square_im Z
    double_element
    minus (G + IM)
    store (F + IM)
    bl fourq_m0_finish
end_function fourq_point_double

/* Takes a digit in r2 to its index in r3, and leaves in r2 32 if it is negative, else 0. */
.macro split_digit
    movs r3, #0x7F
    ands r3, r2
    lsrs r2, #7
    lsls r2, #5
.endm

/* Each entry point comes to this: add the entry at r1 to the point at r0, where r2 is 0 to add and
 * 32 to subtract. Subtracting exchanges the entry's sum and diff, and D - C and D + C. That is done
 * with addresses, so r2 may be secret only where neither the stack nor the entry is cached. */
.macro enter_addition
    subs r3, r1, r2
    adds r3, #CACHED_DIFF
    adds r2, r1
    enter FRAME
    str r3, [sp, #SECOND_POINTER]
.endm

.macro point_at_f_and_g
    ldr r0, [sp, #FIRST_POINTER]
    ldr r1, [sp, #ARGUMENT(FRAME, 1)]
    subs r0, r1
    add r1, sp, #F
    adds r1, r0
    str r1, [sp, #FIRST_POINTER]
    add r1, sp, #G
    subs r1, r0
    str r1, [sp, #SECOND_POINTER]
.endm

/* From a part of C in L. */
.macro d_and_c part
    store SPARE
    plus (Z + \part)
    store (D_PLUS_C + \part)
    load (Z + \part)
    minus SPARE
    store (D_MINUS_C + \part)
.endm

/* A public digit may always decide addresses. */
.macro digit_function private, public, secret, secret_is_allowed
    .if \secret_is_allowed
next_function \secret
    .endif
next_function \public
next_function \private
    split_digit
.endm

/* Branches into another function. The empty relocation shows tools that it is used. */
.macro join function, label
    .reloc ., R_ARM_NONE, \function
    b \label
.endm

function fourq_point_add
    movs r2, #0
    join fourq_m0_add_digit, .Ladd
end_function fourq_point_add

digit_function fourq_m0_add_digit, fourq_point_add_var, fourq_point_add_digit, FOURQ_INDEX_RAM
    lsls r3, #7
    adds r1, r3
.Ladd:
    enter_addition
    product Z, Z, (ENTRY + CACHED_Z2)
    bl fourq_m0_add_scaled
end_function fourq_m0_add_digit

function fourq_point_add_affine
    movs r2, #0
    join fourq_m0_add_affine_digit, .Ladd_affine
end_function fourq_point_add_affine

digit_function fourq_m0_add_affine_digit, fourq_point_add_flash_var, fourq_point_add_comb_digit, \
    FOURQ_INDEX_FLASH
    lsls r3, #5
    .rept AFFINE_BYTES / 32
    adds r1, r3
    .endr
.Ladd_affine:
    enter_addition
    bl fourq_m0_add_scaled
end_function fourq_m0_add_affine_digit

/* The rest of both additions, in their frame, once z is D. It returns to their caller. */
function fourq_m0_add_scaled
    forget
    product F, TA, TB

    y_and_x minus, G /* G = A */
    plus (G + IM)
    times (DIFF + IM)
    store SHARED
    product_im G, DIFF
    store (G + IM)
    product_re G, DIFF
    store (G + RE)

    y_and_x plus, TA /* H = B + A and E = B - A */
    plus (TA + IM)
    times (SUM + IM)
    store SHARED
    product_im TA, SUM
    butterfly (TB + IM), (TA + IM), (G + IM), SPARE
    product_re TA, SUM
    butterfly (TB + RE), (TA + RE), (G + RE), SPARE

    point_at_f_and_g
    product_start F, (ENTRY + CACHED_T2D)
    product_im F, (ENTRY + CACHED_T2D)
    d_and_c IM
    product_re F, (ENTRY + CACHED_T2D)
    d_and_c RE
    bl fourq_m0_finish
end_function fourq_m0_add_scaled

#endif
