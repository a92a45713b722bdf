/* The field's functions on x86-64. */
#include "../../program.h"

#ifdef FOURQ_ASM_X86_64
#include "field.h"

void(fourq_fp_add)(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    *(fp *)r = fp_add(FP(a), FP(b));
}

void(fourq_fp_sub)(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    *(fp *)r = fp_sub(FP(a), FP(b));
}

void(fourq_fp_neg)(fourq_fp_t *r, const fourq_fp_t *a) {
    *(fp *)r = fp_neg(FP(a));
}

FOURQ_INLINE fp fp_sqr_n(fp x, unsigned n, int tuned) {
    do {
        x = fp_sqr(x, tuned);
    } while (--n);
    return x;
}

FOURQ_INLINE void fp_sqr_n_body(fourq_fp_t *r, const fourq_fp_t *a, unsigned n, int tuned) {
    *(fp *)r = fp_sqr_n(FP(a), n, tuned);
}
DISPATCH(fp_sqr_n, (fourq_fp_t * r, const fourq_fp_t *a, unsigned n), r, a, n)

#ifdef FOURQ_HAVE_FP_POW_CHAIN
/* The chain of fp.c, in registers. */
FOURQ_INLINE void fp_pow_chain_body(fourq_fp_t *r, const fourq_fp_t *a, int tuned) {
    fp x = FP(a);
    for (unsigned n = 1; n != 125; n *= 5) {
        fp twice = fp_mul(fp_sqr_n(x, n, tuned), x, tuned);
        fp four_times = fp_mul(fp_sqr_n(twice, 2 * n, tuned), twice, tuned);
        x = fp_mul(fp_sqr_n(four_times, n, tuned), x, tuned);
    }
    *(fp *)r = x;
}
DISPATCH(fp_pow_chain, (fourq_fp_t * r, const fourq_fp_t *a), r, a)
#endif

void(fourq_fp2_add)(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
    *(fp2 *)r = add(FP2(a), FP2(b));
}

void(fourq_fp2_sub)(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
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

#ifdef FOURQ_HAVE_PROGRAM_RUN
/* The interpreter of program.c, with the arithmetic inline. */
FOURQ_INLINE void program_run_body(void *registers, fourq_flash_t code, int tuned) {
    fp2 *file = registers;
    for (const uint8_t *next = code;; next += 3) {
        fp2 *r = file + (next[0] & 63);
        const fp2 *a = file + (next[1] & 63);
        unsigned op = next[0] >> 6 | (next[1] >> 6) << 2;
        if (op == FOURQ_OP_MUL || op == FOURQ_OP_MUL_CONSTANT) {
            *r =
                mul(*a, op == FOURQ_OP_MUL ? file[next[2]] : *((const fp2 *)code - next[2]), tuned);
        } else if (op == FOURQ_OP_ADD) {
            *r = add(*a, file[next[2]]);
        } else if (op == FOURQ_OP_SUB) {
            *r = sub(*a, file[next[2]]);
        } else if (op == FOURQ_OP_SQR) {
            *r = sqr(*a, tuned);
        } else if (op == FOURQ_OP_CONJ) {
            *r = (fp2){a->re, fp_neg(a->im)};
        } else {
            return;
        }
    }
}
DISPATCH(program_run, (void *registers, fourq_flash_t code), registers, code)
#endif
#endif
