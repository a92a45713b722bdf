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
/* Three passes over the table, each keeping eight words of the result in r4-r11.
 *
 * Registers: r0 the last mask taken, going down to SP; r1 the entry; r2 the mask; r3, r12 and lr
 * its words. Two masks differ in no bit or in all, so a register is zeroed between two of them. */
#define ALTERNATE 0xAAAAAAAA
#define MASKS_BYTES 64
#define RESULT 64
#define START 68
#define RESULT_END 72
#define FRAME 76

.macro merge kept, word
    and.w \word, \word, r2
    eor.w \kept, \kept, \word
.endm

function fourq_protected_select
    push {r4-r11, lr}
    add r4, r0, #ENTRY_BYTES
    push {r0, r1, r4}
    sub sp, #MASKS_BYTES
    mov r4, #ALTERNATE
    movs r5, #1
    lsl r3, r5, r3
    .irp u, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    ubfx r5, r3, #\u, #1
    lsr r5, r4, r5
    str.w r5, [sp, #4 * (15 - \u)]
    .endr
    mov r1, r2

1:  ldr r0, [sp, #START]
    ldm r0!, {r4-r11}
    str r0, [sp, #START]
    add r0, sp, #MASKS_BYTES
    .balign 4
2:  ldr r2, [r0, #-4]!
    ldr.w r3, [r1, #0]
    ldr r12, [r1, #4]
    ldr lr, [r1, #8]
    merge r4, r3
    merge r5, r12
    merge r6, lr
    ldr.w r3, [r1, #12]
    ldr r12, [r1, #16]
    ldr lr, [r1, #20]
    merge r7, r3
    merge r8, r12
    merge r9, lr
    ldr r12, [r1, #24]
    ldr lr, [r1, #28]
    merge r10, r12
    merge r11, lr
    adds r1, #ENTRY_BYTES
    movs r2, #0
    cmp sp, r0
    bne 2b

    ldr r0, [sp, #RESULT]
    ldr r3, [sp, #RESULT_END]
    sub r1, #16 * ENTRY_BYTES - 32
    stm r0!, {r4-r11}
    str r0, [sp, #RESULT]
    cmp r0, r3
    bne 1b
    add sp, #FRAME
    pop {r4-r11, pc}
end_function fourq_protected_select
#endif

#endif
