/* The checks of lookup.h, ladder.h and scalar.h. See fp_bounds.h. */
#if defined(FOURQ_VERIFY) && !defined(__ASSEMBLER__) && !defined(FOURQ_LOOKUP_BOUNDS_H)
#define FOURQ_LOOKUP_BOUNDS_H

#include "../ladder.h"
#include "../lookup.h"
#include "../scalar.h"

/* Returns the digit. */
static __attribute__((unused)) unsigned fourq_digit_below(unsigned entries, unsigned digit) {
    FOURQ_ASSERT(digit <= 0xFF && (digit & (FOURQ_DIGIT_NEGATIVE - 1)) < entries);
    return digit;
}

FOURQ_CHECK fourq_assert_digits(const uint8_t *digits, unsigned count, unsigned entries) {
    while (count--) {
        fourq_digit_below(entries, *digits++);
    }
}

#define FOURQ_TIGHT_TABLE(table) fourq_assert_tight(table, 8 * sizeof(fourq_cached_t))

#define fourq_table_select(r, table, digit)                                                        \
    (FOURQ_TIGHT_TABLE(table), fourq_table_select(r, table, fourq_digit_below(8, digit)),          \
     FOURQ_TIGHT(r))
#define fourq_comb_select(r, block, digit)                                                         \
    (fourq_comb_select(r, block, fourq_digit_below(FOURQ_COMB_POINTS, digit)), FOURQ_TIGHT(r))
#define fourq_point_add_digit(q, table, digit)                                                     \
    FOURQ_ADDING(q, fourq_point_add_digit(q, table, fourq_digit_below(8, digit)))
#define fourq_point_add_var(q, ...) FOURQ_ADDING(q, fourq_point_add_var(q, __VA_ARGS__))
#define fourq_point_add_flash_var(q, ...) FOURQ_ADDING(q, fourq_point_add_flash_var(q, __VA_ARGS__))
#define fourq_endo_loop(q, table, digits)                                                          \
    (FOURQ_TIGHT_XYZ(q), FOURQ_TIGHT_TABLE(table),                                                 \
     fourq_assert_digits(digits, FOURQ_ENDO_ROUNDS, 8), fourq_endo_loop(q, table, digits),         \
     FOURQ_TIGHT_XYZ(q))
#define fourq_comb_loop(q, comb, digits)                                                           \
    (fourq_assert_point(q), fourq_assert_digits(digits, FOURQ_COMB_DIGITS, FOURQ_COMB_POINTS),     \
     fourq_comb_loop(q, comb, digits), FOURQ_TIGHT_XYZ(q))
#define fourq_ladder_step(state, swap)                                                             \
    (FOURQ_TIGHT(state), FOURQ_ASSERT((swap) <= 1), fourq_ladder_step(state, swap),                \
     FOURQ_TIGHT(state))
#define fourq_scalar_sub_product(r, a, b)                                                          \
    (FOURQ_ASSERT(fourq_scalar_is_reduced(r) && fourq_scalar_is_reduced(a) &&                      \
                  fourq_scalar_is_reduced(b)),                                                     \
     fourq_scalar_sub_product(r, a, b), FOURQ_ASSERT(fourq_scalar_is_reduced(r)))

#endif
