/* Copying, selecting and wiping memory on the Cortex-M0. word.h has the sizes that they take. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M0
#include "function.inc"

#ifdef FOURQ_HAVE_COPY
function fourq_copy
    push {r4-r6}
1:  ldm r1!, {r3-r6}
    stm r0!, {r3-r6}
    subs r2, #16
    bne 1b
    pop {r4-r6}
    bx lr
end_function fourq_copy
#endif

#ifdef FOURQ_HAVE_COPY_IF
/* Keeps `new` if the mask in r3 is set, else takes `old`. */
.macro choose new, old
    eors \new, \old
    ands \new, r3
    eors \new, \old
.endm

function fourq_copy_if
    push {r4-r7}
    negs r3, r3
1:
.rept 2
    ldm r1!, {r4, r5}
    ldr r6, [r0]
    ldr r7, [r0, #4]
    choose r4, r6
    choose r5, r7
    stm r0!, {r4, r5}
.endr
    subs r2, #16
    bne 1b
    pop {r4-r7}
    bx lr
end_function fourq_copy_if
#endif

#ifdef FOURQ_HAVE_SWAP_IF
/* Exchanges two registers if the mask in r3 is set. Overwrites r2. */
.macro exchange a, b
    movs r2, \a
    eors r2, \b
    ands r2, r3
    eors \a, r2
    eors \b, r2
.endm

/* r12 has the end of the first object. */
function fourq_swap_if
    push {r4-r7}
    negs r3, r3
    adds r2, r0
    mov r12, r2
1:
.rept 2
    ldr r4, [r0]
    ldr r5, [r0, #4]
    ldr r6, [r1]
    ldr r7, [r1, #4]
    exchange r4, r6
    exchange r5, r7
    stm r0!, {r4, r5}
    stm r1!, {r6, r7}
.endr
    cmp r0, r12
    bne 1b
    pop {r4-r7}
    bx lr
end_function fourq_swap_if
#endif

#ifdef FOURQ_HAVE_COPY_BYTES
.macro copy_byte at
    ldrb r3, [r1, #\at]
    strb r3, [r0, #\at]
.endm

/* Single bytes until a multiple of eight is left. No path depends on the alignment. */
function fourq_copy_bytes
    b 2f
1:  copy_byte 0
    adds r0, #1
    adds r1, #1
    subs r2, #1
2:  lsls r3, r2, #29
    bne 1b
    b 2f
1:
.irp at, 0, 1, 2, 3, 4, 5, 6, 7
    copy_byte \at
.endr
    adds r0, #8
    adds r1, #8
2:  subs r2, #8
    bcs 1b
    bx lr
end_function fourq_copy_bytes
#endif

#ifdef FOURQ_HAVE_CLEAR
function fourq_clear
    movs r2, #0
    movs r3, #0
1:  stm r0!, {r2, r3}
    subs r1, #8
    bne 1b
    bx lr
end_function fourq_clear
#endif

#endif
