/* Splitting a scalar in four by rounding (Costello and Longa, "FourQ", section 4).
 *
 * The vectors of four numbers that spell a multiple of N form a lattice. Subtracting a nearby
 * lattice vector from (k, 0, 0, 0) leaves a short one. tools/fourq_lattice.py proves the bounds. */
#include "flash.h"
#include "generated/constants.h"
#include "scalar.h"

#define LANE FOURQ_WORDS(8)

/* A lattice is an offset to add to the result, and then a row for each basis vector: its
 * coefficient in (1, 0, 0, 0) times 2^264, the vector itself, a bias, and three signed pulls. */
#define ROW_VECTOR 32
#define ROW_BIAS 64
#define ROW_PULLS 65
#define ROW_BYTES 72

/* r = r - a b modulo 2^64. The scratch takes 16 bytes. */
FOURQ_INLINE void sub_lane_product(fourq_word_t *r, const fourq_word_t *a, const fourq_word_t *b,
                                   fourq_word_t *scratch) {
#if FOURQ_WORD_BITS == 32 && FOURQ_PRODUCT == FOURQ_PRODUCT_WIDE
    uint64_t x = a[0] | (uint64_t)a[1] << 32, y = b[0] | (uint64_t)b[1] << 32;
    uint64_t difference = (r[0] | (uint64_t)r[1] << 32) - x * y;
    r[0] = (uint32_t)difference;
    r[1] = (uint32_t)(difference >> 32);
    (void)scratch;
#else
    fourq_bignum_mul(scratch, a, 8, b, 8);
    fourq_bignum_sub(r, scratch, 8);
#endif
}

/* Before a coefficient is rounded down it gains its bias, and its pulls times the fractions that
 * the earlier ones lost. Those are in 32nds, and fractions in 256ths. The result is short, so all
 * but the rounding is done modulo 2^64. */
static FOURQ_NOINLINE void subtract_nearby(fourq_scalar_t *k, fourq_flash_t lattice) {
    fourq_word_t product[FOURQ_WORDS(64)], *coefficient = product + 7 * LANE;
    const uint8_t *bytes = (const uint8_t *)product;
    uint8_t fractions[4];
    fourq_scalar_t a, buffer;
    fourq_flash_t row = lattice + sizeof a;
    fourq_flash_read(&a, lattice, sizeof a);
    fourq_bignum_add(a.word, k->word, 8);
    for (unsigned i = 0; i < 4; i++, row += ROW_BYTES) {
        fourq_bignum_mul(product, k->word, 32, fourq_flash_view(&buffer, row, 32), 32);
        fourq_word_t sum =
            (fourq_word_t)((FOURQ_FLASH_BYTE(row + ROW_BIAS) << 8) + (bytes[32] << 5));
        for (unsigned j = 0; j < i; j++) {
            fourq_word_t pull = (fourq_word_t)(int8_t)FOURQ_FLASH_BYTE(row + ROW_PULLS + j),
                         high = 0;
            sum = fourq_mul_carry(pull, fractions[j], sum, &high);
        }
        fractions[i] = (uint8_t)(sum >> 5);
        fourq_copy_bytes(coefficient, bytes + 33, 8);
        fourq_word_t whole = sum >> 13, carry = 0;
        for (size_t j = 0; j < LANE; j++, whole = 0) {
            coefficient[j] = fourq_add_carry(coefficient[j], whole, &carry);
        }
        const fourq_word_t *vector = fourq_flash_view(&buffer, row + ROW_VECTOR, 32);
        for (size_t j = 0; j < 4 * LANE; j += LANE) {
            sub_lane_product(a.word + j, coefficient, vector + j, product);
        }
    }
    fourq_copy(k, &a, sizeof a);
}

void fourq_scalar_decompose_signed(fourq_scalar_t *k) {
    static const fourq_word_t lattice[] FOURQ_FLASH = {FOURQ_SIGNED_LATTICE};
    subtract_nearby(k, FOURQ_FLASH_ADDRESS(lattice));
}

void fourq_scalar_decompose_digits(fourq_scalar_t *k) {
    static const fourq_word_t lattice[] FOURQ_FLASH = {FOURQ_DIGIT_LATTICE};
    subtract_nearby(k, FOURQ_FLASH_ADDRESS(lattice));
}

FOURQ_NOINLINE void fourq_scalar_decompose(fourq_scalar_t *k) {
    static const fourq_word_t positive[] FOURQ_FLASH = {FOURQ_POSITIVE_OFFSET};
    fourq_scalar_t buffer;
    fourq_scalar_decompose_signed(k);
    const fourq_word_t *offset = fourq_flash_view(&buffer, FOURQ_FLASH_ADDRESS(positive), 32);
    for (size_t j = 0; j < 4 * LANE; j += LANE) {
        fourq_bignum_add(k->word + j, offset + j, 8);
    }
}
