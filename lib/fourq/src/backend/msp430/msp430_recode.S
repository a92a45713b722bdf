/* The comb's sign-aligned recoding; recode.c explains it. A row a becomes (a + m) xor m, where m
 * marks the negative columns, one bit at a time.
 *
 *   r8        the carry of that addition      r9   the bit of a digit that this row sets
 *   r10       the next digit, and r6 the end  r11  a digit
 *   r12       the first digit                 r13  the scalar's next word, and r7 its end
 *   r14       the word being read             r15  how many bits it has left */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "macros.inc"

/* Shifts the next bit into the carry flag. The rows may reach past the scalar, where it is 0. */
.macro NEXT_BIT
    dec r15
    jge 9f
    mov #15, r15
    clr r14
    cmp r7, r13
    jeq 9f
    mov @r13+, r14
9:  rra r14
.endm

FUNCTION fourq_recode_comb
    PUSHM 6, 10
    POINT_AT 7, 13, 32
    POINT_AT 6, 12, (FOURQ_COMB_DIGITS - 1)
    mov @r13+, r14
    rra r14
    mov #15, r15
    mov r12, r10
1:  NEXT_BIT
    subc r11, r11
    and #0x80, r11
    mov.b r11, 0(r10)
    inc r10
    cmp r6, r10
    jne 1b
    clr.b 0(r10)
    inc r6

    clr r8
    mov #1, r9
2:  mov r12, r10
3:  NEXT_BIT
    adc r8
    bit #1, r8
    subc r11, r11
    inv r11
    and r9, r11
    bis.b @r10+, r11
    mov.b r11, -1(r10)
    rla.b r11                       /* the column's bit of m */
    adc r8
    rra r8
    cmp r6, r10
    jne 3b
    rla r9
    cmp #FOURQ_COMB_POINTS, r9
    jne 2b
    POPM 6, 10
    ret
END fourq_recode_comb

#endif
