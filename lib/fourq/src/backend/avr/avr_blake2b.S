/* BLAKE2b's compression function (RFC 7693). Constant time.
 *
 * One copy of the mixing function G runs 96 times, led by a table of offsets. It keeps the words a,
 * b and d in registers; c passes through r0 a byte at a time.
 *
 * Registers: A, B and D below; r1 is zero; Y is the frame, Z the table and X any word. */
#include "../../hash.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_BLAKE2B_COMPRESS)
#include "common.inc"
#include "word64.inc"

#define A 2
#define B 10
#define D 18

/* The frame, from Y: the address of the message block, then the sixteen working words. */
#define BLOCK_AT 1
#define VECTOR 3
#define FRAME_BYTES (VECTOR - 1 + 128)

/* A call of G is six offsets, in the order that it needs them. A zero ends the table. */
.macro STEP a, b, c, d, x, y
    .byte VECTOR + 8 * \a, VECTOR + 8 * \b, VECTOR + 8 * \d, 8 * \x, VECTOR + 8 * \c, 8 * \y
.endm

.macro ROUND s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15
    STEP 0, 4, 8, 12, \s0, \s1
    STEP 1, 5, 9, 13, \s2, \s3
    STEP 2, 6, 10, 14, \s4, \s5
    STEP 3, 7, 11, 15, \s6, \s7
    STEP 0, 5, 10, 15, \s8, \s9
    STEP 1, 6, 11, 12, \s10, \s11
    STEP 2, 7, 8, 13, \s12, \s13
    STEP 3, 4, 9, 14, \s14, \s15
.endm

.macro FIRST_ROUNDS
    ROUND 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    ROUND 14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3
.endm

    .section .progmemx.fourq.blake2b_steps, "a", @progbits
    .type fourq_avr_blake2b_steps, @object
fourq_avr_blake2b_steps:
    FIRST_ROUNDS
    ROUND 11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4
    ROUND 7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8
    ROUND 9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13
    ROUND 2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9
    ROUND 12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11
    ROUND 13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10
    ROUND 6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5
    ROUND 10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0
    FIRST_ROUNDS
    .byte 0, 0
END fourq_avr_blake2b_steps

/* X = the working word whose offset is in r0. */
.macro POINT_AT_WORD
    movw XL, YL
    add XL, r0
    adc XH, r1
.endm

.macro POINT_AT_NEXT_WORD
    READ_FLASH r0, Z+
    POINT_AT_WORD
.endm

/* Loads the word at X, and pushes its address for PUT_BACK. */
.macro FETCH base
    PUSH_RUN XL, 2
    LOAD \base, 8, X
.endm

.macro PUT_BACK base, turn
    POP_RUN XL, 2
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    st X+, \base + ((\turn + \i) & 7)
    .endr
.endm

/* a += b + the next message word; d ^= a. */
.macro MIX_A_D b_turn, d_turn
    WORD_ADD A, 0, B, \b_turn
    READ_FLASH r0, Z+
    ldd XL, Y + BLOCK_AT
    ldd XH, Y + BLOCK_AT + 1
    add XL, r0
    adc XH, r1
    LOAD_CHAIN add, adc, A, 8, X
    WORD_XOR D, \d_turn, A, 0
.endm

/* c += d; b ^= c, with c at X. */
.macro MIX_C_B b_turn, d_turn
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, X
    .if \i == 0
    add r0, D + \d_turn
    .else
    adc r0, D + ((\d_turn + \i) & 7)
    .endif
    st X+, r0
    eor B + ((\b_turn + \i) & 7), r0
    .endr
.endm

FUNCTION fourq_blake2b_compress
    ENTER
    MOVE_SP YL, -FRAME_BYTES
    movw ZL, ARG1
    movw XL, YL
    adiw XL, BLOCK_AT
    ADVANCE ARG1, HASH_BLOCK
    STORE X, ARG1, 2

    /* The working words: the chaining value, then the initial value with the count and the flag. */
    ldi 20, 8
1:  LOAD A, 8, Z
    STORE X, A, 8
    dec 20
    brne 1b
    ADVANCE ZL, HASH_COUNT-HASH_BLOCK
    LOAD B, 8, Z
    POINT_AT_FLASH fourq_hash_iv, 20
    ldi 20, 64
2:  READ_FLASH r0, Z+
    st X+, r0
    dec 20
    brne 2b
    sbiw XL, 32
    movw ZL, XL
    LOAD_CHAIN eor, eor, B, 8, X
    STORE Z, B, 8
    adiw ZL, 8
    neg ARG2
    ldi 20, 8
3:  ld r0, Z
    eor r0, ARG2
    st Z+, r0
    dec 20
    brne 3b

    POINT_AT_FLASH fourq_avr_blake2b_steps, 20
    READ_FLASH r0, Z+
4:  POINT_AT_WORD
    FETCH A
    POINT_AT_NEXT_WORD
    FETCH B
    POINT_AT_NEXT_WORD
    FETCH D

    /* d turns by 32 bits and b by 24; then d by 16 and b by 63. */
    MIX_A_D 0, 0
    POINT_AT_NEXT_WORD
    PUSH_RUN XL, 2
    MIX_C_B 0, 4
    MIX_A_D 3, 4
    POP_RUN XL, 2
    MIX_C_B 3, 6
    ROTATE_LEFT B, 1

    PUT_BACK D, 6
    PUT_BACK B, 3
    PUT_BACK A, 0
    READ_FLASH r0, Z+
    tst r0
    REPEAT_UNLESS_ZERO 4b

    /* The chaining value takes in both halves of the working words. */
    ldd ZL, Y + BLOCK_AT
    ldd ZH, Y + BLOCK_AT + 1
    ADVANCE ZL, -HASH_BLOCK
    adiw YL, VECTOR
    movw XL, YL
    ADVANCE XL, 64
    ldi 20, 64
5:  ld A, Z
    LOAD_CHAIN eor, eor, A, 1, X
    LOAD_CHAIN eor, eor, A, 1, Y
    st Z+, A
    dec 20
    brne 5b
    MOVE_SP YL, FRAME_BYTES
    LEAVE
END fourq_blake2b_compress

#endif
