/* Point doubling and addition on the Cortex-M4, and the main loop.
 *
 * Each formula works in place, in the five elements of the point. Products are calls of m4_fp2.S,
 * which keeps the hot code small enough for a flash cache. A call leaves the real part of its result
 * in registers, where the additions that follow use it, and those are not reduced.
 *
 * Registers: the groups L (r0-r3) and N (r8-r11) of field.inc hold limbs, and so does K. r4 points to
 * the element last computed, and every other element is addressed from it.
 * Bounds: x, y, z and table entries are from 0 to p. ta and tb reach 2p, so other code may
 * multiply or negate them, but not add or square them. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_CORTEX_M4
#include "field.inc"
#include "point.inc"

/* Stores a + b and a - b, both loose, for tight a and b, by way of the register t. Alternating with
 * arithmetic, no store waits for the one before it. The last is left to the caller, to follow its loads. */
.macro butterfly t, a, b, sum_base, sum_offset, difference_base, difference_offset
    adds \t, \a\()0, \b\()0
    .irp i, 1, 2, 3
    str \t, [\sum_base, #\sum_offset + 4 * (\i - 1)]
    adcs \t, \a\i, \b\i
    .endr
    str \t, [\sum_base, #\sum_offset + 12]
    .irp i, 0, 1
    sbcs \t, \a\i, \b\i
    str \t, [\difference_base, #\difference_offset + 4 * \i]
    .endr
    sbcs \t, \a\()2, \b\()2
    str.w \t, [\difference_base, #\difference_offset + 8]
    sbcs \t, \a\()3, \b\()3
    eor \t, #BIT_127                        /* see sub_loose */
.endm

/* The same for two elements of the point, whose real parts are in the groups already. */
.macro butterflies t, a, first, b, second, sum_base, sum, difference_base, difference, next_load
    butterfly \t, \a, \b, \sum_base, \sum + RE, \difference_base, \difference + RE
    load \a, r4, \first - .Lhere + IM
    load \b, r4, \second - .Lhere + IM
    str.w \t, [\difference_base, #\difference + RE + 12]
    butterfly \t, \a, \b, \sum_base, \sum + IM, \difference_base, \difference + IM
    \next_load
    str.w \t, [\difference_base, #\difference + IM + 12]
.endm

/* Ends a formula, whose return address is on top of the stack, with a product. */
.macro return_product r, a, b
    arguments \r, \a, \b
    ldr lr, [sp], #4
    b.w fourq_m4_mul
.endm

K0 .req r5
K1 .req r6
K2 .req r12
K3 .req lr

#ifdef FOURQ_HAVE_POINT_DOUBLE
/* One part of the additions of a doubling. L and N hold that part of y^2 and x^2, and z holds its
 * square. r4 points to y. Leaves the part of F in K. */
.macro doubling_sums part
    half_difference L, L, N
    load K, r4, POINT_Z - POINT_Y + \part
    store L, r4, \part
    add128 N, N, L
    store N, r4, POINT_TB - POINT_Y + \part
    sub_loose K, K, L
.endm

/* Doubles the point at r4, and leaves r4 at its y. The usual formula is scaled by 1/4, which trades
 * two doublings for one halving:
 *     ta = x y,  G = (y^2 - x^2) / 2,  tb = x^2 + G,  F = z^2 - G,  (x, y, z) = (ta F, G tb, F G).
 * One product for x y is faster than a square with its three additions. */
function fourq_m4_double, CACHE_LINE
    str lr, [sp, #-4]!
    .set .Lhere, POINT_X
    compute fourq_m4_mul, POINT_TA, POINT_X, POINT_Y
    compute fourq_m4_sqr, POINT_X, POINT_X
    compute fourq_m4_sqr, POINT_Z, POINT_Z
    compute fourq_m4_sqr, POINT_Y, POINT_Y
    load N, r4, POINT_X - POINT_Y + RE
    doubling_sums RE
    load L, r4, IM
    load N, r4, POINT_X - POINT_Y + IM
    store K, r4, POINT_Z - POINT_Y + RE
    doubling_sums IM
    store K, r4, POINT_Z - POINT_Y + IM
    compute fourq_m4_mul, POINT_X, POINT_TA, POINT_Z
    compute fourq_m4_mul, POINT_Z, POINT_Z, POINT_Y
    return_product POINT_Y, POINT_Y, POINT_TB
end_function fourq_m4_double
#endif

#ifdef FOURQ_HAVE_POINT_ADD
#define ENTRY 0
#define SWAP 4

/* Add the entry at r1 to the point at r4, which they keep. r2 is 0 to add and 32 to subtract.
 * Subtracting exchanges the entry's sum and diff, and D - C and D + C. That is done with addresses,
 * so r2 may be secret only under FOURQ_INDEX_RAM and for an entry in RAM. */
function fourq_m4_add
    push.w {r1, r2, lr}
    .set .Lhere, POINT_X
    add r2, r1, #CACHED_Z2
    compute fourq_m4_mul, POINT_Z, POINT_Z
.Lz_is_scaled:
    compute fourq_m4_mul, POINT_TA, POINT_TA, POINT_TB
    load K, r4, POINT_Y - POINT_TA + RE     /* y = y + x, tb = y - x */
    load N, r4, POINT_X - POINT_TA + RE
    butterflies r3, K, POINT_Y, N, POINT_X, r4, (POINT_Y - POINT_TA), r4, (POINT_TB - POINT_TA), \
                QUOTED(ldr.w r2, [sp, #ENTRY])

    adds.w r2, r2, #CACHED_T2D
    compute fourq_m4_mul, POINT_TA, POINT_TA /* C */
    ldr r12, [sp, #SWAP]                    /* z = D + C, x = D - C, or the other way round */
    load N, r4, POINT_Z - POINT_TA + RE
    address r6, POINT_Z
    address r7, POINT_X
    sub r6, r6, r12, lsl #1
    add r7, r7, r12, lsl #1
    butterflies r5, N, POINT_Z, L, POINT_TA, r6, 0, r7, 0, QUOTED(ldr.w r2, [sp, #ENTRY])

    sub r2, r12
    adds.w r2, r2, #CACHED_DIFF
    compute fourq_m4_mul, POINT_TA, POINT_TB /* A */
    pop {r2, r3}
    add r2, r3
    compute fourq_m4_mul, POINT_Y, POINT_Y  /* B */
    load N, r4, POINT_TA - POINT_Y + RE     /* tb = B + A, ta = B - A */
    butterflies r5, L, POINT_Y, N, POINT_TA, r4, (POINT_TB - POINT_Y), r4, (POINT_TA - POINT_Y)

    compute fourq_m4_mul, POINT_Y, POINT_TB, POINT_Z
    compute fourq_m4_mul, POINT_Z, POINT_Z, POINT_X
    return_product POINT_X, POINT_X, POINT_TA
end_function fourq_m4_add
#endif

/* Both add the entry of the table at r1 that the digit in r2 names. Only add_digit takes a secret. */
.macro add_by_address
    split_digit r3, r2
    add r1, r1, r3, lsl #7
    bl fourq_m4_add
.endm

.macro add_digit
#if FOURQ_INDEX_RAM
    add_by_address
#else
#ifdef FOURQ_UNCACHED_ADDRESS_BIT
    and r3, r1, r4
    lsls r3, #32 - FOURQ_UNCACHED_ADDRESS_BIT
    bcc 8f
    add_by_address
    b 9f
8:
#endif
    str r4, [sp, #-4]!
    sub sp, #CACHED_BYTES
    mov r0, sp
    bl fourq_m4_scan_table
    ldr r4, [sp, #CACHED_BYTES]
    mov r1, sp
    movs r2, #0
    bl fourq_m4_add
    add sp, #CACHED_BYTES + 4
9:
#endif
.endm

#ifdef FOURQ_HAVE_ENDO_LOOP
#define TABLE 0
#define DIGITS 4
#define INDEX 8

function fourq_endo_loop
    push {r1-r11, lr}
    mov r4, r0
    movs r3, #FOURQ_ENDO_ROUNDS - 1
1:  str r3, [sp, #INDEX]
    bl fourq_m4_double
    ldr r2, [sp, #DIGITS]
    ldr r3, [sp, #INDEX]
    ldr r1, [sp, #TABLE]
    ldrb r2, [r2, r3]
    subs r4, #POINT_Y
    add_digit
    ldr r3, [sp, #INDEX]
    subs r3, #1
    bpl 1b
    pop {r1-r11, pc}
end_function fourq_endo_loop
#endif

#ifdef FOURQ_HAVE_POINT_ADD
function fourq_m4_add_affine
    push {r1, r2, lr}
    adds r4, #POINT_Z
    b.w .Lz_is_scaled
end_function fourq_m4_add_affine

function fourq_point_add
    push {r4-r11, lr}
    mov r4, r0
    movs r2, #0
    bl fourq_m4_add
    pop {r4-r11, pc}
end_function fourq_point_add

function fourq_point_double
    push {r4-r11, lr}
    mov r4, r0
    bl fourq_m4_double
    pop {r4-r11, pc}
end_function fourq_point_double
#endif

#ifdef FOURQ_HAVE_POINT_ADD_AFFINE
function fourq_point_add_affine
    push {r4-r11, lr}
    mov r4, r0
    movs r2, #0
    bl fourq_m4_add_affine
    pop {r4-r11, pc}
end_function fourq_point_add_affine
#endif

#ifdef FOURQ_HAVE_POINT_ADD_FLASH_VAR
function fourq_point_add_flash_var
    push {r4-r11, lr}
    mov r4, r0
    split_digit r3, r2
    movs r0, #AFFINE_BYTES
    mla r1, r3, r0, r1
    bl fourq_m4_add_affine
    pop {r4-r11, pc}
end_function fourq_point_add_flash_var
#endif

#ifdef FOURQ_HAVE_POINT_ADD_VAR
function fourq_point_add_var
    push {r4-r11, lr}
    mov r4, r0
    add_by_address
    pop {r4-r11, pc}
end_function fourq_point_add_var
#endif

#ifdef FOURQ_HAVE_POINT_ADD_DIGIT
function fourq_point_add_digit
    push {r4-r11, lr}
    mov r4, r0
    add_digit
    pop {r4-r11, pc}
end_function fourq_point_add_digit
#endif

#endif
