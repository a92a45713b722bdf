/* The comb's main loop on the Cortex-M4, where flash has a cache and RAM has none.
 *
 * Every entry of a block must be read from flash, but where it is written to may be secret. So a
 * pass copies each entry to a slot on the stack that a map names: most go to a bin. That costs less
 * than selecting under a mask, and one pass can keep two entries: this round's, and the next
 * round's, which waits in a slot of the block's own. Every other round then needs no pass.
 *
 * Where only some RAM has no cache, a stack outside it gets each entry from m4_select.S instead.
 *
 * Registers: r4, the point; r5, the block's number and then a slot; r6, the round and then the
 * block; r7, the map; r12, its end; lr, the digit; r0-r3 and r8-r11, words being copied.
 * Bounds: those of m4_point.S. */
#include "../../config.h"

#if defined(FOURQ_ASM_CORTEX_M4) && defined(FOURQ_HAVE_COMB_LOOP)
#include "field.inc"
#include "point.inc"

/* Slots are named by their offset from SP in units of 32 bytes. */
#define UNIT_SHIFT 5
#define SLOT_UNITS (AFFINE_BYTES >> UNIT_SHIFT)
#define BIN 0
#define NOW SLOT_UNITS
#define WAITING (2 * SLOT_UNITS)

#define MAP ((FOURQ_V + 2) * AFFINE_BYTES)
#define MAP_WORDS ((FOURQ_COMB_POINTS + 7) / 8 * 2)
#define ROUND (MAP + 4 * MAP_WORDS)
#define BLOCK (ROUND + 4)
#define FRAME (BLOCK + 4)
#define COMB FRAME
#define DIGITS (FRAME + 4)
#define POINT (FRAME + 8)

#define FIRST_ROUND (FOURQ_COMB_ROUNDS - 1)

/* From r6, which advances, to its place at r5. */
.macro copy_element element
    ldm r6!, {L0, L1, L2, L3, N0, N1, N2, N3}
    store L, r5, \element + RE
    store N, r5, \element + IM
.endm

function fourq_comb_loop
    push {r1-r11, lr}
    sub sp, #FRAME
    mov r4, r0
    movs r6, #FIRST_ROUND
.Lround:
    str r6, [sp, #ROUND]
    movs r5, #0
.Lblock:
    str r5, [sp, #BLOCK]
    ldr r0, [sp, #DIGITS]
    movs r1, #FOURQ_COMB_ROUNDS
    mla r1, r5, r1, r6
    add r0, r1
    add r3, r5, r5, lsl #1
    adds r3, #WAITING
    ldrb lr, [r0]
    rsb r1, r6, #FIRST_ROUND
#ifdef FOURQ_UNCACHED_ADDRESS_BIT
    mov r2, sp
    ands r2, r4
    lsls r2, #32 - FOURQ_UNCACHED_ADDRESS_BIT
    bcc .Lscan
#endif
    lsrs r1, #1
    bcs .Ladd

    add r7, sp, #MAP
    movs r1, #BIN
    .set .Lword, 0
    .rept MAP_WORDS
    str r1, [r7, #4 * .Lword]
    .set .Lword, .Lword + 1
    .endr
    cbz r6, 1f                              /* the last round stands in for its successor */
    subs r0, #1
1:  ldrb r0, [r0]
    and r1, lr, #0x7F
    and r0, #0x7F
    movs r2, #NOW
    strb r2, [r7, r1]
    strb r3, [r7, r0]                       /* if the indices agree, both rounds use this slot */

    ldr r6, [sp, #COMB]
    movw r0, #FOURQ_COMB_POINTS * AFFINE_BYTES
    mla r6, r5, r0, r6
    add r12, r7, #FOURQ_COMB_POINTS
    .balign 4
2:  ldrb.w r5, [r7], #1
    add.w r5, sp, r5, lsl #UNIT_SHIFT
    copy_element CACHED_SUM
    cmp.w r7, r12                           /* a load here would wait for the store anyway */
    copy_element CACHED_DIFF
    copy_element CACHED_T2D
    bne 2b

    and r1, lr, #0x7F
    ldr r6, [sp, #ROUND]
    ldr r5, [sp, #BLOCK]
    add r1, r7
    rsb r6, r6, #FIRST_ROUND
    ldrb r3, [r1, #-FOURQ_COMB_POINTS]
    orrs r6, r5
    beq .Ladded                             /* the first term is in the point already */

.Ladd:                                      /* the slot in r3 */
    add r1, sp, r3, lsl #UNIT_SHIFT
    mov r2, lr
    split_digit r3, r2
    bl fourq_m4_add_affine
.Ladded:
    ldr r5, [sp, #BLOCK]
    ldr r6, [sp, #ROUND]
    adds r5, #1
    cmp r5, #FOURQ_V
    bne .Lblock
    cbz r6, .Ldone
    bl fourq_m4_double
    subs r4, #POINT_Y
    ldr r6, [sp, #ROUND]
    subs r6, #1
    b .Lround

.Ldone:
    add sp, #FRAME
    pop {r1-r11, pc}

#ifdef FOURQ_UNCACHED_ADDRESS_BIT
.Lscan:
    orrs r1, r5
    beq .Ladded
    str r4, [sp, #POINT]
    ldr r1, [sp, #COMB]
    movw r0, #FOURQ_COMB_POINTS * AFFINE_BYTES
    mla r1, r5, r0, r1
    mov r0, sp
    mov r2, lr
    bl fourq_m4_scan_comb
    ldr r4, [sp, #POINT]
    mov r1, sp
    movs r2, #0
    bl fourq_m4_add_affine
    b .Ladded
#endif
end_function fourq_comb_loop

#endif
