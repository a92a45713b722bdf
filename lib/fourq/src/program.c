/* The interpreter of program.h. */
#include "program.h"

#ifndef FOURQ_HAVE_PROGRAM_RUN
FOURQ_NOINLINE void fourq_program_run(void *registers, fourq_flash_t code) {
    fourq_fp2_t *file = registers, constant;
    for (fourq_flash_t next = code;; next += 3) {
        uint8_t first = FOURQ_FLASH_BYTE(next), second = FOURQ_FLASH_BYTE(next + 1);
        size_t third = FOURQ_FLASH_BYTE(next + 2);
        fourq_fp2_t *r = file + (first & 63), *a = file + (second & 63);
        uint8_t op = (uint8_t)(first >> 6 | (second >> 6) << 2);
        if (op == FOURQ_OP_MUL) {
            fourq_fp2_mul(r, a, file + third);
        } else if (op == FOURQ_OP_ADD) {
            fourq_fp2_add(r, a, file + third);
        } else if (op == FOURQ_OP_SUB) {
            fourq_fp2_sub(r, a, file + third);
        } else if (op == FOURQ_OP_MUL_CONSTANT) {
            fourq_flash_t address = code - third * sizeof constant;
            fourq_fp2_mul(r, a, fourq_flash_view(&constant, address, sizeof constant));
        } else if (op == FOURQ_OP_SQR) {
            fourq_fp2_sqr(r, a);
        } else if (op == FOURQ_OP_CONJ) {
            fourq_copy(&r->re, &a->re, sizeof r->re);
            fourq_fp_neg(&r->im, &a->im);
        } else {
            return;
        }
    }
}
#endif
