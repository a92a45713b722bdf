/* Recoding by b = (a + m) xor m, as ../../recode.c derives it, on 32 columns at a time. Rows of
 * bits then become digits four columns at a time, with one multiplication a row. */
#include "../../lookup.h"
#include "../../scalar.h"

#ifdef FOURQ_ASM_CORTEX_M4

/* Moves each of the four low bits to the bottom of a byte. */
FOURQ_INLINE uint32_t spread(uint32_t bits) {
    return (bits & 15) * 0x00204081u & 0x01010101u;
}

/* Each 32 columns have `height` words. The first is m, which marks the negative columns. */
FOURQ_INLINE void write_digits(uint8_t *digits, unsigned columns, const uint32_t *rows,
                               unsigned height) {
    for (unsigned column = 0; column < columns; column += 4) {
        const uint32_t *row = rows + column / 32 * height;
        uint32_t four = spread(row[0] >> column % 32) * FOURQ_DIGIT_NEGATIVE;
        FOURQ_UNROLL
        for (unsigned r = 1; r < height; r++) {
            four |= spread(row[r] >> column % 32) << (r - 1);
        }
        if (column + 4 <= columns) {
            __builtin_memcpy(digits + column, &four, 4);
        } else {
            __builtin_memcpy(digits + column, &four, columns % 4);
        }
    }
}

#ifdef FOURQ_HAVE_RECODE_ENDO
void fourq_recode_endo(uint8_t digits[64], const fourq_scalar_t *a) {
    uint32_t rows[8];
    for (unsigned half = 0; half < 2; half++) {
        uint32_t *row = rows + 4 * half;
        row[0] = a->word[6 + half];
        for (unsigned r = 0; r < 3; r++) {
            row[r + 1] = a->word[2 * r + half] ^ row[0];
        }
    }
    write_digits(digits, 64, rows, 4);
}
#endif

#ifdef FOURQ_HAVE_RECODE_COMB
#define COLUMNS FOURQ_COMB_DIGITS
#define CHUNKS ((COLUMNS + 31) / 32)

/* The 32 bits of k from a public position up, with zeros past its end. */
FOURQ_INLINE uint32_t bits_from(const fourq_scalar_t *k, unsigned position) {
    unsigned i = position / 32, shift = position % 32;
    uint32_t low = i < 8 ? k->word[i] : 0, high = i < 7 ? k->word[i + 1] : 0;
    return low >> shift | high << 1 << (31 - shift);
}

void fourq_recode_comb(uint8_t *digits, fourq_scalar_t *k) {
    uint32_t rows[CHUNKS * FOURQ_W];
    fourq_word_t carry = 0;
    for (unsigned r = 0; r < FOURQ_W; r++) {
        for (unsigned chunk = 0; chunk < CHUNKS; chunk++) {
            unsigned last = chunk == CHUNKS - 1, width = last ? COLUMNS - 32 * chunk : 32;
            uint32_t all = ~0u >> (32 - width), *row = rows + chunk * FOURQ_W;
            if (r == 0) { /* the last column is positive */
                row[0] = ~bits_from(k, 32 * chunk + 1) & all >> last;
            } else {
                uint32_t a = bits_from(k, r * COLUMNS + 32 * chunk) & all;
                uint32_t sum = fourq_add_carry(a, row[0], &carry);
                carry = width < 32 ? sum >> width : carry;
                row[r] = sum ^ row[0];
            }
        }
    }
    write_digits(digits, COLUMNS, rows, FOURQ_W);
}
#endif

#endif
