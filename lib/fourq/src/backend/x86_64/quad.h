/* Four elements of Fp2 side by side, in AVX2.
 *
 * An element of Fp has five signed limbs in base B = 2^26, and B^5 = 8 modulo p. Vector i holds
 * limb i of the four elements, each in a 64-bit lane with the real part below the imaginary one.
 * The *size* of a quad bounds its limbs' magnitude, in units of B + 2^15. Products and conversions
 * give size 1, no negative limb, and a top limb of 23 bits. */
#ifndef FOURQ_X86_64_QUAD_H
#define FOURQ_X86_64_QUAD_H

#include "field.h"

#include <immintrin.h>

#define VECTOR __attribute__((target("avx2"))) FOURQ_INLINE
#define LIMB_MASK ((1 << 26) - 1)
#define TOP_MASK ((1 << 23) - 1)
#define EACH_LIMB(i) _Pragma("GCC unroll 5") for (int i = 0; i < 5; i++)

typedef uint64_t wide __attribute__((vector_size(32)));
typedef uint32_t packed __attribute__((vector_size(32)));

typedef struct {
    packed limb[5];
} quad;

/* Column k of a b, for which only the low half of each lane counts. It is up to 33 limb products.
 */
VECTOR wide column(const wide a[5], const wide b[5], int k) {
    wide sum = {0};
    EACH_LIMB(j) {
        int i = 4 - j;
        if (i == k) { /* the products so far belong to column k + 5 */
            sum <<= 3;
        }
        sum += (wide)_mm256_mul_epi32((__m256i)a[i], (__m256i)b[(k + 5 - i) % 5]);
        __asm__("" : "+x"(sum)); /* or GCC makes all the products first, and spills them */
    }
    return sum;
}

/* Column k of 2^39 p: nearly 2^62, which makes a column positive. */
VECTOR uint64_t zero_column(int k) {
    return (uint64_t)(k ? LIMB_MASK : LIMB_MASK - 7) << 36;
}

/* The low half of each lane of `re`, and the high half of each lane of `im`. */
VECTOR packed halves(wide re, wide im) {
    return (packed)_mm256_blend_epi32((__m256i)re, (__m256i)im, 0xAA);
}

/* Takes columns from 0 to 2^63. A limb is cut to length only once both its parts are packed. */
VECTOR quad reduced(wide re[5], wide im[5]) {
    quad r;
    EACH_LIMB(i) {
        if (i) {
            re[i] += re[i - 1] >> 26;
            im[i] += im[i - 1] >> 26;
            r.limb[i] = halves(re[i], im[i] << 32) & (i == 4 ? TOP_MASK : LIMB_MASK);
        }
    }
    wide re_0 = (re[0] & LIMB_MASK) + (re[4] >> 23), im_0 = (im[0] & LIMB_MASK) + (im[4] >> 23);
    r.limb[0] = halves(re_0, im_0 << 32) & LIMB_MASK;
    r.limb[1] += halves(re_0 >> 26, im_0 << 6);
    return r;
}

/* Karatsuba. The sizes of a and b multiply to at most 15, which keeps a column within 2^62. */
VECTOR quad quad_mul(const quad *a, const quad *b) {
    wide x[5], y[5], re[5], im[5], last[5];
    EACH_LIMB(i) {
        x[i] = (wide)a->limb[i], y[i] = (wide)b->limb[i];
    }
    EACH_LIMB(k) {
        re[k] = column(x, y, k);
    }
    EACH_LIMB(i) {
        x[i] >>= 32, y[i] >>= 32;
    }
    EACH_LIMB(k) {
        last[k] = column(x, y, k) - zero_column(k);
    }
    EACH_LIMB(i) {
        x[i] += (wide)a->limb[i], y[i] += (wide)b->limb[i];
    }
    EACH_LIMB(k) {
        im[k] = column(x, y, k) - (re[k] + last[k]);
        re[k] -= last[k];
    }
    return reduced(re, im);
}

/* Takes size 2, and no negative limb. */
VECTOR quad quad_sqr(const quad *a) {
    wide x[5], y[5], re[5], im[5];
    EACH_LIMB(i) {
        x[i] = (wide)a->limb[i], y[i] = x[i] >> 32;
    }
    EACH_LIMB(k) {
        im[k] = column(x, y, k) << 1;
    }
    EACH_LIMB(i) {
        x[i] += y[i];
        y[i] = (wide)a->limb[i] - y[i];
    }
    EACH_LIMB(k) {
        re[k] = column(x, y, k) + zero_column(k);
    }
    return reduced(re, im);
}

/* From the parts of four elements a to d, as (a.re, c.re), (a.im, c.im), (b.re, d.re) and
 * (b.im, d.im): transposes their 32-bit words, and cuts those into limbs. */
VECTOR quad quad_of_parts(__m256i ac_re, __m256i ac_im, __m256i bd_re, __m256i bd_im) {
    __m256i ac_low = _mm256_unpacklo_epi32(ac_re, ac_im);
    __m256i ac_high = _mm256_unpackhi_epi32(ac_re, ac_im);
    __m256i bd_low = _mm256_unpacklo_epi32(bd_re, bd_im);
    __m256i bd_high = _mm256_unpackhi_epi32(bd_re, bd_im);
    packed w0 = (packed)_mm256_unpacklo_epi64(ac_low, bd_low);
    packed w1 = (packed)_mm256_unpackhi_epi64(ac_low, bd_low);
    packed w2 = (packed)_mm256_unpacklo_epi64(ac_high, bd_high);
    packed w3 = (packed)_mm256_unpackhi_epi64(ac_high, bd_high);
    return (quad){{w0 & LIMB_MASK, (w0 >> 26 | w1 << 6) & LIMB_MASK,
                   (w1 >> 20 | w2 << 12) & LIMB_MASK, (w2 >> 14 | w3 << 18) & LIMB_MASK, w3 >> 8}};
}

VECTOR __m256i pair_of(const fourq_fp_t *low, const fourq_fp_t *high) {
    return _mm256_loadu2_m128i((const void *)high, (const void *)low);
}

VECTOR quad quad_of(const fourq_fp2_t *a, const fourq_fp2_t *b, const fourq_fp2_t *c,
                    const fourq_fp2_t *d) {
    return quad_of_parts(pair_of(&a->re, &c->re), pair_of(&a->im, &c->im), pair_of(&b->re, &d->re),
                         pair_of(&b->im, &d->im));
}

/* One half of a lane of a product. */
VECTOR fp part_of(const quad *q, int half) {
    fourq_dword_t value = 0;
    EACH_LIMB(i) {
        value += (fourq_dword_t)q->limb[i][half] << 26 * i;
    }
    return fp_add((fp){(uint64_t)value, (uint64_t)(value >> 64)}, (fp){0, 0});
}

VECTOR void store_lane(fourq_fp2_t *r, const quad *q, int lane) {
    *(fp2 *)r = (fp2){part_of(q, 2 * lane), part_of(q, 2 * lane + 1)};
}

#endif
