/* Multiplying the generator with the modified LSB-set comb (Faz-Hernandez, Longa and Sanchez). */
#include "mul_fixed.h"
#include "tables.h"

static void multiply(fourq_fixed_work_t *work, const uint8_t k[32]) {
    fourq_point_t *q = &work->q;
    fourq_copy_bytes(&work->k, k, 32);
    unsigned flip = fourq_scalar_make_odd(&work->k);
    fourq_recode_comb(work->digits, &work->k);

    /* The first term needs no addition. It passes through z, ta and tb. */
    fourq_cached_affine_t *first = (fourq_cached_affine_t *)((fourq_fp2_t *)q + 2);
    fourq_flash_t comb = FOURQ_FLASH_ADDRESS(fourq_comb_table);
    fourq_comb_select(first, comb, work->digits[FOURQ_COMB_ROUNDS - 1]);
    fourq_fp2_sub(&q->x, &first->sum, &first->diff);
    fourq_fp2_add(&q->y, &first->sum, &first->diff);
    fourq_point_from_affine(q);
    fourq_comb_loop(q, comb, work->digits);
    fourq_fp2_neg(&q->ta, &q->x);
    fourq_copy_if(&q->x, &q->ta, sizeof q->x, flip);
    fourq_point_to_affine(q);
}

FOURQ_NOINLINE void fourq_fixed_base(uint8_t *result, size_t bytes, const uint8_t k[32]) {
    fourq_fixed_work_t work;
    multiply(&work, k);
    fourq_point_to_bytes(result, bytes, &work.q);
}
