/* Fp on ARMv6-M: four 32-bit limbs, with values from 0 to p inclusive.
 *
 * An element in registers is one of the groups L (r0-r3) and M (r4-r7), least significant limb
 * first. MULS, MOV, MOVS of a constant, loads and stores all leave the carry flag alone, so they
 * may stand inside a chain of additions. */
#include "function.inc"

L0 .req r0
L1 .req r1
L2 .req r2
L3 .req r3
M0 .req r4
M1 .req r5
M2 .req r6
M3 .req r7

/* One instruction on the lowest limbs of two groups, and another on the rest. */
.macro chain first, rest, to, from
    \first \to\()0, \from\()0
    \rest \to\()1, \from\()1
    \rest \to\()2, \from\()2
    \rest \to\()3, \from\()3
.endm

/* Subtracts p from L, or adds it, if bit 127 is set. Overwrites M0 and M1. */
.macro correct first, rest
    asrs M0, L3, #31
    lsrs M1, M0, #1
    \first L0, M0
    \rest L1, M0
    \rest L2, M0
    \rest L3, M1
.endm

/* L = L + M and L = L - M. Both overwrite M. */
.macro add_elements
    chain adds, adcs, L, M
    correct subs, sbcs
.endm

.macro sub_elements
    chain subs, sbcs, L, M
    correct adds, adcs
.endm

/* L = 2 L, which rotates its 127 bits. Overwrites M0. */
.macro double_element
    lsls M0, L3, #2
    chain adcs, adcs, L, L
    lsls L3, #1
    lsrs L3, #1
.endm

/* Shifts a limb up, and fills it from the one below. Overwrites r5. */
.macro shift_in limb, below, bits
    lsls \limb, #\bits
    lsrs r5, \below, #32 - \bits
    orrs \limb, r5
.endm

/* L = low + 2^128 high, a number of at most p^2 in L and M. Its two halves of 127 bits add up. */
.macro reduce low, high
    lsls \low\()3, #1
    chain adcs, adcs, \high, \high
    lsrs \low\()3, #1
    add_elements
.endm

/* [r0] = [r1] + [r2] or [r1] - [r2], advancing all three. Overwrites r3 and M.
 *
 * With one register to spare, p is taken off or put on as 2^127 and 1 apart. */
.macro combine_next first, rest, undo_first, undo_rest
    ldm r1!, {M0, M1, M2, M3}
    ldm r2!, {r3}
    \first M0, r3
.irp limb, M1, M2, M3
    ldm r2!, {r3}
    \rest \limb, r3
.endr
    asrs r3, M3, #31
    \undo_first M0, r3
.irp limb, M1, M2, M3
    \undo_rest \limb, r3
.endr
    lsls M3, #1
    lsrs M3, #1
    stm r0!, {M0, M1, M2, M3}
.endm

.macro add_next
    combine_next adds, adcs, subs, sbcs
.endm

.macro sub_next
    combine_next subs, sbcs, adds, adcs
.endm

/* [r0] = p - [r1], which flips 127 bits, advancing both. Overwrites r2 to r5. */
.macro neg_next
    ldm r1!, {r2-r5}
    lsls r5, #1
.irp limb, r2, r3, r4, r5
    mvns \limb, \limb
.endr
    lsrs r5, #1
    stm r0!, {r2-r5}
.endm
