/* Schoolbook multiplication modulo p = 2^127 - 1, in the library's limbs. The contract is in its
 * fp.h: any 128-bit operands, which r may alias; a result from 0 to p; constant time. */
#include "fp.h"

#define N FOURQ_FP_WORDS
#define BITS FOURQ_WORD_BITS

/* r += small, where the sum is known to fit. */
static void add_small(fourq_word_t r[N], fourq_word_t small) {
    for (unsigned i = 0; i < N; i++) {
        fourq_dword_t sum = (fourq_dword_t)r[i] + small;
        r[i] = (fourq_word_t)sum;
        small = (fourq_word_t)(sum >> BITS);
    }
}

/* Moves bit 127, and `above` from bit 128 up, to the bottom: 2^127 is 1 modulo p. */
static void fold(fourq_word_t r[N], fourq_word_t above) {
    fourq_word_t top = (fourq_word_t)(2 * above + (r[N - 1] >> (BITS - 1)));
    r[N - 1] &= (fourq_word_t)-1 >> 1;
    add_small(r, top);
}

void fourq_fp_mul(fourq_fp_t *r, const fourq_fp_t *a, const fourq_fp_t *b) {
    fourq_word_t product[2 * N] = {0};
    for (unsigned i = 0; i < N; i++) {
        fourq_word_t carry = 0;
        for (unsigned j = 0; j < N; j++) {
            fourq_dword_t sum = (fourq_dword_t)a->word[i] * b->word[j] + product[i + j] + carry;
            product[i + j] = (fourq_word_t)sum;
            carry = (fourq_word_t)(sum >> BITS);
        }
        product[i + N] = carry;
    }
    fourq_word_t carry = 0;
    for (unsigned i = 0; i < N; i++) {
        fourq_dword_t sum = 2 * (fourq_dword_t)product[i + N] + product[i] + carry;
        r->word[i] = (fourq_word_t)sum;
        carry = (fourq_word_t)(sum >> BITS);
    }
    fold(r->word, carry);
    fold(r->word, 0);
}
