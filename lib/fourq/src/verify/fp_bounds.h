/* Under FOURQ_VERIFY, sends each call of fp.h through a check of its bounds, whichever back end
 * answers it. The layer above includes this file, and so on for the others here. */
#if defined(FOURQ_VERIFY) && !defined(__ASSEMBLER__) && !defined(FOURQ_FP_BOUNDS_H)
#define FOURQ_FP_BOUNDS_H

#include "../fp.h"

/* A debugger's backtrace from here names the call. */
static FOURQ_NOINLINE __attribute__((unused)) void fourq_bound_is_broken(void) {
#if defined(__AVR__) || defined(__MSP430__)
    for (;;) {
    }
#else
    __builtin_trap();
#endif
}

#define FOURQ_CHECK static __attribute__((unused)) void
#define FOURQ_ASSERT(condition) ((condition) ? (void)0 : fourq_bound_is_broken())

FOURQ_CHECK fourq_assert_tight(const void *elements, size_t bytes) {
    for (size_t top = 15; top < bytes; top += 16) {
        FOURQ_ASSERT(((const uint8_t *)elements)[top] < 0x80);
    }
}

#define FOURQ_TIGHT(pointer) fourq_assert_tight(pointer, sizeof *(pointer))

FOURQ_CHECK fourq_check_fp_1(void (*f)(fourq_fp_t *, const fourq_fp_t *), fourq_fp_t *r,
                             const fourq_fp_t *a) {
    FOURQ_TIGHT(a);
    f(r, a);
    FOURQ_TIGHT(r);
}

FOURQ_CHECK fourq_check_fp_2(void (*f)(fourq_fp_t *, const fourq_fp_t *, const fourq_fp_t *),
                             fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    FOURQ_TIGHT(a);
    FOURQ_TIGHT(b);
    f(r, a, b);
    FOURQ_TIGHT(r);
}

FOURQ_CHECK fourq_check_fp_sqr_n(fourq_fp_t *r, const fourq_fp_t *a, unsigned n) {
    FOURQ_ASSERT(n >= 1 && n <= 125);
    FOURQ_TIGHT(a);
    fourq_fp_sqr_n(r, a, n);
    FOURQ_TIGHT(r);
}

#define fourq_fp_neg(...) fourq_check_fp_1(fourq_fp_neg, __VA_ARGS__)
#define fourq_fp_sqr(...) fourq_check_fp_1(fourq_fp_sqr, __VA_ARGS__)
#define fourq_fp_pow_chain(...) fourq_check_fp_1(fourq_fp_pow_chain, __VA_ARGS__)
#define fourq_fp_inv(...) fourq_check_fp_1(fourq_fp_inv, __VA_ARGS__)
#define fourq_fp_add(...) fourq_check_fp_2(fourq_fp_add, __VA_ARGS__)
#define fourq_fp_sub(...) fourq_check_fp_2(fourq_fp_sub, __VA_ARGS__)
#define fourq_fp_mul(...) fourq_check_fp_2(fourq_fp_mul, __VA_ARGS__)
#define fourq_fp_sqr_n(...) fourq_check_fp_sqr_n(__VA_ARGS__)
#define fourq_fp_canonical(a) (FOURQ_TIGHT(a), fourq_fp_canonical(a))
#define fourq_fp_is_zero(a) (FOURQ_TIGHT(a), fourq_fp_is_zero(a))

#endif
