/* The checks of fp2.h. See fp_bounds.h. */
#if defined(FOURQ_VERIFY) && !defined(__ASSEMBLER__) && !defined(FOURQ_FP2_BOUNDS_H)
#define FOURQ_FP2_BOUNDS_H

#include "../fp2.h"

/* The only 128-bit number above 2p is all ones. */
FOURQ_CHECK fourq_assert_loose(const fourq_fp2_t *a) {
#ifdef FOURQ_LOOSE_T
    fourq_word_t re = a->re.word[0], im = a->im.word[0];
    for (size_t i = 1; i < FOURQ_FP_WORDS; i++) {
        re &= a->re.word[i];
        im &= a->im.word[i];
    }
    FOURQ_ASSERT((fourq_word_t)~re != 0 && (fourq_word_t)~im != 0);
#else
    FOURQ_TIGHT(a);
#endif
}

FOURQ_CHECK fourq_assert_operand(const fourq_fp2_t *a, unsigned loose) {
    loose ? fourq_assert_loose(a) : FOURQ_TIGHT(a);
}

FOURQ_CHECK fourq_check_fp2_1(void (*f)(fourq_fp2_t *, const fourq_fp2_t *), unsigned loose,
                              fourq_fp2_t *r, const fourq_fp2_t *a) {
    fourq_assert_operand(a, loose);
    f(r, a);
    FOURQ_TIGHT(r);
}

FOURQ_CHECK fourq_check_fp2_2(void (*f)(fourq_fp2_t *, const fourq_fp2_t *, const fourq_fp2_t *),
                              unsigned loose, fourq_fp2_t *r, const fourq_fp2_t *a,
                              const fourq_fp2_t *b) {
    fourq_assert_operand(a, loose);
    fourq_assert_operand(b, loose);
    f(r, a, b);
    FOURQ_TIGHT(r);
}

#define fourq_fp2_sqr(...) fourq_check_fp2_1(fourq_fp2_sqr, 0, __VA_ARGS__)
#define fourq_fp2_inv(...) fourq_check_fp2_1(fourq_fp2_inv, 0, __VA_ARGS__)
#define fourq_fp2_neg(...) fourq_check_fp2_1(fourq_fp2_neg, 1, __VA_ARGS__)
#define fourq_fp2_add(...) fourq_check_fp2_2(fourq_fp2_add, 0, __VA_ARGS__)
#define fourq_fp2_sub(...) fourq_check_fp2_2(fourq_fp2_sub, 0, __VA_ARGS__)
#define fourq_fp2_mul(...) fourq_check_fp2_2(fourq_fp2_mul, 1, __VA_ARGS__)

#endif
