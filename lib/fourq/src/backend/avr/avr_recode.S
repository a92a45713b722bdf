/* Recoding for the comb, bit by bit as in recode.c. Only counts of bits decide branches.
 *
 * Registers: only those that C lets a callee change. X walks the scalar and Z the digits. */
#include "../../scalar.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_RECODE_COMB)
#include "common.inc"

#define BITS 18
#define BITS_LEFT 19
#define BYTES_LEFT 20
#define DIGITS_LEFT 21
#define PLACE 22 /* the bit of a digit that this row sets */
#define SUM 23

/* Puts the scalar's next bit in the carry flag. Past its end, BITS stays zero. */
.macro READ_BIT
    dec BITS_LEFT
    brne .Lready\@
    ldi BITS_LEFT, 8
    tst BYTES_LEFT
    breq .Lready\@
    dec BYTES_LEFT
    ld BITS, X+
.Lready\@:
    lsr BITS
.endm

FUNCTION fourq_recode_comb
    movw XL, ARG2
    movw ZL, ARG1
    ld BITS, X+
    lsr BITS
    ldi BITS_LEFT, 8
    ldi BYTES_LEFT, 31
    ldi DIGITS_LEFT, FOURQ_COMB_DIGITS - 1
1:  READ_BIT
    ldi SUM, 0
    ror SUM
    subi SUM, 0x80
    st Z+, SUM
    dec DIGITS_LEFT
    brne 1b
    st Z, r1

    ldi PLACE, 1
    clr SUM
2:  movw ZL, ARG1
    ldi DIGITS_LEFT, FOURQ_COMB_DIGITS
3:  READ_BIT
    adc SUM, r1
    mul SUM, PLACE
    and r0, PLACE
    ld r1, Z
    or r0, r1
    st Z+, r0
    clr r1
    lsl r0 /* the sign */
    adc SUM, r1
    lsr SUM
    dec DIGITS_LEFT
    brne 3b
    lsl PLACE
    cpi PLACE, FOURQ_COMB_POINTS
    brne 2b
    ret
END fourq_recode_comb

#endif
