/* The formulas of point.h, for a back end that holds three elements of Fp2 in registers: the groups
 * L, M and T. The point's five coordinates are all the workspace. The back end defines:
 *
 *   load g, slot   store g, slot    between a group and a coordinate
 *   load_entry offset               M = that element of the cached point
 *   plus r, a, b   minus r, a, b    r may be a or b
 *   square                          L = L^2, destroying M and T
 *   multiply                        L = L M, destroying T
 *   multiply_again                  the same, when M has not changed since the last product
 *
 * A back end may leave sums unreduced. In units of a product, which is from 0 to 1, a square's
 * operand is from 0 to 2, and a product's from -2 to 3. */
#include "layout.inc"

#define SLOT_X 0
#define SLOT_Y 1
#define SLOT_Z 2
#define SLOT_TA 3
#define SLOT_TB 4

/* From E in ta, H in tb, F in z and G in M: (x : y : z) = (E F : G H : F G). */
.macro finish
    load L, SLOT_TB
    multiply
    store L, SLOT_Y
    load L, SLOT_Z
    multiply_again
    load M, SLOT_Z
    store L, SLOT_Z
    load L, SLOT_TA
    multiply
    store L, SLOT_X
.endm

.macro doubling
    load L, SLOT_X
    load M, SLOT_Y
    plus L, L, M
    square
    store L, SLOT_TA
    load L, SLOT_Z
    square
    plus L, L, L
    store L, SLOT_Z
    load L, SLOT_X
    square
    store L, SLOT_X
    load L, SLOT_Y
    square
    load M, SLOT_X
    plus T, L, M                            /* H = y^2 + x^2 */
    store T, SLOT_TB
    minus M, L, M                           /* G = y^2 - x^2 */
    load L, SLOT_TA
    minus L, L, T                           /* E = (x + y)^2 - H */
    store L, SLOT_TA
    load L, SLOT_Z
    minus L, L, M                           /* F = 2 z^2 - G */
    store L, SLOT_Z
    finish
.endm

/* `projective` is 0 if the cached point has no z2. */
.macro addition projective
    load L, SLOT_TA
    load M, SLOT_TB
    multiply
    load_entry CACHED_T2D
    multiply
    store L, SLOT_TA
    load L, SLOT_Z
    .if \projective
    load_entry CACHED_Z2
    multiply
    .endif
    load M, SLOT_TA
    plus T, L, M                            /* G, which waits in ta */
    store T, SLOT_TA
    minus L, L, M                           /* F */
    store L, SLOT_Z

    load L, SLOT_Y
    load M, SLOT_X
    plus T, L, M
    store T, SLOT_Y
    minus L, L, M
    load_entry CACHED_DIFF
    multiply
    store L, SLOT_X
    load L, SLOT_Y
    load_entry CACHED_SUM
    multiply
    load M, SLOT_X
    plus T, L, M                            /* H */
    store T, SLOT_TB
    minus L, L, M                           /* E */
    load M, SLOT_TA
    store L, SLOT_TA
    finish
.endm
