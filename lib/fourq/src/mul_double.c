/* Sums of two multiples with public scalars, split eight ways with the endomorphisms and two
 * without. Also the tests of a point's order. */
#include "mul_double.h"
#include "generated/constants.h"
#include "tables.h"

#if FOURQ_MUL == FOURQ_MUL_ENDO
#include "generated/program_images.h"
#endif

#define TERM_BITS (256 / FOURQ_WAYS)

/* The generator's table is made beforehand, so powers of two serve as well as endomorphisms. */
void fourq_sum_generator(fourq_sum_t *sum, fourq_scalar_t *k) {
#if FOURQ_MUL == FOURQ_MUL_ENDO
    fourq_scalar_quarters_var(k);
#endif
    sum->flash = FOURQ_FLASH_ADDRESS(fourq_window_table);
    fourq_sum_include(sum, k, FOURQ_WAYS, TERM_BITS, FOURQ_WP, FOURQ_STEP_FLASH, 0);
}

/* Fills the table with the odd multiples of q and of its images. */
static void build_table(fourq_double_work_t *work) {
#if FOURQ_MUL == FOURQ_MUL_ENDO
    fourq_program_run(work, FOURQ_PROGRAM(program_images));
#else
    fourq_point_to_cached(work->table, &work->q);
#endif
    for (unsigned i = FOURQ_WAYS; i--;) {
        fourq_cached_t *row = work->table + i * FOURQ_Q_MULTIPLES;
        fourq_copy(row, work->table + i, sizeof *row);
        fourq_point_odd_multiples(row, FOURQ_Q_MULTIPLES, &work->q);
    }
}

void fourq_double_base_var(fourq_double_work_t *work) {
    fourq_sum_t sum;
    sum.count = 0;
    sum.table = work->table;
    fourq_sum_generator(&sum, &work->k);
#if FOURQ_MUL == FOURQ_MUL_ENDO
    const uint8_t last = FOURQ_WAYS * FOURQ_Q_MULTIPLES;
    work->rest = (uint8_t)(FOURQ_SPLIT_BIAS - fourq_scalar_split(&work->l));
    fourq_sum_include(&sum, &work->rest, 1, 8, 2, FOURQ_STEP_TABLE, last);
    fourq_point_clear_cofactor(&work->q, &work->table[last]);
    if (fourq_fp2_is_zero(&work->q.x)) { /* the neutral point, on which the endomorphisms fail */
        fourq_clear(&work->l, sizeof work->l);
    }
    fourq_scalar_decompose_signed(&work->l);
    fourq_sum_include(&sum, &work->l, FOURQ_WAYS, TERM_BITS, FOURQ_WQ, FOURQ_STEP_TABLE, 0);
#else
    const uint8_t *l = (const uint8_t *)work + offsetof(fourq_double_work_t, l);
    work->rest = 0;
    fourq_sum_include(&sum, l, 1, 257, FOURQ_WQ, FOURQ_STEP_TABLE, 0);
#endif
    build_table(work);
    fourq_sum_var(&work->q, &sum);
}

static unsigned is_neutral(fourq_point_t *q) {
    fourq_fp2_sub(&q->y, &q->y, &q->z);
    return fourq_fp2_is_zero(&q->y);
}

/* Multiplies by something that kills the subgroup of order N and no other point: N itself, or a
 * short lattice vector that the generator has tried on every point of small order. */
unsigned fourq_has_order_n_var(fourq_double_work_t *work) {
    fourq_sum_t sum;
    sum.count = 0;
    sum.table = work->table;
    sum.flash = 0;
#if FOURQ_MUL == FOURQ_MUL_ENDO
    static const fourq_word_t annihilator[] FOURQ_FLASH = {FOURQ_ANNIHILATOR};
    fourq_flash_read(&work->l, FOURQ_FLASH_ADDRESS(annihilator), sizeof work->l);
#else
    fourq_scalar_set_order(&work->l);
#endif
    fourq_sum_include(&sum, &work->l, FOURQ_WAYS, TERM_BITS, FOURQ_WQ, FOURQ_STEP_TABLE, 0);
    build_table(work);
    fourq_sum_var(&work->q, &sum);
    return is_neutral(&work->q);
}

static FOURQ_NOINLINE unsigned dies_with_cofactor(const fourq_point_t *p,
                                                  fourq_cached_t *workspace) {
    fourq_point_t q;
    fourq_copy(&q, p, sizeof q);
    fourq_point_clear_cofactor(&q, workspace);
    return is_neutral(&q);
}

/* The low two bytes of y, flipped if odd so that y and -y agree, rule out all but 1 key in 300. */
static unsigned has_small_order(const fourq_point_t *q, fourq_cached_t *workspace) {
    static const uint8_t marks[] FOURQ_FLASH = {FOURQ_SMALL_ORDER_MARKS};
    const uint8_t *y = q->y.re.byte;
    uint8_t flip = (uint8_t)(0 - (y[0] & 1)), low = y[0] ^ flip, high = y[1] ^ flip;
    fourq_flash_t mark = FOURQ_FLASH_ADDRESS(marks);
    for (unsigned left = sizeof marks / 2; left--; mark += 2) {
        if (FOURQ_FLASH_BYTE(mark) == low && FOURQ_FLASH_BYTE(mark + 1) == high) {
            return dies_with_cofactor(q, workspace);
        }
    }
    return 0;
}

int fourq_read_key_var(fourq_point_t *q, fourq_cached_t *workspace, const uint8_t public_key[32]) {
    if (!fourq_point_from_32(q, public_key)) {
        return FOURQ_BAD_POINT;
    }
    return has_small_order(q, workspace) ? FOURQ_BAD_ORDER : FOURQ_OK;
}
