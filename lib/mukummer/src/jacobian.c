/* Between the Jacobian, its compressed form and the Kummer surface.
 *
 * A point of the surface fixes u and v1^2, and so does a compressed point. One square root then
 * gives v up to sign. That takes the place of the paper's Algorithms 2 and 9 to 12.
 *
 * Write f = X g, with g = g1 X + g0 and f = r1 X + r0 modulo u. Then v^2 = f modulo u says
 *     2 v0 v1 = r1 + u1 v1^2    and    v0^2 = r0 + u0 v1^2,
 * and the surface's coordinates are linear in (1, u1, u0, kappa), for kappa = v1^2 + u0 u1 - g1. */
#include "jacobian.h"

#define U0(p) (&(p)->as.u0)
#define U1(p) (&(p)->as.u1)
#define V0(p) (&(p)->as.v0)
#define V1(p) (&(p)->as.v1)

static const fp_t curve[] FOURQ_FLASH = {MUKUMMER_CURVE}; /* f4 down to f0 */
static const fp_t to_surface[] FOURQ_FLASH = {MUKUMMER_TO_SURFACE};
static const fp_t from_surface[] FOURQ_FLASH = {MUKUMMER_FROM_SURFACE};
static const fp_t generator[] FOURQ_FLASH = {MUKUMMER_GENERATOR};

enum { ONE, SCALED_U1, SCALED_U0, KAPPA }; /* the places of (1 : u1 : u0 : kappa) */

typedef struct {
    fp_t g1, r1, r0;
} remainder_t;

/* The cubic through p and q is v(p) + u(p) (s1 X + s0) / rho. */
typedef struct {
    fp_t s1, s0, rho;
    fp_t e1, e0; /* u(p) - u(q) */
} slope_t;

void mukummer_generator(mukummer_point_t *r) {
    fourq_flash_read(r, FOURQ_FLASH_ADDRESS(generator), sizeof *r);
}

static void set_one(fp_t *r) {
    fourq_clear(r, sizeof *r);
    r->word[0] = 1;
}

/* The first rows of a 4 by 4 matrix, times a. */
static FOURQ_NOINLINE void transform(fp_t *r, fourq_flash_t matrix, unsigned rows,
                                     const fp_t a[4]) {
    fp_t buffer;
    fourq_clear(r, rows * sizeof *r);
    for (unsigned i = 0; i < 4 * rows; i++, matrix += sizeof buffer) {
        const fp_t *entry = fourq_flash_view(&buffer, matrix, sizeof buffer);
        mukummer_add_product(&r[i / 4], entry, &a[i % 4]);
    }
}

/* Horner's rule modulo u. */
static FOURQ_NOINLINE void reduce_curve(remainder_t *f, const mukummer_point_t *p) {
    set_one(&f->r1);
    fourq_flash_read(&f->r0, FOURQ_FLASH_ADDRESS(curve), sizeof(fp_t));
    for (unsigned i = 1; i < 5; i++) {
        fourq_copy(&f->g1, &f->r1, sizeof(fp_t));
        fp_mul(&f->r1, &f->g1, U1(p));
        fp_sub(&f->r1, &f->r0, &f->r1);
        fourq_flash_read(&f->r0, FOURQ_FLASH_ADDRESS(curve) + i * sizeof(fp_t), sizeof(fp_t));
        mukummer_sub_product(&f->r0, &f->g1, U0(p));
    }
}

/* Replaces v1^2, in the place of v1, by one of the two v. Fails unless it is a square other than 0.
 * Destroys f. The power (p - 3) / 4 of a square is the inverse of one of its roots. */
static FOURQ_NOINLINE unsigned lift(mukummer_point_t *p, remainder_t *f) {
    fp_t *twice = &f->r0, *inverse = &f->g1;
    mukummer_add_product(&f->r1, U1(p), V1(p));
    fp_add(twice, V1(p), V1(p));
    fp_add(V0(p), twice, twice);
    fourq_fp_pow_chain(inverse, V0(p)); /* 1 / (2 v1) */
    fp_mul(V0(p), &f->r1, inverse);
    fp_mul(twice, twice, inverse);
    fourq_swap_if(twice, V1(p), sizeof(fp_t), 1);
    mukummer_sub_product(twice, V1(p), V1(p));
    return fp_is_zero(twice) & (fp_is_zero(V1(p)) ^ 1);
}

static void negate_if(mukummer_point_t *p, unsigned bit) {
    mukummer_negate_if(V0(p), bit);
    mukummer_negate_if(V1(p), bit);
}

FOURQ_NOINLINE unsigned mukummer_project(mukummer_wrapped_t *r, const mukummer_point_t *p) {
    remainder_t f;
    mukummer_kummer_t image;
    fp_t general[4], *kappa = &general[KAPPA];
    reduce_curve(&f, p);
    fp_sqr(kappa, V1(p));
    mukummer_add_product(&f.r1, U1(p), kappa);
    mukummer_sub_product(&f.r1, V0(p), V1(p));
    mukummer_sub_product(&f.r1, V0(p), V1(p));
    mukummer_add_product(&f.r0, U0(p), kappa);
    mukummer_sub_product(&f.r0, V0(p), V0(p));

    set_one(&general[ONE]);
    fourq_copy(&general[SCALED_U1], U1(p), sizeof(fp_t));
    fourq_copy(&general[SCALED_U0], U0(p), sizeof(fp_t));
    mukummer_add_product(kappa, U0(p), U1(p));
    fp_sub(kappa, kappa, &f.g1);
    transform(image.c, FOURQ_FLASH_ADDRESS(to_surface), 4, general);
    return fp_is_zero(&f.r1) & fp_is_zero(&f.r0) & mukummer_wrap(r, &image);
}

/* Divides v(q) - v(p) by u(p) modulo u(q). rho is the resultant of the two u. */
static FOURQ_NOINLINE void find_slope(slope_t *s, const mukummer_point_t *p,
                                      const mukummer_point_t *q) {
    fp_t d, adjugate;
    fp_sub(&s->e1, U1(p), U1(q));
    fp_sub(&s->e0, U0(p), U0(q));
    fp_mul(&adjugate, &s->e1, U1(q));
    fp_sub(&adjugate, &s->e0, &adjugate);
    fp_mul(&s->s0, &s->e1, U0(q));
    fp_mul(&s->rho, &s->e1, &s->s0);
    mukummer_add_product(&s->rho, &s->e0, &adjugate);
    fp_sub(&d, V1(q), V1(p));
    fp_mul(&s->s1, &d, &s->e0);
    fp_mul(&s->s0, &d, &s->s0);
    fp_sub(&d, V0(q), V0(p));
    mukummer_sub_product(&s->s1, &d, &s->e1);
    mukummer_add_product(&s->s0, &d, &adjugate);
}

/* With sigma = s0 / s1 and z = rho / s1, the sum has
 *     u1 = 2 sigma - z^2 + e1,
 *     u0 = sigma (sigma + 2 u1(p)) + 2 z v1(p) + z^2 (u1(p) - f4) + e0 - u1(q) u1,
 * and its v is minus the cubic, modulo its u. */
FOURQ_NOINLINE unsigned mukummer_add(mukummer_point_t *r, const mukummer_point_t *p,
                                     const mukummer_point_t *q) {
    slope_t s;
    fp_t a, b, *sigma = &s.s0, *z = &s.rho, *lead = &s.s1;
    find_slope(&s, p, q);
    fp_mul(&a, &s.rho, &s.s1);
    unsigned general = fp_is_zero(&a) ^ 1;
    fp_inv(&a, &a);
    fp_mul(&b, &a, &s.rho); /* 1 / s1 */
    fp_mul(&a, &a, &s.s1);  /* 1 / rho */
    fp_mul(sigma, &s.s0, &b);
    fp_mul(z, &s.rho, &b);
    fp_mul(lead, &s.s1, &a);

    fp_sqr(&a, z);
    fp_add(U1(r), sigma, sigma);
    fp_sub(U1(r), U1(r), &a);
    fp_add(U1(r), U1(r), &s.e1);
    fp_sub(&b, U1(p), FP_CONSTANT(&b, curve, 0));
    fp_mul(U0(r), &a, &b);
    fp_add(&a, U1(p), U1(p));
    fp_add(&a, &a, sigma);
    mukummer_add_product(U0(r), &a, sigma);
    fp_add(z, z, z);
    mukummer_add_product(U0(r), z, V1(p));
    fp_add(U0(r), U0(r), &s.e0);
    mukummer_sub_product(U0(r), U1(q), U1(r));

    fp_sub(&a, U1(r), U1(p)); /* a X + b is -u(p) modulo the new u */
    fp_sub(&b, U0(r), U0(p));
    fp_mul(V0(r), sigma, &b);
    mukummer_sub_product(V0(r), &a, U0(r));
    fp_mul(V0(r), V0(r), lead);
    fp_sub(V0(r), V0(r), V0(p));
    fp_sub(sigma, sigma, U1(r));
    mukummer_add_product(&b, &a, sigma);
    fp_mul(V1(r), &b, lead);
    fp_sub(V1(r), V1(r), V1(p));
    return general;
}

/* Returns 1 if p + q agrees with a sum that is given as (1 : u1), else 0. */
static FOURQ_NOINLINE unsigned adds_up_to(fp_t sum[2], const mukummer_point_t *p,
                                          const mukummer_point_t *q) {
    slope_t s;
    fp_t u1;
    find_slope(&s, p, q);

    /* If q is p or -p there is no slope, but only -p makes the sum neutral. */
    unsigned neutral = fp_is_zero(&sum[ONE]) & fp_is_zero(&sum[SCALED_U1]);
    fourq_copy(&u1, V1(p), sizeof u1);
    mukummer_negate_if(&u1, neutral);
    unsigned without_slope = fp_is_zero(&s.e1) & fp_is_zero(&s.e0) & mukummer_equal(&u1, V1(q));

    /* The u1 of mukummer_add, times s1^2. */
    fp_add(&u1, &s.s0, &s.s0);
    mukummer_add_product(&u1, &s.e1, &s.s1);
    fp_mul(&u1, &u1, &s.s1);
    mukummer_sub_product(&u1, &s.rho, &s.rho);
    fp_mul(&u1, &u1, &sum[ONE]);
    fp_sqr(&s.s1, &s.s1);
    mukummer_sub_product(&u1, &s.s1, &sum[SCALED_U1]);
    return without_slope | (fp_is_zero(&u1) & (fp_is_zero(&s.rho) ^ 1));
}

/* One of the two points above an image, which is destroyed. */
static FOURQ_NOINLINE unsigned from_image(mukummer_point_t *r, mukummer_kummer_t *image) {
    remainder_t f;
    fp_t *general = image->c;
    transform(r->c, FOURQ_FLASH_ADDRESS(from_surface), 4, image->c);
    fourq_copy(general, r, sizeof *r);
    unsigned quadratic = fp_is_zero(&general[ONE]) ^ 1;
    fp_inv(&general[ONE], &general[ONE]);
    fp_mul(U1(r), &general[ONE], &general[SCALED_U1]);
    fp_mul(U0(r), &general[ONE], &general[SCALED_U0]);
    fp_mul(V1(r), &general[ONE], &general[KAPPA]);
    reduce_curve(&f, r);
    mukummer_sub_product(V1(r), U0(r), U1(r));
    fp_add(V1(r), V1(r), &f.g1);
    return quadratic & lift(r, &f);
}

/* The ladder also gives the image of [k + 1]p, which tells [k]p from its negative. */
FOURQ_NOINLINE unsigned mukummer_multiply(mukummer_point_t *r, const uint8_t *scalar, unsigned bits,
                                          const mukummer_point_t *p,
                                          const mukummer_wrapped_t *image) {
    mukummer_kummer_t pair[2];
    fp_t *sum = pair[0].c;
    mukummer_ladder(pair, scalar, bits, image);
    unsigned lifted = from_image(r, &pair[0]);
    transform(sum, FOURQ_FLASH_ADDRESS(from_surface), 2, pair[1].c);
    unsigned as_lifted = adds_up_to(sum, p, r);
    negate_if(r, 1);
    unsigned as_negated = adds_up_to(sum, p, r);
    negate_if(r, as_lifted);
    return lifted & (as_lifted ^ as_negated);
}

/* Each half is 2 u + bit. The bits are the parities of v1, and of the paper's
 * w = 4 ((u1 v0 - u0 v1) v1 - v0^2). */
FOURQ_NOINLINE void mukummer_compress(uint8_t bytes[32], mukummer_point_t *p) {
    fp_t w;
    fp_mul(&w, U1(p), V0(p));
    mukummer_sub_product(&w, U0(p), V1(p));
    fp_mul(&w, &w, V1(p));
    mukummer_sub_product(&w, V0(p), V0(p));
    fp_add(&w, &w, &w);
    fp_add(&w, &w, &w);
    for (unsigned half = 0; half < 2; half++) {
        fp_t *u = &p->c[half];
        fourq_word_t carry = (fourq_word_t)mukummer_parity(half ? &w : V1(p));
        fourq_fp_canonical(u);
        for (size_t i = 0; i < FOURQ_FP_WORDS; i++) {
            u->word[i] = fourq_add_carry(u->word[i], u->word[i], &carry);
        }
    }
    fourq_copy_bytes(bytes, p, 32);
}

/* v1^2 is a root of a T^2 + b T + r1^2, where a = u1^2 - 4 u0 and b = 2 u1 r1 - 4 r0, and w is
 * 2 a v1^2 + b, a square root of the discriminant. One power gives both that root and 1 / (2 a).
 * If a or w is 0 then so is that power, and lift fails. */
unsigned mukummer_decompress(mukummer_point_t *r, const uint8_t bytes[32]) {
    remainder_t f;
    fp_t a, b, w, *power = V0(r), *inverse = V1(r);
    unsigned valid = 1;
    for (unsigned half = 0; half < 2; half++) {
        const uint8_t *in = bytes + 16 * half;
        for (unsigned i = 0; i < 16; i++) {
            w.byte[i] = (uint8_t)(in[i] >> 1 | (i < 15 ? in[i + 1] << 7 : 0));
        }
        valid &= fourq_fp_from_bytes(&r->c[half], w.byte);
    }
    reduce_curve(&f, r);
    fp_add(&w, U0(r), U0(r));
    fp_sqr(&a, U1(r));
    fp_sub(&a, &a, &w);
    fp_sub(&a, &a, &w);
    fp_add(&a, &a, &a); /* 2 a from here on */
    fp_mul(&b, U1(r), &f.r1);
    fp_sub(&b, &b, &f.r0);
    fp_sub(&b, &b, &f.r0);
    fp_add(&b, &b, &b);

    fp_sqr(&w, &b);
    fp_sqr(power, &f.r1);
    fp_add(power, power, power);
    mukummer_sub_product(&w, &a, power);
    fp_mul(&w, &w, &a);
    fp_mul(&a, &w, &a);
    fourq_fp_pow_chain(power, &a);
    fp_mul(&w, &w, power);
    fp_mul(inverse, &w, power);
    fp_mul(&a, &a, power);
    fp_mul(&a, &a, power); /* 1 if the discriminant is a square */
    set_one(power);
    valid &= mukummer_equal(&a, power);

    mukummer_negate_if(&w, mukummer_parity(&w) ^ (bytes[16] & 1u));
    fp_sub(&w, &w, &b);
    fp_mul(V1(r), &w, inverse);
    valid &= lift(r, &f);
    negate_if(r, mukummer_parity(V1(r)) ^ (bytes[0] & 1u));
    return valid;
}
