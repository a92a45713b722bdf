/* The point formulas on quads, with the four products of each half of a formula side by side
 * (Hisil, Wong, Carter and Dawson, 2008).
 *
 * A point is (Y, X, Z, T), and an entry (sum, diff, z2, t2d). In that order most sums and
 * differences stay within one half of a vector, where shuffles are cheapest. */
#ifndef FOURQ_X86_64_QUAD_POINT_H
#define FOURQ_X86_64_QUAD_POINT_H

#include "../../point.h"
#include "quad.h"

/* The same number in both halves of each lane. */
#define LANES(a, b, c, d) _mm256_setr_epi32(a, a, b, b, c, c, d, d)

/* Any four lanes of v. */
#define PICK(v, a, b, c, d)                                                                        \
    ((packed)_mm256_permute4x64_epi64((__m256i)(v), a | b << 2 | c << 4 | d << 6))

/* For `shuffled`: the first or the second lane of the same half of the vector, or zero. */
#define FIRST 0x0706050403020100
#define SECOND 0x0F0E0D0C0B0A0908
#define NEITHER (-1)

VECTOR packed shuffled(packed v, __m256i lanes) {
    return (packed)_mm256_shuffle_epi8((__m256i)v, lanes);
}

/* (a, b, c, d) to (b, a, d, c). */
VECTOR packed swapped(packed v) {
    return (packed)_mm256_shuffle_epi32((__m256i)v, 0x4E);
}

/* (a, b, c, d) to (a, b, a, b). */
VECTOR packed low_twice(packed v) {
    return (packed)_mm256_inserti128_si256((__m256i)v, _mm256_castsi256_si128((__m256i)v), 1);
}

/* Multiplies each lane by 1 or -1. */
VECTOR packed with_signs(packed v, __m256i signs) {
    return (packed)_mm256_sign_epi32((__m256i)v, signs);
}

/* Does not read T. */
VECTOR quad doubled(const quad *q) {
    quad v, w;
    EACH_LIMB(i) { /* (Y, X, Z, X + Y) */
        packed low = low_twice(q->limb[i]);
        v.limb[i] = (packed)_mm256_blend_epi32((__m256i)q->limb[i], (__m256i)low, 0xC0) +
                    shuffled(low, _mm256_setr_epi64x(NEITHER, NEITHER, NEITHER, FIRST));
    }
    quad s = quad_sqr(&v);
    EACH_LIMB(i) { /* (G, H, F, E) = (yy - xx, yy + xx, 2zz - G, ss - H), of sizes 1, 2, 3, 2 */
        packed low = low_twice(s.limb[i]);
        packed all = with_signs(low, LANES(1, 1, -1, -1)) +
                     with_signs(swapped(low), LANES(-1, 1, 1, -1)) +
                     (packed)_mm256_sllv_epi32((__m256i)s.limb[i], LANES(32, 32, 1, 0));
        v.limb[i] = PICK(all, 0, 2, 0, 1);
        w.limb[i] = PICK(all, 1, 3, 2, 3);
    }
    return quad_mul(&v, &w);
}

/* The entry has size 1. */
VECTOR quad added(const quad *q, const quad *entry) {
    quad v, w;
    EACH_LIMB(i) { /* (Y + X, Y - X, Z, T) */
        v.limb[i] = with_signs(q->limb[i], LANES(1, -1, 1, 1)) +
                    shuffled(q->limb[i], _mm256_setr_epi64x(SECOND, FIRST, NEITHER, NEITHER));
    }
    quad m = quad_mul(&v, entry);
    EACH_LIMB(i) { /* (B, A, D, C) to (H, E, G, F) = (B + A, B - A, D + C, D - C) */
        packed all = with_signs(m.limb[i], LANES(1, -1, 1, -1)) + swapped(m.limb[i]);
        v.limb[i] = PICK(all, 0, 1, 2, 1);
        w.limb[i] = PICK(all, 2, 3, 3, 0);
    }
    return quad_mul(&v, &w);
}

/* Negates the entry if bit 7 of the digit is set, in constant time. */
VECTOR quad negated_if(quad entry, unsigned digit) {
    __m256i negative = _mm256_set1_epi64x((int64_t)fourq_mask(digit >> 7));
    __m256i order = _mm256_setr_epi64x(FIRST, SECOND, FIRST, SECOND) ^
                    (negative & _mm256_setr_epi64x(FIRST ^ SECOND, FIRST ^ SECOND, 0, 0));
    __m256i signs = LANES(1, 1, 1, 1) | (negative & LANES(0, 0, 0, -1));
    EACH_LIMB(i) {
        entry.limb[i] = with_signs(shuffled(entry.limb[i], order), signs);
    }
    return entry;
}

VECTOR quad quad_of_point(const fourq_point_t *q) {
    fourq_fp2_t t;
    fourq_fp2_mul(&t, &q->ta, &q->tb);
    return quad_of(&q->y, &q->x, &q->z, &t);
}

VECTOR void store_xyz(fourq_point_t *q, const quad *point) {
    store_lane(&q->y, point, 0);
    store_lane(&q->x, point, 1);
    store_lane(&q->z, point, 2);
}

#endif
