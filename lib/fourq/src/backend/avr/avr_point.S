/* Doubling and addition of points, by the formulas of point.h. Every coordinate is from 0 to p.
 *
 * Both work in the point's own five fields and one spare element. A table entry is neither copied
 * nor negated: its sign chooses between addresses, which cost the same on a CPU with no cache.
 *
 * Registers: see formula.inc. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"
#include "formula.inc"

/* The frame, from the stack pointer: the point's address, others, then the spare element. */
#define F_AT 3
#define G_AT 5
#define SUM_AT 7
#define DIFF_AT 9
#define T2D_AT 11
#define SPARE_OFFSET 13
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

#ifdef FOURQ_HAVE_POINT_DOUBLE
/* ta = 2 x y, tb = y^2 + x^2, G = y^2 - x^2 in the spare element, and F = 2 z^2 - G in x. */
FUNCTION fourq_point_double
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
END fourq_point_double
#endif

/* Adds the entry at r23:r22 to the point at r25:r24, in C's convention. Bit 7 of r20 negates the
 * entry, and r21 is 1 if it has a z2, else 0. */
FUNCTION fourq_avr_point_add
    OPEN_FRAME FRAME_BYTES
    lsl 20
    sbc 20, 20
    ADDRESS XL, QZ
    ADDRESS ZL, SPARE
    SWAP_ADDRESSES_IF 20
    KEEP_ADDRESSES F_AT, XL, ZL
    movw XL, ARG2
    movw ZL, ARG2
    adiw ZL, 32
    SWAP_ADDRESSES_IF 20
    KEEP_ADDRESSES SUM_AT, XL, ZL
    ADVANCE ARG2, 64
    std Y + T2D_AT, ARG2
    std Y + T2D_AT + 1, ARG2 + 1

    /* z = D, which with no z2 it is already. Then z = D - C, and the spare element is D + C. */
    tst 21
    breq 1f
    movw YL, ARG2
    adiw YL, 32
    FP2_MUL QZ, QZ, NONE
    FETCH_STATE
1:  FP2_MUL TA, TA, TB
    FP2_MUL_BUTTERFLY SPARE, QZ, TA, T2D

    /* x = y + x and y = y - x, by parts. */
    MULTIPLY fourq_avr_fp_butterfly, QX, QX, QY
    movw XL, ZL
    call fourq_avr_fp_butterfly

    /* ta = B, and then tb = B + A and ta = B - A. */
    FP2_MUL TA, QX, SUM
    FP2_MUL_BUTTERFLY TB, TA, QY, DIFF

    FP2_MUL QX, TA, F
    FP2_MUL QY, TB, G
    FP2_MUL QZ, QZ, SPARE
    CLOSE_FRAME FRAME_BYTES
END fourq_avr_point_add

.macro ADD_ENTRY has_z2
    ldi 21, \has_z2
    jmp fourq_avr_point_add
.endm

#ifdef FOURQ_HAVE_POINT_ADD
FUNCTION fourq_point_add
    clr 20
    ADD_ENTRY 1
END fourq_point_add
#endif

#ifdef FOURQ_HAVE_POINT_ADD_AFFINE
FUNCTION fourq_point_add_affine
    clr 20
    ADD_ENTRY 0
END fourq_point_add_affine
#endif

#ifdef FOURQ_HAVE_POINT_ADD_DIGIT
FUNCTION fourq_point_add_digit
    mov 19, ARG3
    andi 19, 0x7F
    ldi 18, 128
    mul 18, 19
    add ARG2, r0
    adc ARG2 + 1, r1
    ADD_ENTRY 1
END fourq_point_add_digit
#endif

/* An entry in flash is copied to the stack first. */
#define TABLE FLASH_ARG2
#define DIGIT (TABLE - 2)
#define ENTRY_BYTES 96

#ifdef FOURQ_HAVE_POINT_ADD_FLASH_VAR
/* It takes constant time all the same, so the comb uses it too. */
FUNCTION fourq_point_add_flash_var
    mov 19, DIGIT
    andi 19, 0x7F
    ldi XL, ENTRY_BYTES
    mul XL, 19
    movw ZL, TABLE
    add ZL, r0
    adc ZH, r1
#ifdef __AVR_HAVE_ELPM__
    eor r1, r1
    adc TABLE + 2, r1
    out RAMPZ_IO, TABLE + 2
    mov 20, DIGIT
#endif
    MOVE_SP XL, -ENTRY_BYTES
    adiw XL, 1
    movw ARG2, XL
    ldi 21, ENTRY_BYTES / 16
1:  .rept 16
    READ_FLASH r0, Z+
    st X+, r0
    .endr
    dec 21
    brne 1b
    call fourq_avr_point_add /* r21 is now 0: no z2 */
    MOVE_SP XL, ENTRY_BYTES
    ret
END fourq_point_add_flash_var
#endif

#ifdef FOURQ_HAVE_POINT_ADD_COMB_DIGIT
FUNCTION fourq_point_add_comb_digit
    jmp fourq_point_add_flash_var
END fourq_point_add_comb_digit
#endif

#endif
