/* BLAKE2b's compression function (RFC 7693, section 3.2), in constant time.
 *
 *   r4..r7    a, and the values made from it in the second half of G
 *   r8..r11   the values made from it in the first half, ending with b
 *   r12       a pointer of the moment
 *   r13, r14  just past a and b in memory
 *   r15       the schedule: for each G, the offsets of its operands in the order of use
 *   stack     the sixteen words v, the state's address, the end of this pass over the schedule
 *
 * Rotations by 16 and 32 bits only rename registers. */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "hash.inc"

#define FRAME_STATE 128
#define FRAME_END 130
#define ROUND_BYTES 64

/* Within G, d and c are pushed between their first and second use, and move the frame. */
#define PUSHED 16

    .section .rodata.fourq_msp430_blake2b_schedule, "a", @progbits
.macro G_OPERANDS a, b, c, d, x, y
    .byte 8 * \a, 8 * \b, BLOCK + 8 * \x, 8 * \d, 8 * \c + 8, BLOCK + 8 * \y
    .byte 8 * \d + PUSHED, 8 * \c
.endm

.macro SIGMA s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15
    G_OPERANDS 0, 4, 8, 12, \s0, \s1
    G_OPERANDS 1, 5, 9, 13, \s2, \s3
    G_OPERANDS 2, 6, 10, 14, \s4, \s5
    G_OPERANDS 3, 7, 11, 15, \s6, \s7
    G_OPERANDS 0, 5, 10, 15, \s8, \s9
    G_OPERANDS 1, 6, 11, 12, \s10, \s11
    G_OPERANDS 2, 7, 8, 13, \s12, \s13
    G_OPERANDS 3, 4, 9, 14, \s14, \s15
.endm

.Lschedule:
    SIGMA 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    SIGMA 14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3
    SIGMA 11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4
    SIGMA 7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8
    SIGMA 9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13
    SIGMA 2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9
    SIGMA 12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11
    SIGMA 13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10
    SIGMA 6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5
    SIGMA 10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0

/* r<to> = the next offset in the schedule, plus a base. */
.macro NEXT to, base:vararg
    mov.b @r15+, r\to
    add \base, r\to
.endm

.macro G
    NEXT 13, sp
    NEXT 14, sp
    LOAD 13, 4, 5, 6, 7
    CHAIN add, addc, 14, 4, 5, 6, 7
    NEXT 12, FRAME_STATE(sp)
    CHAIN add, addc, 12, 4, 5, 6, 7             /* a += b + x */
    NEXT 12, sp
    LOAD 12, 10, 11, 8, 9
    PAIRS xor, xor, 4, 5, 6, 7, 10, 11, 8, 9    /* d = (d ^ a) >>> 32 */
    PUSHM 8, 11
    NEXT 12, sp
    CHAIN add, addc, 12, 8, 9, 10, 11           /* c += d */
    PUSHM 8, 11
    sub #8, r14
    CHAIN xor, xor, 14, 8, 9, 10, 11
    ROTATE_BYTE 12, 8, 9, 10, 11                /* b = (b ^ c) >>> 24 is in 9, 10, 11, 8 */

    PAIRS add, addc, 9, 10, 11, 8, 4, 5, 6, 7
    NEXT 12, PUSHED + FRAME_STATE(sp)
    CHAIN add, addc, 12, 4, 5, 6, 7             /* a += b + y */
    STORE 13, -8, 4, 5, 6, 7
    POINT_AT 12, 1, 8
    CHAIN xor, xor, 12, 4, 5, 6, 7
    NEXT 12, sp
    STORE 12, 0, 5, 6, 7, 4                     /* d = (d ^ a) >>> 16 */
    CHAIN add, addc, 1, 5, 6, 7, 4
    add #8, sp
    NEXT 12, sp
    STORE 12, 0, 5, 6, 7, 4                     /* c += d */
    PAIRS xor, xor, 5, 6, 7, 4, 9, 10, 11, 8
    ROTATE_LEFT 1, 9, 10, 11, 8
    STORE 14, -8, 9, 10, 11, 8                  /* b = (b ^ c) >>> 63 */
.endm

/* Pushes the 64 bytes that end at r14, and leaves r14 at their start. */
.macro PUSH_HALF
    mov #4, r15
1:  sub #16, r14
    mov r14, r13
    LOAD 13, PLAIN
    PUSHM 4, 11
    dec r15
    jnz 1b
.endm

FUNCTION fourq_blake2b_compress
    ENTER
    push r13
    push #.Lschedule + 10 * ROUND_BYTES
    push r12
    mov #fourq_hash_iv + 64, r14
    PUSH_HALF
    POINT_AT 14, 12, 64
    PUSH_HALF
    add #LENGTH, r12
    clr r13
    sub FRAME_END + 2(sp), r13                  /* all ones for the last block */
    .irp offset, 0, 2, 4, 6
        STREAM OP_XOR, 12, (96 + \offset), 1
        xor r13, 112 + \offset(sp)
    .endr

    /* Twelve rounds: the whole schedule, and then its first two rounds again. */
2:  mov #.Lschedule, r15
3:  G
    cmp FRAME_END(sp), r15
    jne 3b
    sub #8 * ROUND_BYTES, FRAME_END(sp)
    cmp #.Lschedule + 10 * ROUND_BYTES, r15
    jeq 2b

    mov FRAME_STATE(sp), r12
    POINT_AT 13, 1, 64
    mov #8, r15
4:  POPM 4, 7
    CHAIN xor, xor, 13, 4, 5, 6, 7
    CHAIN xor, xor, 12, 4, 5, 6, 7
    STORE 12, -8, 4, 5, 6, 7
    dec r15
    jnz 4b
    add #64 + 6, sp
    LEAVE
END fourq_blake2b_compress

#endif
