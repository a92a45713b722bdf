/* Look-ups that read a whole table, for chips that may cache it. See ../../lookup.h. */
#include "../../lookup.h"

#if defined(FOURQ_ASM_CORTEX_M0) && defined(FOURQ_HAVE_COMB_SELECT)
#include "../layout.inc"
#include "function.inc"

TARGET .req r12
END .req lr

/* All ones if r1 has reached the target, else zero. */
.macro mask_at_target mask
    mov \mask, TARGET
    subs \mask, r1
    subs \mask, #1
    sbcs \mask, \mask
.endm

/* The entry at r1 that the digit in r2 names is the target. Overwrites r2 and r4. */
.macro aim entry_bytes, entries
    lsls r2, #25
    lsrs r2, #25
    movs r4, #\entry_bytes
    muls r2, r4
    adds r2, r1
    mov TARGET, r2
    movs r2, #\entries
    muls r2, r4
    adds r2, r1
    mov END, r2
.endm

#if FOURQ_INDEX_RAM
/* The stack has no cache, so each entry is copied: the target to r0, the others to a dump. */
.macro scan entry_bytes, entries
    aim \entry_bytes, \entries
    sub sp, #\entry_bytes + 8
    mov r2, sp
    subs r0, r2
    str r0, [sp, #\entry_bytes]
1:  mask_at_target r0
    ldr r2, [sp, #\entry_bytes]
    ands r0, r2
    add r0, sp
.rept \entry_bytes / 24
    ldm r1!, {r2-r7}
    stm r0!, {r2-r7}
.endr
    cmp r1, END
    bne 1b
    add sp, #\entry_bytes + 8
.endm
#else
.macro merge a, b
    ldm r1!, {r2, r3}
    ands r2, r0
    ands r3, r0
    orrs \a, r2
    orrs \b, r3
.endm

/* Each pass over the table keeps four words of the result in r4 to r7. The stack has where they
 * go, where the pass began, and the result's end. */
.macro scan entry_bytes, entries
    aim \entry_bytes, \entries
    adds r4, r0
    push {r0, r1, r4}
1:
.irp word, r4, r5, r6, r7
    movs \word, #0
.endr
2:
.rept 2
    mask_at_target r0
    merge r4, r5
    merge r6, r7
    adds r1, #\entry_bytes - 16
.endr
    cmp r1, END
    bne 2b
    pop {r0-r2}
    stm r0!, {r4-r7}
    movs r3, #16
    add r1, r3
    add TARGET, r3
    add END, r3
    push {r0-r2}
    cmp r0, r2
    bne 1b
    add sp, #12
.endm
#endif

.macro select name, entry_bytes, entries
function \name
    push {r0, r2-r7, lr}
    scan \entry_bytes, \entries
    pop {r0, r1}
    lsrs r1, #7
    bl fourq_cached_negate_if
    pop {r3-r7, pc}
end_function \name
.endm

select fourq_comb_select, AFFINE_BYTES, FOURQ_COMB_POINTS

#ifdef FOURQ_HAVE_TABLE_SELECT
select fourq_table_select, CACHED_BYTES, 8
#endif

#ifdef FOURQ_HAVE_POINT_ADD_COMB_DIGIT
/* The copy is on the stack, where its sign may decide addresses. */
function fourq_point_add_comb_digit
    push {lr}
    sub sp, #AFFINE_BYTES
    mov r3, sp
    push {r0, r2, r4-r7}
    movs r0, r3
    scan AFFINE_BYTES, FOURQ_COMB_POINTS
    pop {r0, r2, r4-r7}
    mov r1, sp
    movs r3, #FOURQ_DIGIT_NEGATIVE
    ands r2, r3
    bl fourq_m0_add_affine_digit
    add sp, #AFFINE_BYTES
    pop {pc}
end_function fourq_point_add_comb_digit
#endif

#endif
