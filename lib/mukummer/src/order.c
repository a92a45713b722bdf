#include "order.h"

#include "field.h"

#define RESIDUE_BYTES 24

static const fourq_word_t order[] FOURQ_FLASH = {MUKUMMER_ORDER};
static const fourq_word_t residue_250[] FOURQ_FLASH = {MUKUMMER_2_250_MOD_ORDER};
static const fourq_word_t residue_256[] FOURQ_FLASH = {MUKUMMER_2_256_MOD_ORDER};

FOURQ_NOINLINE void mukummer_sub_modulo(fourq_scalar_t *r, const fourq_scalar_t *a) {
    fourq_scalar_t raised;
    unsigned negative = fourq_bignum_sub(r->word, a->word, sizeof *r);
    fourq_flash_read(&raised, FOURQ_FLASH_ADDRESS(order), sizeof raised);
    fourq_bignum_add(raised.word, r->word, sizeof raised);
    fourq_copy_if(r, &raised, sizeof raised, negative);
}

/* x = its lower half + its upper half, which has high_bytes, times the residue. */
static FOURQ_NOINLINE void fold(mukummer_wide_t *x, size_t high_bytes, fourq_flash_t residue) {
    mukummer_wide_t product;
    fourq_word_t buffer[FOURQ_WORDS(RESIDUE_BYTES)];
    fourq_scalar_t *high = &x->half[1];
    fourq_clear(&product, sizeof product);
    fourq_bignum_mul(product.word, high->word, high_bytes,
                     fourq_flash_view(buffer, residue, RESIDUE_BYTES), RESIDUE_BYTES);
    fourq_clear(high, sizeof *high);
    high->word[0] = (fourq_word_t)fourq_bignum_add(x->word, product.word, 32);
    fourq_bignum_add(high->word, product.half[1].word, 32);
}

/* 2^256 mod N is below 0.81 * 2^192, so each fold takes off 8 bytes, until 257 bits are left. A
 * last fold at bit 250 leaves less than 2 N. */
void mukummer_reduce(mukummer_wide_t *x) {
    for (size_t high_bytes = 32; high_bytes; high_bytes -= 8) {
        fold(x, high_bytes, FOURQ_FLASH_ADDRESS(residue_256));
    }
    x->byte[32] = (uint8_t)(x->byte[32] << 6 | x->byte[31] >> 2);
    x->byte[31] &= 3;
    fold(x, 8, FOURQ_FLASH_ADDRESS(residue_250));
    fourq_flash_read(&x->half[1], FOURQ_FLASH_ADDRESS(order), 32);
    mukummer_sub_modulo(&x->half[0], &x->half[1]);
}

void mukummer_mul_modulo(mukummer_wide_t *r, const fourq_scalar_t *a, const fourq_word_t *b,
                         size_t b_bytes) {
    fourq_clear(r, sizeof *r);
    fourq_bignum_mul(r->word, a->word, sizeof *a, b, b_bytes);
    mukummer_reduce(r);
}

void mukummer_make_even(fourq_scalar_t *k, fourq_scalar_t workspace[2]) {
    fourq_scalar_t *above = &workspace[0], *below = &workspace[1];
    fourq_flash_read(below, FOURQ_FLASH_ADDRESS(order), sizeof *below);
    fourq_copy(above, k, sizeof *above);
    unsigned is_less = fourq_bignum_sub(above->word, below->word, sizeof *above);
    fourq_bignum_sub(below->word, k->word, sizeof *below);
    fourq_copy_if(above, below, sizeof *above, is_less);
    fourq_copy_if(k, above, sizeof *k, (unsigned)fourq_barrier(k->word[0] & 1u));
}

unsigned mukummer_is_reduced(const fourq_scalar_t *k) {
    fourq_scalar_t difference, buffer;
    fourq_copy(&difference, k, sizeof difference);
    return fourq_bignum_sub(difference.word,
                            fourq_flash_view(&buffer, FOURQ_FLASH_ADDRESS(order), 32), 32);
}
