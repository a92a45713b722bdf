/* Multiplication in Fp, by two levels of Karatsuba's method: nine products of 32 bits.
 *
 * With x = 2^64, a = a0 + a1 x and b = b0 + b1 x,
 *     a b = (1 + x)(a0 b0 + a1 b1 x) + (a0 - a1)(b1 - b0) x,
 * and since x^2 = 2 modulo p, the sums wrap around as they are formed: nothing of 256 bits exists.
 * MUL64 needs every register, so all else waits on the stack, in the order in which it is needed.
 *
 * Registers: W_LOW takes each part of b in turn and W_HIGH each part of a; see mul64.inc. */
#include "../../fp.h"

#ifdef FOURQ_ASM_AVR
#include "common.inc"
#include "mul64.inc"

#if FOURQ_SMALL
FUNCTION fourq_avr_mul64
    MUL64
    ret
END fourq_avr_mul64
#define MULTIPLY call fourq_avr_mul64
#else
#define MULTIPLY MUL64
#endif

/* WTOP:W = b a modulo p, where b is in W and a at X. Both may be any 128-bit number; WTOP is at
 * most 5. The operand in registers and the unreduced result let callers fuse their additions. */
FUNCTION fourq_avr_mul
    COPY 20, 12, 6
    movw 28, 18
    CHAIN8 sub, sbc, 20, 21, 22, 23, 24, 25, 28, 29, W_LOW
    sbc 3, 3
    CHAIN8 eor, eor, 20, 21, 22, 23, 24, 25, 28, 29, 3, 3, 3, 3, 3, 3, 3, 3
    CHAIN8 sub, sbc, 20, 21, 22, 23, 24, 25, 28, 29, 3, 3, 3, 3, 3, 3, 3, 3
    PUSH_LIST XL, XH, 3, 20, 21, 22, 23, 24, 25, 28, 29
    PUSH_LIST W_HIGH

    /* a0 b0 */
    LOAD 12, 8, X
    PUSH_RUN XL, 2
    MULTIPLY
    POP_RUN XL, 2
    POP_RUN W, 8
    PUSH_LIST PRODUCT_HIGH, PRODUCT_LOW

    /* a1 b1 */
    LOAD 12, 8, X
    MULTIPLY
    JOIN_HALVES PRODUCT_LOW, 14, PRODUCT_HIGH, 15
    POP_RUN XL, 2
    pop 3
    POP_RUN W, 8
    PUSH_LIST 14, PRODUCT_LOW, PRODUCT_HIGH, 15

    /* M = |a0 - a1| |b1 - b0|, and its sign. */
    LOAD 12, 8, X
    LOAD_CHAIN sub, sbc, 12, 8, X
    ABSOLUTE64 12, 20
    eor 3, 20
    push 3
    MULTIPLY
    pop 3

    /* M x is 2 M1 + M0 x. For -M x, complement both and subtract x, as x - x^3 = -x modulo p. The
     * lower sum stays positive, because a0 b1 + a1 b0 is. */
    CHAIN8 eor, eor, PRODUCT_LOW, 3, 3, 3, 3, 3, 3, 3, 3
    CHAIN8 eor, eor, PRODUCT_HIGH, 3, 3, 3, 3, 3, 3, 3, 3
    pop r1
    DOUBLE PRODUCT_HIGH
    adc r1, ZERO
    POP_RUN W, 8
    CHAIN8 add, adc, W_LOW, PRODUCT_HIGH
    adc r1, 3
    POP_RUN 12, 6
    CHAIN add, adc, 12, 4, 20, 1
    CHAIN adc, adc, 16, 2, 30, 1
    POP_CHAIN adc, adc, 18, 19
    pop WTOP
    adc WTOP, ZERO
    CARRY_NINTH_BYTE
    ret
END fourq_avr_mul

FUNCTION fourq_avr_fold_store
    FOLD
    STORE Z, W, 16
    ret
END fourq_avr_fold_store

#ifdef FOURQ_HAVE_FP_MUL
FUNCTION fourq_fp_mul
    ENTER_OPERANDS
    PUSH_RUN ZL, 2
    LOAD W, 16, Y
    call fourq_avr_mul
    POP_RUN ZL, 2
    call fourq_avr_fold_store
    LEAVE
END fourq_fp_mul
#endif

#endif
