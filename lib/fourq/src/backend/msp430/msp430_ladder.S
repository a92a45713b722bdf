/* One step of the Montgomery ladder, in the names of RFC 7748, section 5. Parts are 0..p.
 *
 * The state's address is on top of the stack, and above it a temporary T. The registers are those
 * of msp430_fp2.S. Halved products scale a point's two coordinates alike; those by u and a24 are exact. */
#include "../../config.h"
#if defined(FOURQ_ASM_MSP430) && defined(FOURQ_HAVE_LADDER_STEP)
#include "fp2.inc"

/* fourq_ladder_t, and a name for the temporary. */
#define X2 0
#define Z2 32
#define X3 64
#define Z3 96
#define U 128
#define A24 160
#define T -1

.macro ADDRESS register, element
    .if \element == T
        POINT_AT \register, 1, 2
    .else
        mov @sp, r\register
        POINT_AT \register, \register, \element
    .endif
.endm

.macro OPERATION routine, to, a, b, sink=fourq_msp430_store
    ADDRESS 12, \to
    ADDRESS 13, \a
    .ifnb \b
        ADDRESS 14, \b
    .endif
    mov #\sink, r15
    call #\routine
.endm

/* A sink that adds twice the value to what it overwrites. */
FUNCTION fourq_msp430_accumulate_doubled
    FP_DOUBLE PLAIN
    mov r12, r15
    FP_ADD 15, PLAIN
    br #fourq_msp430_store
END fourq_msp430_accumulate_doubled

FUNCTION fourq_ladder_step
    ENTER
    sub #32, sp
    push r12
    mov r13, r15
    POINT_AT 13, 12, X3
    mov #X3, r14
    call #fourq_swap_if
    ADDRESS 12, X2
    call #fourq_msp430_butterfly_in_place                                   /* -B and A */
    ADDRESS 12, X3
    call #fourq_msp430_butterfly_in_place                                   /* -D and C */

    OPERATION fourq_msp430_mul_halved, X3, X3, Z2                           /* -DA */
    OPERATION fourq_msp430_mul_halved, X3, Z3, X2, fourq_msp430_butterfly   /* DA - CB, -DA - CB */
    OPERATION fourq_msp430_sqr_halved, T, X3
    OPERATION fourq_msp430_sqr_halved, X3, Z3
    OPERATION fourq_msp430_mul_halved, Z3, T, U, fourq_msp430_store_doubled

    OPERATION fourq_msp430_sqr_halved, T, X2                                /* BB */
    OPERATION fourq_msp430_sqr_halved, Z2, Z2                               /* AA */
    OPERATION fourq_msp430_mul_halved, X2, Z2, T
    OPERATION fourq_msp430_sub, T, Z2, T                                    /* E */
    OPERATION fourq_msp430_mul_halved, Z2, T, A24, fourq_msp430_accumulate_doubled
    OPERATION fourq_msp430_mul_halved, Z2, Z2, T
    add #2 + 32, sp
    LEAVE
END fourq_ladder_step

#endif
