/* The point operations and loops in NEON. Each converts its point to limbs once, and back once. */
#include "../../lookup.h"

#if defined(FOURQ_ASM_ARMV7_NEON) && defined(FOURQ_HAVE_POINT_ADD)
#define XYZ 3
#define ALL 5

/* The coordinates of fourq_point_t, each a group of limbs.inc. */
typedef struct {
    uint64_t limb[ALL][5];
} limbs_t;

/* neon_point.S has these. The conversions take that many coordinates, from the first. */
#pragma GCC visibility push(hidden)
void fourq_neon_unpack(limbs_t *to, const fourq_point_t *from, unsigned coordinates);
void fourq_neon_pack(fourq_point_t *to, const limbs_t *from, unsigned coordinates);
void fourq_neon_double(limbs_t *q);
void fourq_neon_add(limbs_t *q, const fourq_cached_t *p);
void fourq_neon_add_affine(limbs_t *q, const fourq_cached_affine_t *p);
#pragma GCC visibility pop

/* The parentheses keep FOURQ_VERIFY's macros off these names. */
FOURQ_NOINLINE void(fourq_point_double_n)(fourq_point_t *q, unsigned n) {
    limbs_t limbs;
    if (n == 0) {
        return;
    }
    fourq_neon_unpack(&limbs, q, XYZ);
    while (n--) {
        fourq_neon_double(&limbs);
    }
    fourq_neon_pack(q, &limbs, ALL);
}

void(fourq_point_double)(fourq_point_t *q) {
    fourq_point_double_n(q, 1);
}

FOURQ_NOINLINE void(fourq_point_add)(fourq_point_t *q, const fourq_cached_t *p) {
    limbs_t limbs;
    fourq_neon_unpack(&limbs, q, ALL);
    fourq_neon_add(&limbs, p);
    fourq_neon_pack(q, &limbs, ALL);
}

FOURQ_NOINLINE void(fourq_point_add_affine)(fourq_point_t *q, const fourq_cached_affine_t *p) {
    limbs_t limbs;
    fourq_neon_unpack(&limbs, q, ALL);
    fourq_neon_add_affine(&limbs, p);
    fourq_neon_pack(q, &limbs, ALL);
}

FOURQ_NOINLINE void fourq_endo_loop(fourq_point_t *q, const fourq_cached_t table[8],
                                    const uint8_t *digits) {
    limbs_t limbs;
    fourq_cached_t entry;
    fourq_neon_unpack(&limbs, q, XYZ);
    for (unsigned i = FOURQ_ENDO_ROUNDS; i--;) {
        fourq_table_select(&entry, table, digits[i]);
        fourq_neon_double(&limbs);
        fourq_neon_add(&limbs, &entry);
    }
    fourq_neon_pack(q, &limbs, XYZ);
}

FOURQ_NOINLINE void fourq_comb_loop(fourq_point_t *q, fourq_flash_t comb, const uint8_t *digits) {
    limbs_t limbs;
    fourq_cached_affine_t entry;
    fourq_neon_unpack(&limbs, q, ALL);
    for (unsigned i = FOURQ_COMB_ROUNDS, j = 1; i--; j = 0) {
        if (j == 0) {
            fourq_neon_double(&limbs);
        }
        for (; j < FOURQ_V; j++) {
            fourq_comb_select(&entry, comb + j * FOURQ_COMB_POINTS * sizeof entry,
                              digits[j * FOURQ_COMB_ROUNDS + i]);
            fourq_neon_add_affine(&limbs, &entry);
        }
    }
    fourq_neon_pack(q, &limbs, XYZ);
}

/* Adds or subtracts a public entry, which has a z2 if it is that large. */
static void add_var(limbs_t *limbs, const void *entry, size_t bytes, unsigned negative) {
    fourq_cached_t negated;
    if (negative) {
        const fourq_cached_affine_t *p = entry;
        fourq_copy(&negated.sum, &p->diff, sizeof p->diff);
        fourq_copy(&negated.diff, &p->sum, sizeof p->sum);
        fourq_fp2_neg(&negated.t2d, &p->t2d);
        if (bytes == sizeof negated) {
            fourq_copy(&negated.z2, &((const fourq_cached_t *)entry)->z2, sizeof negated.z2);
        }
        entry = &negated;
    }
    if (bytes == sizeof negated) {
        fourq_neon_add(limbs, entry);
    } else {
        fourq_neon_add_affine(limbs, entry);
    }
}

FOURQ_NOINLINE void fourq_point_walk_var(fourq_point_t *q, const void *table, fourq_flash_t flash,
                                         const uint16_t *steps, size_t count) {
    limbs_t limbs;
    fourq_neon_unpack(&limbs, q, ALL);
    for (; count--; steps++) {
        unsigned kind = *steps & 3u, index = *steps >> FOURQ_STEP_ENTRY_SHIFT;
        if (kind == 0) {
            fourq_neon_double(&limbs);
            continue;
        }
        const uint8_t *entries = kind == FOURQ_STEP_FLASH ? (const void *)flash : table;
        size_t bytes =
            kind == FOURQ_STEP_TABLE ? sizeof(fourq_cached_t) : sizeof(fourq_cached_affine_t);
        add_var(&limbs, entries + index * bytes, bytes, *steps & FOURQ_DIGIT_NEGATIVE);
    }
    fourq_neon_pack(q, &limbs, ALL);
}
#endif
