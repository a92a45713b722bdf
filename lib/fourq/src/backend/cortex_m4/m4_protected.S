/* The protected loop's look-up and scaling on the Cortex-M4. See protected_table.c.
 *
 * Bounds: coordinates and factors are from 0 to p, and so are the results. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M4
#include "field.inc"

#define ENTRY_BYTES 96

#ifdef FOURQ_HAVE_PROJECTIVE_SCALE
/* The factor stays in N. A product needs every other register, so the pointers wait on the stack. */
#define NEXT 0
#define END 4

function fourq_projective_scale
    add r2, r0, #ENTRY_BYTES
    push {r0, r2-r11, lr}
    load N, r1
    load M, r0
1:  multiply L, M, N
    ldr r7, [sp, #NEXT]
    ldr r6, [sp, #END]
    stm r7!, {L0, L1, L2, L3}
    cmp r7, r6
    beq 2f
    str r7, [sp, #NEXT]
    load M, r7
    b 1b
2:  pop {r0, r2-r11, pc}
end_function fourq_projective_scale
#endif

#ifdef FOURQ_HAVE_PROTECTED_SELECT
/* Four passes over the table, each keeping six words of the result in r4-r9.
 *
 * Registers: r0 the next mask, r1 the entry, r2 the mask, r3 and r10-r12 its words, lr the end of
 * the masks. Two masks differ in no bit or in all, so a register is zeroed between two of them. */
#define ALTERNATE 0xAAAAAAAA
#define MASKS_BYTES 60
#define RESULT 64
#define RESULT_END 68
#define FRAME 76

.macro merge kept, word
    eor \word, \kept
    and r3, \word, #ALTERNATE
    eor \kept, r3
    and \word, r2
    eor \kept, \word
.endm

.macro merge_three a, b, c
    merge \a, r10
    merge \b, r11
    merge \c, r12
.endm

function fourq_protected_select
    push {r4-r11, lr}
    sub sp, #FRAME
    add r3, r0, #ENTRY_BYTES
    str r0, [sp, #RESULT]
    str r3, [sp, #RESULT_END]
    mov r4, #ALTERNATE
    adds r2, #16
    .irp u, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    sub r3, r2, #\u
    lsrs r3, #4                             /* 1 if u is at most the index */
    lsr r3, r4, r3
    str r3, [sp, #4 * (\u - 1)]
    .endr
    add lr, sp, #MASKS_BYTES

1:  mov r0, sp
    ldm r1, {r4-r9}
    .balign 4
2:  ldr r10, [r1, #ENTRY_BYTES]
    ldr r11, [r1, #ENTRY_BYTES + 4]
    ldr r12, [r1, #ENTRY_BYTES + 8]
    ldr r2, [r0], #4
    merge_three r4, r5, r6
    ldr r10, [r1, #ENTRY_BYTES + 12]
    ldr r11, [r1, #ENTRY_BYTES + 16]
    ldr r12, [r1, #ENTRY_BYTES + 20]
    adds r1, #ENTRY_BYTES
    merge_three r7, r8, r9
    movs r2, #0
    cmp r0, lr
    bne 2b

    ldr r0, [sp, #RESULT]
    ldr r3, [sp, #RESULT_END]
    sub r1, #15 * ENTRY_BYTES - 24
    stm r0!, {r4-r9}
    str r0, [sp, #RESULT]
    cmp r0, r3
    bne 1b
    add sp, #FRAME
    pop {r4-r11, pc}
end_function fourq_protected_select
#endif

#endif
