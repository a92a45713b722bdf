/* Table look-ups with conditional negation, and the loops made of them. */
#include "lookup.h"

#define INDEX(digit) ((digit) & (FOURQ_DIGIT_NEGATIVE - 1u))
#define IS_NEGATIVE(digit) ((unsigned)fourq_barrier((fourq_word_t)(digit)) >> 7)

/* Reads every entry, and keeps the one at the index. */
FOURQ_INLINE void scan(void *r, const void *table, size_t entry_bytes, unsigned count,
                       unsigned index) {
    const uint8_t *entry = table;
    fourq_copy(r, entry, entry_bytes);
    for (unsigned i = 1; i < count; i++) {
        entry += entry_bytes;
        fourq_copy_if(r, entry, entry_bytes, fourq_is_zero((fourq_word_t)(i ^ index)));
    }
}

/* 96 * index. A compiler's multiplication routine may take time that depends on its operands. */
FOURQ_INLINE size_t affine_offset(unsigned index) {
    return (size_t)fourq_barrier((fourq_word_t)(fourq_barrier((fourq_word_t)(index << 1)) + index))
           << 5;
}

#ifndef FOURQ_HAVE_TABLE_SELECT
FOURQ_NOINLINE void fourq_table_select(fourq_cached_t *r, const fourq_cached_t *table,
                                       unsigned digit) {
#if FOURQ_INDEX_RAM
    fourq_copy(r, &table[INDEX(digit)], sizeof *r);
#else
    scan(r, table, sizeof *r, 8, INDEX(digit));
#endif
    fourq_cached_negate_if((fourq_cached_affine_t *)r, IS_NEGATIVE(digit));
}
#endif

#ifndef FOURQ_HAVE_COMB_SELECT
FOURQ_NOINLINE void fourq_comb_select(fourq_cached_affine_t *r, fourq_flash_t block,
                                      unsigned digit) {
#if FOURQ_INDEX_FLASH
    fourq_flash_read(r, block + affine_offset(INDEX(digit)), sizeof *r);
#elif FOURQ_FLASH_IS_MAPPED
    scan(r, block, sizeof *r, FOURQ_COMB_POINTS, INDEX(digit));
#else
    fourq_cached_affine_t entry;
    fourq_clear(r, sizeof *r);
    for (unsigned i = 0; i < FOURQ_COMB_POINTS; i++, block += sizeof entry) {
        fourq_flash_read(&entry, block, sizeof entry);
        fourq_copy_if(r, &entry, sizeof entry, fourq_is_zero((fourq_word_t)(i ^ INDEX(digit))));
    }
#endif
    fourq_cached_negate_if(r, IS_NEGATIVE(digit));
}
#endif

#ifndef FOURQ_HAVE_POINT_ADD_DIGIT
FOURQ_NOINLINE void fourq_point_add_digit(fourq_point_t *q, const fourq_cached_t *table,
                                          unsigned digit) {
    fourq_cached_t entry;
    fourq_table_select(&entry, table, digit);
    fourq_point_add(q, &entry);
}
#endif

#ifndef FOURQ_HAVE_POINT_ADD_COMB_DIGIT
FOURQ_NOINLINE void fourq_point_add_comb_digit(fourq_point_t *q, fourq_flash_t block,
                                               unsigned digit) {
    fourq_cached_affine_t entry;
    fourq_comb_select(&entry, block, digit);
    fourq_point_add_affine(q, &entry);
}
#endif

/* q - P = -(-q + P), which needs no copy of P. */
FOURQ_INLINE void negate_if_var(fourq_point_t *q, unsigned digit) {
    if (digit & FOURQ_DIGIT_NEGATIVE) {
        fourq_fp2_neg(&q->x, &q->x);
        fourq_fp2_neg(&q->ta, &q->ta);
    }
}

#if !FOURQ_FLASH_IS_MAPPED && !defined(FOURQ_HAVE_POINT_ADD_AFFINE_VAR)
void fourq_point_add_affine_var(fourq_point_t *q, const fourq_cached_affine_t *table,
                                unsigned digit) {
    negate_if_var(q, digit);
    fourq_point_add_affine(q, table + INDEX(digit));
    negate_if_var(q, digit);
}
#endif

#ifndef FOURQ_HAVE_POINT_ADD_VAR
void fourq_point_add_var(fourq_point_t *q, const fourq_cached_t *table, unsigned digit) {
    const fourq_cached_t *entry = table + INDEX(digit);
#if FOURQ_INDEX_RAM && defined(FOURQ_HAVE_POINT_ADD_DIGIT)
    fourq_point_add_digit(q, entry, digit & FOURQ_DIGIT_NEGATIVE);
#else
    negate_if_var(q, digit);
    fourq_point_add(q, entry);
    negate_if_var(q, digit);
#endif
}
#endif

#ifndef FOURQ_HAVE_POINT_ADD_FLASH_VAR
void fourq_point_add_flash_var(fourq_point_t *q, fourq_flash_t table, unsigned digit) {
#if FOURQ_INDEX_FLASH && defined(FOURQ_HAVE_POINT_ADD_COMB_DIGIT)
    fourq_point_add_comb_digit(q, table + affine_offset(INDEX(digit)),
                               digit & FOURQ_DIGIT_NEGATIVE);
#else
    fourq_cached_affine_t entry;
    fourq_flash_t address = table + affine_offset(INDEX(digit));
    if (IS_NEGATIVE(digit)) {
        fourq_flash_read(&entry.diff, address, sizeof entry.diff);
        fourq_flash_read(&entry.sum, address + sizeof entry.sum, sizeof entry.sum);
        address += offsetof(fourq_cached_affine_t, t2d);
        fourq_fp2_neg(&entry.t2d, fourq_flash_view(&entry.t2d, address, sizeof entry.t2d));
        fourq_point_add_affine(q, &entry);
    } else {
        fourq_point_add_affine(q, fourq_flash_view(&entry, address, sizeof entry));
    }
#endif
}
#endif

#ifndef FOURQ_HAVE_ENDO_LOOP
void fourq_endo_loop(fourq_point_t *q, const fourq_cached_t table[8], const uint8_t *digits) {
    for (unsigned i = FOURQ_ENDO_ROUNDS; i--;) {
        fourq_point_double(q);
        fourq_point_add_digit(q, table, digits[i]);
    }
}
#endif

#ifndef FOURQ_HAVE_COMB_LOOP
void fourq_comb_loop(fourq_point_t *q, fourq_flash_t comb, const uint8_t *digits) {
    for (unsigned i = FOURQ_COMB_ROUNDS; i--;) {
        fourq_flash_t block = comb;
        for (unsigned column = i; column < FOURQ_COMB_DIGITS; column += FOURQ_COMB_ROUNDS) {
            if (column != FOURQ_COMB_ROUNDS - 1) {
                fourq_point_add_comb_digit(q, block, digits[column]);
            }
            block += FOURQ_COMB_POINTS * sizeof(fourq_cached_affine_t);
        }
        if (i != 0) {
            fourq_point_double(q);
        }
    }
}
#endif
