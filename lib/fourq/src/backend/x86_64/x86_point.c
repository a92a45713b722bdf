/* Point formulas and table look-ups on x86-64. A look-up reads every entry, 32 bytes at a time. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_X86_64
#include "field.h"

/* An element of Fp2 at any word's alignment. */
typedef uint64_t lanes __attribute__((vector_size(32), aligned(8), may_alias));
typedef uint32_t counters __attribute__((vector_size(32)));

/* Entries have `parts` elements, of which the first three are sum, diff and t2d. */
FOURQ_INLINE void scan(void *r, const void *table, unsigned count, unsigned parts, unsigned digit) {
    const lanes *entry = table, p = {UINT64_MAX, UINT64_MAX >> 1, UINT64_MAX, UINT64_MAX >> 1};
    lanes sum = {0}, diff = {0}, t2d = {0}, z2 = {0}, *out = r;
    counters left = (counters){0} + (digit & (FOURQ_DIGIT_NEGATIVE - 1u));
    for (unsigned i = 0; i < count; i++, entry += parts, left -= 1) {
        lanes mask = (lanes)((left - 1) >> 31 & ~left >> 31); /* 1 in each half where left is 0 */
        mask = (lanes)(0 - (counters)mask);
        sum |= entry[0] & mask;
        diff |= entry[1] & mask;
        t2d |= entry[2] & mask;
        z2 |= entry[parts - 1] & mask;
    }
    lanes negative = (lanes){0} + fourq_mask(digit >> 7), change = (sum ^ diff) & negative;
    out[parts - 1] = z2;
    out[0] = sum ^ change;
    out[1] = diff ^ change;
    out[2] = t2d ^ (p & negative);
}

FOURQ_INLINE void table_select_body(fourq_cached_t *r, const fourq_cached_t *table, unsigned digit,
                                    int tuned) {
    (void)tuned;
    scan(r, table, 8, 4, digit);
}
DISPATCH(table_select, (fourq_cached_t * r, const fourq_cached_t *table, unsigned digit), r, table,
         digit)

FOURQ_INLINE void comb_select_body(fourq_cached_affine_t *r, fourq_flash_t block, unsigned digit,
                                   int tuned) {
    (void)tuned;
    scan(r, block, FOURQ_COMB_POINTS, 3, digit);
}
DISPATCH(comb_select, (fourq_cached_affine_t * r, fourq_flash_t block, unsigned digit), r, block,
         digit)

#ifdef FOURQ_HAVE_POINT_ADD
typedef struct FOURQ_MAY_ALIAS {
    fp2 x, y, z, ta, tb;
} point;

FOURQ_INLINE void point_double_body(fourq_point_t *in, int tuned) {
    point *q = (point *)in;
    fp2 xx = sqr(q->x, tuned), yy = sqr(q->y, tuned), zz = sqr(q->z, tuned);
    fp2 both = sqr(add(q->x, q->y), tuned), g = sub(yy, xx);
    q->tb = add(yy, xx);
    q->y = mul(q->tb, g, tuned);
    fp2 f = sub(add(zz, zz), g);
    q->ta = sub(both, q->tb);
    q->z = mul(f, g, tuned);
    q->x = mul(q->ta, f, tuned);
}
DISPATCH(point_double, (fourq_point_t * q), q)

/* `z2` is null for an affine addend. */
FOURQ_INLINE void addition(point *q, const fp2 *p, const fp2 *z2, int tuned) {
    fp2 t = mul(q->ta, q->tb, tuned), d = z2 ? mul(q->z, *z2, tuned) : q->z;
    fp2 c = mul(t, p[2], tuned);
    fp2 a = mul(sub(q->y, q->x), p[1], tuned), b = mul(add(q->y, q->x), p[0], tuned);
    fp2 f = sub(d, c), g = add(d, c);
    q->z = mul(f, g, tuned);
    q->ta = sub(b, a);
    q->tb = add(b, a);
    q->x = mul(q->ta, f, tuned);
    q->y = mul(q->tb, g, tuned);
}

FOURQ_INLINE void point_add_body(fourq_point_t *q, const fourq_cached_t *p, int tuned) {
    addition((point *)q, (const fp2 *)p, (const fp2 *)p + 3, tuned);
}
DISPATCH(point_add, (fourq_point_t * q, const fourq_cached_t *p), q, p)

FOURQ_INLINE void point_add_affine_body(fourq_point_t *q, const fourq_cached_affine_t *p,
                                        int tuned) {
    addition((point *)q, (const fp2 *)p, NULL, tuned);
}
DISPATCH(point_add_affine, (fourq_point_t * q, const fourq_cached_affine_t *p), q, p)
#endif
#endif
