/* Multi-precision integers, and arithmetic modulo N. */
#include "scalar.h"

#include "flash.h"
#include "generated/constants.h"

static const fourq_word_t order[] FOURQ_FLASH = {FOURQ_ORDER};
static const fourq_word_t reciprocal[] FOURQ_FLASH = {FOURQ_ORDER_RECIPROCAL};

#ifndef FOURQ_HAVE_BIGNUM_MUL
FOURQ_NOINLINE void fourq_bignum_mul(fourq_word_t *r, const fourq_word_t *a, size_t a_bytes,
                                     const fourq_word_t *b, size_t b_bytes) {
    const fourq_word_t *a_end = a + FOURQ_WORDS(a_bytes), *b_end = b + FOURQ_WORDS(b_bytes);
    fourq_clear(r, b_bytes);
    do {
        fourq_word_t factor = *a++, carry = 0, *out = r++;
        const fourq_word_t *in = b;
        do {
            *out = fourq_mul_carry(factor, *in++, *out, &carry);
            out++;
        } while (in != b_end);
        *out = carry;
    } while (a != a_end);
}
#endif

#ifndef FOURQ_HAVE_BIGNUM_ADD
FOURQ_NOINLINE unsigned fourq_bignum_add(fourq_word_t *r, const fourq_word_t *a, size_t bytes) {
    fourq_word_t carry = 0;
    for (size_t i = 0; i < FOURQ_WORDS(bytes); i++) {
        r[i] = fourq_add_carry(r[i], a[i], &carry);
    }
    return (unsigned)carry;
}
#endif

#ifndef FOURQ_HAVE_BIGNUM_SUB
FOURQ_NOINLINE unsigned fourq_bignum_sub(fourq_word_t *r, const fourq_word_t *a, size_t bytes) {
    fourq_word_t carry = 1;
    for (size_t i = 0; i < FOURQ_WORDS(bytes); i++) {
        r[i] = fourq_add_carry(r[i], (fourq_word_t)~a[i], &carry);
    }
    return (unsigned)carry ^ 1;
}
#endif

void fourq_scalar_set_order(fourq_scalar_t *k) {
    fourq_flash_read(k, FOURQ_FLASH_ADDRESS(order), sizeof *k);
}

/* r = r - a, plus N if that is negative. The last argument is 32 bytes of workspace. */
static void sub_modulo(fourq_scalar_t *r, const fourq_word_t *a, fourq_word_t *raised) {
    unsigned negative = fourq_bignum_sub(r->word, a, sizeof *r);
    fourq_flash_read(raised, FOURQ_FLASH_ADDRESS(order), sizeof *r);
    fourq_bignum_add(raised, r->word, sizeof *r);
    fourq_copy_if(r, raised, sizeof *r, negative);
}

/* Barrett reduction of x below 2^492, given as its low 256 bits and as top = x >> 240, which is
 * destroyed. With the reciprocal 2^496 / N rounded down, the quotient (top * reciprocal) >> 256 is
 * at most one too small, so one subtraction finishes. */
static FOURQ_NOINLINE void reduce(fourq_scalar_t *low, fourq_word_t *top, size_t top_bytes) {
    fourq_word_t product[FOURQ_WORDS(64)];
    fourq_scalar_t buffer;
    const fourq_word_t *constant = fourq_flash_view(&buffer, FOURQ_FLASH_ADDRESS(reciprocal), 32);
    fourq_bignum_mul(product, top, top_bytes, constant, 32);
    fourq_copy_bytes(top, product + FOURQ_WORDS(32), top_bytes);
    constant = fourq_flash_view(&buffer, FOURQ_FLASH_ADDRESS(order), 32);
    fourq_bignum_mul(product, top, top_bytes, constant, 32);
    fourq_bignum_sub(low->word, product, sizeof *low);
    sub_modulo(low, constant, product);
}

FOURQ_NOINLINE void fourq_scalar_reduce(fourq_scalar_t *k) {
    fourq_word_t top[FOURQ_WORDS(8)];
    fourq_clear(top, sizeof top);
    top[0] = k->word[FOURQ_WORDS(32) - 1] >> (FOURQ_WORD_BITS - 16);
    reduce(k, top, sizeof top);
}

FOURQ_NOINLINE void fourq_scalar_reduce_times(fourq_scalar_t *k, unsigned factor) {
    fourq_word_t carry = 0;
    fourq_scalar_reduce(k);
    for (size_t i = 0; i < FOURQ_WORDS(32); i++) {
        k->word[i] = fourq_mul_carry(k->word[i], (fourq_word_t)factor, 0, &carry);
    }
}

FOURQ_NOINLINE void fourq_scalar_sub_product(fourq_scalar_t *r, const fourq_scalar_t *a,
                                             const fourq_scalar_t *b) {
    fourq_scalar_t product[2];
    uint8_t *bytes = (uint8_t *)product;
    fourq_bignum_mul((fourq_word_t *)product, a->word, sizeof *a, b->word, sizeof *b);
    for (size_t i = sizeof product - 1; i >= 32; i--) {
        bytes[i] = bytes[i - 2]; /* the upper half becomes the product >> 240 */
    }
    reduce(&product[0], product[1].word, sizeof product[1]);
    sub_modulo(r, product[0].word, product[1].word);
}

FOURQ_NOINLINE unsigned fourq_scalar_make_odd(fourq_scalar_t *k) {
    fourq_scalar_t negated;
    fourq_scalar_reduce(k);
    unsigned even = (unsigned)fourq_barrier(fourq_barrier((fourq_word_t)~k->word[0]) & 1u);
    fourq_scalar_set_order(&negated);
    fourq_bignum_sub(negated.word, k->word, sizeof negated);
    fourq_copy_if(k, &negated, sizeof negated, even);
    return even;
}

FOURQ_NOINLINE unsigned fourq_scalar_is_reduced(const fourq_scalar_t *k) {
    fourq_scalar_t difference, buffer;
    fourq_copy(&difference, k, sizeof difference);
    return fourq_bignum_sub(difference.word,
                            fourq_flash_view(&buffer, FOURQ_FLASH_ADDRESS(order), 32), 32);
}

/* The reciprocal is rounded down, so the product is up to 2/7 short of k / 56. Adding 35/56, which
 * is 0xA0 in the top byte of its fraction, then leaves a t of at least -35 and below 21 + 16. */
FOURQ_NOINLINE unsigned fourq_scalar_split(fourq_scalar_t *k) {
    static const fourq_word_t factor[] FOURQ_FLASH = {FOURQ_RECIPROCAL_OF_56};
    fourq_scalar_t product[2], buffer;
    unsigned rest = k->byte[0] + FOURQ_SPLIT_BIAS;
    fourq_bignum_mul((fourq_word_t *)product, k->word, 32,
                     fourq_flash_view(&buffer, FOURQ_FLASH_ADDRESS(factor), 32), 32);
    fourq_word_t carry = fourq_barrier((fourq_word_t)(product[0].byte[31] + 0xA0u)) >> 8;
    for (size_t i = 0; i < FOURQ_WORDS(32); i++) {
        k->word[i] = fourq_add_carry(product[1].word[i], 0, &carry);
    }
    fourq_word_t eight_q = fourq_barrier((fourq_word_t)(k->word[0] << 3));
    return (unsigned)(rest + eight_q - fourq_barrier((fourq_word_t)(eight_q << 3))) & 0xFF;
}
