/* Table look-ups on the Cortex-M4 that read every entry, in the same order whatever the digit.
 *
 * One pass over the table fetches one element of Fp2. SEL keeps or replaces each word according to
 * the GE flags, which UADD16 sets by shifting a single bit out of both halves of a register.
 *
 * Registers: r4-r11, the element so far; r0-r3, the words just read; r12, the table; lr, that bit.
 * Bounds: entries are from 0 to p, and so are results. */
#include "../../config.h"

#ifdef FOURQ_ASM_CORTEX_M4
#include "field.inc"
#include "point.inc"

.macro consider stride
    ldm r12!, {L0, L1, L2, L3}
    uadd16 lr, lr, lr
    .irp i, 0, 1, 2, 3
    sel M\i, L\i, M\i
    .endr
    .irp i, 1, 2, 3
    ldr L\i, [r12, #4 * \i]
    .endr
    ldr L0, [r12], #\stride - 16
    .irp i, 1, 2, 3, 0
    sel N\i, L\i, N\i
    .endr
.endm

/* lr = the bit that leaves at shift number r2 + 1; none unless r2 is from 0 to 15. */
.macro aim
    mov lr, #0x8000
    lsr lr, r2
    orr lr, lr, lr, lsl #16
.endm

/* A function that leaves in M and N the element at r12 of entry r2. It unrolls up to 16 entries,
 * all that one bit spans. */
.macro gather entries, stride
#if FOURQ_SMALL
    .set .Lunrolled, 4
#else
    .set .Lunrolled, 16
#endif
    .if \entries <= .Lunrolled
    push {lr}
    ldm r12, {M0, M1, M2, M3, N0, N1, N2, N3}
    add r12, #\stride
    aim
    uadd16 lr, lr, lr
    .rept \entries - 1
    consider \stride
    .endr
    pop {pc}
    .else
    add r3, r12, #\entries * \stride
    push {r2, r3, lr}
1:  aim
    subs r2, #.Lunrolled
    str r2, [sp]
    .rept .Lunrolled
    consider \stride
    .endr
    ldr r2, [sp]
    ldr r3, [sp, #4]
    cmp r12, r3
    bne 1b
    pop {r2, r3, pc}
    .endif
.endm

/* The frame of a scan. */
#define RESULT 0
#define TABLE 4
#define INDEX 8
#define SIGN 12

.macro next_pass gather, element
    ldr r12, [sp, #TABLE]
    ldr r2, [sp, #INDEX]
    add r12, #\element
    bl \gather
    ldr r12, [sp, #RESULT]
.endm

/* Copies to r0 the entry of the table at r1 that the digit in r2 names. It applies the sign while
 * the words are still in registers. */
.macro scan gather, has_z2
    sbfx r3, r2, #7, #1
    and r2, #0x7F
    push {r0-r3, lr}
    mov r12, r1
    bl \gather
    ldr r12, [sp, #RESULT]
    stm r12, {M0, M1, M2, M3, N0, N1, N2, N3}

    next_pass \gather, CACHED_DIFF
    ldr lr, [sp, #SIGN]
    load L, r12, CACHED_SUM + RE
    uadd8 lr, lr, lr
    store_exchanged L, M, r12, CACHED_SUM + RE, CACHED_DIFF + RE
    load L, r12, CACHED_SUM + IM
    store_exchanged L, N, r12, CACHED_SUM + IM, CACHED_DIFF + IM

    next_pass \gather, CACHED_T2D
    ldr lr, [sp, #SIGN]
    .irp i, 0, 1, 2                         /* p - a flips the 127 bits of a */
    eor M\i, lr
    eor N\i, lr
    .endr
    eor M3, M3, lr, lsr #1
    eor N3, N3, lr, lsr #1
    store M, r12, CACHED_T2D + RE
    store N, r12, CACHED_T2D + IM

    .if \has_z2
    next_pass \gather, CACHED_Z2
    store M, r12, CACHED_Z2 + RE
    store N, r12, CACHED_Z2 + IM
    .endif
    add sp, #16
    pop {pc}
.endm

#ifdef FOURQ_HAVE_TABLE_SELECT
function fourq_m4_gather_table
    gather 8, CACHED_BYTES
end_function fourq_m4_gather_table

function fourq_m4_scan_table
    scan fourq_m4_gather_table, 1
end_function fourq_m4_scan_table

function fourq_table_select
    push {r4-r11, lr}
    bl fourq_m4_scan_table
    pop {r4-r11, pc}
end_function fourq_table_select
#endif

#ifdef FOURQ_HAVE_COMB_SELECT
function fourq_m4_gather_comb
    gather FOURQ_COMB_POINTS, AFFINE_BYTES
end_function fourq_m4_gather_comb

function fourq_m4_scan_comb
    scan fourq_m4_gather_comb, 0
end_function fourq_m4_scan_comb

function fourq_comb_select
    push {r4-r11, lr}
    bl fourq_m4_scan_comb
    pop {r4-r11, pc}
end_function fourq_comb_select
#endif

#endif
