/* Doubling and addition of points, by the formulas of point.h. Every coordinate is from 0 to p.
 *
 * Both work in the point's own five fields and one spare element. A table entry is neither copied
 * nor negated: its sign chooses between addresses, which cost the same on a CPU with no cache.
 *
 * Registers: see point.inc and formula.inc. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"
#include "formula.inc"
#include "point.inc"

/* The frame, from the stack pointer: the point's address, others, then the spare element. */
#define F_AT 3
#define G_AT 5
#define SUM_AT 7
#define DIFF_AT 9
#define T2D_AT 11
#define FORM_AT 13
#define SPARE_OFFSET 14
#define FRAME_BYTES (SPARE_OFFSET - 1 + 32)

#define QX IN_STATE, 0
#define QY IN_STATE, 32
#define QZ IN_STATE, 64
#define TA IN_STATE, 96
#define TB IN_STATE, 128
#define SPARE IN_FRAME, SPARE_OFFSET
#define F INDIRECT, F_AT
#define G INDIRECT, G_AT
#define SUM INDIRECT, SUM_AT
#define DIFF INDIRECT, DIFF_AT
#define T2D INDIRECT, T2D_AT

/* r = s + a b and s = s - a b, where s is in the state. */
.macro FP2_MUL_BUTTERFLY r_kind, r, s_kind, s, factors:vararg
    OPERANDS \r_kind, \r, \factors
    ADDRESS 22, \s_kind, \s
    call fourq_avr_fp2_mul_butterfly
    .set .Lstate_known, 0
.endm

/* Gives each part of a^2 to one of the finishing routines of avr_fp_add.S, with those of r and b. */
.macro FP2_SQR_THEN finish, keeps_state, r_kind, r, a_kind, a, b_kind, b
    MULTIPLY fourq_avr_square_re, \r_kind, \r, \a_kind, \a
    OPERANDS \r_kind, \r, NONE, \b_kind, \b
    call \finish
    .set .Lstate_known, \keeps_state
    MULTIPLY fourq_avr_square_im, NONE, \a_kind, \a
    OPERANDS \r_kind, \r+16, NONE, \b_kind, \b+16
    call \finish
    .set .Lstate_known, \keeps_state
.endm

/* r = b + a^2 and b = b - a^2;  r = a^2 - b;  r = 2 a^2 - b. */
#define FP2_SQR_BUTTERFLY FP2_SQR_THEN fourq_avr_store_butterfly, 0,
#define FP2_SQR_MINUS FP2_SQR_THEN fourq_avr_store_minus, 1,
#define FP2_SQR_TWICE_MINUS FP2_SQR_THEN fourq_avr_store_twice_minus, 1,

/* Stores two addresses, one after the other. */
.macro KEEP_ADDRESSES at, first, second
    std Y + \at, \first
    std Y + \at + 1, \first + 1
    std Y + \at + 2, \second
    std Y + \at + 3, \second + 1
.endm

/* Swaps X and Z if the mask is all ones. */
.macro SWAP_ADDRESSES_IF mask
    .irp half, 0, 1
    mov r0, XL + \half
    eor r0, ZL + \half
    and r0, \mask
    eor XL + \half, r0
    eor ZL + \half, r0
    .endr
.endm

/* ta = 2 x y, tb = y^2 + x^2, G = y^2 - x^2 in the spare element, and F = 2 z^2 - G in x. */
FUNCTION fourq_avr_point_double
    OPEN_FRAME FRAME_BYTES
    FP2_SQR SPARE, QY
    FP2_ADD QY, QY, QX
    FP2_SQR_BUTTERFLY TB, QX, SPARE
    FP2_SQR_MINUS TA, QY, TB
    FP2_SQR_TWICE_MINUS QX, QZ, SPARE
    FP2_MUL QZ, QX, SPARE
    FP2_MUL QX, QX, TA
    FP2_MUL QY, TB, SPARE
    CLOSE_FRAME FRAME_BYTES
    ret
END fourq_avr_point_double

/* Skips to the label if that bit of FORM is set. */
.macro SKIP_TO_IF label, bit
    GET_SP YL
    ldd r0, Y + FORM_AT
    sbrc r0, \bit
    rjmp \label
.endm

FUNCTION fourq_avr_point_add
    OPEN_FRAME FRAME_BYTES
    std Y + FORM_AT, FORM
    lsl DIGIT
    sbc DIGIT, DIGIT
    ADDRESS XL, QZ
    ADDRESS ZL, SPARE
    SWAP_ADDRESSES_IF DIGIT
    KEEP_ADDRESSES F_AT, XL, ZL
    movw XL, ENTRY
    movw ZL, ENTRY
    adiw ZL, 32
    SWAP_ADDRESSES_IF DIGIT
    KEEP_ADDRESSES SUM_AT, XL, ZL
    ADVANCE ENTRY, 64
    std Y + T2D_AT, ENTRY
    std Y + T2D_AT + 1, ENTRY + 1

    /* z = D, which with no z2 it is already. Then z = D - C, and the spare element is D + C. The
     * products leave the T flag alone. */
    bst FORM, T_IN_TA
    sbrs FORM, HAS_Z2
    rjmp 1f
    movw YL, ENTRY
    adiw YL, 32
    FP2_MUL QZ, QZ, NONE
    FETCH_STATE
1:  brts 2f
    FP2_MUL TA, TA, TB
2:  FP2_MUL_BUTTERFLY SPARE, QZ, TA, T2D

    SKIP_TO_IF 3f, COMES_MIXED
    MULTIPLY fourq_avr_fp_butterfly, QX, QX, QY
    movw XL, ZL
    call fourq_avr_fp_butterfly

    /* ta = B, and then tb = B + A and ta = B - A. */
3:  FP2_MUL TA, QX, SUM
    FP2_MUL_BUTTERFLY TB, TA, QY, DIFF

    FP2_MUL QY, TB, G
    SKIP_TO_IF 4f, LEAVE_MIXED
    FP2_MUL QX, TA, F
    rjmp 5f
4:  FP2_MUL_BUTTERFLY QX, QY, TA, F
5:  FP2_MUL QZ, QZ, SPARE
    CLOSE_FRAME FRAME_BYTES
    ret
END fourq_avr_point_add

/* An entry in flash is copied to the stack first. */
FUNCTION fourq_avr_point_add_flash
    mov ZL, DIGIT
    andi ZL, 0x7F
    ldi XL, AFFINE_BYTES
    mul XL, ZL
    movw ZL, FLASH_TABLE
    add ZL, r0
    adc ZH, r1
#ifdef __AVR_HAVE_ELPM__
    adc FLASH_TABLE + 2, ZERO
    out RAMPZ_IO, FLASH_TABLE + 2
#endif
    MOVE_SP XL, -AFFINE_BYTES
    adiw XL, 1
    movw ENTRY, XL
    ldi 21, AFFINE_BYTES / 16
1:  .rept 16
    READ_FLASH r0, Z+
    st X+, r0
    .endr
    dec 21
    brne 1b
    call fourq_avr_point_add
    MOVE_SP XL, AFFINE_BYTES
    ret
END fourq_avr_point_add_flash

#ifdef FOURQ_HAVE_POINT_DOUBLE
FUNCTION fourq_point_double
    ENTER
    call fourq_avr_point_double
    LEAVE
END fourq_point_double
#endif

/* The way in from C, once DIGIT and FORM are set. */
FUNCTION fourq_avr_enter_addition
    ENTER
    call fourq_avr_point_add
    LEAVE
END fourq_avr_enter_addition

.macro ADDITION name, form
FUNCTION \name
    clr DIGIT
    ldi FORM, \form
    jmp fourq_avr_enter_addition
END \name
.endm

#ifdef FOURQ_HAVE_POINT_ADD
ADDITION fourq_point_add, 1<<HAS_Z2
#endif
#ifdef FOURQ_HAVE_POINT_ADD_AFFINE
ADDITION fourq_point_add_affine, 0
#endif
#ifdef FOURQ_HAVE_POINT_ODD_MULTIPLES
ADDITION fourq_avr_point_add_with_t, 1<<HAS_Z2|1<<T_IN_TA
#endif

.macro TABLE_ADDITION name, entry_bytes, form
FUNCTION \name
    mov DIGIT, ARG3
    andi ARG3, 0x7F
    ldi XL, \entry_bytes
    mul XL, ARG3
    add ENTRY, r0
    adc ENTRY + 1, r1
    ldi FORM, \form
    jmp fourq_avr_enter_addition
END \name
.endm

#ifdef FOURQ_HAVE_POINT_ADD_DIGIT
TABLE_ADDITION fourq_point_add_digit, 128, 1<<HAS_Z2
#endif
#ifdef FOURQ_HAVE_POINT_ADD_AFFINE_VAR
TABLE_ADDITION fourq_point_add_affine_var, AFFINE_BYTES, 0
#endif

#ifdef FOURQ_HAVE_POINT_ADD_FLASH_VAR
/* It takes constant time all the same, so the comb uses it too. */
FUNCTION fourq_point_add_flash_var
    ENTER
    mov DIGIT, FLASH_ARG2 - 2
    ldi FORM, 0
    call fourq_avr_point_add_flash
    LEAVE
END fourq_point_add_flash_var
#endif

#ifdef FOURQ_HAVE_POINT_ADD_COMB_DIGIT
FUNCTION fourq_point_add_comb_digit
    jmp fourq_point_add_flash_var
END fourq_point_add_comb_digit
#endif

#endif
