/* Multi-precision integers, and arithmetic modulo N. */
#include "scalar.h"

#include "flash.h"
#include "generated/constants.h"

const fourq_word_t fourq_order[] FOURQ_FLASH = {FOURQ_ORDER};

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
    fourq_flash_read(k, FOURQ_FLASH_ADDRESS(fourq_order), sizeof *k);
}

/* At most k / N, and less than 1.03 short of it. */
FOURQ_INLINE fourq_word_t orders_in(const fourq_scalar_t *k) {
    fourq_word_t high = 0;
    fourq_mul_carry(k->word[FOURQ_WORDS(32) - 1], fourq_barrier(FOURQ_ORDERS_IN_2_256), 0, &high);
    return high;
}

#ifndef FOURQ_HAVE_SCALAR_REDUCE
/* Subtracts q N by adding q (~N + 1), which leaves a number from -N to below N. Adding N to that
 * carries if it is negative. */
FOURQ_NOINLINE void fourq_scalar_reduce(fourq_scalar_t *k) {
    fourq_scalar_t n;
    fourq_scalar_set_order(&n);
    fourq_word_t q = fourq_barrier(orders_in(k)) + 1u, carry = q;
    for (size_t i = 0; i < FOURQ_WORDS(32); i++) {
        k->word[i] = fourq_mul_carry(q, (fourq_word_t)~n.word[i], k->word[i], &carry);
    }
    fourq_copy_if(k, &n, sizeof n, fourq_bignum_add(n.word, k->word, sizeof n));
}
#endif

FOURQ_NOINLINE void fourq_scalar_reduce_times(fourq_scalar_t *k, unsigned factor) {
    fourq_word_t carry = 0;
    fourq_scalar_reduce(k);
    for (size_t i = 0; i < FOURQ_WORDS(32); i++) {
        k->word[i] = fourq_mul_carry(k->word[i], (fourq_word_t)factor, 0, &carry);
    }
}

/* r = r - a b mod N, where a b = low + 2^256 high, and q holds high at first. The quotient by N is
 * low / N + 1568 high + rest * high, where high is below 2^236. Rounding loses less than 1.03 of
 * the first term and 1.2 of the last. So with 3 added to make q, q N - a b is from 0 to 3 N, and
 * can be worked out modulo 2^256. */
static void sub_wide(fourq_scalar_t *r, fourq_scalar_t *low, fourq_scalar_t *q,
                     fourq_word_t part[FOURQ_WORDS(48)], fourq_scalar_t *buffer) {
    static const fourq_word_t rest[] FOURQ_FLASH = {FOURQ_RECIPROCAL_REST}; /* times 2^240 */
    const size_t half = FOURQ_WORDS(16);
    fourq_word_t carry = fourq_barrier(orders_in(low)) + 3u;
    fourq_bignum_sub(r->word, low->word, sizeof *r);

    fourq_copy_bytes(low, q->byte + 14, 16); /* high >> 112 */
    fourq_bignum_mul(part, low->word, 16, fourq_flash_view(buffer, FOURQ_FLASH_ADDRESS(rest), 16),
                     16);
    fourq_clear(part + 2 * half, 16);
    for (size_t i = 0; i < FOURQ_WORDS(32); i++) {
        q->word[i] = fourq_mul_carry(q->word[i], fourq_barrier(FOURQ_ORDERS_IN_2_256),
                                     part[half + i], &carry);
    }

    const fourq_word_t *n = fourq_flash_view(buffer, FOURQ_FLASH_ADDRESS(fourq_order), 32);
    fourq_bignum_mul(part, q->word, 32, n, 16);
    fourq_bignum_add(r->word, part, sizeof *r);
    fourq_bignum_mul(part, q->word, 16, n + half, 16);
    fourq_bignum_add(r->word + half, part, 16);
    fourq_scalar_reduce(r);
}

/* The buffers have a frame of their own, or clang at -O0 runs out of AVR registers. */
FOURQ_NOINLINE void fourq_scalar_sub_product(fourq_scalar_t *r, const fourq_scalar_t *a,
                                             const fourq_scalar_t *b) {
    fourq_scalar_t product[2], buffer;
    fourq_word_t part[FOURQ_WORDS(48)];
    fourq_bignum_mul((fourq_word_t *)product, a->word, sizeof *a, b->word, sizeof *b);
    sub_wide(r, &product[0], &product[1], part, &buffer);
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
                            fourq_flash_view(&buffer, FOURQ_FLASH_ADDRESS(fourq_order), 32), 32);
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
