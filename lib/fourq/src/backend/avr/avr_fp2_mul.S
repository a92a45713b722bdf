/* Multiplication and squaring in Fp2. Operands and results are from 0 to p in each part.
 *
 * Each product in Fp has one operand that is a sum or a difference. It is formed in W, where
 * fourq_avr_mul wants it, and is not reduced: a + b and a - b + p both fit 128 bits. Each part of
 * the result is reduced once.
 *
 * Registers: the private routines take r, a and b in Z, X and Y. Pointers cross a multiplication
 * on top of the stack. */
#include "../../fp2.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"

/* W = re - im + p, of the element at Y. */
.macro INLINE_DIFFERENCE
    LOAD W, 16, Y
    sec
    LOAD_CHAIN sbc, sbc, W, 16, Y
    subi W_LAST, 0x80
.endm

#if FOURQ_SMALL
FUNCTION fourq_avr_difference
    INLINE_DIFFERENCE
    ret
END fourq_avr_difference
#define DIFFERENCE call fourq_avr_difference
#else
#define DIFFERENCE INLINE_DIFFERENCE
#endif

/* The product a b, where r may be a but not b. With k = (a.re - a.im) b.im, its parts are
 *     k + a.re (b.re - b.im)    and    k + a.im (b.re + b.im).
 * The macro named by finish takes each from WTOP:W to Z, and leaves X and r25:r24 alone. */
.macro FP2_PRODUCT finish
    PUSH_RUN XL, 6
    movw 24, YL
    movw YL, XL
    DIFFERENCE
    movw XL, 24
    adiw XL, 16
    call fourq_avr_mul

    POP_RUN XL, 6
    PUSH_RUN W, 17
    PUSH_RUN XL, 6
    DIFFERENCE
    call fourq_avr_mul
    POP_RUN XL, 6
    movw 24, YL
    GET_SP YL
    adiw YL, 1
    LOAD_CHAIN add, adc, W, 17, Y
    \finish

    PUSH_RUN ZL, 2
    movw YL, 24
    LOAD W, 16, Y
    LOAD_CHAIN add, adc, W, 16, Y
    adiw XL, 16
    call fourq_avr_mul
    POP_RUN ZL, 2
    POP_CHAIN add, adc, W_LOW, W_HIGH, WTOP
    \finish
    ret
.endm

/* r = a b. */
FUNCTION fourq_avr_fp2_mul
    FP2_PRODUCT FOLD_STORE
END fourq_avr_fp2_mul

.macro BUTTERFLY_WITH_NEXT
    movw YL, ZL
    adiw YL, 32
    call fourq_avr_store_butterfly
.endm

/* With s the element after r: r = a b - s and s = a b + s. */
FUNCTION fourq_avr_fp2_mul_butterfly
    FP2_PRODUCT BUTTERFLY_WITH_NEXT
END fourq_avr_fp2_mul_butterfly

/* WTOP:W = (a.re + a.im)(a.re - a.im), the real part of a^2. The sum waits in the 16 bytes at Z.
 *
 * Sum and difference are formed in one pass over a. Their carries take turns: ROL and ROR each
 * trade the flag for the one kept in r3, which starts as the borrow that goes with adding p. */
FUNCTION fourq_avr_square_re
    movw YL, XL
    adiw YL, 16
    sub 3, 3
    dec 3
    .irp part, 4, 8, 12, 16
    LOAD \part, 4, X
    LOAD 20, 4, Y
    movw r0, \part
    movw 24, \part + 2
    CHAIN adc, adc, 0, 2, 20, 1
    CHAIN adc, adc, 24, 2, 22, 1
    STORE Z, 0, 2
    STORE Z, 24, 2
    rol 3
    CHAIN sbc, sbc, \part, 4, 20, 1
    .if \part < 16
    ror 3
    .endif
    .endr
    subi W_LAST, 0x80
    movw XL, ZL
    sbiw XL, 16
    jmp fourq_avr_mul
END fourq_avr_square_re

/* WTOP:W = 2 a.re a.im, the imaginary part of a^2. */
FUNCTION fourq_avr_square_im
    LOAD W, 16, X
    DOUBLE W_LOW, W_HIGH
    jmp fourq_avr_mul
END fourq_avr_square_im

/* r = a^2, where r is not a. */
FUNCTION fourq_avr_fp2_sqr
    PUSH_LIST ZL, ZH, XL, XH
    call fourq_avr_square_re
    POP_RUN ZL, 2
    FOLD_STORE
    POP_RUN XL, 2
    PUSH_RUN ZL, 2
    call fourq_avr_square_im
    POP_RUN ZL, 2
    FOLD_STORE
    ret
END fourq_avr_fp2_sqr

/* r = a^2, for any r. In place, the imaginary part waits on the stack. Addresses are public. */
FUNCTION fourq_avr_fp2_sqr_any
    cp ZL, XL
    cpc ZH, XH
    breq 1f
    jmp fourq_avr_fp2_sqr
1:  PUSH_RUN XL, 2
    call fourq_avr_square_im
    POP_RUN XL, 2
    PUSH_RUN W, 17
    PUSH_RUN XL, 2
    movw ZL, XL
    call fourq_avr_square_re
    POP_RUN ZL, 2
    call fourq_avr_fold_store
    POP_RUN W, 17
    jmp fourq_avr_fold_store
END fourq_avr_fp2_sqr_any

/* r = a b, for any r. If r is b the factors change places, and if it is both they are a square. */
FUNCTION fourq_avr_fp2_mul_any
    cp ZL, YL
    cpc ZH, YH
    breq 2f
1:  jmp fourq_avr_fp2_mul
2:  movw YL, XL
    movw XL, ZL
    cp ZL, YL
    cpc ZH, YH
    brne 1b
    jmp fourq_avr_fp2_sqr_any
END fourq_avr_fp2_mul_any

#ifdef FOURQ_HAVE_FP2_MUL
EXPORT fourq_fp2_mul, fourq_avr_fp2_mul_any
#endif
#ifdef FOURQ_HAVE_FP2_SQR
EXPORT fourq_fp2_sqr, fourq_avr_fp2_sqr_any
#endif

#endif
