/* The compression function of SHA-512 (FIPS 180-4), with the working variables in registers and the
 * message schedule in vectors of two words, so that the two run side by side. */
#include "../../hash.h"

#ifdef FOURQ_ASM_X86_64
#include "field.h"

#define ROTATE(x, n) ((x) >> (n) | (x) << (64 - (n)))
#define BIG_SIGMA(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ ROTATE(x, c))
#define SMALL_SIGMA(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ (x) >> (c))

typedef uint64_t pair __attribute__((vector_size(16), aligned(8), may_alias));

/* Round i of eight. Instead of moving along v, the variables a to h change places. */
FOURQ_INLINE void one_round(uint64_t v[8], unsigned i, uint64_t addend) {
    uint64_t a = v[-i % 8], b = v[(1 - i) % 8], c = v[(2 - i) % 8];
    uint64_t e = v[(4 - i) % 8], f = v[(5 - i) % 8], g = v[(6 - i) % 8];
    uint64_t t = fourq_barrier(v[(7 - i) % 8] + addend);
    t = fourq_barrier(t + (((f ^ g) & e) ^ g)) + BIG_SIGMA(e, 14, 18, 41);
    v[(3 - i) % 8] += t;
    v[(7 - i) % 8] = fourq_barrier(t + (((a ^ b) & (b ^ c)) ^ b)) + BIG_SIGMA(a, 28, 34, 39);
}

/* Replaces pair i of the last sixteen words by the next two. */
FOURQ_INLINE void extend_schedule(pair w[8], unsigned i) {
    pair back_15 = {w[i][1], w[(i + 1) % 8][0]}, back_7 = {w[(i + 4) % 8][1], w[(i + 5) % 8][0]};
    w[i] += SMALL_SIGMA(back_15, 1, 8, 7) + back_7 + SMALL_SIGMA(w[(i + 7) % 8], 19, 61, 6);
}

/* The sums of words and constants pass through the block, from which a round reads them for free.
 */
FOURQ_INLINE void sixteen_rounds(uint64_t v[8], pair w[8], const pair *constants,
                                 fourq_word_t *block, int extend) {
    _Pragma("GCC unroll 8") for (unsigned i = 0; i < 8; i++) {
        ((pair *)block)[i] = w[i] + constants[i];
    }
    __asm__("" : "+m"(*(fourq_word_t(*)[16])block));
    _Pragma("GCC unroll 8") for (unsigned i = 0; i < 8; i++) {
        if (extend) {
            extend_schedule(w, i);
        }
        one_round(v, 2 * i, block[2 * i]);
        one_round(v, 2 * i + 1, block[2 * i + 1]);
    }
}

FOURQ_INLINE void sha512_compress_body(fourq_hash_t *state, int tuned) {
    const pair *constants = (const pair *)fourq_sha512_round_constants;
    fourq_word_t *chain = (fourq_word_t *)state->chain, *block = (fourq_word_t *)state->block;
    uint64_t v[8];
    pair w[8];
    (void)tuned;
    _Pragma("GCC unroll 8") for (unsigned i = 0; i < 8; i++) {
        v[i] = chain[i];
        w[i] = (pair){__builtin_bswap64(block[2 * i]), __builtin_bswap64(block[2 * i + 1])};
    }
    _Pragma("GCC unroll 1") for (unsigned i = 0; i < 4; i++, constants += 8) {
        sixteen_rounds(v, w, constants, block, 1);
    }
    sixteen_rounds(v, w, constants, block, 0);
    _Pragma("GCC unroll 8") for (unsigned i = 0; i < 8; i++) {
        chain[i] = fourq_barrier(chain[i] + v[i]);
    }
}
DISPATCH(sha512_compress, (fourq_hash_t * state), state)
#endif
