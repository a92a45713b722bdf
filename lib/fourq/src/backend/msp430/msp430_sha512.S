/* SHA-512's compression function (FIPS 180-4, section 6.4.2), in constant time.
 *
 *   r4..r7    a sum or an exclusive or being built
 *   r8..r11   a value being rotated
 *   r12, r13  pointers of the moment
 *   r14       the block, which becomes the last sixteen words of the message schedule
 *   r15       8 times the round's number
 *   stack     a, e, b, f, c, g, d, h
 *
 * A round pushes the new a and e, so nothing else moves. After every eight rounds the newest 64
 * bytes are copied back up. Rotations by multiples of 16 bits only rename registers. */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "hash.inc"

#define VAR_A 0
#define VAR_E 8
#define VAR_B 16
#define VAR_F 24
#define VAR_C 32
#define VAR_G 40
#define VAR_D 48
#define VAR_H 56

#define BUILT 4, 5, 6, 7
#define TURNED 8, 9, 10, 11

/* Combines registers with the variable at that offset from the stack pointer. */
.macro WITH first, rest, offset, words:vararg
    POINT_AT 12, 1, \offset
    CHAIN \first, \rest, 12, \words
.endm

/* r12 = the address of the schedule's word `ahead` - 16 rounds from now. */
.macro SCHEDULE_WORD ahead
    POINT_AT 12, 15, (8 * \ahead)
    and #127, r12
    add r14, r12
.endm

/* W[t] = s1(W[t - 2]) + W[t - 7] + s0(W[t - 15]) + W[t - 16] */
.macro EXTEND_SCHEDULE
    SCHEDULE_WORD 14
    LOAD 12, BUILT
    PAIRS mov, mov, BUILT, TURNED
    ROTATE_LEFT 3, BUILT                        /* >>> 61 */
    ROTATE_RIGHT 3, TURNED
    PAIRS xor, xor, 9, 10, 11, 8, BUILT         /* >>> 19 */
    ROTATE_RIGHT 3, TURNED
    and #0x03FF, r11
    PAIRS xor, xor, TURNED, BUILT               /* >> 6 */
    SCHEDULE_WORD 9
    CHAIN add, addc, 12, BUILT
    PUSHM 4, 7

    SCHEDULE_WORD 1
    LOAD 12, BUILT
    PAIRS mov, mov, BUILT, TURNED
    ROTATE_RIGHT 1, BUILT                       /* >>> 1 */
    ROTATE_BYTE 12, TURNED
    PAIRS xor, xor, TURNED, BUILT               /* >>> 8 */
    ROTATE_LEFT 1, TURNED
    and #0x01FF, r11
    PAIRS xor, xor, TURNED, BUILT               /* >> 7 */
    CHAIN add, addc, 1, BUILT
    SCHEDULE_WORD 0
    CHAIN add, addc, 12, BUILT
    STORE 12, -8, BUILT
.endm

.macro ROUND
    WITH mov, mov, VAR_E, BUILT
    PAIRS mov, mov, BUILT, 11, 8, 9, 10
    ROTATE_RIGHT 2, 11, 8, 9, 10                /* TURNED is e >>> 18 */
    ROTATE_LEFT 2, BUILT
    PAIRS xor, xor, 5, 6, 7, 4, TURNED          /* >>> 14 */
    ROTATE_LEFT 5, BUILT
    PAIRS xor, xor, 7, 4, 5, 6, TURNED          /* >>> 41 */
    WITH mov, mov, VAR_F, BUILT
    WITH xor, xor, VAR_G, BUILT
    WITH and, and, VAR_E, BUILT
    WITH xor, xor, VAR_G, BUILT                 /* Ch */
    PAIRS add, addc, BUILT, TURNED
    WITH add, addc, VAR_H, TURNED
    SCHEDULE_WORD 0
    CHAIN add, addc, 12, TURNED
    POINT_AT 12, 15, 0
    add #fourq_sha512_round_constants, r12
    CHAIN add, addc, 12, TURNED                 /* T1 */
    WITH mov, mov, VAR_D, BUILT
    PAIRS add, addc, TURNED, BUILT
    PUSHM 4, 7                                  /* the new e */

    POINT_AT 13, 1, (8 + VAR_B)
    WITH mov, mov, (8 + VAR_A), BUILT
    .irp w, BUILT                               /* Maj = (a & b) | (c & (a | b)) */
        mov r\w, r12
        and @r13, r12
        bis @r13+, r\w
        and VAR_C - VAR_B - 2(r13), r\w
        bis r12, r\w
    .endr
    PAIRS add, addc, BUILT, TURNED
    PUSHM 8, 11
    WITH mov, mov, (16 + VAR_A), BUILT
    PAIRS mov, mov, BUILT, 10, 11, 8, 9
    ROTATE_LEFT 4, 10, 11, 8, 9                 /* TURNED is a >>> 28 */
    ROTATE_RIGHT 2, BUILT
    PAIRS xor, xor, 6, 7, 4, 5, TURNED          /* >>> 34 */
    ROTATE_RIGHT 5, BUILT
    PAIRS xor, xor, 6, 7, 4, 5, TURNED          /* >>> 39 */
    CHAIN add, addc, 1, TURNED
    PUSHM 8, 11                                 /* the new a */
.endm

FUNCTION fourq_sha512_compress
    ENTER
    POINT_AT 14, 12, BLOCK
    mov r14, r13
    mov #16, r15
1:  LOAD 13, BUILT                              /* the block's words are big-endian */
    EACH swpb, BUILT
    STORE 13, -8, 7, 6, 5, 4
    dec r15
    jnz 1b

    POINT_AT 13, 12, 24
2:  LOAD 13, BUILT
    add #24, r13
    LOAD 13, TURNED
    PUSHM 4, 11
    sub #48, r13
    inc r15
    cmp #4, r15
    jne 2b

    clr r15
3:  cmp #8 * 16, r15
    jlo 4f
    EXTEND_SCHEDULE
4:  ROUND
    add #8, r15
    bit #8 * 8 - 1, r15
    jnz 3b
    mov #4, r13
5:  POPM 4, 11
    STORE 1, (128 - 16), PLAIN
    dec r13
    jnz 5b
    add #64, sp
    cmp #8 * 80, r15
    jeq 6f
    br #3b

6:  POINT_AT 12, 14, -BLOCK
    POINT_AT 13, 12, 32
7:  POPM 4, 11
    CHAIN add, addc, 12, BUILT
    STORE 12, -8, BUILT
    CHAIN add, addc, 13, TURNED
    STORE 13, -8, TURNED
    cmp r14, r13
    jne 7b
    LEAVE
END fourq_sha512_compress

#endif
