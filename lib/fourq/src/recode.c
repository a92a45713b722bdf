/* Sign-aligned recoding (Faz-Hernandez, Longa and Sanchez).
 *
 * An odd number is a sum of +2^i or -2^i for every i, which fixes a sign for each column. The
 * other rows must then be written with bits b_i that carry those signs. If m marks the negative
 * columns, that sum is (b xor m) - m, so a row a has b = (a + m) xor m: one addition. With the
 * endomorphisms even that is saved, since the decomposition gives m and each a + m. */
#include "lookup.h"
#include "scalar.h"

#ifndef FOURQ_HAVE_RECODE_ENDO
FOURQ_NOINLINE void fourq_recode_endo(uint8_t digits[64], const fourq_scalar_t *a) {
    for (const uint8_t *byte = a->byte; byte != a->byte + 8; byte++) {
        unsigned m = byte[24], b1 = byte[0] ^ m, b2 = (byte[8] ^ m) << 1, b3 = (byte[16] ^ m) << 2;
        m <<= 7;
        for (unsigned i = 0; i < 8; i++, b1 >>= 1, b2 >>= 1, b3 >>= 1, m >>= 1) {
            *digits++ = (uint8_t)((b1 & 1) | (b2 & 2) | (b3 & 4) | (m & FOURQ_DIGIT_NEGATIVE));
        }
    }
}
#endif

#ifndef FOURQ_HAVE_RECODE_COMB
/* Yields the bits of a scalar from the bottom, and zeros past its end. */
typedef struct {
    const uint8_t *next, *end;
    unsigned bits, left;
} reader_t;

FOURQ_INLINE unsigned read_bit(reader_t *reader) {
    if (reader->left-- == 0) {
        reader->bits = reader->next != reader->end ? *reader->next++ : 0;
        reader->left = 7;
    }
    unsigned bit = reader->bits & 1;
    reader->bits >>= 1;
    return (unsigned)fourq_barrier((fourq_word_t)bit);
}

/* The rows are not aligned to words, so the addition goes bit by bit. */
FOURQ_NOINLINE void fourq_recode_comb(uint8_t *digits, fourq_scalar_t *k) {
    reader_t reader = {k->byte, k->byte + sizeof *k, 0, 0};
    uint8_t *end = digits + FOURQ_COMB_DIGITS;
    unsigned carry = 0;
    read_bit(&reader);
    for (uint8_t *digit = digits; digit != end - 1; digit++) {
        *digit = (uint8_t)((read_bit(&reader) ^ 1) << 7);
    }
    end[-1] = 0;
    for (unsigned place = 1; place != FOURQ_COMB_POINTS; place <<= 1) {
        for (uint8_t *digit = digits; digit != end; digit++) {
            unsigned partial = read_bit(&reader) + carry;
            carry = ((partial << 7) + *digit) >> 8; /* adds the sign, at bit 7 */
            *digit |= (uint8_t)(place & fourq_mask(partial & 1));
        }
    }
}
#endif
