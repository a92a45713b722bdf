/* A step of the Montgomery ladder, with the names of RFC 7748. Every element is from 0 to p.
 *
 * The ladder is for small builds, so it uses no routine that they would not have anyway.
 *
 * Registers: see formula.inc. */
#include "../../lookup.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_LADDER_STEP)
#include "common.inc"
#include "formula.inc"

#define POINT_BYTES 64
#define X2 IN_STATE, 0
#define Z2 IN_STATE, 32
#define X3 IN_STATE, 64
#define Z3 IN_STATE, 96
#define U IN_STATE, 128
#define A24 IN_STATE, 160
#define SPARE0 IN_FRAME, 3
#define SPARE1 IN_FRAME, 35
#define FRAME_BYTES (2 + 64)

FUNCTION fourq_ladder_step
    ENTER
    OPEN_FRAME FRAME_BYTES
    movw ARG4, ARG2
    ADDRESS ARG2, X3
    ldi ARG3, POINT_BYTES
    ldi ARG3 + 1, 0
    call fourq_swap_if
    .set .Lstate_known, 0

    FP2_SUB SPARE0, X3, Z3         /* D */
    FP2_ADD X3, X3, Z3             /* C */
    FP2_SUB SPARE1, X2, Z2         /* B */
    FP2_ADD Z2, X2, Z2             /* A */
    FP2_MUL SPARE0, SPARE0, Z2     /* DA */
    FP2_MUL X3, X3, SPARE1         /* CB */
    FP2_SUB X2, SPARE0, X3
    FP2_ADD Z3, SPARE0, X3
    FP2_SQR X3, Z3
    FP2_SQR Z3, X2
    FP2_MUL Z3, Z3, U

    FP2_SQR X2, SPARE1             /* BB */
    FP2_SQR SPARE0, Z2             /* AA */
    FP2_SUB SPARE1, SPARE0, X2     /* E */
    FP2_MUL X2, X2, SPARE0
    FP2_MUL Z2, SPARE1, A24
    FP2_ADD Z2, Z2, SPARE0
    FP2_MUL Z2, Z2, SPARE1
    CLOSE_FRAME FRAME_BYTES
    LEAVE
END fourq_ladder_step

#endif
