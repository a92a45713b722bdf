/* The point formulas in NEON, and the conversions to and from its limbs. neon_loops.c calls them.
 *
 * Registers: r0 points to the point, in limbs, and r1 to the cached point, as it lies in memory. r2
 * is an address. The vector registers are those of limbs.inc. */
#include "../../config.h"

#if defined(FOURQ_ASM_ARMV7_NEON) && defined(FOURQ_HAVE_POINT_ADD)
#include "../cortex_m4/function.inc"
#include "../formulas.inc"
#include "limbs.inc"

.macro load g, slot
    add r2, r0, #LIMB_BYTES * \slot
    vldm r2, {\g\()0-\g\()4}
.endm

.macro store g, slot
    add r2, r0, #LIMB_BYTES * \slot
    vstm r2, {\g\()0-\g\()4}
.endm

.macro load_entry offset
    add r2, r1, #\offset
    unpack r2
.endm

.macro formula name, body:vararg
function \name
    vpush {d8-d15}
    \body
    vpop {d8-d15}
    bx lr
end_function \name
.endm

formula fourq_neon_double, doubling
formula fourq_neon_add, addition 1
formula fourq_neon_add_affine, addition 0

/* Each converts r2 elements from r1 to r0. */
function fourq_neon_unpack
1:  unpack r1
    adds r1, #32
    vstm r0!, {M0-M4}
    subs r2, #1
    bne 1b
    bx lr
end_function fourq_neon_unpack

function fourq_neon_pack
1:  vldm r1!, {M0-M4}
    pack r0
    subs r2, #1
    bne 1b
    bx lr
end_function fourq_neon_pack

#endif
