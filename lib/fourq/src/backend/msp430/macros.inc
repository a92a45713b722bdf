/* Macros for all MSP430 files: functions, the instructions that clang's assembler lacks, and
 * arithmetic on a field element held in eight registers.
 *
 * Registers are given to macros by number. Between the C-callable functions and the private ones,
 * named fourq_msp430_*, there is one difference: the private ones may destroy r4 to r10.
 *
 * Beware: clang 19 silently drops an instruction if an operand starts with a parenthesis. */

/* The multiplier's registers: MPY32L, OP2L and RES0, or MPY, OP2 and RESHI. */
#define LIMB_BYTES (FOURQ_MULTIPLIER / 8)
#if FOURQ_MULTIPLIER == 32
#define OPERAND_1 (FOURQ_MPY_BASE + 0x10)
#define OPERAND_2 (FOURQ_MPY_BASE + 0x20)
#define RESULT_POINTER (FOURQ_MPY_BASE + 0x24)
#else
#define OPERAND_1 (FOURQ_MPY_BASE + 0x00)
#define OPERAND_2 (FOURQ_MPY_BASE + 0x08)
#define RESULT_POINTER (FOURQ_MPY_BASE + 0x0C)
#endif

/* Where an element's words 0 to 7 are. Pushing r4 to r11 then leaves them in memory in their
 * usual order (PLAIN), or with the even limbs before the odd ones (WOVEN), as a product reads. */
#define PLAIN 4, 5, 6, 7, 8, 9, 10, 11
#if FOURQ_MULTIPLIER == 32
#define WOVEN 4, 5, 8, 9, 6, 7, 10, 11
#else
#define WOVEN 4, 8, 5, 9, 6, 10, 7, 11
#endif

.macro FUNCTION name
    .section .text.\name, "ax", @progbits
    .balign 2
    .global \name
    .type \name, @function
\name:
.endm

.macro END name
    .size \name, . - \name
.endm

/* <operation> @r<source>+, offset(r<base>), with the operation's opcode from below. */
#define OP_MOV 0x4000
#define OP_MOV_BYTE 0x4040
#define OP_SUBC 0x7000
#define OP_ADDC 0x6000
#define OP_XOR 0xE000
.macro STREAM opcode, source, offset, base
    .word \opcode | 0xB0 | \source << 8 | \base, \offset
.endm

/* Pushes r<high> down to r<low>, and pops them. MSP430X has one instruction for each. */
.macro PUSHM low, high
#if FOURQ_MSP430X
    .word 0x1500 | (\high - \low) << 4 | \high
#else
    .irp n, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4
        .if \n >= \low && \n <= \high
            push r\n
        .endif
    .endr
#endif
.endm

.macro POPM low, high
#if FOURQ_MSP430X
    .word 0x1700 | (\high - \low) << 4 | \low
#else
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .if \n >= \low && \n <= \high
            pop r\n
        .endif
    .endr
#endif
.endm

/* The first and last lines of a C-callable function that uses r4 to r10. */
.macro ENTER
    PUSHM 4, 10
.endm

.macro LEAVE
    POPM 4, 10
    ret
.endm

/* Takes the multiplier, by turning interrupts off, and gives it back, by restoring the caller's
 * status register. The instruction after CLAIM can still be interrupted, so it must leave the
 * multiplier alone. */
.macro CLAIM_MULTIPLIER
    push sr
    dint
.endm

.macro RELEASE_MULTIPLIER
    pop sr
.endm

/* Moves a limb from @r<source>+ to an operand register: mov @r<source>+, &address. */
.macro FEED_LIMB source, address:vararg
    .word 0x40B2 | \source << 8, \address
#if FOURQ_MULTIPLIER == 32
    .word 0x40B2 | \source << 8, \address + 2
#endif
.endm

/* Combines the product with registers, as CHAIN does. r15 is RESULT_POINTER. Either way the first
 * read comes three cycles after the operand was written, as the multiplier needs. */
.macro TAKE_RESULT first, rest, w0, words:vararg
#if FOURQ_MULTIPLIER == 32
    mov r15, r12
    CHAIN \first, \rest, 12, \w0, \words
#else
    \first &RESULT_POINTER - 2, r\w0
    \rest @r15, r\words
#endif
.endm

/* r<to> = r<base> + offset */
.macro POINT_AT to, base, offset
    .if \to != \base
        mov r\base, r\to
    .endif
    .if \offset
        add #\offset, r\to
    .endif
.endm

/* Applies a one-operand instruction to each register. */
.macro EACH operation, words:vararg
    .irp w, \words
        \operation r\w
    .endr
.endm

/* Applies `first` to the first register and `rest` to the others, with words from @r<source>+. */
.macro CHAIN first, rest, source, w0, words:vararg
    \first @r\source+, r\w0
    .irp w, \words
        \rest @r\source+, r\w
    .endr
.endm

.macro LOAD source, words:vararg
    CHAIN mov, mov, \source, \words
.endm

.macro STORE base, offset, words:vararg
    .set .Lplace, \offset
    .irp w, \words
        mov r\w, .Lplace(r\base)
        .set .Lplace, .Lplace + 2
    .endr
.endm

/* In the rest, the top word is r11, as in both layouts. */

/* From 0..2p to 0..p, as 2^127 = 1. */
.macro FOLD words:vararg
    bit #0x8000, r11
    EACH adc, \words
    bic #0x8000, r11
.endm

/* These four take and give 0..p. */
.macro FP_ADD source, words:vararg
    CHAIN add, addc, \source, \words
    FOLD \words
.endm

.macro FP_SUB source, words:vararg
    CHAIN sub, subc, \source, \words
    EACH sbc, \words
    bic #0x8000, r11
.endm

/* Doubling and halving rotate the 127 bits. */
.macro FP_DOUBLE words:vararg
    bit #0x4000, r11
    EACH rlc, \words
    bic #0x8000, r11
.endm

.macro FP_HALVE_PLAIN
    rla r11
    bit #1, r4
    rrc r11
    EACH rrc, 11, 10, 9, 8, 7, 6, 5, 4
.endm
