/* Copying, selecting and clearing words. Only sizes decide the time taken or an address.
 *
 *   r12 the destination, r13 the source, r14 the bytes left, r15 a mask */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "macros.inc"

.macro NEXT_EIGHT_BYTES counter
    add #8, r12
    sub #8, r\counter
    jnz 1b
    ret
.endm

/* Flash is ordinary memory. */
FUNCTION fourq_copy
    .global fourq_flash_read
fourq_flash_read:
1:  .irp offset, 0, 2, 4, 6
        STREAM OP_MOV, 13, \offset, 12
    .endr
    NEXT_EIGHT_BYTES 14
END fourq_copy

/* Single bytes until a multiple of eight is left. */
FUNCTION fourq_copy_bytes
    jmp 3f
2:  STREAM OP_MOV_BYTE, 13, 0, 12
    inc r12
    dec r14
3:  bit #7, r14
    jnz 2b
    tst r14
    jnz 1f
    ret
1:  .irp offset, 0, 1, 2, 3, 4, 5, 6, 7
        STREAM OP_MOV_BYTE, 13, \offset, 12
    .endr
    NEXT_EIGHT_BYTES 14
END fourq_copy_bytes

FUNCTION fourq_clear
1:  .irp offset, 0, 2, 4, 6
        clr \offset(r12)
    .endr
    NEXT_EIGHT_BYTES 13
END fourq_clear

/* Both flip the bits in which the two words differ, under the mask. */
.macro CONDITIONAL name, swaps
FUNCTION \name
    dec r15                         /* the bits to leave alone */
    add r12, r14
1:  .rept 2
        mov @r12+, r11
        xor @r13+, r11
        bic r15, r11
        xor r11, -2(r12)
        .if \swaps
            xor r11, -2(r13)
        .endif
    .endr
    cmp r14, r12
    jne 1b
    ret
END \name
.endm

CONDITIONAL fourq_copy_if, 0
CONDITIONAL fourq_swap_if, 1

/* Copies out the entry that a digit names, reading every entry. It gathers 16 bytes at a time.
 *
 *   r4..r11  those bytes            r13  walks down the table
 *   r12      a word just read       r14  counts down to the entry wanted
 *   r15      all ones at that entry
 *   stack    the destination, the column's start, the digit, the column's end */
.macro SELECT name, entry_bytes, entries
FUNCTION \name
    ENTER
    POINT_AT 15, 13, (\entry_bytes * \entries)
    push r12
1:  PUSHM 12, 15
    and #0x7F, r14
    EACH clr, PLAIN
2:  dec r14
    subc r15, r15
    .irp w, PLAIN
        mov @r13+, r12
        and r15, r12
        bis r12, r\w
    .endr
    add #\entry_bytes - 16, r13
    cmp 6(sp), r13
    jne 2b
    POPM 12, 15
    STORE 12, 0, PLAIN
    add #16, r12
    add #16, r13
    add #16, r15
    POINT_AT 11, 12, -\entry_bytes
    cmp @sp, r11
    jne 1b
    pop r12
    POPM 4, 10
    clr r13
    rla.b r14
    rlc r13
    br #fourq_cached_negate_if
END \name
.endm

#ifdef FOURQ_HAVE_TABLE_SELECT
SELECT fourq_table_select, 128, 8
#endif
#ifdef FOURQ_HAVE_COMB_SELECT
SELECT fourq_comb_select, 96, FOURQ_COMB_POINTS
#endif

#endif
