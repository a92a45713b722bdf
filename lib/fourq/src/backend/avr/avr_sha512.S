/* SHA-512's compression function (FIPS 180-4). Constant time.
 *
 * The eight working words lie on top of the stack, a first. A round updates d in place and pushes
 * the new a, which renames all the others; every eight rounds they are moved back down. The message
 * schedule is renewed in the block, big-endian as it came, every sixteen rounds.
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

/* Shifts rather than rotates: clears the bits of a word's top byte that came round. */
.macro KEEP_BITS register, mask
    ldi XL, \mask
    and \register, XL
.endm

/* U = the schedule's word that is ahead words after the one at offset YL, in the block at Z. */
.macro LOAD_SCHEDULE ahead
    mov XL, YL
    subi XL, -8 * \ahead
    andi XL, 0x78
    clr XH
    add XL, ZL
    adc XH, ZH
    LOAD_BIG_ENDIAN U
.endm

/* Replaces the sixteen words of the block at Z by the next sixteen. */
.macro RENEW_SCHEDULE
    clr YL
    /* V = sigma0: right by 1 and by 8, and a shift by 7. */
1:  LOAD_SCHEDULE 1
    COPY T, U, 8
    COPY V, U, 8
    ROTATE_RIGHT V, 1
    WORD_XOR V, 0, U, 1
    ROTATE_LEFT T, 1
    KEEP_BITS T, 0x01
    WORD_XOR V, 0, T, 1

    /* T = sigma1, at turn 1: a shift by 6, and right by 61 and by 19. */
    LOAD_SCHEDULE 14
    ROTATE_LEFT U, 2
    COPY T, U, 8
    KEEP_BITS T, 0x03
    ROTATE_LEFT U, 1
    WORD_XOR T, 1, U, 0
    ROTATE_LEFT U, 2
    WORD_XOR T, 1, U, 3
    WORD_ADD V, 0, T, 1

    LOAD_SCHEDULE 9
    WORD_ADD V, 0, U, 0
    LOAD_SCHEDULE 0
    WORD_ADD V, 0, U, 0
    sbiw XL, 8
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    st X+, V + \i
    .endr
    subi YL, -8
    cpi YL, 128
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
    ROTATE_RIGHT U, 1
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
    ROTATE_RIGHT U, 2
    WORD_XOR T, 5, U, 3
    WORD_ADD V, 0, T, 5
    PUSH_RUN V, 8
.endm

/* Under the working words lies the count of groups of eight rounds still to go. */
FUNCTION fourq_sha512_compress
    ENTER
    ldi 20, 10
    push 20
    movw XL, ARG1
    ADVANCE XL, HASH_BLOCK
    movw ZL, XL
    ldi 20, 64
2:  ld r0, -Z
    push r0
    dec 20
    brne 2b
    POINT_AT_FLASH fourq_sha512_round_constants, 20

3:  GET_SP YL
    adiw YL, 1 + 32
    ldi 20, 8
    mov r1, 20
4:  ROUND
    dec r1
    REPEAT_UNLESS_ZERO 4b

    adiw YL, 32
    ldi 20, 8
5:  POP_RUN T, 8
    STORE Y, T, 8
    dec 20
    brne 5b
    ld 20, Y
    dec 20
    st Y, 20
    brne .Lmore_rounds
    rjmp 6f
.Lmore_rounds:
    sbrc 20, 0
    rjmp 3b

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
    pop r0
    LEAVE
END fourq_sha512_compress

#endif
