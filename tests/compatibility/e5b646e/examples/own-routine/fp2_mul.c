/* Schoolbook multiplication in Fp2, from four of the library's multiplications in Fp. */
#include "fp2.h"

void fourq_fp2_mul(fourq_fp2_t *r, const fourq_fp2_t *a, const fourq_fp2_t *b) {
    fourq_fp_t re_re, im_im, re_im, im_re;
    fourq_fp_mul(&re_re, &a->re, &b->re);
    fourq_fp_mul(&im_im, &a->im, &b->im);
    fourq_fp_mul(&re_im, &a->re, &b->im);
    fourq_fp_mul(&im_re, &a->im, &b->re);
    fourq_fp_sub(&r->re, &re_re, &im_im);
    fourq_fp_add(&r->im, &re_im, &im_re);
    fourq_fp_canonical(&r->re);
    fourq_fp_canonical(&r->im);
}
