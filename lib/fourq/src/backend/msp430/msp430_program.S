/* The interpreter of program.h, which spares each operation C's saving of registers.
 *
 *   r12..r15  the arguments of msp430_fp2.S's routines
 *   r8        the next instruction;  r9 the program's registers;  r10 its first instruction
 *   r11       the operation
 *
 * r8 to r10 are on the stack while an operation runs. */
#include "../../program.h"
#if defined(FOURQ_ASM_MSP430) && defined(FOURQ_HAVE_PROGRAM_RUN)
#include "macros.inc"

/* Shifts a byte's top two bits into r11, and turns the rest into an element's address. */
.macro DECODE register
    .rept 2
        rla.b r\register
        rlc r11
    .endr
    EACH rla, \register, \register, \register
    add r9, r\register
.endm

.macro HANDLER operation, address
    .if . - .Lhandlers != 2 * \operation
        .error "the handlers are not in the order of program.h"
    .endif
    .word \address
.endm

    .section .rodata.fourq_program_run, "a", @progbits
    .balign 2
.Lhandlers:
    HANDLER FOURQ_OP_MUL, fourq_msp430_mul_halved
    HANDLER FOURQ_OP_ADD, fourq_msp430_add
    HANDLER FOURQ_OP_SUB, fourq_msp430_sub
    HANDLER FOURQ_OP_MUL_CONSTANT, .Lmul_constant
    HANDLER FOURQ_OP_SQR, fourq_msp430_sqr_halved
    HANDLER FOURQ_OP_CONJ, .Lconjugate
    HANDLER FOURQ_OP_END, .Lend

FUNCTION fourq_program_run
    ENTER
    mov r13, r8
    mov r12, r9
    mov r13, r10
1:  mov.b @r8+, r12
    mov.b @r8+, r13
    mov.b @r8+, r14
    PUSHM 8, 10
    clr r11
    DECODE 13
    DECODE 12
    EACH rla, 14, 14, 14, 14, 14, 11
    add r9, r14
    mov #fourq_msp430_store_doubled, r15
    call .Lhandlers(r11)
    POPM 8, 10
    jmp 1b

.Lmul_constant:
    add r9, r10
    sub r14, r10
    mov r10, r14
    br #fourq_msp430_mul_halved

.Lconjugate:
    LOAD 13, PLAIN
    call #fourq_msp430_store
    add #16, r12
    br #fourq_fp_neg

.Lend:
    add #2 + 6, sp
    LEAVE
END fourq_program_run

#endif
