/* Table look-ups on AArch64. Every entry passes through the vector registers, and BIT keeps one.
 *
 * Registers: x0, the result; x1, the next entry; w2, the digit. v0 to v7, the entry kept: sum, diff,
 * t2d and z2, two each. v16 to v23, the entry just read. v24, a mask. v25, in each byte, how many
 * entries lie before the one wanted. v26, ones. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_AARCH64
#include "function.inc"

.macro read projective, a, b, c, d, e, f, g, h
    ld1 {v\a\().2d, v\b\().2d, v\c\().2d, v\d\().2d}, [x1], #64
    .if \projective
    ld1 {v\e\().2d, v\f\().2d, v\g\().2d, v\h\().2d}, [x1], #64
    .else
    ld1 {v\e\().2d, v\f\().2d}, [x1], #32
    .endif
.endm

.macro keep to, from
    bit v\to\().16b, v\from\().16b, v24.16b
.endm

/* `projective` is 0 if the entries have no z2. */
.macro select projective, entries
    and w3, w2, #FOURQ_DIGIT_NEGATIVE - 1
    dup v25.16b, w3
    movi v26.16b, #1
    read \projective, 0, 1, 2, 3, 4, 5, 6, 7
    mov w3, #\entries - 1
1:  read \projective, 16, 17, 18, 19, 20, 21, 22, 23
    cmeq v24.16b, v25.16b, v26.16b
    sub v25.16b, v25.16b, v26.16b
    subs w3, w3, #1
    keep 0, 16
    keep 1, 17
    keep 2, 18
    keep 3, 19
    keep 4, 20
    keep 5, 21
    .if \projective
    keep 6, 22
    keep 7, 23
    .endif
    b.ne 1b

    sbfx x2, x2, #7, #1                     /* to negate, swap sum and diff, and flip t2d's bits */
    dup v24.2d, x2
    mov v16.16b, v0.16b
    mov v17.16b, v1.16b
    keep 0, 2
    keep 1, 3
    keep 2, 16
    keep 3, 17
    lsr x2, x2, #1
    mov v24.d[1], x2
    eor v4.16b, v4.16b, v24.16b
    eor v5.16b, v5.16b, v24.16b
    st1 {v0.2d, v1.2d, v2.2d, v3.2d}, [x0], #64
    .if \projective
    st1 {v4.2d, v5.2d, v6.2d, v7.2d}, [x0]
    .else
    st1 {v4.2d, v5.2d}, [x0]
    .endif
.endm

function fourq_table_select
    select 1, 8
end_function fourq_table_select

    .set .Lcomb_points, FOURQ_COMB_POINTS
function fourq_comb_select
    select 0, .Lcomb_points
end_function fourq_comb_select

#endif
