/* The field's functions on x86-64. */
#include "../../fp2.h"

#ifdef FOURQ_ASM_X86_64
#include "field.h"

void(fourq_fp_add)(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    *(fp *)r = fp_add(FP(a), FP(b));
}

void(fourq_fp_sub)(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    *(fp *)r = fp_sub(FP(a), FP(b));
}

FOURQ_INLINE void fp_sqr_n_body(fourq_fp_t *r, const fourq_fp_t *a, unsigned n, int tuned) {
    fp x = FP(a);
    do {
        x = fp_mul(x, x, tuned);
    } while (--n);
    *(fp *)r = x;
}
DISPATCH(fp_sqr_n, (fourq_fp_t * r, const fourq_fp_t *a, unsigned n), r, a, n)

void fourq_fp2_add(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
    *(fp2 *)r = add(FP2(a), FP2(b));
}

void fourq_fp2_sub(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
    *(fp2 *)r = sub(FP2(a), FP2(b));
}

#ifdef FOURQ_HAVE_FP2_MUL
FOURQ_INLINE void fp2_mul_body(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b,
                               int tuned) {
    *(fp2 *)r = mul(FP2(a), FP2(b), tuned);
}
DISPATCH(fp2_mul, (fourq_fp2_t * r, const fourq_fp2_t *a, const fourq_fp2_t *b), r, a, b)
#endif

#ifdef FOURQ_HAVE_FP2_SQR
FOURQ_INLINE void fp2_sqr_body(fourq_fp2_t *r, const fourq_fp2_t *a, int tuned) {
    *(fp2 *)r = sqr(FP2(a), tuned);
}
DISPATCH(fp2_sqr, (fourq_fp2_t * r, const fourq_fp2_t *a), r, a)
#endif
#endif
