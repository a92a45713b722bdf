/* The main loop in AVX2, with the four products of each half of a point formula side by side
 * (Hisil, Wong, Carter and Dawson, 2008).
 *
 * An element has five limbs in base B = 2^26, and B^5 = 8 modulo p. Vector i holds limb i of four
 * elements of Fp2, each in a 64-bit lane with the real part below the imaginary one. A product's
 * limbs are below B + 2^14, and the comments give other sizes in such units. */
#include "../../lookup.h"

#if defined(FOURQ_ASM_X86_64) && defined(FOURQ_HAVE_ENDO_LOOP)
#include "field.h"

#include <immintrin.h>

#define VECTOR __attribute__((target("avx2"))) FOURQ_INLINE
#define LIMB_MASK ((1 << 26) - 1)
#define EACH_LIMB(i) _Pragma("GCC unroll 5") for (int i = 0; i < 5; i++)

typedef uint64_t wide __attribute__((vector_size(32)));
typedef uint32_t packed __attribute__((vector_size(32)));

typedef struct {
    packed limb[5];
} quad;

/* The same number in both halves of each lane. */
#define LANES(a, b, c, d) ((packed){a, a, b, b, c, c, d, d})
#define PICK(v, a, b, c, d)                                                                        \
    ((packed)_mm256_permute4x64_epi64((__m256i)(v), a | b << 2 | c << 4 | d << 6))
#define ALL UINT32_MAX

/* Limb i of 8p. Multiples of it keep differences positive. */
VECTOR uint32_t zero_limb(int i) {
    return i ? LIMB_MASK : LIMB_MASK - 7;
}

/* The columns of a b, which reads the low half of each lane. They are up to 33 limb products. */
VECTOR void columns(wide out[5], const wide a[5], const wide b[5]) {
    EACH_LIMB(k) {
        wide low = {0}, high = {0};
        EACH_LIMB(i) {
            wide product = (wide)_mm256_mul_epu32((__m256i)a[i], (__m256i)b[(k + 5 - i) % 5]);
            *(i <= k ? &low : &high) += product;
            /* Left alone, GCC makes all the products first, and spills them. */
            if (i <= k) {
                __asm__("" : "+x"(low));
            } else {
                __asm__("" : "+x"(high));
            }
        }
        out[k] = low + (high << 3);
    }
}

VECTOR void carry(wide c[5], int from) {
    c[(from + 1) % 5] += c[from] >> 26 << (from == 4 ? 3 : 0);
    c[from] &= LIMB_MASK;
}

/* Takes columns below 2^63. */
VECTOR quad reduced(wide re[5], wide im[5]) {
    quad r;
    EACH_LIMB(i) {
        carry(re, i);
        carry(im, i);
    }
    carry(re, 0);
    carry(im, 0);
    EACH_LIMB(i) {
        r.limb[i] = (packed)(re[i] | im[i] << 32);
    }
    return r;
}

/* Karatsuba. The sizes of a and b multiply to at most 30, which keeps a column below 2^62. */
VECTOR quad quad_mul(const quad *a, const quad *b) {
    wide x[5], y[5], re[5], im[5], last[5];
    EACH_LIMB(i) {
        x[i] = (wide)a->limb[i], y[i] = (wide)b->limb[i];
    }
    columns(re, x, y);
    EACH_LIMB(i) {
        x[i] >>= 32, y[i] >>= 32;
    }
    columns(last, x, y);
    EACH_LIMB(i) {
        x[i] += (wide)a->limb[i], y[i] += (wide)b->limb[i];
    }
    columns(im, x, y);
    EACH_LIMB(i) {
        im[i] -= re[i] + last[i];
        re[i] += ((uint64_t)zero_limb(i) << 36) - last[i];
    }
    return reduced(re, im);
}

/* Takes size 2. */
VECTOR quad quad_sqr(const quad *a) {
    wide x[5], y[5], re[5], im[5];
    EACH_LIMB(i) {
        x[i] = (wide)a->limb[i], y[i] = x[i] >> 32;
    }
    columns(im, x, y);
    EACH_LIMB(i) {
        x[i] += y[i];
        y[i] = (wide)a->limb[i] + 3 * zero_limb(i) - y[i];
        im[i] += im[i];
    }
    columns(re, x, y);
    return reduced(re, im);
}

/* (Y, X, Z, -) to twice the point, as (Y, T, Z, X). */
VECTOR quad doubled(const quad *q) {
    quad v, w;
    EACH_LIMB(i) { /* (Y, X, Z, X + Y) */
        packed y = PICK(q->limb[i], 0, 0, 0, 0) & LANES(0, 0, 0, ALL);
        v.limb[i] = PICK(q->limb[i], 0, 1, 2, 1) + y;
    }
    quad s = quad_sqr(&v);
    EACH_LIMB(i) { /* (H, E, G, F) = (yy + xx, ss - yy - xx, yy - xx, 2zz - yy + xx): 2, 4, 3, 5 */
        packed yy = PICK(s.limb[i], 0, 0, 0, 0) ^ LANES(0, ALL, 0, ALL);
        packed xx = PICK(s.limb[i], 1, 1, 1, 1) ^ LANES(0, ALL, ALL, 0);
        packed rest = (packed)_mm256_sllv_epi32((__m256i)PICK(s.limb[i], 0, 3, 0, 2),
                                                (__m256i)LANES(32, 0, 32, 1));
        v.limb[i] = yy + xx + rest + (LANES(0, 3, 2, 2) * zero_limb(i) + LANES(0, 2, 1, 1));
        w.limb[i] = PICK(v.limb[i], 2, 0, 3, 1);
    }
    return quad_mul(&v, &w);
}

/* (Y, T, Z, X) plus (sum, t2d, z2, diff), as (Y, X, Z, T). */
VECTOR quad added(const quad *q, const quad *entry) {
    quad v, w;
    EACH_LIMB(i) { /* (Y + X, T, Z, Y - X) */
        packed other = PICK(q->limb[i], 3, 0, 0, 0) & LANES(ALL, 0, 0, ALL);
        v.limb[i] =
            (q->limb[i] ^ LANES(0, 0, 0, ALL)) + other + LANES(0, 0, 0, 1) * (2 * zero_limb(i) + 1);
    }
    quad m = quad_mul(&v, entry);
    EACH_LIMB(i) { /* (B, C, D, A) to (H, F, G, E) = (A + B, D - C, C + D, B - A) */
        v.limb[i] = (m.limb[i] ^ LANES(0, ALL, 0, ALL)) + PICK(m.limb[i], 3, 2, 1, 0) +
                    LANES(0, 1, 0, 1) * (2 * zero_limb(i) + 1);
        w.limb[i] = PICK(v.limb[i], 2, 3, 1, 0);
    }
    return quad_mul(&v, &w);
}

/* Reads every entry. The result has size 2. */
VECTOR quad selected(const quad table[8], unsigned digit) {
    quad r = {0};
    packed left = (packed){0} + (digit & 7),
           negative = (packed){0} + (uint32_t)fourq_mask(digit >> 7);
    _Pragma("GCC unroll 8") for (int j = 0; j < 8; j++, left -= 1) {
        packed mask = (packed)(left == 0);
        EACH_LIMB(i) {
            r.limb[i] |= table[j].limb[i] & mask;
            __asm__("" : "+x"(r.limb[i]));
        }
    }
    packed order = (packed){0, 1, 2, 3, 4, 5, 6, 7} ^ (negative & LANES(6, 0, 0, 6));
    negative &= LANES(0, ALL, 0, 0);
    EACH_LIMB(i) {
        packed swapped = (packed)_mm256_permutevar8x32_epi32((__m256i)r.limb[i], (__m256i)order);
        r.limb[i] = (swapped ^ negative) + (negative & (2 * zero_limb(i) + 1));
    }
    return r;
}

VECTOR void split(wide limb[5], const fourq_fp_t *a, const fourq_fp_t *b, const fourq_fp_t *c,
                  const fourq_fp_t *d) {
    wide low = {a->word[0], b->word[0], c->word[0], d->word[0]};
    wide high = {a->word[1], b->word[1], c->word[1], d->word[1]};
    limb[0] = low, limb[1] = low >> 26, limb[2] = low >> 52 | high << 12;
    limb[3] = high >> 14, limb[4] = high >> 40;
}

VECTOR quad quad_of(const fourq_fp2_t *a, const fourq_fp2_t *b, const fourq_fp2_t *c,
                    const fourq_fp2_t *d) {
    wide re[5], im[5];
    quad r;
    split(re, &a->re, &b->re, &c->re, &d->re);
    split(im, &a->im, &b->im, &c->im, &d->im);
    EACH_LIMB(i) {
        r.limb[i] = (packed)((re[i] & LIMB_MASK) | (im[i] & LIMB_MASK) << 32);
    }
    return r;
}

/* One half of a lane. The top limb's last three bits lie past 2^127. */
VECTOR fp joined(const quad *q, int half) {
    fourq_dword_t value = q->limb[4][half] >> 23;
    EACH_LIMB(i) {
        value += (fourq_dword_t)(q->limb[i][half] & (i == 4 ? LIMB_MASK >> 3 : ALL)) << 26 * i;
    }
    return fp_add((fp){(uint64_t)value, (uint64_t)(value >> 64)}, (fp){0, 0});
}

TUNED void vector_loop(fourq_point_t *q, const fourq_cached_t *table, const uint8_t *digits) {
    quad entries[8], point = quad_of(&q->y, &q->x, &q->z, &q->z);
    for (int j = 0; j < 8; j++) {
        entries[j] = quad_of(&table[j].sum, &table[j].t2d, &table[j].z2, &table[j].diff);
    }
    for (unsigned i = FOURQ_ENDO_ROUNDS; i--;) {
        point = doubled(&point);
        quad entry = selected(entries, digits[i]);
        point = added(&point, &entry);
    }
    *(fp2 *)&q->y = (fp2){joined(&point, 0), joined(&point, 1)};
    *(fp2 *)&q->x = (fp2){joined(&point, 2), joined(&point, 3)};
    *(fp2 *)&q->z = (fp2){joined(&point, 4), joined(&point, 5)};
    _mm256_zeroall();
}

void fourq_endo_loop(fourq_point_t *q, const fourq_cached_t table[8], const uint8_t *digits) {
    if (cpu_is_tuned()) {
        vector_loop(q, table, digits);
        return;
    }
    for (unsigned i = FOURQ_ENDO_ROUNDS; i--;) {
        fourq_point_double(q);
        fourq_point_add_digit(q, table, digits[i]);
    }
}
#endif
