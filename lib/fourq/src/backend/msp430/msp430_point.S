/* Doubling and addition in place, and the loops over them. Coordinates are 0..p in each part.
 *
 * Products in Fp2 come halved (see msp430_fp2.S). The formulas are homogeneous, so that only scales the
 * point. Both have two stages. The first leaves four values in the point's own fields,
 *
 *     F in x,  G in y,  E in ta,  H in tb,
 *
 * and the second, which they share, makes X = EF, Y = GH and Z = FG. If an addition follows, it
 * leaves what that starts from instead: Y - X in x, Y + X in y, Z in z and T = EH in tb.
 *
 * The private routines take the point in r12, keep it on top of the stack, and return it in r12. */
#include "../../lookup.h"
#if defined(FOURQ_ASM_MSP430) && defined(FOURQ_HAVE_POINT_ADD)
#include "fp2.inc"

/* fourq_point_t */
#define X 0
#define Y 32
#define Z 64
#define TA 96
#define TB 128

/* fourq_cached_t */
#define SUM 0
#define DIFF 32
#define T2D 64
#define Z2 96
#define AFFINE_BYTES 96

/* ---- Sinks of these formulas alone ---- */

SUM_AND_DIFFERENCE fourq_msp430_butterfly_to_tb_y, TB, Y

/* Stores 2v or v, less the next field. */
FUNCTION fourq_msp430_doubled_less_next
    FP_DOUBLE PLAIN
.Lless_next:
    POINT_AT 15, 12, 32
    FP_SUB 15, PLAIN
    STORE 12, 0, PLAIN
    ret
END fourq_msp430_doubled_less_next

/* Stores v, or -v if the word that it overwrites is all ones rather than zero. */
FUNCTION fourq_msp430_store_signed
    mov @r12, r15
    .irp w, PLAIN
        xor r15, r\w
    .endr
    bic #0x8000, r11
    STORE 12, 0, PLAIN
    ret
END fourq_msp430_store_signed

/* From C in x to F = D - C and G = D + C, for an affine entry. */
BUTTERFLY_FROM fourq_msp430_butterfly_of_half_z, Z, FP_HALVE_PLAIN

/* ---- The second stage ---- */

/* Its frame. Each of E, F, G and H is prepared once (see fp2.inc) for its two products. */
#define LEFT_E 0
#define LEFT_G 16
#define RIGHT_F 32
#define RIGHT_H 64
#define FRAME_POINT 96
#define FRAME_FOR_ADDITION 98

.macro PUT to
    STORE 12, \to, PLAIN
.endm

.macro PUT_BUTTERFLY to
    POINT_AT 12, 12, \to
    call #fourq_msp430_butterfly
.endm

/* Puts the product of fields a and b, whose prepared forms are at `left` and `right`. */
.macro PRODUCT put, to, a, left, b, right
    POINT_AT 13, 1, \left
    mov FRAME_POINT(sp), r14
    add #\b + 16, r14
    call #fourq_msp430_product
    PUSHM 4, 11
    POINT_AT 13, 13, (\right - \left - 16)
    POINT_AT 14, 14, (\a - \b - 32)
    call #fourq_msp430_product_seeded
    FOLD PLAIN
    mov 16 + FRAME_POINT(sp), r12
    \put \to
    POPM 4, 11
    call #fourq_msp430_product_seeded
    FOLD PLAIN
    mov FRAME_POINT(sp), r12
    \put (\to + 16)
.endm

/* r13 is nonzero if an addition follows. */
FUNCTION fourq_msp430_second_stage
    PUSHM 12, 13
    POINT_AT 14, 12, TB
    PUSH_RIGHT_FACTOR 14, 15
    PUSH_RIGHT_FACTOR 12, 15        /* F is in x; r12 moves on to G in y */
    PUSH_LEFT_FACTOR 12
    add #TA - Z, r12
    PUSH_LEFT_FACTOR 12
    PRODUCT PUT, Z, Y, LEFT_G, X, RIGHT_F
    PRODUCT PUT, X, TA, LEFT_E, X, RIGHT_F
    tst FRAME_FOR_ADDITION(sp)
    jnz 2f
    PRODUCT PUT, Y, Y, LEFT_G, TB, RIGHT_H
1:  add #FRAME_POINT, sp
    POPM 12, 13
    ret
2:  PRODUCT PUT_BUTTERFLY, X, Y, LEFT_G, TB, RIGHT_H
    PRODUCT PUT, TB, TA, LEFT_E, TB, RIGHT_H
    jmp 1b
END fourq_msp430_second_stage

/* ---- The first stages ---- */

/* H = y^2 + x^2, G = y^2 - x^2, E = (x + y)^2 - H, F = 2 z^2 - G. */
FUNCTION fourq_msp430_begin_double
    push r12
    mov r12, r13
    POINT_AT 14, 12, Y
    add #TA, r12
    call #fourq_msp430_add
    APPLY fourq_msp430_sqr_halved, X, fourq_msp430_store, X
    APPLY fourq_msp430_sqr_halved, Y, fourq_msp430_butterfly_to_tb_y, X
    APPLY fourq_msp430_sqr_halved, TA, .Lless_next, TA
    APPLY fourq_msp430_sqr_halved, Z, fourq_msp430_doubled_less_next, X
    pop r12
    ret
END fourq_msp430_begin_double

/* The frame of an addition. */
#define ENTRY 2
#define SIGN 4

/* r14 = the entry's field, or with a negative sign the other one of SUM and DIFF. */
.macro SUM_OR_DIFF test
    mov #DIFF, r14
    \test SIGN(sp), r14
    add ENTRY(sp), r14
.endm

/* For the entry at r13, negated if r14 is all ones rather than zero: E = B - A, H = B + A, and C
 * in x. It returns the entry in r13. What is left, F = D - C and G = D + C, depends on its kind. */
FUNCTION fourq_msp430_begin_add
    PUSHM 12, 14
    SUM_OR_DIFF bic
    APPLY fourq_msp430_mul_halved, X, fourq_msp430_store, TA
    POPM 12, 14
    mov r14, X(r12)
    mov r14, X + 16(r12)
    PUSHM 12, 14
    POINT_AT 14, 13, T2D
    APPLY fourq_msp430_mul_halved, TB, fourq_msp430_store_signed, X
    SUM_OR_DIFF and
    APPLY fourq_msp430_mul_halved, Y, fourq_msp430_butterfly, TA
    POPM 12, 14
    ret
END fourq_msp430_begin_add

/* Whole additions, with the arguments above, and r15 nonzero if another follows. */
FUNCTION fourq_msp430_add_cached
    push r15
    call #fourq_msp430_begin_add
    push r12
    POINT_AT 14, 13, Z2
    POINT_AT 13, 12, Z
    mov #fourq_msp430_butterfly, r15
    call #fourq_msp430_mul_halved
    POPM 12, 13
    br #fourq_msp430_second_stage
END fourq_msp430_add_cached

FUNCTION fourq_msp430_add_affine
    push r15
    call #fourq_msp430_begin_add
    push r12
    call #fourq_msp430_butterfly_of_half_z
    POPM 12, 13
    br #fourq_msp430_second_stage
END fourq_msp430_add_affine

/* ---- Digits ---- */

/* From a digit in the low byte to all ones if it is negative, and else zero. */
.macro SPREAD_SIGN digit
    sxt r\digit
    swpb r\digit
    sxt r\digit
.endm

/* From a table in r13 and a digit in r14 to the entry and its sign. Destroys r11. */
.macro LOOK_UP entry_bytes
    mov.b r14, r11
    bic #0x80, r11
    swpb r11
    rra r11                         /* 128 times the index */
    add r11, r13
    .if \entry_bytes == AFFINE_BYTES
        rra r11
        rra r11
        sub r11, r13
    .endif
    SPREAD_SIGN 14
.endm

/* ---- For callers in C ---- */

/* From C's form of a point to the one that an addition starts from. Preserves r12 to r14. */
FUNCTION fourq_msp430_ready_for_addition
    PUSHM 12, 14
    POINT_AT 14, 12, TB
    APPLY fourq_msp430_mul_halved, TA, fourq_msp430_store_doubled, TB
    mov @sp, r12
    call #fourq_msp430_butterfly_in_place
    POPM 12, 14
    ret
END fourq_msp430_ready_for_addition

/* FP_HALVE_PLAIN, on the part at this offset from r12. */
.macro HALVE_IN_MEMORY part:vararg
    rla \part + 14(r12)
    bit #1, \part(r12)
    .irp offset, 14, 14, 12, 10, 8, 6, 4, 2, 0
        rrc \part + \offset(r12)
    .endr
.endm

/* The end of a C-callable function. Its ta tb must be T = EH / 2. */
FUNCTION fourq_msp430_leave_point
    HALVE_IN_MEMORY TA
    HALVE_IN_MEMORY TA + 16
    LEAVE
END fourq_msp430_leave_point

FUNCTION fourq_point_double
    ENTER
    call #fourq_msp430_begin_double
    clr r13
    call #fourq_msp430_second_stage
    br #fourq_msp430_leave_point
END fourq_point_double

.macro ADD_FOR_C name, addition, entry_bytes
FUNCTION \name
    ENTER
    .ifb \entry_bytes
        clr r14
    .else
        LOOK_UP \entry_bytes
    .endif
    call #fourq_msp430_ready_for_addition
    clr r15
    call #\addition
    br #fourq_msp430_leave_point
END \name
.endm

ADD_FOR_C fourq_point_add, fourq_msp430_add_cached
ADD_FOR_C fourq_point_add_affine, fourq_msp430_add_affine
ADD_FOR_C fourq_point_add_flash_var, fourq_msp430_add_affine, AFFINE_BYTES
#ifdef FOURQ_HAVE_POINT_ADD_DIGIT
ADD_FOR_C fourq_point_add_digit, fourq_msp430_add_cached, 128
#endif
#ifdef FOURQ_HAVE_POINT_ADD_COMB_DIGIT
ADD_FOR_C fourq_point_add_comb_digit, fourq_msp430_add_affine, AFFINE_BYTES
#endif

.macro DOUBLE_FOR_ADDITION
    call #fourq_msp430_begin_double
    mov #1, r13
    call #fourq_msp430_second_stage
.endm

/* Each step looks at the next, so that it leaves the point ready if that is an addition.
 *
 *   r8, r9  the two tables      r10  the next step's address      r11  how many steps follow
 *
 * These four are on the stack during a step. */
FUNCTION fourq_point_walk_var
    ENTER
    mov r13, r8
    mov r14, r9
    mov r15, r10
    mov 16(sp), r11
    dec r11
    jge 1f
    LEAVE
1:  tst 0(r10)
    jz 2f
    PUSHM 8, 11
    call #fourq_msp430_ready_for_addition
    POPM 8, 11
2:  mov @r10+, r14
    mov r11, r15
    tst r11
    jz 3f
    mov @r10, r15
3:  PUSHM 8, 11
    tst r14
    jnz 4f
    push r15
    call #fourq_msp430_begin_double
    pop r13
    call #fourq_msp430_second_stage
    jmp 6f
4:  mov r14, r13
    and #0xFF << FOURQ_STEP_ENTRY_SHIFT, r13
    clrc
    rrc r13                         /* 128 times the entry's number */
    mov r14, r11
    SPREAD_SIGN 14
    bit #FOURQ_STEP_FLASH, r11
    jnz 5f
    add r8, r13
    call #fourq_msp430_add_cached
    jmp 6f
5:  bit #FOURQ_STEP_TABLE, r11
    jz 7f
    mov r8, r9
7:  add r13, r9
    EACH rra, 13, 13
    sub r13, r9
    mov r9, r13
    call #fourq_msp430_add_affine
6:  POPM 8, 11
    dec r11
    jge 2b
    br #fourq_msp430_leave_point
END fourq_point_walk_var

#ifdef FOURQ_HAVE_ENDO_LOOP
/* On the stack: the table, the digits, and how many of them are left. */
FUNCTION fourq_endo_loop
    ENTER
    mov #FOURQ_ENDO_ROUNDS, r15
    PUSHM 13, 15
1:  DOUBLE_FOR_ADDITION
    POPM 13, 15
    dec r15
    PUSHM 13, 15
    add r15, r14
    mov.b @r14, r14
    LOOK_UP 128
    clr r15
    call #fourq_msp430_add_cached
    tst 4(sp)
    jnz 1b
    POPM 13, 15
    LEAVE
END fourq_endo_loop
#endif

#ifdef FOURQ_HAVE_COMB_LOOP
#define BLOCK_BYTES (FOURQ_COMB_POINTS * AFFINE_BYTES)

/* r13 the block, r14 its digit's address, r15 how many blocks follow it in this round, which is
 * nonzero just when an addition follows. The rounds left are on the stack. */
FUNCTION fourq_comb_loop
    ENTER
    mov #FOURQ_COMB_ROUNDS, r15             /* erratum CPU4: classic cores cannot push #4 or #8 */
    push r15
    add #FOURQ_COMB_ROUNDS - 1, r14
#if FOURQ_V > 1
    call #fourq_msp430_ready_for_addition
#endif
    mov #FOURQ_V - 1, r15
    jmp 3f
1:  PUSHM 13, 14
    DOUBLE_FOR_ADDITION
    POPM 13, 14
    mov #FOURQ_V - 1, r15
2:  PUSHM 13, 15
    mov.b @r14, r14
    LOOK_UP AFFINE_BYTES
    call #fourq_msp430_add_affine
    POPM 13, 15
3:  add #BLOCK_BYTES, r13
    add #FOURQ_COMB_ROUNDS, r14
    dec r15
    jge 2b
    sub #(FOURQ_V * BLOCK_BYTES) & 0xFFFF, r13
    sub #FOURQ_COMB_DIGITS + 1, r14
    dec 0(sp)
    jnz 1b
    incd sp
    LEAVE
END fourq_comb_loop
#endif

#endif
