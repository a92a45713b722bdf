/* Multi-precision integers, for the decomposition and for arithmetic modulo N. Sizes are positive
 * multiples of 8 bytes, and only they decide the time taken. */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "macros.inc"

/* Schoolbook, one row for each limb of a, with interrupts off during a row. Callers make a the
 * shorter operand, and long rows are cheaper.
 *
 *   r4..r7    the limb carried along the row, and the next one, in turns
 *   r8, r9    walk along b and the result
 *   r10       where the row starts in the result
 *   r11, r14  the start and end of b
 *   r12, r15  the multiplier's result
 *   r13       walks along a, whose end takes the last argument's place on the stack */
#define LAST_ARGUMENT 16

/* The limb at offset(r9) takes the low half of itself + carried + product; `next` and the carry
 * flag share the high half. `first` is addc if the step before has left that flag. */
#if FOURQ_MULTIPLIER == 32
.macro STEP first, offset, carried0, carried1, next0, next1
    FEED_LIMB 8, OPERAND_2
    TAKE_RESULT \first, addc, \carried0, \carried1
    LOAD 12, \next0, \next1
    EACH adc, \next0, \next1
    add r\carried0, \offset(r9)
    addc r\carried1, \offset + 2(r9)
.endm

.macro EIGHT_BYTES
    STEP add, 0, 4, 5, 6, 7
    STEP addc, 4, 6, 7, 4, 5
.endm
#define CARRIED 4, 5
#else
.macro STEP first, offset, carried, next
    FEED_LIMB 8, OPERAND_2
    TAKE_RESULT \first, mov, \carried, \next
    adc r\next
    add r\carried, \offset(r9)
.endm

.macro EIGHT_BYTES
    STEP add, 0, 4, 5
    STEP addc, 2, 5, 4
    STEP addc, 4, 4, 5
    STEP addc, 6, 5, 4
.endm
#define CARRIED 4
#endif

FUNCTION fourq_bignum_mul
    ENTER
    mov r12, r10
    mov r15, r11
    mov LAST_ARGUMENT(sp), r15
    add r13, r14
    mov r14, LAST_ARGUMENT(sp)
    mov r11, r14
    add r15, r14
1:  .irp offset, 0, 2, 4, 6
        clr \offset(r12)
    .endr
    add #8, r12
    sub #8, r15
    jnz 1b
    mov #RESULT_POINTER, r15
2:  mov r11, r8
    EACH clr, CARRIED
    CLAIM_MULTIPLIER
    mov r10, r9
    FEED_LIMB 13, OPERAND_1
3:  EIGHT_BYTES
    EACH adc, CARRIED
    add #8, r9
    cmp r14, r8
    jne 3b
    RELEASE_MULTIPLIER
    STORE 9, 0, CARRIED
    add #LIMB_BYTES, r10
    cmp LAST_ARGUMENT(sp), r13
    jne 2b
    LEAVE
END fourq_bignum_mul

/* r12 walks along r and r13 along the operand, r14 counts bytes, and r15 holds the carry flag
 * from one turn of the loop to the next. */
.macro CARRY_CHAIN name, opcode, subtracts
FUNCTION \name
    mov #\subtracts, r15
1:  rrc r15
    .irp offset, 0, 2, 4, 6
        STREAM \opcode, 13, \offset, 12
    .endr
    rlc r15
    add #8, r12
    sub #8, r14
    jnz 1b
    .if \subtracts
        inv r15
    .endif
    and #1, r15
    mov r15, r12
    ret
END \name
.endm

CARRY_CHAIN fourq_bignum_add, OP_ADDC, 0
CARRY_CHAIN fourq_bignum_sub, OP_SUBC, 1

#endif
