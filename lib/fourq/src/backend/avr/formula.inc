/* Formulas over Fp2 as sequences of private calls.
 *
 * No register survives a multiplication, so each step takes its addresses from the formula's frame.
 * On top of the frame lies the address of the state that it works on, which r25:r24 holds until the
 * next multiplication. */

/* An operand is a kind and a number: an offset in the state, an offset from the stack pointer, or
 * the offset of an address that the frame holds. */
#define IN_STATE 0
#define IN_FRAME 1
#define INDIRECT 2
#define ABSENT 3
#define NONE ABSENT, 0

/* The state's address comes in r25:r24. Leaves the stack pointer in Y. */
.macro OPEN_FRAME bytes
    MOVE_SP YL, -(\bytes)
    std Y + 1, ARG1
    std Y + 2, ARG1 + 1
    .set .Lstate_known, 1
.endm

.macro CLOSE_FRAME bytes
    MOVE_SP YL, \bytes
.endm

/* Y must hold the stack pointer, unless the operand is in the state; so Y is set last. */
.macro ADDRESS pair, kind, number
    .if \kind == ABSENT
    .elseif \kind == IN_STATE
    movw \pair, 24
    ADVANCE \pair, \number
    .elseif \kind == IN_FRAME
    .if \pair != YL
    movw \pair, YL
    .endif
    ADVANCE \pair, \number
    .elseif \pair != YL
    ldd \pair, Y + \number
    ldd \pair + 1, Y + \number + 1
    .else
    ldd r0, Y + \number
    ldd YH, Y + \number + 1
    mov YL, r0
    .endif
.endm

.macro FETCH_STATE
    POP_RUN 24, 2
    PUSH_RUN 24, 2
    .set .Lstate_known, 1
.endm

/* Sets Z, X and Y, fetching only the bases that they need. .Lstate_known tracks r25:r24. */
#define ANY_IS(kind) (\r_kind == kind || \a_kind == kind || \b_kind == kind)
.macro OPERANDS r_kind, r, a_kind, a, b_kind=ABSENT, b=0
    .if ANY_IS(IN_STATE) && !.Lstate_known
    FETCH_STATE
    .endif
    .if ANY_IS(IN_FRAME) || ANY_IS(INDIRECT)
    GET_SP YL
    .endif
    ADDRESS ZL, \r_kind, \r
    ADDRESS XL, \a_kind, \a
    ADDRESS YL, \b_kind, \b
.endm

.macro MULTIPLY routine, operands:vararg
    OPERANDS \operands
    call \routine
    .set .Lstate_known, 0
.endm

/* r = a b, where r may be a but not b. */
#define FP2_MUL MULTIPLY fourq_avr_fp2_mul,

/* r = a^2, where r is not a. */
#define FP2_SQR MULTIPLY fourq_avr_fp2_sqr,

/* Applies a routine of avr_fp_add.S to both parts. */
.macro PARTWISE routine, operands:vararg
    OPERANDS \operands
    call \routine
    call \routine
.endm

#define FP2_ADD PARTWISE fourq_avr_fp_add,
#define FP2_SUB PARTWISE fourq_avr_fp_sub,
