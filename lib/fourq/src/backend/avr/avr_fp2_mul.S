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

/* W = re - im + p, of the element at a pointer. */
.macro INLINE_DIFFERENCE pointer
    LOAD W, 16, \pointer
    sec
    LOAD_CHAIN sbc, sbc, W, 16, \pointer
    subi W_LAST, 0x80
.endm

#if FOURQ_SMALL
FUNCTION fourq_avr_difference
    INLINE_DIFFERENCE Z
    ret
END fourq_avr_difference

.macro DIFFERENCE pointer, pair
    movw ZL, \pair
    call fourq_avr_difference
.endm
#else
.macro DIFFERENCE pointer, pair
    INLINE_DIFFERENCE \pointer
.endm
#endif

/* The product a b, where r may be a but not b. With k = (a.re - a.im) b.im, its parts are
 *     k + a.re (b.re - b.im)    and    k + a.im (b.re + b.im).
 * The addresses for the result are on top of the stack. When a part is in WTOP:W, a macro finishes
 * it: the first finds those addresses at Y, and the second pops them. */
.macro FP2_PRODUCT finish_re, finish_im
    PUSH_RUN XL, 4
    DIFFERENCE X, XL
    movw XL, YL
    adiw XL, 16
    call fourq_avr_mul

    POP_RUN XL, 4
    PUSH_RUN W, 17
    PUSH_RUN XL, 4
    DIFFERENCE Y, YL
    call fourq_avr_mul
    GET_SP YL
    adiw YL, 1 + 4
    LOAD_CHAIN add, adc, W, 17, Y
    \finish_re

    POP_RUN XL, 4
    LOAD W, 16, Y
    LOAD_CHAIN add, adc, W, 16, Y
    adiw XL, 16
    call fourq_avr_mul
    POP_CHAIN add, adc, W_LOW, W_HIGH, WTOP
    \finish_im
.endm

.macro STORE_RE
    LOAD ZL, 2, Y
    FOLD_STORE
.endm

.macro STORE_IM
    POP_RUN ZL, 2
    adiw ZL, 16
    FOLD_STORE
    ret
.endm

/* r = a b. */
FUNCTION fourq_avr_fp2_mul
    PUSH_RUN ZL, 2
    FP2_PRODUCT STORE_RE, STORE_IM
END fourq_avr_fp2_mul

.macro BUTTERFLY_RE
    LOAD ZL, 2, Y
    LOAD XL, 2, Y
    movw YL, XL
    call fourq_avr_store_butterfly
.endm

.macro BUTTERFLY_IM
    POP_LIST ZL, ZH, YL, YH
    adiw ZL, 16
    adiw YL, 16
    jmp fourq_avr_store_butterfly
.endm

/* With s at r23:r22: r = s + a b and s = s - a b. */
FUNCTION fourq_avr_fp2_mul_butterfly
    PUSH_LIST ZL, ZH, 22, 23
    FP2_PRODUCT BUTTERFLY_RE, BUTTERFLY_IM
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
