/* SHA-512's compression function (FIPS 180-4). Constant time.
 *
 * The eight working words lie on top of the stack, a first. A round updates d in place and pushes
 * the new a, which renames all the others; every sixteen rounds they are moved back down, and the
 * message schedule is renewed in the block, big-endian as it came.
 *
 * Registers: three words, T, U and V. In the rounds, r1 counts, X walks the schedule, Y the working
 * words and Z the constants. */
#include "../../hash.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_SHA512_COMPRESS)
#include "common.inc"
#include "word64.inc"

#define T 2
#define U 10
#define V 18

.macro LOAD_BIG_ENDIAN base
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ld \base + \i, X+
    .endr
.endm

/* Moves YL by some words round the block at Z, and points X there. YH is zero. */
.macro SEEK words
    subi YL, (-8 * (\words)) & 0x78
    andi YL, 0x78
    movw XL, ZL
    add XL, YL
    adc XH, YH
.endm

/* T ^= U >> 7, which is U doubled, without its lowest byte. EOR leaves the carry flag alone. */
.macro XOR_SHIFTED_BY_7
    movw r0, U
    DOUBLE r0, r1
    eor T, r1
    .irp i, 2, 4, 6
    movw r0, U + \i
    rol r0
    rol r1
    eor T + \i - 1, r0
    eor T + \i, r1
    .endr
    clr r0
    rol r0
    eor T + 7, r0
.endm

/* Replaces the sixteen words of the block at Z by the next sixteen. Word i gains the words 14, 9
 * and 1 after it, and the last of those stays in U to start the next sum. */
.macro RENEW_SCHEDULE
    movw XL, ZL
    LOAD_BIG_ENDIAN U
    ldi YL, 8 * 15
    clr YH
1:  COPY V, U, 8

    /* T = sigma1, at turn 1: a shift by 6, and right by 61 and by 19. */
    SEEK 15
    LOAD_BIG_ENDIAN U
    ROTATE_LEFT U, 2
    COPY T, U, 8
    ldi XL, 0x03
    and T, XL
    ROTATE_LEFT U, 1, GOING_ON
    WORD_XOR T, 1, U, 0
    ROTATE_LEFT U, 2, GOING_ON
    WORD_XOR T, 1, U, 3
    WORD_ADD V, 0, T, 1

    SEEK -5
    LOAD_BIG_ENDIAN U
    WORD_ADD V, 0, U, 0

    /* T = sigma0: right by 1 and by 8, and a shift by 7. */
    SEEK -8
    LOAD_BIG_ENDIAN U
    COPY T, U, 8
    ROTATE_RIGHT T, 1
    WORD_XOR T, 0, U, 1
    XOR_SHIFTED_BY_7
    WORD_ADD V, 0, T, 0

    SEEK -1
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    st X+, V + \i
    .endr
    cpi YL, 8 * 15
    REPEAT_UNLESS_ZERO 1b
.endm

/* Y points at e, before and after. */
.macro ROUND
    /* V = Ch(e, f, g) + h + the constant + the schedule's word. */
    LOAD U, 16, Y
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, Y+
    eor V + \i, r0
    and V + \i, U + \i
    eor V + \i, r0
    .endr
    LOAD_CHAIN add, adc, V, 8, Y
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    READ_FLASH T + \i, Z+
    .endr
    WORD_ADD V, 0, T, 0
    LOAD_BIG_ENDIAN T
    WORD_ADD V, 0, T, 0

    /* T = Sigma1(e), at turn 2: right by 14, 41 and 18. */
    COPY T, U, 8
    ROTATE_LEFT T, 2
    ROTATE_RIGHT U, 1
    WORD_XOR T, 2, U, 5
    ROTATE_RIGHT U, 1, GOING_ON
    WORD_XOR T, 2, U, 2
    WORD_ADD V, 0, T, 2

    sbiw YL, 40
    LOAD T, 8, Y
    WORD_ADD T, 0, V, 0
    sbiw YL, 8
    STORE Y, T, 8

    /* Maj(a, b, c) is a ^ ((a ^ b) & (a ^ c)). */
    sbiw YL, 32
    LOAD U, 8, Y
    LOAD T, 8, Y
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, Y+
    eor r0, U + \i
    eor T + \i, U + \i
    and T + \i, r0
    eor T + \i, U + \i
    .endr
    WORD_ADD V, 0, T, 0

    /* T = Sigma0(a), at turn 5: right by 39, 34 and 28. */
    COPY T, U, 8
    ROTATE_LEFT T, 1
    ROTATE_RIGHT U, 2
    WORD_XOR T, 5, U, 4
    ROTATE_RIGHT U, 2, GOING_ON
    WORD_XOR T, 5, U, 3
    WORD_ADD V, 0, T, 5
    PUSH_RUN V, 8
.endm

/* Under the working words lies the count of groups of sixteen rounds still to go. */
FUNCTION fourq_sha512_compress
    ENTER
    ldi 20, 5
    push 20
    movw XL, ARG1
    ADVANCE XL, HASH_BLOCK
    movw ZL, XL
    ldi 20, 8
2:  .rept 8
    ld r0, -Z
    push r0
    .endr
    dec 20
    brne 2b
    POINT_AT_FLASH fourq_sha512_round_constants, 20

3:  GET_SP YL
    adiw YL, 1 + 32
    ldi 20, 16
    mov r1, 20
4:  ROUND
    dec r1
    REPEAT_UNLESS_ZERO 4b

    ADVANCE YL, 32+128
    ld 21, Y
    dec 21
    brne .Lmore_rounds
    rjmp 6f
.Lmore_rounds:
    st Y, 21
    ADVANCE YL, -64
    ldi 20, 8
5:  POP_RUN T, 8
    STORE Y, T, 8
    dec 20
    brne 5b
    MOVE_SP YL, 64

    ADVANCE XL, -128
    PUSH_RUN ZL, 2
    movw ZL, XL
    RENEW_SCHEDULE
    movw XL, ZL
    POP_RUN ZL, 2
    rjmp 3b

6:  movw ZL, XL
    ADVANCE ZL, -HASH_COUNT
    ldi 20, 8
7:  movw XL, ZL
    LOAD T, 8, X
    POP_RUN U, 8
    WORD_ADD T, 0, U, 0
    STORE Z, T, 8
    dec 20
    brne 7b
    SET_SP YL
    LEAVE
END fourq_sha512_compress

#endif
