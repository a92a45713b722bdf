/* Splitting a scalar in four by Babai rounding (Costello and Longa, "FourQ", section 4).
 *
 * The vectors a with a0 + a1 phi + a2 psi + a3 psi phi = 0 form a lattice. Subtracting the nearby
 * lattice vector from (k, 0, 0, 0) leaves a short one. The generator checks the bounds. */
#include "flash.h"
#include "generated/constants.h"
#include "scalar.h"

#define LANE FOURQ_WORDS(8)

/* For each basis vector: its coefficient in (1, 0, 0, 0) times 2^256, then the vector itself. */
static const fourq_word_t lattice[] FOURQ_FLASH = {FOURQ_LATTICE};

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

/* The result is short, so all but the rounding is done modulo 2^64. */
FOURQ_NOINLINE void fourq_scalar_decompose_signed(fourq_scalar_t *k) {
    fourq_word_t product[FOURQ_WORDS(64)], *coefficient = product + 4 * LANE;
    fourq_scalar_t a, buffer;
    fourq_flash_t next = FOURQ_FLASH_ADDRESS(lattice);
    fourq_clear(&a, sizeof a);
    fourq_bignum_add(a.word, k->word, 8);
    for (unsigned i = 0; i < 4; i++, next += 64) {
        fourq_bignum_mul(product, k->word, 32, fourq_flash_view(&buffer, next, 32), 32);
        fourq_word_t round_up = fourq_top_bit(coefficient[-1]);
        for (size_t j = 0; j < LANE; j++) {
            coefficient[j] = fourq_add_carry(coefficient[j], 0, &round_up);
        }
        const fourq_word_t *vector = fourq_flash_view(&buffer, next + 32, 32);
        for (size_t j = 0; j < 4 * LANE; j += LANE) {
            sub_lane_product(a.word + j, coefficient, vector + j, product);
        }
    }
    fourq_copy(k, &a, sizeof a);
}

/* Two lattice vectors that make every coordinate positive: the first starts even, the second odd.
 */
static const fourq_word_t offsets[] FOURQ_FLASH = {FOURQ_LATTICE_OFFSETS};

FOURQ_NOINLINE void fourq_scalar_decompose(fourq_scalar_t *k) {
    fourq_scalar_t offset[2];
    fourq_scalar_decompose_signed(k);
    fourq_flash_read(offset, FOURQ_FLASH_ADDRESS(offsets), sizeof offset);
    fourq_copy_if(&offset[1], &offset[0], sizeof offset[0], (unsigned)(k->word[0] & 1));
    for (size_t j = 0; j < 4 * LANE; j += LANE) {
        fourq_bignum_add(k->word + j, offset[1].word + j, 8);
    }
}
