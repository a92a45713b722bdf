/* Copying, selecting and wiping memory, in blocks of the sizes that word.h and flash.h promise.
 *
 * Registers: only those that C lets a callee change. X walks the first operand and Z the second. */
#include "../../flash.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"

/* Counts a block off a pair of registers, and goes on while any bytes are left. */
.macro NEXT_BLOCK label, left, bytes
    subi \left, \bytes
    sbci \left + 1, 0
    brne \label
.endm

.macro TAKE_OPERANDS
    movw XL, ARG1
    movw ZL, ARG2
.endm

#ifdef FOURQ_HAVE_COPY
FUNCTION fourq_copy
    TAKE_OPERANDS
1:  .rept 8
    ld r0, Z+
    st X+, r0
    .endr
    NEXT_BLOCK 1b, ARG3, 8
    ret
END fourq_copy
#endif

#ifdef FOURQ_HAVE_COPY_IF
FUNCTION fourq_copy_if
    TAKE_OPERANDS
    neg ARG4
1:  .rept 4
    ld 22, X
    ld 23, Z+
    eor 23, 22
    and 23, ARG4
    eor 22, 23
    st X+, 22
    .endr
    NEXT_BLOCK 1b, ARG3, 4
    ret
END fourq_copy_if
#endif

#ifdef FOURQ_HAVE_SWAP_IF
FUNCTION fourq_swap_if
    TAKE_OPERANDS
    neg ARG4
1:  .rept 4
    ld 22, X
    ld 23, Z
    mov 24, 22
    eor 24, 23
    and 24, ARG4
    eor 22, 24
    eor 23, 24
    st X+, 22
    st Z+, 23
    .endr
    NEXT_BLOCK 1b, ARG3, 4
    ret
END fourq_swap_if
#endif

#ifdef FOURQ_HAVE_COPY_BYTES
/* Single bytes until whole blocks are left. */
FUNCTION fourq_copy_bytes
    TAKE_OPERANDS
    rjmp 2f
1:  ld r0, Z+
    st X+, r0
    dec ARG3
2:  mov 18, ARG3
    andi 18, 7
    brne 1b
    rjmp 4f
3:  .rept 8
    ld r0, Z+
    st X+, r0
    .endr
4:  subi ARG3, 8
    sbci ARG3 + 1, 0
    brcc 3b
    ret
END fourq_copy_bytes
#endif

#ifdef FOURQ_HAVE_CLEAR
FUNCTION fourq_clear
    movw XL, ARG1
1:  .rept 8
    st X+, r1
    .endr
    NEXT_BLOCK 1b, ARG2, 8
    ret
END fourq_clear
#endif

#ifdef FOURQ_HAVE_FLASH_READ
#define BYTES (FLASH_ARG2 - 2)
FUNCTION fourq_flash_read
    movw XL, ARG1
    movw ZL, FLASH_ARG2
#ifdef __AVR_HAVE_ELPM__
    out RAMPZ_IO, FLASH_ARG2 + 2
#endif
1:  .rept 8
    READ_FLASH r0, Z+
    st X+, r0
    .endr
    NEXT_BLOCK 1b, BYTES, 8
    ret
END fourq_flash_read
#endif

#endif
