/* 64-bit words in runs of eight registers, for the hashes. A rotation by whole bytes is free: it
 * only changes the register at which a word starts. So a word is a base and a turn, and its byte i
 * is in register base + (turn + i) mod 8. Rotating right by 8 k bits adds k to the turn. */

.macro WORD_OP first, op, to, to_turn, from, from_turn
    \first \to + ((\to_turn) & 7), \from + ((\from_turn) & 7)
    .irp i, 1, 2, 3, 4, 5, 6, 7
    \op \to + ((\to_turn + \i) & 7), \from + ((\from_turn + \i) & 7)
    .endr
.endm

.macro WORD_ADD words:vararg
    WORD_OP add, adc, \words
.endm

.macro WORD_XOR words:vararg
    WORD_OP eor, eor, \words
.endm

/* Rotations by single bits, which are the same at any turn. r0 holds the byte that comes round, so
 * a rotation that goes on from the last, within eight bits in all, need not fetch it again. */
#define GOING_ON 0

.macro ROTATE_LEFT base, bits, fetch=1
    .if \fetch
    mov r0, \base + 7
    .endif
    .rept \bits
    lsl r0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    rol \base + \i
    .endr
    .endr
.endm

.macro ROTATE_RIGHT base, bits, fetch=1
    .if \fetch
    mov r0, \base
    .endif
    .rept \bits
    lsr r0
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ror \base + \i
    .endr
    .endr
.endm

/* The offsets in fourq_hash_t. */
#define HASH_BLOCK 64
#define HASH_COUNT 192
