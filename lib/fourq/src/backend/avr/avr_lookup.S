/* Table look-ups that read every entry, for FOURQ_LOOKUP_LINEAR. Neither an address nor a branch
 * depends on the digit.
 *
 * The table is walked once for each 16 bytes of an entry, so that those gather in W.
 *
 * Registers: Z walks the table and X the result; the others are named below. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"

#define MASK 3
#define DIGIT 20
#define COUNTDOWN 21 /* borrows at the entry that the digit names */
#define ENTRIES_LEFT 22
#define PARTS_LEFT 23
#define PAGE YL

.macro ADVANCE_IN memory, amount
    subi ZL, lo8(-(\amount))
    sbci ZH, hi8(-(\amount))
#ifdef __AVR_HAVE_ELPM__
    .ifc \memory, flash
    in PAGE, RAMPZ_IO
    sbci PAGE, hh8(-(\amount))
    out RAMPZ_IO, PAGE
    .endif
#endif
.endm

/* Copies the entry that DIGIT names from the table at Z to ARG1, negated if DIGIT says so. */
.macro SELECT memory, entries, entry_bytes
    ENTER
    movw XL, ARG1
    ldi PARTS_LEFT, \entry_bytes / 16
1:  CHAIN eor, eor, W, 2, W, 1
    .irp pair, 6, 8, 10, 12, 14, 16, 18
    movw \pair, W
    .endr
    mov COUNTDOWN, DIGIT
    andi COUNTDOWN, 0x7F
    ldi ENTRIES_LEFT, \entries

2:  subi COUNTDOWN, 1
    sbc MASK, MASK
    .irp register, W_LOW, W_HIGH
    .ifc \memory, flash
    READ_FLASH r0, Z+
    .else
    ld r0, Z+
    .endif
    and r0, MASK
    or \register, r0
    .endr
    ADVANCE_IN \memory, \entry_bytes-16
    dec ENTRIES_LEFT
    brne 2b

    STORE X, W, 16
    ADVANCE_IN \memory, 16-\entries*\entry_bytes
    dec PARTS_LEFT
    REPEAT_UNLESS_ZERO 1b

    DOUBLE DIGIT, ARG2 /* which is ENTRIES_LEFT, now 0 */
    clr ARG2 + 1
    call fourq_cached_negate_if
    LEAVE
.endm

#ifdef FOURQ_HAVE_TABLE_SELECT
FUNCTION fourq_table_select
    movw ZL, ARG2
    SELECT ram, 8, 128
END fourq_table_select
#endif

#ifdef FOURQ_HAVE_COMB_SELECT
/* The macro may hold spaces, which would split an argument. */
.set .Lcomb_points, FOURQ_COMB_POINTS

FUNCTION fourq_comb_select
    movw ZL, FLASH_ARG2
#ifdef __AVR_HAVE_ELPM__
    out RAMPZ_IO, FLASH_ARG2 + 2
    mov DIGIT, FLASH_ARG2 - 2
#endif
    SELECT flash, .Lcomb_points, 96
END fourq_comb_select
#endif

#endif
