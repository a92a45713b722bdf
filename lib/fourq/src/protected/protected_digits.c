/* Scalar randomisation (Proposition 1), and the digits of the protected loop. */
#include "../generated/constants.h"
#include "protected.h"

#define LANE FOURQ_WORDS(8)

/* Coordinate 0 of each of four lattice vectors, then coordinate 1 of each, and so on. */
static const fourq_word_t randomizers[] FOURQ_FLASH = {FOURQ_RANDOMIZERS};

/* Sets each digit to its mask. */
static int mask_digits(fourq_protected_state_t *state, fourq_protection_t *context) {
#if FOURQ_FULL_TABLE
    uint8_t *shuffles = state->shuffles;
    int status =
        fourq_protected_random(context, FOURQ_DIGIT_MASKING, shuffles, FOURQ_PROTECTED_DIGITS + 1);
    uint8_t mask = shuffles[FOURQ_PROTECTED_DIGITS] &= FOURQ_PROTECTED_ENTRIES - 1;
    for (unsigned i = FOURQ_PROTECTED_DIGITS; i--;) {
        shuffles[i] &= FOURQ_PROTECTED_ENTRIES - 1;
        state->digits[i] = mask ^= shuffles[i];
    }
    return status;
#else
    (void)context;
    fourq_clear(state->digits, sizeof state->digits);
    return FOURQ_OK;
#endif
}

/* sum = the dot product of four 16-bit numbers and four 64-bit ones. */
static FOURQ_NOINLINE void combine(fourq_word_t sum[2 * LANE], const uint8_t weights[8],
                                   fourq_flash_t column) {
    fourq_word_t weight[LANE], buffer[LANE], product[2 * LANE];
    fourq_clear(weight, sizeof weight);
    fourq_clear(sum, sizeof product);
    for (unsigned i = 0; i < 4; i++, column += 8) {
        fourq_copy_bytes(weight, weights + 2 * i, 2);
        fourq_bignum_mul(product, weight, 8, fourq_flash_view(buffer, column, 8), 8);
        fourq_bignum_add(sum, product, sizeof product);
    }
}

/* Flips bit `place` of digit i if bit i of the part is set. */
static void spread(uint8_t *digit, const uint8_t *part, unsigned place) {
    for (const uint8_t *end = part + FOURQ_PROTECTED_DIGITS / 8; part != end; part++) {
        fourq_word_t bits = (fourq_word_t)((unsigned)*part << place);
        for (unsigned i = 0; i < 8; i++, bits = fourq_barrier(bits) >> 1) {
            *digit++ ^= (uint8_t)(bits & 1u << place);
        }
    }
}

FOURQ_NOINLINE int fourq_protected_recode(fourq_protected_state_t *state,
                                          fourq_protection_t *context) {
    uint8_t weights[8];
    fourq_word_t sum[2 * LANE], part[2 * LANE];
    if (fourq_protected_random(context, FOURQ_SCALAR_RANDOMIZATION, weights, sizeof weights) ||
        mask_digits(state, context)) {
        return FOURQ_BAD_RANDOM;
    }
    fourq_scalar_decompose(&state->k);
    fourq_clear(part, sizeof part);
    for (unsigned j = 0; j < 4; j++) {
        combine(sum, weights, FOURQ_FLASH_ADDRESS(randomizers) + 32 * j);
        fourq_copy_bytes(part, state->k.word + j * LANE, 8);
        fourq_bignum_add(sum, part, sizeof part);
        spread(state->digits, (const uint8_t *)sum, j);
    }
    fourq_clear(&state->k, sizeof state->k);
    return FOURQ_OK;
}
