/* What every file of the AVR back end uses: the two calling conventions, the stack, and macros
 * that apply one instruction to a run of registers. Registers are named by number, so that macros
 * can count.
 *
 * fourq_<name> follows avr-gcc's convention. fourq_avr_<name> follows a private one, in which
 * ZERO holds 0, every other register is free, and operands come in X, Y and Z. A routine that
 * multiplies needs all the registers, so they are saved once, on the way in from C.
 *
 * W, r4 to r19, is the 128-bit accumulator of the field arithmetic. WTOP extends it by a byte.
 *
 * Nothing lives below the stack pointer, and nothing is static. The code favours post-increment
 * and the stack, since an XMEGA charges a cycle more for a displacement. */

#define RAMPZ_IO 0x3B
#define SPL_IO 0x3D
#define SPH_IO 0x3E
#define SREG_IO 0x3F

#define XL 26
#define XH 27
#define YL 28
#define YH 29
#define ZL 30
#define ZH 31

/* The arguments of a C function, as pairs. */
#define ARG1 24
#define ARG2 22
#define ARG3 20
#define ARG4 18
#define ARG5 16

#define ZERO 2
#define W 4
#define W_LOW 4, 5, 6, 7, 8, 9, 10, 11
#define W_HIGH 12, 13, 14, 15, 16, 17, 18, 19
#define W_LAST 19
#define WTOP 20

.macro FUNCTION name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

.macro END name
    .size \name, . - \name
.endm

/* Repeats "op register, operand" over count registers from base. The first is "first" instead, as
 * a carry chain wants. The operand advances by step. */
.macro CHAIN first, op, base, count, operand, step=0
    \first \base, \operand
    .set .Lchain, 1
    .rept \count - 1
    \op \base + .Lchain, \operand + \step * .Lchain
    .set .Lchain, .Lchain + 1
    .endr
.endm

/* The same over two lists of eight registers. */
.macro CHAIN8 first, op, d0, d1, d2, d3, d4, d5, d6, d7, s0, s1, s2, s3, s4, s5, s6, s7
    \first \d0, \s0
    \op \d1, \s1
    \op \d2, \s2
    \op \d3, \s3
    \op \d4, \s4
    \op \d5, \s5
    \op \d6, \s6
    \op \d7, \s7
.endm

/* Shifts a list of registers, lowest first, left by one bit. */
.macro DOUBLE lowest, others:vararg
    lsl \lowest
    .irp register, \others
    rol \register
    .endr
.endm

.macro COPY to, from, count
    .set .Lcopy, 0
    .rept \count / 2
    movw \to + .Lcopy, \from + .Lcopy
    .set .Lcopy, .Lcopy + 2
    .endr
.endm

/* LOAD, STORE and LOAD_CHAIN advance the pointer. */
.macro LOAD base, count, pointer
    .set .Lload, 0
    .rept \count
    ld \base + .Lload, \pointer+
    .set .Lload, .Lload + 1
    .endr
.endm

.macro STORE pointer, base, count
    .set .Lstore, 0
    .rept \count
    st \pointer+, \base + .Lstore
    .set .Lstore, .Lstore + 1
    .endr
.endm

/* A carry chain whose operands come from memory, through r0. */
.macro LOAD_CHAIN first, op, base, count, pointer
    ld r0, \pointer+
    \first \base, r0
    .set .Lload, 1
    .rept \count - 1
    ld r0, \pointer+
    \op \base + .Lload, r0
    .set .Lload, .Lload + 1
    .endr
.endm

/* Numbers are pushed from the top byte down: they lie in memory as usual, and pop lowest first. */
.macro PUSH_RUN base, count
    .set .Lpush, \count
    .rept \count
    .set .Lpush, .Lpush - 1
    push \base + .Lpush
    .endr
.endm

.macro PUSH_LIST lowest, others:vararg
    .ifnb \others
    PUSH_LIST \others
    .endif
    push \lowest
.endm

.macro POP_RUN base, count
    .set .Lpop, 0
    .rept \count
    pop \base + .Lpop
    .set .Lpop, .Lpop + 1
    .endr
.endm

/* Applies an instruction to each of a list of registers, with the same second operand. */
.macro EACH op, operand, registers:vararg
    .irp register, \registers
    \op \register, \operand
    .endr
.endm

.macro POP_LIST registers:vararg
    .irp register, \registers
    pop \register
    .endr
.endm

/* A carry chain over a list of registers whose operands are popped, through r0. */
.macro POP_CHAIN first, op, lowest, others:vararg
    pop r0
    \first \lowest, r0
    .ifnb \others
    POP_CHAIN \op, \op, \others
    .endif
.endm

/* Adds a constant to one of the pairs from r16 up. */
.macro ADVANCE pair, amount
    .if (\amount) == 0
    .elseif \pair >= 24 && (\amount) > 0 && (\amount) < 64
    adiw \pair, \amount
    .else
    subi \pair, lo8(-(\amount))
    sbci \pair + 1, hi8(-(\amount))
    .endif
.endm

/* The stack's topmost byte is at this address plus one. */
.macro GET_SP pair
    in \pair, SPL_IO
    in \pair + 1, SPH_IO
.endm

/* No interrupt sees half a stack pointer. An XMEGA holds interrupts off from the write of SPL to
 * that of SPH. A classic core runs one more instruction after they are enabled. Uses r0. */
.macro SET_SP pair
#if __AVR_ARCH__ > 100
    out SPL_IO, \pair
    out SPH_IO, \pair + 1
#else
    in r0, SREG_IO
    cli
    out SPH_IO, \pair + 1
    out SREG_IO, r0
    out SPL_IO, \pair
#endif
.endm

/* Moves the stack pointer by a constant, and leaves it in the pair. */
.macro MOVE_SP pair, amount
    GET_SP \pair
    ADVANCE \pair, \amount
    SET_SP \pair
.endm

/* From C's convention to the private one. LEAVE goes back, and returns. */
.macro ENTER
    PUSH_RUN 2, 16
    PUSH_RUN YL, 2
    clr ZERO
.endm

.macro LEAVE
    jmp fourq_avr_leave
.endm

/* The usual way in: r, a and b go to Z, X and Y. */
.macro ENTER_OPERANDS
    ENTER
    movw ZL, ARG1
    movw XL, ARG2
    movw YL, ARG3
.endm

/* The C function for a private routine, which may be applied to several parts in turn. */
.macro EXPORT name, routine, parts=1
FUNCTION \name
    ENTER_OPERANDS
    .rept \parts
    call \routine
    .endr
    LEAVE
END \name
.endm

/* Reduces WTOP and sixteen registers, with WTOP below 64, to a number from 0 to p. If adding in the
 * bits from 127 up reaches bit 127 again, what lies below is less than those bits were: the second
 * fold cannot carry. With a bias of 1, it first adds 2^127. */
.macro FOLD_LIST bias, last, lowest, others:vararg
    lsl \last
    rol WTOP
    .if \bias
    inc WTOP
    .endif
    lsr \last
    add \lowest, WTOP
    EACH adc, ZERO, \others
    lsl \last
    adc \lowest, ZERO
    lsr \last
.endm

.macro FOLD bias=0
    FOLD_LIST \bias, W_LAST, W_LOW, W_HIGH
.endm

/* Folds, and stores W at Z, which advances. */
.macro FOLD_STORE
#if FOURQ_SMALL
    call fourq_avr_fold_store
#else
    FOLD
    STORE Z, W, 16
#endif
.endm

/* Flash is read through Z, which RAMPZ extends where flash exceeds 64 KB (see flash.h). A flash
 * address then takes four registers, so as a second argument it starts lower. */
#ifdef __AVR_HAVE_ELPM__
#define READ_FLASH elpm
#define FLASH_ARG2 20
#else
#define READ_FLASH lpm
#define FLASH_ARG2 22
#endif

/* Points Z at a table. Uses a register from r16 up. */
.macro POINT_AT_FLASH table, temp
    ldi ZL, lo8(\table)
    ldi ZH, hi8(\table)
#ifdef __AVR_HAVE_ELPM__
    ldi \temp, hh8(\table)
    out RAMPZ_IO, \temp
#endif
.endm

/* Closes a loop that is too long for a conditional branch. */
.macro REPEAT_UNLESS_ZERO label
    breq .Ldone\@
    rjmp \label
.Ldone\@:
.endm
