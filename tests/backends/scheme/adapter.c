/* Calls the library's internal routines on raw operands; tests/backends/harness.py is the caller.
 *
 * Input 0 is an image of memory, which is copied to output 0, where the routine works on it. Input
 * 1 holds the arguments as 16-bit numbers, pointers as offsets into the image. Equal offsets make
 * operands alias. Output 1 is the value returned. */
#include "bench.h"
#include "hash.h"
#include "ladder.h"
#include "lookup.h"
#include "program.h"
#include "protected/protected.h"
#include "scalar.h"
#include "tables.h"

#include "generated/program_table.h"

#define ARGUMENTS 5

BENCH_BUFFER static void *pointer[ARGUMENTS];
BENCH_BUFFER static unsigned number[ARGUMENTS];
BENCH_BUFFER static unsigned returned;

static void setup(void) {
    volatile fourq_word_t *to = (fourq_word_t *)bench_output[0];
    const fourq_word_t *from = (const fourq_word_t *)bench_input[0];
    for (size_t i = 0; i < FOURQ_WORDS(bench_input_length[0]); i++) {
        to[i] = from[i];
    }
    for (unsigned i = 0; i < ARGUMENTS; i++) {
        number[i] = bench_input[1][2 * i] | (unsigned)bench_input[1][2 * i + 1] << 8;
        pointer[i] = bench_output[0] + number[i];
    }
    returned = 0;
}

static void finish(void) {
    bench_output[1][0] = (uint8_t)returned;
    bench_output[1][1] = (uint8_t)(returned >> 8);
}

#define P(i) pointer[i]
#define N(i) number[i]
#define COMB(i) (FOURQ_FLASH_ADDRESS(fourq_comb_table) + number[i])

#define OPERATION(name, call)                                                                      \
    BENCH_SETUP(name) {                                                                            \
        setup();                                                                                   \
    }                                                                                              \
    BENCH_RUN(name) {                                                                              \
        call;                                                                                      \
    }                                                                                              \
    BENCH_FINISH(name) {                                                                           \
        finish();                                                                                  \
    }
#define PROCEDURE(name, ...) OPERATION(name, fourq_##name(__VA_ARGS__))
#define FUNCTION(name, ...) OPERATION(name, returned = fourq_##name(__VA_ARGS__))

PROCEDURE(copy, P(0), P(1), N(2))
PROCEDURE(copy_if, P(0), P(1), N(2), N(3))
PROCEDURE(swap_if, P(0), P(1), N(2), N(3))
PROCEDURE(copy_bytes, P(0), P(1), N(2))
PROCEDURE(clear, P(0), N(1))
PROCEDURE(clear_bytes, P(0), N(1))
PROCEDURE(flash_read, P(0), COMB(1), N(2))

PROCEDURE(fp_add, P(0), P(1), P(2))
PROCEDURE(fp_sub, P(0), P(1), P(2))
PROCEDURE(fp_neg, P(0), P(1))
PROCEDURE(fp_mul, P(0), P(1), P(2))
PROCEDURE(fp_sqr, P(0), P(1))
PROCEDURE(fp_sqr_n, P(0), P(1), N(2))
PROCEDURE(fp_pow_chain, P(0), P(1))
PROCEDURE(fp_inv, P(0), P(1))
PROCEDURE(fp_canonical, P(0))
FUNCTION(fp_is_zero, P(0))
FUNCTION(fp_from_bytes, P(0), P(1))

PROCEDURE(fp2_add, P(0), P(1), P(2))
PROCEDURE(fp2_sub, P(0), P(1), P(2))
PROCEDURE(fp2_neg, P(0), P(1))
PROCEDURE(fp2_mul, P(0), P(1), P(2))
PROCEDURE(fp2_sqr, P(0), P(1))
PROCEDURE(fp2_inv, P(0), P(1))
PROCEDURE(fp2_norm, P(0), P(1))
PROCEDURE(fp2_set_one, P(0))
PROCEDURE(fp2_canonical, P(0))
FUNCTION(fp2_is_zero, P(0))

PROCEDURE(point_double, P(0))
PROCEDURE(point_double_n, P(0), N(1))
PROCEDURE(point_add, P(0), P(1))
PROCEDURE(point_add_affine, P(0), P(1))
PROCEDURE(point_odd_multiples, P(0), N(1), P(2))
PROCEDURE(cached_negate_if, P(0), N(1))
PROCEDURE(table_select, P(0), P(1), N(2))
PROCEDURE(comb_select, P(0), COMB(1), N(2))
PROCEDURE(point_add_digit, P(0), P(1), N(2))
PROCEDURE(point_add_var, P(0), P(1), N(2))
PROCEDURE(point_add_affine_var, P(0), P(1), N(2))
PROCEDURE(point_add_comb_digit, P(0), COMB(1), N(2))
PROCEDURE(point_add_flash_var, P(0), COMB(1), N(2))
#ifdef FOURQ_HAVE_POINT_WALK_VAR
PROCEDURE(point_walk_var, P(0), P(1), COMB(2), P(3), N(4))
#endif
PROCEDURE(endo_loop, P(0), P(1), P(2))
PROCEDURE(comb_loop, P(0), COMB(1), P(2))
PROCEDURE(ladder_step, P(0), N(1))
PROCEDURE(program_run, P(0), FOURQ_PROGRAM(program_table))
PROCEDURE(projective_scale, P(0), P(1))
PROCEDURE(protected_select, P(0), P(1), P(2), N(3))

PROCEDURE(bignum_mul, P(0), P(1), N(2), P(3), N(4))
FUNCTION(bignum_add, P(0), P(1), N(2))
FUNCTION(bignum_sub, P(0), P(1), N(2))
PROCEDURE(scalar_reduce, P(0))
PROCEDURE(scalar_reduce_times, P(0), N(1))
PROCEDURE(scalar_sub_product, P(0), P(1), P(2))
FUNCTION(scalar_make_odd, P(0))
FUNCTION(scalar_is_reduced, P(0))
PROCEDURE(scalar_decompose, P(0))
PROCEDURE(scalar_decompose_signed, P(0))
PROCEDURE(scalar_decompose_digits, P(0))
PROCEDURE(recode_endo, P(0), P(1))
PROCEDURE(recode_comb, P(0), P(1))

PROCEDURE(sha512_compress, P(0))
PROCEDURE(blake2b_compress, P(0), N(1))

/* What an injected interrupt runs: (-i)(-i) + 1 = 0, on long operands. */
int bench_interrupt(void) {
    fourq_fp2_t one, x;
    fourq_fp2_set_one(&one);
    fourq_fp_neg(&x.im, &one.re);
    fourq_fp_neg(&x.re, &one.im);
    fourq_fp2_mul(&x, &x, &x);
    fourq_fp2_add(&x, &x, &one);
    return !fourq_fp2_is_zero(&x);
}
