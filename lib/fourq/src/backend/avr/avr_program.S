/* The interpreter of program.h, which saves the registers once for a whole program. Programs are
 * public, and every element is from 0 to p.
 *
 * Registers: none survives an instruction, so the frame holds everything. An instruction's bytes
 * are read into FIRST, SECOND and THIRD, and its operands are passed in Z, X and Y. */
#include "../../program.h"

#if defined(FOURQ_ASM_AVR) && defined(FOURQ_HAVE_PROGRAM_RUN)
#include "common.inc"
#include "formula.inc"

/* The frame, from the stack pointer. Flash addresses have room for three bytes. */
#define REGISTERS_AT 1
#define CODE_AT 3
#define NEXT_AT 6
#define CONSTANT 9
#define FRAME_BYTES (CONSTANT - 1 + 32)

#define FIRST 16
#define SECOND 17
#define THIRD 18
#define OPERATION 19
#define FLASH_PAGE 22 /* the third byte of a flash address */
#define THIRTY_TWO 23
#define REGISTERS 24  /* a pair */

.macro KEEP_FLASH_ADDRESS at, pair
    std Y + \at, \pair
    std Y + \at + 1, \pair + 1
#ifdef __AVR_HAVE_ELPM__
    std Y + \at + 2, FLASH_PAGE
#endif
.endm

.macro FETCH_FLASH_ADDRESS at
    ldd ZL, Y + \at
    ldd ZH, Y + \at + 1
#ifdef __AVR_HAVE_ELPM__
    ldd FLASH_PAGE, Y + \at + 2
#endif
.endm

#ifdef __AVR_HAVE_ELPM__
#define SELECT_PAGE out RAMPZ_IO, FLASH_PAGE
#define SELECTED_PAGE in FLASH_PAGE, RAMPZ_IO
#else
#define SELECT_PAGE
#define SELECTED_PAGE
#endif

.macro POINT_AT_REGISTER pair, number
    mul \number, THIRTY_TWO
    movw \pair, REGISTERS
    add \pair, r0
    adc \pair + 1, r1
.endm

.macro IF_OPERATION name, label
    cpi OPERATION, \name
    breq \label
.endm

FUNCTION fourq_program_run
    ENTER
    OPEN_FRAME FRAME_BYTES
    KEEP_FLASH_ADDRESS CODE_AT, FLASH_ARG2
    KEEP_FLASH_ADDRESS NEXT_AT, FLASH_ARG2

.Lnext:
    GET_SP YL
    FETCH_FLASH_ADDRESS NEXT_AT
    SELECT_PAGE
    READ_FLASH FIRST, Z+
    READ_FLASH SECOND, Z+
    READ_FLASH THIRD, Z+
    SELECTED_PAGE
    KEEP_FLASH_ADDRESS NEXT_AT, ZL
    ldd REGISTERS, Y + REGISTERS_AT
    ldd REGISTERS + 1, Y + REGISTERS_AT + 1
    ldi THIRTY_TWO, 32
    clr OPERATION
    .irp byte, SECOND, FIRST
    DOUBLE \byte, OPERATION
    DOUBLE \byte, OPERATION
    lsr \byte
    lsr \byte
    .endr

    cpi OPERATION, FOURQ_OP_MUL_CONSTANT
    breq .Lconstant
    POINT_AT_REGISTER YL, THIRD
.Ldispatch:
    POINT_AT_REGISTER ZL, FIRST
    POINT_AT_REGISTER XL, SECOND
    IF_OPERATION FOURQ_OP_MUL, .Lmul
    IF_OPERATION FOURQ_OP_ADD, .Ladd
    IF_OPERATION FOURQ_OP_SUB, .Lsub
    IF_OPERATION FOURQ_OP_SQR, .Lsqr
    IF_OPERATION FOURQ_OP_CONJ, .Lconjugate
    CLOSE_FRAME FRAME_BYTES
    LEAVE

.Lconstant:
    rjmp .Lread_constant
.Lmul:
    call fourq_avr_fp2_mul_any
    rjmp .Lnext
.Lsqr:
    call fourq_avr_fp2_sqr_any
    rjmp .Lnext
.Ladd:
    call fourq_avr_fp_add
    call fourq_avr_fp_add
    rjmp .Lnext
.Lsub:
    call fourq_avr_fp_sub
    call fourq_avr_fp_sub
    rjmp .Lnext
.Lconjugate:
    ldi 20, 16
1:  ld r0, X+
    st Z+, r0
    dec 20
    brne 1b
    movw ARG1, ZL
    movw ARG2, XL
    clr r1
    call fourq_fp_neg
    rjmp .Lnext

    /* Copy the constant to the frame, and multiply by that. */
.Lread_constant:
    FETCH_FLASH_ADDRESS CODE_AT
    mul THIRD, THIRTY_TWO
    sub ZL, r0
    sbc ZH, r1
    sbc FLASH_PAGE, ZERO
    SELECT_PAGE
    adiw YL, CONSTANT
    ldi 20, 32 / 8
2:  .rept 8
    READ_FLASH r0, Z+
    st Y+, r0
    .endr
    dec 20
    brne 2b
    sbiw YL, 32
    ldi OPERATION, FOURQ_OP_MUL
    rjmp .Ldispatch
END fourq_program_run

#endif
