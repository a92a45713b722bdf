/* The point formulas on AArch64, each one straight run of instructions.
 *
 * Registers: x0 points to the point and x1 to the cached point. The rest are field.inc's. */
#include "../../config.h"

#if defined(FOURQ_ASM_AARCH64) && defined(FOURQ_HAVE_POINT_ADD)
#include "../formulas.inc"
#include "field.inc"

.macro load g, slot
    load_at \g, x0, 32*\slot
.endm

.macro store g, slot
    store_at \g, x0, 32*\slot
.endm

.macro load_entry offset
    load_at M, x1, \offset
.endm

.macro formula name, body:vararg
function \name
    save_registers
    \body
    restore_registers
end_function \name
.endm

formula fourq_point_double, doubling
formula fourq_point_add, addition 1
formula fourq_point_add_affine, addition 0

#endif
