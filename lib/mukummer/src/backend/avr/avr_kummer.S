/* The ladder's linear steps on the AVR, in the private convention of FourQ's back end.
 *
 * Registers: r25:r24 holds the point throughout. Scaling walks it with X and Z, takes the factor
 * in r23:r22, and forms the product in W and the two registers above. */
#include "../../kummer.h"

#ifdef FOURQ_ASM_AVR
#include "backend/avr/common.inc"

#define FACTOR 22

.macro POINT_AT pair, coordinate
    movw \pair, ARG1
    ADVANCE \pair, 16 * \coordinate
.endm

/* (a, b) becomes (a - b, a + b). */
.macro BUTTERFLY a, b
    POINT_AT YL, \a
    POINT_AT XL, \b
    movw ZL, XL
    PUSH_RUN ARG1, 2
    call fourq_avr_fp_butterfly
    POP_RUN ARG1, 2
.endm

FUNCTION mukummer_hadamard
    ENTER
    BUTTERFLY 0, 2
    BUTTERFLY 3, 1
    BUTTERFLY 0, 1
    BUTTERFLY 3, 2
    LEAVE
END mukummer_hadamard

/* Z gets X times a factor below 2^15. Both advance. */
FUNCTION mukummer_avr_scale
    clr W
    clr W + 1
    .set .Lbyte, W
    .rept 16
    ld 3, X+
    mul 3, FACTOR + 1
    mov .Lbyte + 2, r1
    add .Lbyte + 1, r0
    adc .Lbyte + 2, ZERO
    mul 3, FACTOR
    add .Lbyte, r0
    adc .Lbyte + 1, r1
    adc .Lbyte + 2, ZERO
    .set .Lbyte, .Lbyte + 1
    .endr

    /* As FOLD, with two bytes on top. */
    DOUBLE W_LAST, WTOP, WTOP+1
    lsr W_LAST
    CHAIN add, adc, W, 2, WTOP, 1
    CHAIN adc, adc, W + 2, 14, ZERO
    lsl W_LAST
    CHAIN adc, adc, W, 2, ZERO
    lsr W_LAST
    STORE Z, W, 16
    ret
END mukummer_avr_scale

.macro SCALE name, factors:vararg
FUNCTION \name
    ENTER
    movw XL, ARG1
    movw ZL, ARG1
    .irp factor, \factors
    ldi FACTOR, lo8(\factor)
    ldi FACTOR + 1, hi8(\factor)
    call mukummer_avr_scale
    .endr
    LEAVE
END \name
.endm

SCALE mukummer_scale_theta, MUKUMMER_THETA_FACTORS
SCALE mukummer_scale_dual, MUKUMMER_DUAL_FACTORS

#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
