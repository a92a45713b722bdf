/* Inversion in Fp by Bernstein and Yang's division steps, in half the time of a^(p - 2).
 *
 * From (f, g) = (p, a) and delta = 1/2, a step replaces (delta, f, g) by
 *     (1 - delta, g, (g - f) / 2)    if delta > 0 and g is odd,
 *     (1 + delta, f, (g + f) / 2)    if only g is odd, and
 *     (1 + delta, f, g / 2)          otherwise.
 * For 0 <= g <= f <= 2^b, (9437 b + 1) / 4096 steps leave g = 0 and f = +-gcd (proved in HOL Light,
 * Divstep/divstep_bounds.ml). That is 293 steps; this takes 300, whatever a is.
 *
 * Thirty steps depend only on the low 32 bits of f and g, and amount to a matrix (u v; q r) / 2^30,
 * with |u| + |v| and |q| + |r| at most 2^30. It is applied to (f, g), and without the division to
 * (d, e) modulo p. Those start as (0, 2^-300), so in the end d a = f. All four are signed numbers
 * of 128 bits.
 *
 * The operand is from 0 to p, and so is the result. Each routine lists its registers. */
#include "../../fp.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_FP_INV)
#include "common.inc"
#include "mul64.inc"

#define BATCHES 10
#define FIRST_E_BIT 81 /* -300 modulo 127 */

/* The frame, from the stack pointer. Each pair of numbers is followed by room for a third. */
#define BATCHES_LEFT 1
#define ZETA_AT 2
#define RESULT_AT 3
#define MATRIX 5
#define SPARE (MATRIX + 16)
#define FG (SPARE + 16)
#define PAIR_BYTES 48
#define DE (FG + PAIR_BYTES)
#define FRAME_BYTES (DE + PAIR_BYTES - 1)

.macro SIGN_OF mask, register
    mov \mask, \register
    lsl \mask
    sbc \mask, \mask
.endm

/* Registers of the steps. F to R are four each, and r1:r0 is a temporary.
 *
 * ZETA is -(delta + 1/2). A byte is enough: a positive delta starts at 1/2 and grows only while g
 * is even, for at most 126 steps unless g is 0, and then delta no longer matters. */
#define ZETA 3
#define F 4
#define G 8
#define U 12
#define V 16
#define Q 20
#define R 24
#define ODD 28  /* a mask: g is odd */
#define SWAP 29 /* a mask: so it is, and delta > 0 */
#define STEPS_LEFT 30

/* to += from & mask, plus the carry flag unless first is add. With flip, from is then XORed. */
.macro ADD_MASKED first, to, from, bytes, mask, flip
    .irp i, 0, 1, 2, 3
    .if \i < \bytes
    .if \i % 2 == 0
    movw r0, \from + \i
    .endif
    and \i % 2, \mask
    .ifnb \flip
    eor \i % 2, \flip
    .endif
    .if \i == 0
    \first \to, r0
    .else
    adc \to + \i, \i % 2
    .endif
    .endif
    .endr
.endm

/* A step without its halving, on one column. Adding the new lower value makes the swap. */
.macro STEP_COLUMN upper, lower, bytes
    cp ZERO, SWAP
    ADD_MASKED adc, \lower, \upper, \bytes, ODD, SWAP
    ADD_MASKED add, \upper, \lower, \bytes, SWAP
.endm

/* As the matrix grows by a byte, f and g need one fewer: 6 steps fill the first, 8 each other. */
.macro STEPS count, matrix_bytes
    .if \matrix_bytes > 1
    .irp entry, U, V, Q, R
    SIGN_OF \entry+\matrix_bytes-1, \entry+\matrix_bytes-2
    .endr
    .endif
    ldi STEPS_LEFT, \count
1:  mov ODD, G
    lsr ODD
    sbc ODD, ODD
    SIGN_OF SWAP, ZETA
    and SWAP, ODD
    eor ZETA, SWAP
    dec ZETA
    STEP_COLUMN F, G, 5-\matrix_bytes
    STEP_COLUMN U, Q, \matrix_bytes
    STEP_COLUMN V, R, \matrix_bytes
    .irp i, 3, 2, 1, 0 /* what comes in at the top never reaches the bottom */
    .if \i < 5 - \matrix_bytes
    ror G + \i
    .endif
    .endr
    CHAIN add, adc, U, \matrix_bytes, U, 1
    CHAIN add, adc, V, \matrix_bytes, V, 1
    dec STEPS_LEFT
    REPEAT_UNLESS_ZERO 1b
.endm

/* Registers of fourq_avr_combine. */
#define LIMBS_LEFT 3
#define X_FACTOR 4 /* four registers */
#define Y_FACTOR 8 /* four registers */
#define SUM 13, 12, 15, 14
#define X_SIGN 24
#define Y_SIGN 25

/* Applies a chain to the four registers listed, with factor & mask. */
.macro CHAIN_MASKED first, op, factor, mask, d0, d1, d2, d3
    COPY 16, \factor, 4
    CHAIN and, and, 16, 4, \mask
    \first \d0, 16
    \op \d1, 17
    \op \d2, 18
    \op \d3, 19
.endm

/* Takes the sign off a factor. The number that it multiplies will be complemented instead, which
 * makes the product too small by the factor; so SUM starts with that. */
.macro SPLIT_SIGN factor, sign
    SIGN_OF \sign, \factor+3
    CHAIN eor, eor, \factor, 4, \sign
    CHAIN sub, sbc, \factor, 4, \sign
    CHAIN_MASKED add, adc, \factor, \sign, SUM
.endm

/* A number whose top byte is in r0 was multiplied as if unsigned. */
.macro CORRECT_TOP factor, sign
    eor \sign, r0
    lsl \sign
    sbc \sign, \sign
    CHAIN_MASKED sub, sbc, \factor, \sign, SUM
.endm

/* Multiplies the pair of numbers at Y by the row of the matrix at X, and stores the sum at Z:
 * divided by 2^30, or if the T flag is set, reduced modulo p to about 2^126 in magnitude. */
FUNCTION fourq_avr_combine
    PUSH_RUN ZL, 2
    LOAD X_FACTOR, 8, X
    CHAIN eor, eor, 12, 4, 12, 1
    SPLIT_SIGN X_FACTOR, X_SIGN
    SPLIT_SIGN Y_FACTOR, Y_SIGN
    ldi 16, 4
    mov LIMBS_LEFT, 16

1:  LOAD 16, 4, Y
    CHAIN eor, eor, 16, 4, X_SIGN
    ADD_PRODUCT32 16, X_FACTOR, SUM, 22, 26
    .irp i, 0, 1, 2, 3
    ldd 18 + \i, Y + 12 + \i
    .endr
    CHAIN eor, eor, 18, 4, Y_SIGN
    ADD_PRODUCT32 18, Y_FACTOR, SUM, 30, 26
    .irp i, 0, 1, 2, 3
    std Y + 28 + \i, 12 + (\i ^ 1)
    .endr
    add 23, 31
    adc 22, 30
    adc 17, 19
    adc 16, 18
    movw 12, 22
    movw 14, 16
    dec LIMBS_LEFT
    REPEAT_UNLESS_ZERO 1b

    ld r0, -Y
    CORRECT_TOP X_FACTOR, X_SIGN
    ldd r0, Y + 16
    CORRECT_TOP Y_FACTOR, Y_SIGN

    /* r23:r4 = the sum. */
    .irp i, 0, 1, 2, 3
    mov 20 + \i, 12 + (\i ^ 1)
    .endr
    adiw YL, 17
    LOAD W, 16, Y
    POP_RUN ZL, 2
    brts 3f
    ldi 24, 2
2:  CHAIN add, adc, 7, 17, 7, 1
    dec 24
    brne 2b
    STORE Z, 8, 16
    ret

    /* The low 127 bits as a signed number, plus the rest. */
3:  DOUBLE W_LAST, 20, 21, 22, 23
    sbc 24, 24
    asr W_LAST
    mov r0, W_LAST
    lsl r0
    CHAIN adc, adc, W, 4, 20, 1
    CHAIN adc, adc, W + 4, 12, 24
    STORE Z, W, 16
    ret
END fourq_avr_combine

/* Points a pair of registers into the frame, when Y is the stack pointer. */
.macro IN_FRAME pair, offset
    movw \pair, YL
    ADVANCE \pair, \offset
.endm

/* Stores count bytes at Z, each from r0 after the instruction given. */
.macro FILL count, instruction:vararg
    ldi 24, \count
1:  \instruction
    st Z+, r0
    dec 24
    brne 1b
.endm

/* Y = the pair of numbers that the T flag chooses, when Y is the stack pointer. */
.macro CHOOSE_PAIR
    adiw YL, FG
    brtc .Lfirst\@
    adiw YL, PAIR_BYTES
.Lfirst\@:
.endm

FUNCTION fourq_fp_inv
    ENTER
    MOVE_SP YL, -FRAME_BYTES
    IN_FRAME ZL, BATCHES_LEFT
    ldi 20, BATCHES
    ldi 21, -1
    STORE Z, 20, 2
    STORE Z, ARG1, 2
    movw XL, ARG2
    IN_FRAME ZL, FG
    mov r0, 21
    FILL 15
    lsr r0
    st Z+, r0
    FILL 16, ld r0, X+
    clr r0
    FILL PAIR_BYTES
    sbiw ZL, 16 - FIRST_E_BIT / 8
    ldi 20, 1 << (FIRST_E_BIT % 8)
    st Z, 20
    IN_FRAME ARG1, FG+16
    call fourq_fp_canonical

    /* The matrix of thirty steps. */
4:  ldd ZETA, Y + ZETA_AT
    adiw YL, FG
    LOAD F, 4, Y
    adiw YL, 12
    LOAD G, 4, Y
    ldi R, 1
    mov U, R
    clr V
    clr Q
    STEPS 6, 1
    STEPS 8, 2
    STEPS 8, 3
    STEPS 8, 4
    GET_SP YL
    std Y + ZETA_AT, ZETA
    IN_FRAME ZL, MATRIX
    STORE Z, U, 16
    ldd r0, Y + BATCHES_LEFT
    dec r0
    std Y + BATCHES_LEFT, r0

    /* First (f, g), then (d, e). The new g and e wait in SPARE; the last ones are not needed. */
    clt
5:  ldd r0, Y + BATCHES_LEFT
    tst r0
    breq 6f
    IN_FRAME XL, MATRIX+8
    IN_FRAME ZL, SPARE
    CHOOSE_PAIR
    call fourq_avr_combine
    GET_SP YL
6:  IN_FRAME XL, MATRIX
    CHOOSE_PAIR
    movw ZL, YL
    call fourq_avr_combine
    GET_SP YL
    IN_FRAME XL, SPARE
    LOAD W, 16, X
    STORE Z, W, 16
    brts 7f
    set
    rjmp 5b
7:  ldd r0, Y + BATCHES_LEFT
    tst r0
    REPEAT_UNLESS_ZERO 4b

    /* Add p to a negative d, and take it from p if f is negative. */
    IN_FRAME XL, DE
    LOAD W, 16, X
    SIGN_OF 20, W_LAST
    CHAIN add, adc, W, 16, 20
    ldd 21, Y + FG + 15
    SIGN_OF 20, 21
    CHAIN eor, eor, W, 16, 20
    andi W_LAST, 0x7F
    ldd ZL, Y + RESULT_AT
    ldd ZH, Y + RESULT_AT + 1
    STORE Z, W, 16
    MOVE_SP YL, FRAME_BYTES
    LEAVE
END fourq_fp_inv

#endif
