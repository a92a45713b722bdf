/* Copying and wiping memory on the Cortex-M4. Sizes and alignments are those of word.h.
 *
 * Registers: r0 to r3 and r12. Pointers advance, and the size counts down. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M4
#include "function.inc"

/* Whole words first, at any alignment. The time follows the addresses, never the data. */
#ifdef FOURQ_HAVE_COPY_BYTES
function fourq_copy_bytes
    subs r2, #4
    blo 2f
1:  ldr r3, [r1], #4
    subs r2, #4
    str r3, [r0], #4
    bhs 1b
2:  adds r2, #4
    beq 4f
3:  ldrb r3, [r1], #1
    subs r2, #1
    strb r3, [r0], #1
    bne 3b
4:  bx lr
end_function fourq_copy_bytes
#endif

#ifdef FOURQ_HAVE_FLASH_READ
function fourq_flash_read
1:  ldm r1!, {r3, r12}
    subs r2, #8
    stm r0!, {r3, r12}
    bne 1b
    bx lr
end_function fourq_flash_read
#endif

#ifdef FOURQ_HAVE_CLEAR
function fourq_clear
    movs r2, #0
    movs r3, #0
    subs r1, #32
    blo 2f
1:  .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    str r2, [r0, #\offset]
    .endr
    adds r0, #32
    subs r1, #32
    bhs 1b
2:  adds r1, #32
    beq 4f
3:  stm r0!, {r2, r3}
    subs r1, #8
    bne 3b
4:  bx lr
end_function fourq_clear
#endif

#endif
