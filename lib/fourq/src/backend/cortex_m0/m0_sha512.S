/* The compression function of SHA-512 on the Cortex-M0. The message schedule overwrites the block.
 *
 * The working variables a to h lie upwards from SP. A round pushes the new a and adds to d in
 * place, which renames all eight. After 16 rounds they are moved back up.
 *
 * Registers: r0 and r1 have the sum being formed, r2 and r3 an operand, and r4 and r5 a function
 * of it, each with the low word first. The others are below. */
#include "../../config.h"

#if defined(FOURQ_ASM_CORTEX_M0) && defined(FOURQ_HAVE_SHA512_COMPRESS)
#include "function.inc"

CONSTANT .req r8 /* the address of the round's */
BLOCK .req r12
OFFSET .req lr /* 8 times the round */

#define BLOCK_AT 64
#define VARIABLE(i) (8 * (i))

.macro add_lane low, high
    adds r0, \low
    adcs r1, \high
.endm

/* Starts `to` with a shifted word, or adds one to it. Overwrites r6. */
.macro term to, shift, word, bits
    .if .Lstarted
    \shift r6, \word, #\bits
    eors \to, r6
    .else
    \shift \to, \word, #\bits
    .endif
    .set .Lstarted, 1
.endm

/* A word of the xor of some rotations, from the operand's word in that place and the other. */
.macro rotations to, same, other, counts:vararg
    .set .Lstarted, 0
.irp count, \counts
    .if \count < 32
    term \to, lsrs, \same, \count
    term \to, lsls, \other, (32 - \count)
    .else
    term \to, lsrs, \other, (\count - 32)
    term \to, lsls, \same, (64 - \count)
    .endif
.endr
.endm

.macro add_big_sigma a, b, c
    rotations r4, r2, r3, \a, \b, \c
    rotations r5, r3, r2, \a, \b, \c
    add_lane r4, r5
.endm

.macro small_sigma low, high, a, b, shift
    rotations \low, r2, r3, \a, \b, \shift
    rotations \high, r3, r2, \a, \b
    term \high, lsrs, r3, \shift
.endm

/* Moves r7 on by some words of the schedule, and points r6 at that word of the block. */
.macro seek_word step
    adds r7, #8 * \step
    lsls r6, r7, #25
    lsrs r6, #25
    add r6, BLOCK
.endm

/* Copies the eight variables from r0 to r1. Overwrites r2 to r7. */
.macro copy_variables
.rept 2
    ldm r0!, {r2-r7}
    stm r1!, {r2-r7}
.endr
    ldm r0!, {r2-r5}
    stm r1!, {r2-r5}
.endm

function fourq_sha512_compress
    mov r1, r8
    push {r1, r4-r7, lr}
    sub sp, #VARIABLE(8)
    ldr r1, .Lconstants
    mov CONSTANT, r1
    mov r1, sp
    copy_variables
    mov BLOCK, r0
    movs r7, #0
    mov OFFSET, r7

.Lmessage_word: /* r7 is OFFSET at the start of each round */
    add r7, BLOCK
    ldm r7!, {r2, r3}
    rev r0, r3
    rev r1, r2
    subs r7, #8
    stm r7!, {r0, r1}
    b .Lround

    .balign 4
.Lconstants:
    .word fourq_sha512_round_constants

.Lnext:
    cmp r7, #8 * 16
    blo .Lmessage_word
    seek_word 1
    ldm r6!, {r2, r3}
    small_sigma r0, r1, 1, 8, 7
    seek_word 8
    ldm r6!, {r2, r3}
    add_lane r2, r3
    seek_word 5
    ldm r6!, {r2, r3}
    small_sigma r4, r5, 19, 61, 6
    add_lane r4, r5
    seek_word 2
    ldr r2, [r6]
    ldr r3, [r6, #4]
    add_lane r2, r3
    stm r6!, {r0, r1}

.Lround:
    mov r6, CONSTANT
    ldm r6!, {r2, r3}
    mov CONSTANT, r6
    add_lane r2, r3
    add r7, sp, #VARIABLE(4)
    ldm r7!, {r2, r3}
    add_big_sigma 14, 18, 41
    ldm r7, {r4-r7} /* Ch = ((f ^ g) & e) ^ g */
    eors r4, r6
    eors r5, r7
    ands r4, r2
    ands r5, r3
    eors r4, r6
    eors r5, r7
    add_lane r4, r5
    ldr r2, [sp, #VARIABLE(7)]
    ldr r3, [sp, #VARIABLE(7) + 4]
    add_lane r2, r3

    ldr r2, [sp, #VARIABLE(3)]
    ldr r3, [sp, #VARIABLE(3) + 4]
    adds r2, r0
    adcs r3, r1
    str r2, [sp, #VARIABLE(3)]
    str r3, [sp, #VARIABLE(3) + 4]

    mov r7, sp
    ldm r7!, {r2, r3}
    add_big_sigma 28, 34, 39
    ldm r7, {r4-r7} /* Maj = ((a ^ b) & (c ^ b)) ^ b */
    eors r2, r4
    eors r3, r5
    eors r6, r4
    eors r7, r5
    ands r2, r6
    ands r3, r7
    eors r2, r4
    eors r3, r5
    add_lane r2, r3
    push {r0, r1}

    mov r7, OFFSET
    adds r7, #8
    mov OFFSET, r7
    lsls r6, r7, #25
    beq 1f
    b .Lnext /* too far for a conditional branch */

1:  mov r0, sp
    add r1, sp, #VARIABLE(16)
    copy_variables
    add sp, #VARIABLE(16)
    mov r7, OFFSET
    lsrs r6, r7, #7
    cmp r6, #80 / 16
    beq 1f
    b .Lnext

1:  mov r7, BLOCK
    subs r7, #BLOCK_AT
1:  pop {r0, r1}
    ldr r2, [r7]
    ldr r3, [r7, #4]
    add_lane r2, r3
    stm r7!, {r0, r1}
    cmp r7, BLOCK
    bne 1b
    pop {r1}
    mov r8, r1
    pop {r4-r7, pc}
end_function fourq_sha512_compress

#endif
