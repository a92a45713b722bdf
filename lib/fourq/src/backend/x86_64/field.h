/* Fp and Fp2 by value, in inline assembly, so that the compiler can keep them in registers and
 * overlap neighbouring products. Operands and results are from 0 to p unless a comment says more.
 * Functions with a `tuned` argument use MULX if it is 1, which only a TUNED caller may
 * pass, and the portable Fp if it is 0. */
#ifndef FOURQ_X86_64_FIELD_H
#define FOURQ_X86_64_FIELD_H

#include "../../fp2.h"

#define TUNED __attribute__((target("bmi2,avx2"), noinline)) static

FOURQ_INLINE int cpu_is_tuned(void) {
#ifdef FOURQ_X86_BASELINE
    return 0;
#elif defined(__BMI2__) && defined(__AVX2__)
    return 1;
#else
    return __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2");
#endif
}

typedef struct FOURQ_MAY_ALIAS {
    uint64_t low, high;
} fp;

typedef struct FOURQ_MAY_ALIAS {
    fp re, im;
} fp2;

#define FP(pointer) (*(const fp *)(pointer))
#define FP2(pointer) (*(const fp2 *)(pointer))

/* An operand in a register or in memory. Given that choice, clang always stores it first. */
#ifdef __clang__
#define ANYWHERE "r"
#else
#define ANYWHERE "rm"
#endif

/* Since 2^127 = 1, bit 127 moves to the bottom. Takes 0 to 2p. */
#define FOLD(low, high) "btr $63, " high "\n\tadc $0, " low "\n\tadc $0, " high "\n\t"

/* Up to 2p. */
FOURQ_INLINE fp fp_add_lazily(fp a, fp b) {
    __asm__("add %2, %0\n\tadc %3, %1"
            : "+&r"(a.low), "+r"(a.high)
            : ANYWHERE(b.low), ANYWHERE(b.high));
    return a;
}

FOURQ_INLINE fp fp_add(fp a, fp b) {
    a = fp_add_lazily(a, b);
    __asm__(FOLD("%0", "%1") : "+r"(a.low), "+r"(a.high));
    return a;
}

/* Bit 127 is the borrow. Clearing it adds 2^127, which is one more than p. */
FOURQ_INLINE fp fp_sub(fp a, fp b) {
    __asm__("sub %2, %0\n\tsbb %3, %1\n\tbtr $63, %1\n\tsbb $0, %0\n\tsbb $0, %1"
            : "+&r"(a.low), "+r"(a.high)
            : ANYWHERE(b.low), ANYWHERE(b.high));
    return a;
}

FOURQ_INLINE fp fp_neg(fp a) {
    return (fp){~a.low, a.high ^ UINT64_MAX >> 1};
}

FOURQ_INLINE fp portable_mul(fp a, fp b) {
    fourq_fp_t r, x = {{a.low, a.high}}, y = {{b.low, b.high}};
    fourq_fp_mul(&r, &x, &y);
    return FP(&r);
}

/* A product of 256 bits, not yet reduced. */
typedef struct {
    uint64_t x0, x1, x2, x3;
} product;

/* Takes any 128 bits. Only for a TUNED caller. */
FOURQ_INLINE product product_of(fp a, fp b) {
    product r;
    uint64_t t;
    __asm__("mulx %[bl], %[x0], %[x1]\n\t"
            "mulx %[bh], %[t], %[x2]\n\t"
            "mov %[ah], %%rdx\n\t"
            "add %[t], %[x1]\n\t"
            "mulx %[bh], %[t], %[x3]\n\t"
            "adc %[t], %[x2]\n\t"
            "adc $0, %[x3]\n\t"
            "mulx %[bl], %[t], %%rdx\n\t"
            "add %[t], %[x1]\n\t"
            "adc %%rdx, %[x2]\n\t"
            "adc $0, %[x3]"
            : [x0] "=&r"(r.x0), [x1] "=&r"(r.x1), [x2] "=&r"(r.x2), [x3] "=&r"(r.x3), [t] "=&r"(t),
              "+&d"(a.low)
            : [ah] ANYWHERE(a.high), [bl] ANYWHERE(b.low), [bh] ANYWHERE(b.high));
    return r;
}

/* Modulo 2^256. */
FOURQ_INLINE product product_sub(product a, product b) {
    __asm__("sub %4, %0\n\tsbb %5, %1\n\tsbb %6, %2\n\tsbb %7, %3"
            : "+&r"(a.x0), "+&r"(a.x1), "+&r"(a.x2), "+r"(a.x3)
            : ANYWHERE(b.x0), ANYWHERE(b.x1), ANYWHERE(b.x2), ANYWHERE(b.x3));
    return a;
}

/* Leaves the low 127 bits in %1:%0, and the rest in %3:%2. */
#define SPLIT "btr $63, %1\n\tadc %2, %2\n\tadc %3, %3\n\t"

/* Takes up to 2p^2. The part from bit 127 is at most 2p, so with its own top bit as the carry it
 * adds at most p. */
FOURQ_INLINE fp fp_reduce(product a) {
    __asm__(SPLIT "btr $63, %3\n\tadc %2, %0\n\tadc %3, %1\n\t" FOLD("%0", "%1")
            : "+r"(a.x0), "+r"(a.x1), "+r"(a.x2), "+r"(a.x3));
    return (fp){a.x0, a.x1};
}

/* Takes -p^2 to p^2. The part from bit 127 is from -p to p, and is made positive as in fp_sub. */
FOURQ_INLINE fp fp_reduce_signed(product a) {
    __asm__(SPLIT "btr $63, %3\n\tsbb $0, %2\n\tsbb $0, %3\n\t"
                  "add %2, %0\n\tadc %3, %1\n\t" FOLD("%0", "%1")
            : "+r"(a.x0), "+r"(a.x1), "+r"(a.x2), "+r"(a.x3));
    return (fp){a.x0, a.x1};
}

/* a may be up to 2p. */
FOURQ_INLINE fp fp_mul(fp a, fp b, int tuned) {
    return tuned ? fp_reduce(product_of(a, b)) : portable_mul(fp_add(a, (fp){0, 0}), b);
}

/* Arranged for the least delay, since squarings come in long chains. With a = l + 2^64 h, the parts
 * of a^2 below and from bit 127 are each at most p. The second is 2h^2 plus what l^2 + 2^64 l (2h)
 * has from that bit. */
FOURQ_INLINE fp fp_sqr(fp a, int tuned) {
    if (!tuned) {
        return portable_mul(a, a);
    }
    uint64_t x0, x1, c0, c1, h0, h1;
    __asm__("mulx %%rdx, %[x0], %[x1]\n\t"
            "mulx %[twice], %[c0], %[c1]\n\t"
            "mov %[high], %%rdx\n\t"
            "mulx %[twice], %[h0], %[h1]\n\t"
            "add %[x1], %[c0]\n\t"
            "adc $0, %[c1]\n\t"
            "mov %[mask], %[x1]\n\t"
            "and %[c0], %[x1]\n\t"
            "add %[h0], %[x0]\n\t"
            "adc %[h1], %[x1]\n\t"
            "add %[c0], %[c0]\n\t"
            "adc %[c1], %[c1]\n\t"
            "adc $0, %[x1]\n\t"
            "add %[c1], %[x0]\n\t"
            "adc $0, %[x1]\n\t"
            "mov %[x1], %[c0]\n\t"
            "shr $63, %[c0]\n\t"
            "and %[mask], %[x1]\n\t"
            "add %[c0], %[x0]\n\t"
            "adc $0, %[x1]"
            : [x0] "=&r"(x0), [x1] "=&r"(x1), [c0] "=&r"(c0), [c1] "=&r"(c1), [h0] "=&r"(h0),
              [h1] "=&r"(h1), "+&d"(a.low)
            : [high] "r"(a.high), [twice] "r"(2 * a.high), [mask] "r"(UINT64_MAX >> 1));
    return (fp){x0, x1};
}

FOURQ_INLINE fp2 add(fp2 a, fp2 b) {
    return (fp2){fp_add(a.re, b.re), fp_add(a.im, b.im)};
}

FOURQ_INLINE fp2 sub(fp2 a, fp2 b) {
    return (fp2){fp_sub(a.re, b.re), fp_sub(a.im, b.im)};
}

/* Karatsuba, with one reduction for each part. */
FOURQ_INLINE fp2 mul(fp2 a, fp2 b, int tuned) {
    if (!tuned) {
        fp first = portable_mul(a.re, b.re), last = portable_mul(a.im, b.im);
        fp both = portable_mul(fp_add(a.re, a.im), fp_add(b.re, b.im));
        return (fp2){fp_sub(first, last), fp_sub(fp_sub(both, last), first)};
    }
    product both = product_of(fp_add_lazily(a.re, a.im), fp_add_lazily(b.re, b.im));
    product last = product_of(a.im, b.im);
    both = product_sub(both, last);
    product first = product_of(a.re, b.re);
    fp im = fp_reduce(product_sub(both, first));
    return (fp2){fp_reduce_signed(product_sub(first, last)), im};
}

FOURQ_INLINE fp2 sqr(fp2 a, int tuned) {
    return (fp2){fp_mul(fp_add_lazily(a.re, a.im), fp_sub(a.re, a.im), tuned),
                 fp_mul(fp_add_lazily(a.re, a.re), a.im, tuned)};
}

/* Defines fourq_<name> from an inline <name>_body whose last argument is `tuned`. The brackets
 * keep the macros of FOURQ_VERIFY off the definition. */
#define DISPATCH(name, parameters, ...)                                                            \
    TUNED void name##_tuned parameters {                                                           \
        name##_body(__VA_ARGS__, 1);                                                               \
    }                                                                                              \
    static FOURQ_NOINLINE void name##_baseline parameters {                                        \
        name##_body(__VA_ARGS__, 0);                                                               \
    }                                                                                              \
    void(fourq_##name) parameters {                                                                \
        (cpu_is_tuned() ? name##_tuned : name##_baseline)(__VA_ARGS__);                            \
    }

#endif
