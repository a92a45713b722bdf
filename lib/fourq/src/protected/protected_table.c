/* What the protected loop does with its table. */
#include "protected.h"

#define ALTERNATE ((fourq_word_t)0xAAAAAAAAAAAAAAAAull)

/* The words that a pass over the table keeps in registers. */
#define COLUMN (FOURQ_WORD_BITS >= 32 ? 4 : 1)
#define EACH_WORD(i) FOURQ_UNROLL for (size_t i = 0; i < COLUMN; i++)
#define ENTRY_WORDS FOURQ_WORDS(sizeof(fourq_projective_t))

#ifndef FOURQ_HAVE_PROJECTIVE_SCALE
void fourq_projective_scale(fourq_projective_t *p, const fourq_fp_t *factor) {
    for (fourq_fp_t *part = (fourq_fp_t *)p; part != (fourq_fp_t *)(p + 1); part++) {
        fourq_fp_mul(part, part, factor);
    }
}
#endif

#ifndef FOURQ_HAVE_PROTECTED_SELECT
/* ALTERNATE for 0, and its complement for 1. A 32-bit CPU shifts in constant time, and so needs no
 * word of all ones on the way. */
FOURQ_INLINE fourq_word_t mask_for(fourq_word_t take) {
#if FOURQ_WORD_BITS >= 32
    return fourq_barrier(ALTERNATE >> fourq_barrier(take));
#else
    return fourq_barrier(ALTERNATE ^ fourq_mask((unsigned)take));
#endif
}

FOURQ_NOINLINE void fourq_protected_select(fourq_projective_t *r, const fourq_projective_t *start,
                                           const fourq_projective_t *table, unsigned index) {
    fourq_word_t masks[FOURQ_PROTECTED_ENTRIES];
    for (unsigned u = 0; u < FOURQ_PROTECTED_ENTRIES; u++) {
        masks[u] = mask_for(fourq_barrier((fourq_word_t)(32 - (index ^ u))) >> 5);
    }
    for (size_t column = 0; column < ENTRY_WORDS; column += COLUMN) {
        const fourq_word_t *in = (const fourq_word_t *)table + column;
        fourq_word_t kept[COLUMN];
        EACH_WORD(i) {
            kept[i] = ((const fourq_word_t *)start)[column + i];
        }
        for (const fourq_word_t *mask = masks; mask != masks + FOURQ_PROTECTED_ENTRIES; mask++) {
            EACH_WORD(i) {
                kept[i] ^= in[i] & *mask;
            }
            in += ENTRY_WORDS;
        }
        EACH_WORD(i) {
            ((fourq_word_t *)r)[column + i] = kept[i];
        }
    }
}
#endif

/* Where each step needs it, a 32-bit CPU gains by masking only the sum. */
void fourq_protected_balance(fourq_projective_t *r, const fourq_projective_t *table) {
#if FOURQ_FULL_TABLE && FOURQ_WORD_BITS >= 32
    for (size_t i = 0; i < ENTRY_WORDS; i++) {
        const fourq_word_t *in = (const fourq_word_t *)table + i;
        fourq_word_t sum = 0;
        FOURQ_UNROLL
        for (size_t u = 0; u < FOURQ_PROTECTED_ENTRIES; u += 2) {
            sum ^= in[u * ENTRY_WORDS] ^ in[(u + 1) * ENTRY_WORDS];
        }
        ((fourq_word_t *)r)[i] = sum & ALTERNATE;
    }
#else
    fourq_clear(r, sizeof *r);
    fourq_protected_select(r, r, table, FOURQ_PROTECTED_ENTRIES);
#endif
}

#if FOURQ_FULL_TABLE && FOURQ_INDEX_RAM
/* table + index. A compiler's multiplication routine may take time that depends on its operands. */
FOURQ_INLINE fourq_word_t *entry_at(fourq_projective_t *table, unsigned index) {
    fourq_word_t thrice = (fourq_word_t)(fourq_barrier((fourq_word_t)(index << 1)) + index);
    return (fourq_word_t *)((fourq_fp2_t *)table + fourq_barrier(thrice));
}

/* The entries swap in eight pairs, each with one member in which the shuffle's lowest bit is clear.
 * A shuffle of 0 swaps eight entries with themselves. */
void fourq_protected_shuffle(fourq_projective_t *table, unsigned shuffle) {
    unsigned bits = shuffle | 8, lowest = bits & (0 - bits);
    for (unsigned pair = 0; pair < FOURQ_PROTECTED_ENTRIES / 2; pair++) {
        unsigned u = pair + (pair & (unsigned)fourq_barrier((fourq_word_t)(0 - lowest)));
        fourq_word_t *a = entry_at(table, u), *b = entry_at(table, u ^ shuffle);
        for (size_t column = 0; column < ENTRY_WORDS; column += COLUMN) {
            EACH_WORD(i) {
                fourq_word_t first = *a, second = *b;
                *a++ = second;
                *b++ = first;
            }
        }
    }
}
#elif FOURQ_FULL_TABLE
/* For each bit of the shuffle, neighbouring runs of that many entries swap or stay. */
void fourq_protected_shuffle(fourq_projective_t *table, unsigned shuffle) {
    for (unsigned run = 1; run != FOURQ_PROTECTED_ENTRIES; run *= 2, shuffle >>= 1) {
        for (unsigned u = 0; u != FOURQ_PROTECTED_ENTRIES; u += 2 * run) {
            fourq_swap_if(table + u, table + u + run, run * sizeof *table, shuffle & 1);
        }
    }
}
#endif
