/* The SHA-512 compression function (FIPS 180-4) on the Cortex-M4.
 *
 * A 64-bit value is a pair of registers, named <pair>_lo and <pair>_hi. The eight working variables
 * lie on the stack as two rings of four, a to d and e to h. A round overwrites the oldest of each,
 * so nothing moves and the code repeats after four rounds. Sixteen rounds alternate with sixteen
 * steps of the message schedule.
 *
 * Registers in the rounds: a, e; acc, the sum T1; x, scratch; y and z, by turns b ^ c and scratch;
 * lr, the constants; r7, the schedule. The schedule takes the same pairs for its own words. */
#include "../../hash.h"

#if defined(FOURQ_ASM_CORTEX_M4) && defined(FOURQ_HAVE_SHA512_COMPRESS)
#include "function.inc"

acc_lo .req r0
acc_hi .req r1
x_lo   .req r2
x_hi   .req r3
y_lo   .req r4
y_hi   .req r5
z_lo   .req r6
z_hi   .req r12
a_lo   .req r8
a_hi   .req r9
e_lo   .req r10
e_hi   .req r11

/* The frame. WORDS has room for 32: a new word is stored both 16 places on, where the schedule
 * reads it, and over the word that it replaces. So no index wraps around. */
#define RING_A 0
#define RING_E 32
#define WORDS 64
#define FRAME 320
#define STATE FRAME
#define STATE_BLOCK 64

.macro load64 pair, base, offset
    ldr \pair\()_lo, [\base, #\offset]
    ldr \pair\()_hi, [\base, #\offset + 4]
.endm

.macro store64 pair, base, offset
    str \pair\()_lo, [\base, #\offset]
    str \pair\()_hi, [\base, #\offset + 4]
.endm

.macro add64 r, a, b
    adds \r\()_lo, \a\()_lo, \b\()_lo
    adcs \r\()_hi, \a\()_hi, \b\()_hi
.endm

.macro logic64 operation, r, a, b
    \operation \r\()_lo, \a\()_lo, \b\()_lo
    \operation \r\()_hi, \a\()_hi, \b\()_hi
.endm

/* x_hi ^= what one of v's words, 0 or 1, gives to the high word of v rotated right by n */
.macro xor_rotated v, n, word
    .if \n < 32 && \word
    eor x_hi, x_hi, \v\()_hi, lsr #\n
    .elseif \n < 32
    eor x_hi, x_hi, \v\()_lo, lsl #32 - \n
    .elseif \word
    eor x_hi, x_hi, \v\()_hi, lsl #64 - \n
    .else
    eor x_hi, x_hi, \v\()_lo, lsr #\n - 32
    .endif
.endm

/* x = rotr(v, i) ^ rotr(v, j) ^ rotr(v, k), where the first is a plain shift if `shift` is set.
 * i is below 32. The two halves of a rotation differ by a 32-bit rotation of v_lo ^ v_hi, which
 * gives the low word in four instructions instead of six. The two words take turns, since the M33
 * has the result of a shifted operand a cycle late. */
.macro sigma v, i, j, k, scratch, shift=0
    lsrs.w x_hi, \v\()_hi, #\i
    xor_rotated \v, \j, 0
    eor \scratch, \v\()_lo, \v\()_hi
    xor_rotated \v, \j, 1
    eor x_lo, \scratch, \scratch, ror #(\j - \i) & 31
    xor_rotated \v, \k, 0
    eor x_lo, x_lo, \scratch, ror #(\k - \i) & 31
    xor_rotated \v, \k, 1
    .if !\shift
    xor_rotated \v, \i, 0
    .endif
    eor x_lo, x_hi, x_lo, ror #\i
    .if \shift
    eor x_lo, x_lo, \v\()_lo, lsl #32 - \i
    .endif
.endm

/* Where variable v (0 for a or e, up to 3 for d or h) lies in its ring during round n. */
#define SLOT(ring, v, n) (ring+8*((v+4-n)%4))

/* Takes b ^ c in `carried`, and leaves the next round's in `spare`. */
.macro round n, carried, spare
    ldm lr!, {x_lo, x_hi}                   /* first, since loads overlap only within one memory */
    load64 acc, sp, SLOT(RING_E,3,\n)
    load64 \spare, r7, 8*\n
    add64 acc, acc, x
    add64 acc, acc, \spare

    load64 x, sp, SLOT(RING_E,1,\n)         /* Ch(e, f, g) = ((f ^ g) & e) ^ g */
    load64 \spare, sp, SLOT(RING_E,2,\n)
    logic64 eors, x, x, \spare
    logic64 ands, x, x, e
    logic64 eors, x, x, \spare
    add64 acc, acc, x
    sigma e, 14, 18, 41, \spare\()_lo
    add64 acc, acc, x

    load64 e, sp, SLOT(RING_A,3,\n)
    load64 x, sp, SLOT(RING_A,1,\n)
    add64 e, e, acc
    store64 e, sp, SLOT(RING_E,3,\n)

    logic64 eors, \spare, a, x              /* Maj(a, b, c) = ((a ^ b) & (b ^ c)) ^ b */
    logic64 ands, \carried, \carried, \spare
    logic64 eors, x, x, \carried
    add64 acc, acc, x
    sigma a, 28, 34, 39, \carried\()_lo
    add64 a, acc, x
    store64 a, sp, SLOT(RING_A,3,\n)
.endm

/* One word of the schedule. `oldest` holds W[t - 16], and `recent` W[t - 2], which becomes W[t].
 * Leaves W[t - 15] in `next`. */
.macro schedule n, oldest, next, recent
    load64 \next, r7, 8*(\n+1)
    load64 x, r7, 8*(\n+9)
    add64 \oldest, \oldest, x
    sigma \next, 7, 1, 8, z_lo, shift=1
    add64 \oldest, \oldest, x
    sigma \recent, 6, 19, 61, z_lo, shift=1
    add64 \recent, \oldest, x
    store64 \recent, r7, 8*\n
    store64 \recent, r7, 8*(\n+16)
.endm

/* Advances r7, and loops until it has passed sixteen words. */
.macro repeat_for_sixteen label, step
    adds r7, #8 * \step
    add r2, sp, #WORDS + 8 * 16
    cmp r7, r2
    bne \label
.endm

function fourq_sha512_compress
    push {r0, r4-r11, lr}
    sub sp, #FRAME
    mov r1, sp
    .rept 2
    ldm r0!, {r2-r9}
    stm r1!, {r2-r9}
    .endr
    mov r7, r1
1:  ldm r0!, {r2-r5}                        /* the block is big-endian */
    .irp word, r2, r3, r4, r5
    rev \word, \word
    .endr
    str r3, [r7]
    str r2, [r7, #4]
    str r5, [r7, #8]
    str r4, [r7, #12]
    repeat_for_sixteen 1b, 2
    ldr lr, =fourq_sha512_round_constants

.Lsixteen_rounds:
    load64 a, sp, RING_A
    load64 e, sp, RING_E
    load64 y, sp, RING_A+8
    load64 x, sp, RING_A+16
    add r7, sp, #WORDS
    logic64 eors, y, y, x
    .balign 4
2:  round 0, y, z
    round 1, z, y
    round 2, y, z
    round 3, z, y
    repeat_for_sixteen 2b, 4
    ldr r2, =fourq_sha512_round_constants + 8 * 80
    cmp lr, r2
    beq .Ladd_to_chain

    load64 acc, sp, WORDS
    load64 a, sp, WORDS+8*14
    load64 e, sp, WORDS+8*15
    add r7, sp, #WORDS
    .balign 4
3:  schedule 0, acc, y, a
    schedule 1, y, acc, e
#if FOURQ_SMALL
    repeat_for_sixteen 3b, 2
#else
    schedule 2, acc, y, a
    schedule 3, y, acc, e
    repeat_for_sixteen 3b, 4
#endif
    b .Lsixteen_rounds

.Ladd_to_chain:
    ldr r0, [sp, #STATE]
    mov r1, sp
    add lr, r0, #STATE_BLOCK
4:  ldm r0, {r2-r5}
    ldm r1!, {r6-r9}
    adds r2, r6
    adcs r3, r7
    adds r4, r8
    adcs r5, r9
    stm r0!, {r2-r5}
    cmp r0, lr
    bne 4b
    add sp, #FRAME
    pop {r0, r4-r11, pc}
    .ltorg
end_function fourq_sha512_compress

#endif
