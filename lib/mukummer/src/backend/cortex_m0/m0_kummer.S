/* The ladder's linear steps on the Cortex-M0. Operands and results are from 0 to p.
 *
 * Registers: r0 walks the point, and r4 to r7 hold the element being formed. */
#include "../../kummer.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "backend/cortex_m0/function.inc"

/* Points r0, which stands at coordinate .Lat, at another, which the caller then passes over. */
.macro seek coordinate
    .if \coordinate > .Lat
    adds r0, #16 * (\coordinate - .Lat)
    .elseif \coordinate < .Lat
    subs r0, #16 * (.Lat - \coordinate)
    .endif
    .set .Lat, \coordinate + 1
.endm

.macro load coordinate
    seek \coordinate
    ldm r0!, {r4-r7}
.endm

.macro store coordinate
    seek \coordinate
    stm r0!, {r4-r7}
.endm

.macro chain first, op, pointer
    ldm \pointer!, {r2, r3}
    \first r4, r2
    \op r5, r3
    ldm \pointer!, {r2, r3}
    \op r6, r2
    \op r7, r3
    movs r2, #0
.endm

/* A sum is at most 2 p, so adding its bit 127 back in once reduces it. */
.macro plus pointer
    chain adds, adcs, \pointer
    lsls r7, #1
    .irp word, r4, r5, r6, r2
    adcs \word, r2
    .endr
    lsrs r7, #1
    adds r7, r2
.endm

/* A negative difference gains p by losing 1 and its bit 127. */
.macro minus pointer
    chain subs, sbcs, \pointer
    .irp word, r4, r5, r6, r7
    sbcs \word, r2
    .endr
    lsls r7, #1
    lsrs r7, #1
.endm

.macro combine a, op, b
    load \a
    seek \b
    \op r0
.endm

/* Three of the first round's results wait on the stack, and r1 walks those. */
#define X_PLUS_Z 0
#define X_MINUS_Z 16
#define T_PLUS_Y 32

function mukummer_hadamard
    push {r4-r7, lr}
    .set .Lat, 0
    combine 1, plus, 3
    push {r4-r7}
    combine 0, minus, 2
    push {r4-r7}
    combine 2, plus, 0
    push {r4-r7}
    combine 3, minus, 1
    store 3

    add r1, sp, #X_PLUS_Z
    plus r1
    store 2
    load 3
    add r1, sp, #X_PLUS_Z
    minus r1
    store 3
    ldm r1!, {r4-r7}
    minus r1
    store 0
    add r1, sp, #X_MINUS_Z
    ldm r1!, {r4-r7}
    plus r1
    store 1
    add sp, #T_PLUS_Y + 16
    pop {r4-r7, pc}
end_function mukummer_hadamard

/* Multiplies the element at r0 by r1, which is below 2^15, and advances r0. r2 is the carry. */
function mukummer_m0_scale
    ldm r0!, {r4-r7}
    movs r2, #0
    .irp word, r4, r5, r6, r7
    lsrs r3, \word, #16
    uxth \word, \word
    muls r3, r1
    muls \word, r1
    adds \word, r2
    lsrs r2, r3, #16
    lsls r3, #16
    adds \word, r3
    movs r3, #0
    adcs r2, r3
    .endr

    /* If adding in the bits from 127 up reaches bit 127 again, little lies below: no more carry. */
    lsls r7, #1
    adcs r2, r2
    lsrs r7, #1
    adds r4, r2
    .irp word, r5, r6, r7
    adcs \word, r3
    .endr
    lsls r7, #1
    adcs r4, r3
    lsrs r7, #1
    subs r0, #16
    stm r0!, {r4-r7}
    bx lr
end_function mukummer_m0_scale

.macro scale name, factors:vararg
function \name
    push {r4-r7, lr}
    .irp factor, \factors
    ldr r1, =\factor
    bl mukummer_m0_scale
    .endr
    pop {r4-r7, pc}
    .ltorg
end_function \name
.endm

scale mukummer_scale_theta, MUKUMMER_THETA_FACTORS
scale mukummer_scale_dual, MUKUMMER_DUAL_FACTORS

#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
