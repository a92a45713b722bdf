/* The protected look-up. Neither an address nor a branch depends on the index.
 *
 * The masks 0x55 and 0xAA have the same weight, but going from one to the next would switch either
 * no bits or all eight. So every register and every byte of the stack is zero before it takes one.
 * The table is walked once for each 16 bytes of an entry, so that those gather in W.
 *
 * Registers: Z walks the table, Y the masks and X in turn the start and the result. */
#include "../../word.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_PROTECTED_SELECT)
#include "common.inc"

#define ENTRIES 16
#define ENTRY_BYTES 96

#define MASK 3
#define INDEX ARG4
#define FACTOR 16
#define PATTERN 17
#define ENTRIES_LEFT 20
#define PARTS_LEFT 21

FUNCTION fourq_protected_select
    ENTER
    movw ZL, ARG3

    /* From the last entry down, a mask is 0x55 times 1 if the count wraps, and else times 2. */
    ldi PATTERN, 0x55
    subi INDEX, ENTRIES
    ldi ENTRIES_LEFT, ENTRIES
1:  subi INDEX, -1
    ldi FACTOR, 1
    adc FACTOR, ZERO
    clr r0
    mul FACTOR, PATTERN
    push ZERO
    GET_SP YL
    std Y + 1, r0
    dec ENTRIES_LEFT
    brne 1b
    adiw YL, 1

    ldi PARTS_LEFT, ENTRY_BYTES / 16
2:  movw XL, ARG2
    LOAD W, 16, X
    movw ARG2, XL
    ldi ENTRIES_LEFT, ENTRIES
3:  clr MASK
    ld MASK, Y+
    .irp register, W_LOW, W_HIGH
    ld r0, Z+
    and r0, MASK
    eor \register, r0
    .endr
    ADVANCE ZL, ENTRY_BYTES-16
    dec ENTRIES_LEFT
    brne 3b

    movw XL, ARG1
    STORE X, W, 16
    movw ARG1, XL
    sbiw YL, ENTRIES
    ADVANCE ZL, 16-ENTRIES*ENTRY_BYTES
    dec PARTS_LEFT
    REPEAT_UNLESS_ZERO 2b

    MOVE_SP YL, ENTRIES
    LEAVE
END fourq_protected_select

#endif
