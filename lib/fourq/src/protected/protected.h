/* Protected scalar multiplication: Algorithm 2 of Liu, Longa, Pereira, Reparaz and Seo, "FourQ on
 * embedded devices with strong countermeasures against side-channel attacks".
 *
 * It comes in pieces, so that an evaluation can run single iterations:
 *
 *     put P in state->q and the scalar in state->k
 *     start;  while (state->remaining) { draw; step; }  finish
 *
 * Functions that return int give FOURQ_OK, FOURQ_BAD_RANDOM or FOURQ_BAD_CONTEXT. */
#ifndef FOURQ_SRC_PROTECTED_H
#define FOURQ_SRC_PROTECTED_H

#include "../../include/fourq_protected.h"
#include "../curve.h"
#include "../scalar.h"
#include "../verify/lookup_bounds.h"
#include "../wipe.h"

#define FOURQ_PROTECTED_DIGITS 80
#define FOURQ_PROTECTED_ENTRIES 16
#define FOURQ_FULL_TABLE (FOURQ_PROTECTION == FOURQ_PROTECTION_FULL_TABLE)

/* (x / z, y / z). A fourq_point_t begins with one. */
typedef struct FOURQ_MAY_ALIAS {
    fourq_fp2_t x, y, z;
} fourq_projective_t;

/* It holds no pointer, and its layout is the same on every CPU. R is the blinding point. */
typedef struct {
    /* After each step: R + the multiple of P that the digits so far spell. */
    fourq_point_t q;
    union {
        fourq_cached_t images[4]; /* in start: P, phi(P), psi(P), psi(phi(P)) */
        struct {
            fourq_fp_t factor; /* from draw, as are the table's factors */
#if FOURQ_FULL_TABLE
            fourq_fp_t table_factors[FOURQ_PROTECTED_ENTRIES];
#endif
            fourq_point_t entry;
            fourq_cached_t addend;
#if !FOURQ_FULL_TABLE /* which finds it afresh in each step */
            fourq_projective_t balance;
#endif
        } step;
    } in;
    /* Entry u is -R + the images that the bits of u name. */
    fourq_projective_t table[FOURQ_PROTECTED_ENTRIES];
    /* Bit j of digit i is bit i of part j of the randomised scalar. */
    uint8_t digits[FOURQ_PROTECTED_DIGITS];
#if FOURQ_FULL_TABLE
    /* Before digit i is used, entry u moves to u xor shuffles[i]; start applies the last one. So
     * digit i is stored xor all the shuffles from i up. */
    uint8_t shuffles[FOURQ_PROTECTED_DIGITS + 16];
#endif
    fourq_scalar_t k;  /* zero once start has made the digits */
    uint8_t remaining; /* the next step uses digit remaining - 1 */
    uint8_t padding[15];
} fourq_protected_state_t;

/* Steps 1 to 8, for P in the subgroup of order N with all five coordinates set. Also replaces the
 * context's blinding point by 3 or -3 times itself, which is this multiplication's R. */
int fourq_protected_start(fourq_protected_state_t *state, fourq_protection_t *context);

/* Draws the randomness of the next step. */
int fourq_protected_draw(fourq_protected_state_t *state, fourq_protection_t *context);

/* Steps 10 and 11: q = [2]q + the next digit's entry. It reads only the state and constants. */
void fourq_protected_step(fourq_protected_state_t *state);

/* Step 12: leaves the canonical affine coordinates of q - R in q. */
int fourq_protected_finish(fourq_protected_state_t *state, fourq_protection_t *context);

/* All of the above. */
int fourq_protected_multiply(fourq_protected_state_t *state, fourq_protection_t *context);

/* Writes [k]G as 32 or 64 bytes, or zeroes. */
int fourq_protected_fixed_base(uint8_t *result, size_t bytes, const uint8_t k[32],
                               fourq_protection_t *context);

/* The buffers that a protected multiplication keeps on the stack: its state, and the recoding's. */
#define FOURQ_PROTECTED_BYTES (sizeof(fourq_protected_state_t) + 256)

extern const fourq_word_t fourq_protected_g[FOURQ_WORDS(64)] FOURQ_FLASH; /* x and y of G */

/* q = G, with all five coordinates. */
void fourq_protected_generator(fourq_point_t *q);

FOURQ_INLINE unsigned fourq_is_switched_off(const fourq_protection_t *context,
                                            unsigned countermeasure) {
#ifdef FOURQ_EVALUATION
    return context->switched_off & countermeasure;
#else
    (void)context;
    (void)countermeasure;
    return 0;
#endif
}

/* Random bytes for one countermeasure; zeroes if that is switched off. */
int fourq_protected_random(fourq_protection_t *context, unsigned countermeasure, void *buffer,
                           size_t bytes);

/* Steps 6 and 7: makes the digits and the shuffles, and clears k. */
int fourq_protected_recode(fourq_protected_state_t *state, fourq_protection_t *context);

/* p = (factor x : factor y : factor z). Tight in, tight out. */
void fourq_projective_scale(fourq_projective_t *p, const fourq_fp_t *factor);

/* r = start xor all the entries, each under a mask: 0x55... for that at the index, and 0xAA... for
 * the others. An index of 16 names none, and so from zeroes gives the table's balance. From the
 * balance, any other index gives its entry. r may be start. */
void fourq_protected_select(fourq_projective_t *r, const fourq_projective_t *start,
                            const fourq_projective_t *table, unsigned index);

/* r = the table's balance. */
void fourq_protected_balance(fourq_projective_t *r, const fourq_projective_t *table);

/* Moves each entry u to u xor shuffle. */
void fourq_protected_shuffle(fourq_projective_t *table, unsigned shuffle);

#endif
