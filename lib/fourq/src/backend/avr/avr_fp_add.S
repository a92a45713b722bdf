/* Addition and subtraction in Fp and Fp2. Operands and results are from 0 to p.
 *
 * A sum is at most 2 p, so adding its bit 127 back in once reduces it. A negative difference gains
 * p by losing 1 and its bit 127.
 *
 * Registers: W holds the result until it is reduced. The private routines take r, a and b in Z, X
 * and Y, advance all three past the element, and leave r25:r24 alone. */
#include "../../fp2.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"

/* The way back from ENTER. */
FUNCTION fourq_avr_leave
    POP_RUN YL, 2
    POP_RUN 2, 16
    clr r1
    ret
END fourq_avr_leave

FUNCTION fourq_avr_fp_add
    LOAD W, 16, X
    LOAD_CHAIN add, adc, W, 16, Y
    mov r0, W_LAST
    andi W_LAST, 0x7F
    lsl r0
    CHAIN adc, adc, W, 16, ZERO
    STORE Z, W, 16
    ret
END fourq_avr_fp_add

FUNCTION fourq_avr_fp_sub
    LOAD W, 16, X
    LOAD_CHAIN sub, sbc, W, 16, Y
    CHAIN sbc, sbc, W, 16, ZERO
    andi W_LAST, 0x7F
    STORE Z, W, 16
    ret
END fourq_avr_fp_sub

/* The next three finish a product that is still unreduced in WTOP:W, which spares it a reduction
 * and a trip through memory. They advance Y and Z. */

/* Z gets WTOP:W - Y. Borrowing 1 and adding 2^127 adds p. */
FUNCTION fourq_avr_store_minus
    sec
    LOAD_CHAIN sbc, sbc, W, 16, Y
    sbc WTOP, ZERO
    FOLD 1
    STORE Z, W, 16
    ret
END fourq_avr_store_minus

/* Z gets 2 WTOP:W - Y. */
FUNCTION fourq_avr_store_twice_minus
    DOUBLE W_LOW, W_HIGH, WTOP
    jmp fourq_avr_store_minus
END fourq_avr_store_twice_minus

/* Z gets Y + WTOP:W, and Y gets Y - WTOP:W, which is 2 Y less that sum. It takes X and r25:r24 too,
 * to keep the lower half of Y. The carries of the shift and of the subtraction take turns: ROL and
 * ROR each trade the flag for the one kept in r1. */
#define KEPT 3, 21, 22, 23, 24, 25, 26, 27

FUNCTION fourq_avr_store_butterfly
    EACH ld, Y+, KEPT
    CHAIN8 add, adc, W_LOW, KEPT
    LOAD_CHAIN adc, adc, 12, 8, Y
    adc WTOP, ZERO
    FOLD
    STORE Z, W, 16

    sbiw YL, 8
    DOUBLE KEPT
    rol r1
    sec
    CHAIN8 sbc, sbc, KEPT, W_LOW
    ror r1
    LOAD W, 8, Y
    CHAIN adc, adc, W, 8, W, 1
    rol r1
    CHAIN8 sbc, sbc, W_LOW, W_HIGH
    sbc WTOP, WTOP
    FOLD_LIST 1, W+7, KEPT, W_LOW
    sbiw YL, 16
    .irp register, KEPT, W_LOW
    st Y+, \register
    .endr
    ret
END fourq_avr_store_butterfly

/* r = b + a and b = b - a. Like the last, it loses X and r25:r24. */
FUNCTION fourq_avr_fp_butterfly
    LOAD W, 16, X
    clr WTOP
    jmp fourq_avr_store_butterfly
END fourq_avr_fp_butterfly

#ifdef FOURQ_HAVE_FP_ADD
EXPORT fourq_fp_add, fourq_avr_fp_add
#endif
#ifdef FOURQ_HAVE_FP_SUB
EXPORT fourq_fp_sub, fourq_avr_fp_sub
#endif
#ifdef FOURQ_HAVE_FP2_ADD
EXPORT fourq_fp2_add, fourq_avr_fp_add, 2
#endif
#ifdef FOURQ_HAVE_FP2_SUB
EXPORT fourq_fp2_sub, fourq_avr_fp_sub, 2
#endif

/* p - a is the complement of a's 127 bits. */
#ifdef FOURQ_HAVE_FP_NEG
FUNCTION fourq_fp_neg
    movw ZL, ARG1
    movw XL, ARG2
    ldi 18, 5
1:  .rept 3
    ld 19, X+
    com 19
    st Z+, 19
    .endr
    dec 18
    brne 1b
    ld 19, X
    com 19
    andi 19, 0x7F
    st Z, 19
    ret
END fourq_fp_neg
#endif

#endif
