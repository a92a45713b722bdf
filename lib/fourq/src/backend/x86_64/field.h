/* Fp and Fp2 by value, in inline assembly, so that the compiler can keep them in registers and
 * overlap neighbouring products. Operands and results are from 0 to p unless a comment says more.
 * Functions with a `tuned` argument use MULX and ADX if it is 1, which only a TUNED caller may
 * pass, and the portable Fp if it is 0. */
#ifndef FOURQ_X86_64_FIELD_H
#define FOURQ_X86_64_FIELD_H

#include "../../fp2.h"

#define TUNED __attribute__((target("bmi2,adx,avx2"), noinline)) static

FOURQ_INLINE int cpu_is_tuned(void) {
#ifdef FOURQ_X86_BASELINE
    return 0;
#elif defined(__BMI2__) && defined(__ADX__) && defined(__AVX2__)
    return 1;
#elif defined(__clang__) && __clang_major__ < 19 /* cannot ask for ADX */
    return 0;
#else
    return __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("adx") &&
           __builtin_cpu_supports("avx2");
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

/* Since 2^127 = 1, bit 127 moves to the bottom. Takes 0 to 2p. */
#define FOLD(low, high) "btr $63, " high "\n\tadc $0, " low "\n\tadc $0, " high "\n\t"

/* x3:x2:x1:x0, of at most 2p^2, to x1:x0. The part from bit 127 is at most 2p, so with its own
 * top bit as the carry it adds at most p. */
#define REDUCE                                                                                     \
    "btr $63, %[x1]\n\tadc %[x2], %[x2]\n\tadc %[x3], %[x3]\n\t"                                   \
    "btr $63, %[x3]\n\tadc %[x2], %[x0]\n\tadc %[x3], %[x1]\n\t" FOLD("%[x0]", "%[x1]")

/* Up to 2p. */
FOURQ_INLINE fp fp_add_lazily(fp a, fp b) {
    __asm__("add %2, %0\n\tadc %3, %1" : "+&r"(a.low), "+r"(a.high) : "rm"(b.low), "rm"(b.high));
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
            : "rm"(b.low), "rm"(b.high));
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

/* a may be up to 2p. */
FOURQ_INLINE fp fp_mul(fp a, fp b, int tuned) {
    if (!tuned) {
        return portable_mul(fp_add(a, (fp){0, 0}), b);
    }
    uint64_t x0, x1, x2, x3, t, u;
    __asm__("mulx %[bl], %[x0], %[x1]\n\t"
            "mulx %[bh], %[t], %[x2]\n\t"
            "mov %[ah], %%rdx\n\t"
            "add %[t], %[x1]\n\t"
            "mulx %[bh], %[t], %[x3]\n\t"
            "adc %[t], %[x2]\n\t"
            "adc $0, %[x3]\n\t"
            "mulx %[bl], %[t], %[u]\n\t"
            "add %[t], %[x1]\n\t"
            "adc %[u], %[x2]\n\t"
            "adc $0, %[x3]\n\t" REDUCE
            : [x0] "=&r"(x0), [x1] "=&r"(x1), [x2] "=&r"(x2), [x3] "=&r"(x3), [t] "=&r"(t),
              [u] "=&r"(u), "+&d"(a.low)
            : [ah] "rm"(a.high), [bl] "rm"(b.low), [bh] "rm"(b.high));
    return (fp){x0, x1};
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

/* ab + cd with one reduction. High limbs have 63 bits, so a product's two cross terms add up
 * without a carry; the two sums, in m1:m0 and n1:n0, then go in on the two carry chains.
 * Each of the three statements fits the registers even if the compiler puts no operand in memory.
 */
FOURQ_INLINE fp fp_dot(fp a, fp b, fp c, fp d, int tuned) {
    if (!tuned) {
        return fp_add(portable_mul(a, b), portable_mul(c, d));
    }
    uint64_t x0, x1, x2, x3, m0, m1, n0, n1, t;
    __asm__("mulx %[bl], %[x0], %[x1]\n\t"
            "mulx %[bh], %[m0], %[m1]\n\t"
            "mov %[ah], %%rdx\n\t"
            "mulx %[bh], %[x2], %[x3]\n\t"
            "mulx %[bl], %[t], %%rdx\n\t"
            "add %[t], %[m0]\n\t"
            "adc %%rdx, %[m1]"
            : [x0] "=&r"(x0), [x1] "=&r"(x1), [x2] "=&r"(x2), [x3] "=&r"(x3), [m0] "=&r"(m0),
              [m1] "=&r"(m1), [t] "=&r"(t), "+&d"(a.low)
            : [ah] "rm"(a.high), [bl] "rm"(b.low), [bh] "rm"(b.high));
    __asm__("mulx %[dh], %[n0], %[n1]\n\t"
            "mulx %[dl], %[t], %%rdx\n\t"
            "add %[t], %[x0]\n\t"
            "adc %%rdx, %[x1]\n\t"
            "mov %[ch], %%rdx\n\t"
            "mulx %[dh], %[t], %%rdx\n\t"
            "adc %[t], %[x2]\n\t"
            "adc %%rdx, %[x3]\n\t"
            "mov %[ch], %%rdx\n\t"
            "mulx %[dl], %[t], %%rdx\n\t"
            "add %[t], %[n0]\n\t"
            "adc %%rdx, %[n1]"
            : [x0] "+&r"(x0), [x1] "+&r"(x1), [x2] "+&r"(x2), [x3] "+&r"(x3), [n0] "=&r"(n0),
              [n1] "=&r"(n1), [t] "=&r"(t), "+&d"(c.low)
            : [ch] "rm"(c.high), [dl] "rm"(d.low), [dh] "rm"(d.high));
    __asm__("xor %k[t], %k[t]\n\t"
            "adcx %[m0], %[x1]\n\t"
            "adox %[n0], %[x1]\n\t"
            "adcx %[m1], %[x2]\n\t"
            "adox %[n1], %[x2]\n\t"
            "adcx %[t], %[x3]\n\t"
            "adox %[t], %[x3]\n\t" REDUCE
            : [x0] "+&r"(x0), [x1] "+&r"(x1), [x2] "+&r"(x2), [x3] "+&r"(x3), [t] "=&r"(t)
            : [m0] "r"(m0), [m1] "r"(m1), [n0] "r"(n0), [n1] "r"(n1));
    return (fp){x0, x1};
}

FOURQ_INLINE fp2 add(fp2 a, fp2 b) {
    return (fp2){fp_add(a.re, b.re), fp_add(a.im, b.im)};
}

FOURQ_INLINE fp2 sub(fp2 a, fp2 b) {
    return (fp2){fp_sub(a.re, b.re), fp_sub(a.im, b.im)};
}

FOURQ_INLINE fp2 mul(fp2 a, fp2 b, int tuned) {
    return (fp2){fp_dot(a.re, b.re, fp_neg(a.im), b.im, tuned),
                 fp_dot(a.re, b.im, a.im, b.re, tuned)};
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
