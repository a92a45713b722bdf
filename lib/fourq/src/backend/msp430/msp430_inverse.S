/* Inversion in Fp by Bernstein and Yang's division steps. Operand and result are 0..p.
 *
 * Start from delta = 1/2, (f, g) = (p, a) and (d, e) = (0, 1). A step with g odd and delta > 0
 * gives (1 - delta, g, (g - f) / 2). Any other gives (1 + delta, f, (g + f) / 2), without the f if
 * g is even. Doing the same to (d, e) modulo p keeps f = d a and g = e a. For 127 bits, 293 steps
 * reach g = 0 and f = +-1 (proved in HOL Light, Divstep/divstep_bounds.ml); this always takes 300.
 *
 * Fifteen steps need only the low words of f and g, and amount to a matrix (u v; q r) / 2^15 with
 * |u| + |v| and |q| + |r| at most 2^15. As r stays odd, an entry may be 2^15 but not -2^15, so the
 * negated matrix fits in words. Negating f, g, d and e changes nothing. The 32-bit multiplier first
 * joins two such matrices. Then the matrix is applied to both pairs, which are signed and stay
 * within -p..p. Each routine lists its registers. */
#include "../../config.h"
#if defined(FOURQ_ASM_MSP430) && defined(FOURQ_HAVE_FP_INV)
#include "macros.inc"

#if FOURQ_SMALL

/* Square roots need the chain anyway. p - 2 = 4 (2^125 - 1) + 1. */
FUNCTION fourq_fp_inv
    PUSHM 12, 13
    sub #16, sp
    mov sp, r12
    call #fourq_fp_pow_chain
    mov sp, r12
    mov sp, r13
    mov #2, r14
    call #fourq_fp_sqr_n
    mov 16(sp), r12
    mov 18(sp), r13
    mov sp, r14
    call #fourq_fp_mul
    add #16 + 4, sp
    ret
END fourq_fp_inv

#else

#define BATCHES (300 / 15 / (LIMB_BYTES / 2))

/* The multiplier's other registers. */
#define ACCUMULATE_1 (OPERAND_1 + 2 * LIMB_BYTES)
#define MPYS (FOURQ_MPY_BASE + 0x02)
#define MACS (FOURQ_MPY_BASE + 0x06)
#define OP2 (FOURQ_MPY_BASE + 0x08)
#define RESLO (FOURQ_MPY_BASE + 0x0A)
#if FOURQ_MULTIPLIER == 32
#define PRODUCT RESULT_POINTER
#else
#define PRODUCT RESLO
#endif

/* The frame of fourq_fp_inv, above the matrix. */
#define F 0
#define G 16
#define D 32
#define ETA 64
#define BATCHES_LEFT 66
#define MATRIX_BYTES (4 * LIMB_BYTES)

/* In a step: y += x if g is odd, negated if they swap; and then x += y if they swap. */
.macro STEP_PAIR x, y
    mov r\x, r13
    bic r11, r13
    xor r12, r13
    sub r12, r13
    add r13, r\y
    mov r\y, r13
    and r12, r13
    add r13, r\x
.endm

/* Fifteen steps.
 *   r4, r5   the low words of f and g      r6..r9  out: -u, -v, -q, -r
 *   r10      eta = delta - 1/2             r11     all ones if g is even
 *   r12      all ones if f and g swap      r13     a term
 *   r14      the count                     r15     the sign bit */
FUNCTION fourq_msp430_division_steps
    mov #-1, r6
    EACH clr, 7, 8
    mov #-1, r9
    mov #15, r14
    mov #0x8000, r15
1:  bit #1, r5
    subc r11, r11
    cmp r15, r10
    subc r12, r12
    bic r11, r12
    xor r12, r10
    inc r10
    STEP_PAIR 4, 5
    STEP_PAIR 6, 8
    STEP_PAIR 7, 9
    rra r5
    EACH rla, 6, 7
    dec r14
    jnz 1b
    ret
END fourq_msp430_division_steps

/* An instruction on the high word of a limb, which only a 32-bit limb has. */
.macro HIGH instruction:vararg
#if FOURQ_MULTIPLIER == 32
    \instruction
#endif
.endm

/* The low word of the limb carried between columns. Its top word is r11. */
#if FOURQ_MULTIPLIER == 32
#define CARRIED r10
#else
#define CARRIED r11
#endif

/* Reads an entry from r13 as a sign mask and a magnitude, scaled for a division by half a limb's
 * range. A negative entry takes ~x = -x - 1, so its magnitude is added to make up for the 1. */
.macro TAKE_ENTRY mask, low, high
    mov @r13+, r\low
    HIGH mov @r13+, r\high
    HIGH rla r\low
    HIGH rlc r\high
    mov -2(r13), r\mask
    rla r\mask
    subc r\mask, r\mask
    inv r\mask
    xor r\mask, r\low
    HIGH xor r\mask, r\high
    sub r\mask, r\low
    HIGH subc r\mask, r\high
    mov r\low, r14
    HIGH mov r\high, r15
    and r\mask, r14
    HIGH and r\mask, r15
    add r14, CARRIED
    HIGH addc r15, r11
.endm

/* Multiplies an entry's magnitude by a limb under its mask, in the mode of `operand`. */
.macro SIGNED_TERM operand, place, mask, low, high
    mov \place(r12), r14
    HIGH mov \place + 2(r12), r15
    xor r\mask, r14
    HIGH xor r\mask, r15
    mov r\low, &\operand
    HIGH mov r\high, &\operand + 2
    mov r14, &OPERAND_2
    HIGH mov r15, &OPERAND_2 + 2
.endm

/* The columns took the masked number as unsigned, so 2^128 too large if it is negative. */
.macro CORRECT_TOP top_word, mask, low, high
    mov \top_word(r12), r14
    xor r\mask, r14
    rla r14
    subc r14, r14
    bic r14, r\low
    HIGH bic r14, r\high
    sub r\low, CARRIED
    HIGH subc r\high, r11
.endm

/* One row of the matrix, at r13, times the pair at r12. It advances r13, and returns the quotient
 * by 2^15 or 2^30 in r4..r11. For (f, g) there is no remainder.
 *   r4, r5  |u|      r6, r7  |v|      r8, r9  their signs      r10, r11  the carried limb
 *   r14, r15  a limb of the pair, and in the end the remainder */
FUNCTION fourq_msp430_matrix_row
    EACH clr, 10, 11
    TAKE_ENTRY 8, 4, 5
    TAKE_ENTRY 9, 6, 7
    sub #16, sp
    CLAIM_MULTIPLIER
    .set .Lx, 0
    .rept 16 / LIMB_BYTES
        .set .Ly, .Lx + 16
        SIGNED_TERM OPERAND_1, .Lx, 8, 4, 5
        SIGNED_TERM ACCUMULATE_1, .Ly, 9, 6, 7
        add &PRODUCT, CARRIED
        HIGH addc &PRODUCT + 2, r11
        mov CARRIED, .Lx + 2(sp)
        HIGH mov r11, .Lx + 4(sp)
        mov &PRODUCT + LIMB_BYTES, CARRIED
        HIGH mov &PRODUCT + 6, r11
        adc CARRIED
        HIGH adc r11
        .set .Lx, .Lx + LIMB_BYTES
    .endr
    RELEASE_MULTIPLIER
    CORRECT_TOP 14, 8, 4, 5
    CORRECT_TOP 30, 9, 6, 7
#if FOURQ_MULTIPLIER == 32
    POPM 14, 15
    POPM 4, 9
#else
    pop r15
    POPM 4, 10
#endif
    rla r15
    EACH rlc, PLAIN
    ret
END fourq_msp430_matrix_row

/* The same for (d, e). The remainder moves up by 127 bits, as in msp430_product.S. To stay within -p..p,
 * p is subtracted from a quotient that is not negative. */
FUNCTION fourq_msp430_matrix_row_modular
    call #fourq_msp430_matrix_row
    clrc
    rrc r15
    xor #0x8000, r11
    bit #0x8000, r11
    bis #0x8000, r11
    EACH adc, PLAIN
#if FOURQ_MULTIPLIER == 32
    add r14, r10
    addc r15, r11
#else
    add r15, r11
#endif
    ret
END fourq_msp430_matrix_row_modular

.macro FIRST_ROW row, pair
    POINT_AT 12, 1, (MATRIX_BYTES + \pair)
    mov sp, r13
    call #\row
.endm

.macro SECOND_ROW row
    PUSHM 4, 11
    call #\row
    STORE 12, 16, PLAIN
    POPM 4, 11
    STORE 12, 0, PLAIN
.endm

#if FOURQ_MULTIPLIER == 32
/* Bits 15 to 30 of r<a> f + r<b> g. */
.macro NEXT_LOW_WORD to, a, b
    mov r\a, &MPYS
    mov 2 + F(sp), &OPERAND_2
    mov 4 + F(sp), &OPERAND_2 + 2
    nop
    mov r\b, &MACS
    mov 2 + G(sp), &OPERAND_2
    mov 4 + G(sp), &OPERAND_2 + 2
    mov &PRODUCT, r13
    mov &PRODUCT + 2, r\to
    rla r13
    rlc r\to
.endm

/* Row (r<a>, r<b>) of the second matrix times a column of the first, which is on the stack. */
.macro JOINED_ENTRY index, a, b, column
    mov 2 + 2 * \column(sp), &MPYS
    mov r\a, &OP2
    mov 6 + 2 * \column(sp), &MACS
    mov r\b, &OP2
    mov &RESLO, 10 + 4 * \index(sp)
    mov &RESLO + 2, 12 + 4 * \index(sp)
.endm

.macro PUSH_MATRIX
    call #fourq_msp430_division_steps
    CLAIM_MULTIPLIER
    nop
    NEXT_LOW_WORD 4, 6, 7
    NEXT_LOW_WORD 5, 8, 9
    RELEASE_MULTIPLIER
    sub #MATRIX_BYTES, sp
    PUSHM 6, 9
    call #fourq_msp430_division_steps
    CLAIM_MULTIPLIER
    nop
    JOINED_ENTRY 0, 6, 7, 0
    JOINED_ENTRY 1, 6, 7, 1
    JOINED_ENTRY 2, 8, 9, 0
    JOINED_ENTRY 3, 8, 9, 1
    RELEASE_MULTIPLIER
    add #8, sp
.endm
#else
.macro PUSH_MATRIX
    call #fourq_msp430_division_steps
    PUSHM 6, 9
.endm
#endif

FUNCTION fourq_fp_inv
    ENTER
    push r12
    push #BATCHES
    clr r4
    push r4                         /* eta */
    EACH clr, 5, 6, 7, 8, 9, 10, 11
    inc r4
    PUSHM 4, 11                     /* e */
    clr r4
    PUSHM 4, 11                     /* d */
    LOAD 13, PLAIN
    PUSHM 4, 11                     /* g, which must not be p */
    mov sp, r12
    call #fourq_fp_canonical
    mov #0x7FFF, r11
    .irp w, 4, 5, 6, 7, 8, 9, 10
        mov #-1, r\w
    .endr
    PUSHM 4, 11                     /* f */

1:  mov @sp, r4
    mov G(sp), r5
    mov ETA(sp), r10
    PUSH_MATRIX
    mov r10, ETA + MATRIX_BYTES(sp)
    FIRST_ROW fourq_msp430_matrix_row, F
    dec BATCHES_LEFT + MATRIX_BYTES(sp)
    jz 2f
    SECOND_ROW fourq_msp430_matrix_row
    FIRST_ROW fourq_msp430_matrix_row_modular, D
    SECOND_ROW fourq_msp430_matrix_row_modular
    add #MATRIX_BYTES, sp
    jmp 1b

    /* The answer is d f, so the last batch leaves out g and e. Add p to d if it is negative, then
     * negate it if f is. */
2:  mov r11, F + MATRIX_BYTES(sp)
    FIRST_ROW fourq_msp430_matrix_row_modular, D
    mov F + MATRIX_BYTES(sp), r13
    rla r13
    subc r13, r13
    inv r13
    xor #0x8000, r11
    bit #0x8000, r11
    EACH sbc, PLAIN
    .irp w, PLAIN
        xor r13, r\w
    .endr
    bic #0x8000, r11
    add #MATRIX_BYTES + BATCHES_LEFT + 2, sp
    pop r12
    STORE 12, 0, PLAIN
    LEAVE
END fourq_fp_inv

#endif
#endif
