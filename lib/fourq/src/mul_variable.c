/* Multiplying a variable point in constant time, from a table of eight points. */
#include "mul.h"

/* q = the entry that the digit names. */
static FOURQ_NOINLINE void start(fourq_variable_work_t *work, unsigned digit) {
    fourq_cached_t entry;
    fourq_table_select(&entry, work->table, digit);
    fourq_point_from_cached(&work->q, &entry);
}

#if FOURQ_MUL == FOURQ_MUL_ENDO
#include "generated/constants.h"
#include "generated/program_return.h"
#include "generated/program_table.h"

/* q = [4k]q, where [4]q is in the subgroup. The endomorphisms live on a 4-isogenous curve, so the
 * whole loop runs there, which takes one map each way. Entry u is the last image of the point, plus
 * those of the other three that the bits of u name: see tools/fourq_programs.py. */
static void multiply_by_4k(fourq_variable_work_t *work) {
    fourq_scalar_t *k = fourq_variable_scalar(work);
    fourq_scalar_decompose_digits(k);
    fourq_recode_endo(work->digits, k);
    fourq_program_run(work, FOURQ_PROGRAM(program_table));
    start(work, work->digits[FOURQ_ENDO_ROUNDS]);
    fourq_endo_loop(&work->q, work->table, work->digits);
    fourq_program_run(work, FOURQ_PROGRAM(program_return));
}

void fourq_variable_base(fourq_variable_work_t *work) {
    static const fourq_word_t minus_a_quarter[] FOURQ_FLASH = {FOURQ_MINUS_A_QUARTER};
    fourq_scalar_t *k = fourq_variable_scalar(work), *copy = k + 1, *factor = k + 2;
    fourq_scalar_reduce(k);
    fourq_copy(copy, k, sizeof *k);
    fourq_clear(k, sizeof *k);
    fourq_flash_read(factor, FOURQ_FLASH_ADDRESS(minus_a_quarter), sizeof *factor);
    fourq_scalar_sub_product(k, copy, factor);
    multiply_by_4k(work);
}

void fourq_variable_base_cleared(fourq_variable_work_t *work) {
    fourq_point_times_14(&work->q, work->table);
    multiply_by_4k(work);
}

#else
#define WINDOWS 62 /* of four bits, which cover N */

/* Entry u is [2u + 1]P. An odd k is the sum of d_i 16^i, where d_i is the odd number
 * 2 (bits 4i + 1 to 4i + 4 of k) - 15, provided that bit 4 * WINDOWS is taken as set. */
void fourq_variable_base(fourq_variable_work_t *work) {
    fourq_scalar_t *k = fourq_variable_scalar(work);
    unsigned flip = fourq_scalar_make_odd(k);
    uint8_t *digit = work->digits;
    k->byte[WINDOWS / 2] = 1;
    for (const uint8_t *byte = k->byte; digit != work->digits + WINDOWS; byte++) {
        unsigned bits = (byte[0] | (unsigned)byte[1] << 8) >> 1;
        for (unsigned half = 0; half < 2; half++, bits >>= 4) {
            unsigned negative = (unsigned)fourq_barrier((bits >> 3) & 1) ^ 1;
            *digit++ = (uint8_t)(((bits ^ fourq_mask(negative)) & 7) | (negative ^ flip) << 7);
        }
    }
    fourq_point_to_cached(work->table, &work->q);
    fourq_point_odd_multiples(work->table, 8, &work->q);
    start(work, *--digit);
    while (digit != work->digits) {
        fourq_point_double_n(&work->q, 4);
        fourq_point_add_digit(&work->q, work->table, *--digit);
    }
}

void fourq_variable_base_cleared(fourq_variable_work_t *work) {
    fourq_point_clear_cofactor(&work->q, work->table);
    fourq_variable_base(work);
}
#endif

/* The digit of a number from -4 to 4, given in two's complement. */
static unsigned signed_digit(fourq_word_t value) {
    unsigned negative = (unsigned)fourq_top_bit(value);
    return (unsigned)(fourq_word_t)((value ^ fourq_mask(negative)) + negative) | negative << 7;
}

/* Entry u becomes [u]P, for u up to 4. */
static void small_multiples(fourq_variable_work_t *work, const uint8_t p[64]) {
    fourq_point_t *q = &work->q;
    fourq_cached_t *table = work->table;
    fourq_clear(table, sizeof *table);
    table->sum.re.word[0] = table->diff.re.word[0] = 1;
    table->z2.re.word[0] = 2;
    fourq_copy_bytes(q, p, 64);
    fourq_point_from_affine(q);
    fourq_point_to_cached(table + 1, q);
    fourq_point_double(q);
    fourq_point_to_cached(table + 2, q);
    fourq_point_double(q);
    fourq_point_to_cached(table + 4, q);
    fourq_point_add_var(q, table, 1 | FOURQ_DIGIT_NEGATIVE);
    fourq_point_to_cached(table + 3, q);
}

/* [t]P comes last, when the table is free, from two digits: t = 8 a + b. The endomorphisms fail on
 * the neutral point, the only one of the subgroup with x = 0, so entry 0 stands for it.
 */
void fourq_variable_base_exact(fourq_variable_work_t *work, const uint8_t p[64]) {
    fourq_point_t *q = &work->q;
    unsigned rest = fourq_scalar_split(fourq_variable_scalar(work));
    fourq_variable_base_cleared(work);
    unsigned product = 7 & (unsigned)fourq_mask(fourq_fp2_is_zero(&q->x) ^ 1);
    fourq_point_to_cached(work->table + 7, q);

    small_multiples(work, p);
    start(work, signed_digit((fourq_word_t)((fourq_word_t)(rest >> 3) - 4)));
    fourq_point_double_n(q, 3);
    fourq_point_add_digit(q, work->table,
                          signed_digit((fourq_word_t)((fourq_word_t)(rest & 7) - 3)));
    fourq_point_add_digit(q, work->table, product);
}
