/* The curve equation, and points as bytes. */
#include "curve.h"

/* On the curve x^2 = ta / tb, with ta = y^2 - 1 and tb = d y^2 + 1, which is never 0. Uses z. */
static void set_ratio(fourq_point_t *q) {
    fourq_fp2_set_one(&q->z);
    fourq_fp2_sqr(&q->ta, &q->y);
    fourq_curve_times_d(&q->tb, &q->ta);
    fourq_fp_sub(&q->ta.re, &q->ta.re, &q->z.re);
    fourq_fp_add(&q->tb.re, &q->tb.re, &q->z.re);
}

/* After set_ratio: leaves x^2 tb in tb, and returns 1 if that is ta. Uses z. */
static unsigned has_ratio(fourq_point_t *q) {
    fourq_fp2_sqr(&q->z, &q->x);
    fourq_fp2_mul(&q->tb, &q->tb, &q->z);
    fourq_fp2_sub(&q->z, &q->tb, &q->ta);
    return fourq_fp2_is_zero(&q->z);
}

/* Bit 126 of x's first part that is not zero. Makes x canonical. */
static unsigned sign_of(fourq_fp2_t *x) {
    unsigned use_im = fourq_fp_is_zero(&x->re);
    fourq_fp_canonical(&x->im);
    return (unsigned)fourq_barrier(x->re.byte[15] | (x->im.byte[15] & fourq_mask(use_im))) >> 6;
}

/* The top bit of a compressed point is x's sign, not part of y. Uses z. */
static unsigned read_y(fourq_point_t *q, const uint8_t bytes[32]) {
    fourq_copy_bytes(&q->z, bytes, 32);
    q->z.im.byte[15] &= 0x7F;
    return fourq_fp2_from_bytes(&q->y, (const uint8_t *)&q->z);
}

FOURQ_NOINLINE unsigned fourq_point_from_64(fourq_point_t *q, const uint8_t bytes[64]) {
    unsigned valid = fourq_fp2_from_bytes(&q->x, bytes);
    valid &= fourq_fp2_from_bytes(&q->y, bytes + 32);
    set_ratio(q);
    valid &= has_ratio(q);
    fourq_point_from_affine(q);
    return valid;
}

/* After set_ratio: sets x so that x^2 = ta / tb or -ta / tb, if that has a root. Uses z.
 *
 * Write the ratio as (a + bi) / n with n in Fp, and let t = a + sqrt(a^2 + b^2), taking the other
 * root if that gives 0. Then (t + bi)^2 = 2t (a + bi). And w = (2tn)^((p - 3) / 4) has
 * w^2 = 1 / 2tn up to sign, so x = w (t + bi), with no inversion. */
static void root_of_ratio(fourq_point_t *q) {
    fourq_fp_t *t = &q->x.re, *b = &q->x.im, *w = &q->z.re, *other = &q->z.im;
    fourq_copy(&q->z, &q->tb, sizeof q->z);
    fourq_fp_neg(&q->z.im, &q->z.im);
    fourq_fp2_mul(&q->x, &q->ta, &q->z);
    fourq_fp2_norm(w, &q->x);
    fourq_fp_sqr_n(w, w, 125);
    fourq_fp_sub(other, t, w);
    fourq_fp_add(t, t, w);
    fourq_copy_if(t, other, sizeof *t, fourq_fp_is_zero(t));
    fourq_fp2_norm(w, &q->tb);
    fourq_fp_mul(w, w, t);
    fourq_fp_add(w, w, w);
    fourq_fp_pow_chain(w, w);
    fourq_fp_mul(t, t, w);
    fourq_fp_mul(b, b, w);
}

FOURQ_NOINLINE unsigned fourq_point_from_32(fourq_point_t *q, const uint8_t bytes[32]) {
    unsigned sign = bytes[31] >> 7, valid = read_y(q, bytes);
    set_ratio(q);
    root_of_ratio(q);

    /* If x^2 came out negated, multiply x by i. */
    unsigned right = has_ratio(q);
    fourq_fp2_add(&q->z, &q->tb, &q->ta);
    valid &= right | fourq_fp2_is_zero(&q->z);
    fourq_fp_neg(&q->z.re, &q->x.im);
    fourq_copy(&q->z.im, &q->x.re, sizeof q->z.im);
    fourq_copy_if(&q->x, &q->z, sizeof q->x, right ^ 1);

    /* Negation changes the sign of every x but 0. */
    fourq_fp2_neg(&q->z, &q->x);
    fourq_copy_if(&q->x, &q->z, sizeof q->x, sign_of(&q->x) ^ sign);
    valid &= sign_of(&q->x) ^ sign ^ 1;
    fourq_point_from_affine(q);
    return valid;
}

/* ta / tb is a square if the norm n of ta tb is a square in Fp, that is if n^(2^126) = n. */
FOURQ_NOINLINE unsigned fourq_point_y_from_32(fourq_point_t *q, const uint8_t bytes[32]) {
    fourq_fp_t *n = &q->z.re, *power = &q->z.im;
    unsigned valid = read_y(q, bytes);
    set_ratio(q);
    fourq_fp2_mul(&q->z, &q->ta, &q->tb);
    fourq_fp2_norm(n, &q->z);
    valid &= (fourq_fp_is_zero(n) & (bytes[31] >> 7)) ^ 1; /* x = 0 has no sign */
    fourq_fp_sqr_n(power, n, 125);
    fourq_fp_sqr(power, power);
    fourq_fp_sub(power, power, n);
    return valid & fourq_fp_is_zero(power);
}

FOURQ_NOINLINE void fourq_point_to_bytes(uint8_t *bytes, size_t count, fourq_point_t *q) {
    if (count == 64) {
        fourq_copy_bytes(bytes, q, 64);
    } else {
        fourq_copy_bytes(bytes, &q->y, 32);
        bytes[31] |= (uint8_t)(sign_of(&q->x) << 7);
    }
}
