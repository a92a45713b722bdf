/* What the protected loop does with its table; protected.h says what each function gives. */
#include "../../config.h"
#ifdef FOURQ_ASM_MSP430
#include "macros.inc"

/* fourq_projective_t, and the table of them */
#define ENTRY_BYTES 96
#define ENTRIES 16

/* The frame of fourq_protected_select, which has the address of the masks' end on top. */
#define RESULT 2
#define START 4
#define COLUMNS_LEFT 6
#define MASKS 8

/* r4 |= r4 << bits, through r5. */
.macro REPEAT_BITS bits
    mov r4, r5
    .rept \bits
        rla r5
    .endr
    bis r5, r4
.endm

/* It first pushes the sixteen masks. Each grows from 01 or 10, so that both kinds have the same
 * weight at every step. Then it sums the table in columns of 16 bytes. A register is cleared
 * between two masks, whose distance would tell whether they differ.
 *
 *   r4..r11  the column's sum       r13  walks down the table
 *   r12      a word just read       r14  walks along the masks;  r15 the mask */
FUNCTION fourq_protected_select
    ENTER
    mov sp, r8
    mov #ENTRIES - 1, r7
1:  EACH clr, 4, 5
    mov r15, r6
    inc r4
    xor r7, r6                      /* sets C unless this is the entry */
    adc r4
    REPEAT_BITS 2
    REPEAT_BITS 4
    mov r4, r5
    swpb r5
    bis r5, r4
    push r4
    dec r7
    jge 1b
    mov r12, r9
    mov r13, r10
    mov #ENTRY_BYTES / 16, r11
    PUSHM 8, 11
    mov r14, r13

2:  mov START(sp), r12
    LOAD 12, PLAIN
    mov r12, START(sp)
    POINT_AT 14, 1, MASKS
3:  clr r15
    mov @r14+, r15
    .irp w, PLAIN
        mov @r13+, r12
        and r15, r12
        xor r12, r\w
    .endr
    add #ENTRY_BYTES - 16, r13
    cmp @sp, r14
    jne 3b
    mov RESULT(sp), r12
    STORE 12, 0, PLAIN
    add #16, RESULT(sp)
    sub #ENTRIES * ENTRY_BYTES - 16, r13
    dec COLUMNS_LEFT(sp)
    jnz 2b
    clr r15
    mov r14, sp
    LEAVE
END fourq_protected_select

#ifdef FOURQ_HAVE_PROJECTIVE_SCALE
/* r14 walks along the six parts. On the stack: twice the factor, WOVEN, and the point's end. */
FUNCTION fourq_projective_scale
    POINT_AT 11, 12, ENTRY_BYTES
    PUSHM 4, 11
    mov r12, r14
    LOAD 13, WOVEN
    FP_DOUBLE WOVEN
    PUSHM 4, 11
1:  mov sp, r13
    call #fourq_msp430_product
    FOLD PLAIN
    STORE 14, -16, PLAIN
    cmp 16 + 14(sp), r14
    jne 1b
    mov r13, sp
    POPM 4, 11
    ret
END fourq_projective_scale
#endif

#endif
