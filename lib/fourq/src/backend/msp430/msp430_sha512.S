/* SHA-512's compression function (FIPS 180-4, section 6.4.2), in constant time.
 *
 * The block becomes the last sixteen words of the message schedule, and is extended by sixteen at a
 * time. A round pushes the new a and e, so nothing else moves. After every eight rounds the newest
 * 64 bytes are copied back up.
 *
 * A rotation costs five cycles a bit, about as much for a byte as for three bits, and nothing for
 * 16 bits, which only renames registers. Each sigma takes the cheapest way through its three.
 *
 *   r4..r7, r8..r11   two 64-bit words, LEFT and RIGHT
 *   stack             a, e, b, f, c, g, d, h, and the address of the block's end */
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
#define BLOCK_END 64

#define LEFT 4, 5, 6, 7
#define RIGHT 8, 9, 10, 11

/* t ^= s >>> 8, which destroys s. With their bytes swapped, word i of the rotation is word i + 1
 * but for its low byte. The four corrections to those have an exclusive or of zero. */
.macro XOR_ROTATED_BYTE s0, s1, s2, s3, t0, t1, t2, t3
    EACH swpb, \s0, \s1, \s2, \s3
    PAIRS xor, xor, \s1, \s2, \s3, \s0, \t0, \t1, \t2, \t3
    CORRECT_LOW_BYTE \s0, \s1, \t0, \t3
    CORRECT_LOW_BYTE \s1, \s2, \t1, \t3
    CORRECT_LOW_BYTE \s2, \s3, \t2, \t3
.endm

.macro CORRECT_LOW_BYTE own, next, target, last_target
    xor.b r\next, r\own
    xor r\own, r\target
    xor r\own, r\last_target
.endm

/* W[t] = s1(W[t - 2]) + W[t - 7] + s0(W[t - 15]) + W[t - 16], with r14, r13, r12 and r15 walking
 * along those four, until r15 reaches the address that the caller has on top of its stack. */
FUNCTION fourq_msp430_sha512_extend
1:  LOAD 14, LEFT
    PAIRS mov, mov, LEFT, RIGHT
    ROTATE_LEFT 3, LEFT                         /* >>> 61 */
    ROTATE_RIGHT 3, RIGHT
    PAIRS xor, xor, 9, 10, 11, 8, LEFT          /* >>> 19 */
    .rept 3
        EACH rrc, 11, 10, 9, 8
    .endr
    and #0x03FF, r11
    PAIRS xor, xor, RIGHT, LEFT                 /* >> 6 */
    CHAIN add, addc, 13, LEFT
    PUSHM 4, 7

    LOAD 12, LEFT
    PAIRS mov, mov, LEFT, RIGHT
    ROTATE_LEFT 1, RIGHT
    bic #0x00FE, r8                             /* >> 7, a byte from now */
    PAIRS xor, xor, LEFT, RIGHT                 /* >>> 8, likewise */
    ROTATE_RIGHT 1, LEFT                        /* >>> 1 */
    XOR_ROTATED_BYTE RIGHT, LEFT
    CHAIN add, addc, 1, LEFT
    add r4, 0(r15)
    addc r5, 2(r15)
    addc r6, 4(r15)
    addc r7, 6(r15)
    add #8, r15
    cmp 2(sp), r15
    jne 1b
    ret
END fourq_msp430_sha512_extend

/* Extends by as many words as bring one of the pointers to the block's end, and wraps that one. */
.macro EXTEND words, pointer
    add #8 * \words, 0(sp)
    call #fourq_msp430_sha512_extend
    sub #128, r\pointer
.endm

/* From the block's end in r14 to its start, with sixteen new words. Preserves r15. */
.macro EXTEND_SCHEDULE
    push r15
    POINT_AT 15, 14, -128
    POINT_AT 12, 15, 8
    POINT_AT 13, 15, (8 * 9)
    POINT_AT 14, 15, (8 * 14)
    push r15
    EXTEND 2, 14
    EXTEND 5, 13
    EXTEND 8, 12
    EXTEND 1, 15
    mov r15, r14
    incd sp
    pop r15
.endm

/* r12, which has just read the variable `from`, moves to `to`. */
.macro SKIP from, to
    POINT_AT 12, 12, (\to - \from - 8)
.endm

/* LEFT holds a, before and after. r14 walks along the schedule and r15 along the constants. */
.macro ROUND
    PAIRS mov, mov, LEFT, RIGHT
    ROTATE_LEFT 1, RIGHT                        /* >>> 39, a byte and two words from now */
    ROTATE_RIGHT 4, LEFT
    PAIRS xor, xor, 7, 4, 5, 6, RIGHT           /* >>> 28, likewise */
    ROTATE_LEFT 2, LEFT                         /* >>> 34, two words from now */
    XOR_ROTATED_BYTE RIGHT, LEFT
    mov sp, r12
    LOAD 12, RIGHT
    .irp w, RIGHT                               /* Maj is c where a and b differ, and else a */
        mov r\w, r12
        xor VAR_B + 2 * (\w - 8)(sp), r12
        bic r12, r\w
        and VAR_C + 2 * (\w - 8)(sp), r12
        bis r12, r\w
    .endr
    PAIRS add, addc, 6, 7, 4, 5, RIGHT
    PUSHM 8, 11                                 /* T2 */

    POINT_AT 12, 1, (8 + VAR_E)
    LOAD 12, RIGHT
    PAIRS mov, mov, RIGHT, 7, 4, 5, 6
    ROTATE_LEFT 2, 7, 4, 5, 6                   /* LEFT is e >>> 14 */
    ROTATE_RIGHT 2, RIGHT
    PAIRS xor, xor, 9, 10, 11, 8, LEFT          /* >>> 18 */
    ROTATE_LEFT 1, RIGHT
    XOR_ROTATED_BYTE 10, 11, 8, 9, LEFT         /* >>> 41 */
    SKIP VAR_E, VAR_F
    LOAD 12, RIGHT
    SKIP VAR_F, VAR_G
    CHAIN xor, xor, 12, RIGHT
    SKIP VAR_G, VAR_E
    CHAIN and, and, 12, RIGHT
    SKIP VAR_E, VAR_G
    CHAIN xor, xor, 12, RIGHT                   /* Ch */
    PAIRS add, addc, RIGHT, LEFT
    LOAD 12, RIGHT                              /* d, which h follows */
    CHAIN add, addc, 12, LEFT
    CHAIN add, addc, 14, LEFT
    CHAIN add, addc, 15, LEFT                   /* T1 */
    PAIRS add, addc, LEFT, RIGHT
    CHAIN add, addc, 1, LEFT
    PUSHM 4, 11
.endm

FUNCTION fourq_sha512_compress
    ENTER
    POINT_AT 14, 12, BLOCK
    POINT_AT 15, 14, 128
    push r15
    mov r14, r13
1:  LOAD 13, LEFT                               /* the block's words are big-endian */
    EACH swpb, LEFT
    STORE 13, -8, 7, 6, 5, 4
    cmp r15, r13
    jne 1b

    POINT_AT 13, 12, 24
2:  LOAD 13, LEFT
    add #24, r13
    LOAD 13, RIGHT
    PUSHM 4, 11
    sub #48, r13
    cmp r12, r13
    jhs 2b

    mov #fourq_sha512_round_constants, r15
    jmp 4f
3:  EXTEND_SCHEDULE
4:  mov sp, r12
    LOAD 12, LEFT
    POINT_AT 13, 14, (8 * 8)
5:  ROUND
    cmp r13, r14
    jne 5b
    POINT_AT 13, 1, 64
6:  POPM 4, 11
    STORE 1, (128 - 16), PLAIN
    cmp sp, r13
    jne 6b
    add #64, sp
    cmp BLOCK_END(sp), r14
    jne 4b
    cmp #fourq_sha512_round_constants + 8 * 80, r15
    jne 3b

    sub #128, r14
    POINT_AT 12, 14, -BLOCK
    POINT_AT 13, 12, 32
7:  POPM 4, 11
    CHAIN add, addc, 12, LEFT
    STORE 12, -8, LEFT
    CHAIN add, addc, 13, RIGHT
    STORE 13, -8, RIGHT
    cmp r14, r13
    jne 7b
    incd sp
    LEAVE
END fourq_sha512_compress

#endif
