/* The protected loop's look-up and scaling on the Cortex-M0. See protected_table.c.
 *
 * Bounds: coordinates and factors are from 0 to p, and so are the results. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "formula.inc"

#define ENTRY_BYTES 96
#define ENTRIES 16

#ifdef FOURQ_HAVE_PROJECTIVE_SCALE
#define NEXT ARGUMENT(0, 0)
#define FACTOR ARGUMENT(0, 1)
#define END ARGUMENT(0, 2)

function fourq_projective_scale
    movs r2, #ENTRY_BYTES
    adds r2, r0
    enter 0
    movs r7, r0
1:  ldr r0, [sp, #FACTOR]
    ldm r0, {L0, L1, L2, L3}
    bl fourq_m0_multiply
    store AT(NEXT)
    str r7, [sp, #NEXT]
    ldr r0, [sp, #END]
    cmp r7, r0
    bne 1b
    leave 0
end_function fourq_projective_scale
#endif

#ifdef FOURQ_HAVE_PROTECTED_SELECT
/* Six passes over the table, each keeping four words of the result in r4 to r7.
 *
 * Registers: r0 the mask, r1 the entry, r2 and r3 its words, r12 the next of r and lr that of
 * start. The masks lie on the stack, the first entry's highest.
 *
 * Two masks differ in no bit or in all, so a register is zeroed between two of them. Nor is one
 * shifted into the other: it is 0x55555555 times 1 or 2, which changes 15 bits either way. */
#define MASKS_BYTES (4 * ENTRIES)
#define RESULT_END MASKS_BYTES

.macro merge a, b
    ldm r1!, {r2, r3}
    ands r2, r0
    ands r3, r0
    eors \a, r2
    eors \b, r3
.endm

.macro merge_entry
    merge r4, r5
    merge r6, r7
    movs r0, #0
    adds r1, #ENTRY_BYTES - 16
.endm

function fourq_protected_select
    push {r4-r7, lr}
    mov r12, r0
    mov lr, r1
    movs r1, r2
    adds r0, #ENTRY_BYTES
    mov r2, r8
    push {r0, r2}

    movs r2, #1
    lsls r2, r3
    mvns r2, r2 /* a set bit for each entry that is not taken */
    movs r4, #0x55
    lsls r5, r4, #8
    orrs r4, r5
    lsls r5, r4, #16
    orrs r4, r5
    movs r5, #0
    movs r6, #ENTRIES / 2
1:
.rept 2
    movs r0, #1
    lsrs r2, #1
    adcs r0, r5
    muls r0, r4
    push {r0}
    movs r0, #0
.endr
    subs r6, #1
    bne 1b

1:  mov r2, lr
    ldm r2!, {r4-r7}
    mov lr, r2
#if FOURQ_SMALL
    add r2, sp, #MASKS_BYTES
2:  subs r2, #4
    mov r8, r2
    ldr r0, [r2]
    merge_entry
    mov r2, r8
    cmp sp, r2
    bne 2b
#else
    .set .Lmask, MASKS_BYTES
.rept ENTRIES
    .set .Lmask, .Lmask - 4
    ldr r0, [sp, #.Lmask]
    merge_entry
.endr
#endif
    movs r2, #ENTRY_BYTES - 1 /* times 16: back to the first entry's next four words */
    lsls r2, #4
    subs r1, r2
    mov r2, r12
    stm r2!, {r4-r7}
    mov r12, r2
    ldr r3, [sp, #RESULT_END]
    cmp r2, r3
    beq 2f
    b 1b /* too far for a conditional branch */
2:  add sp, #RESULT_END + 4
    pop {r2}
    mov r8, r2
    pop {r4-r7, pc}
end_function fourq_protected_select
#endif

#endif
