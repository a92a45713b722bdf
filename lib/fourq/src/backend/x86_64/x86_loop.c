/* The loops of lookup.h, which keep the point in vectors from start to end. */
#include "../../lookup.h"

#if defined(FOURQ_ASM_X86_64) && defined(FOURQ_HAVE_ENDO_LOOP)
#include "quad_point.h"

#define INDEX(digit) ((digit) & (FOURQ_DIGIT_NEGATIVE - 1u))

/* Reads every entry. */
VECTOR quad table_entry(const quad table[8], unsigned digit) {
    quad r = {0};
    packed left = (packed){0} + INDEX(digit);
    _Pragma("GCC unroll 8") for (int j = 0; j < 8; j++, left -= 1) {
        packed mask = (packed)(left == 0);
        EACH_LIMB(i) {
            r.limb[i] |= table[j].limb[i] & mask;
            __asm__("" : "+x"(r.limb[i]));
        }
    }
    return negated_if(r, digit);
}

TUNED void vector_endo_loop(fourq_point_t *q, const fourq_cached_t *table, const uint8_t *digits) {
    quad entries[8], point = quad_of(&q->y, &q->x, &q->z, &q->z);
    for (int j = 0; j < 8; j++) {
        entries[j] = quad_of(&table[j].sum, &table[j].diff, &table[j].z2, &table[j].t2d);
    }
    for (unsigned i = FOURQ_ENDO_ROUNDS; i--;) {
        point = doubled(&point);
        quad entry = table_entry(entries, digits[i]);
        point = added(&point, &entry);
    }
    store_xyz(q, &point);
    _mm256_zeroall();
}

void fourq_endo_loop(fourq_point_t *q, const fourq_cached_t table[8], const uint8_t *digits) {
    if (cpu_is_tuned()) {
        vector_endo_loop(q, table, digits);
        return;
    }
    for (unsigned i = FOURQ_ENDO_ROUNDS; i--;) {
        fourq_point_double(q);
        fourq_point_add_digit(q, table, digits[i]);
    }
}

/* Reads every entry of the block, and converts only the one that it keeps. */
VECTOR quad comb_entry(const fourq_cached_affine_t *block, unsigned digit) {
    __m256i sum = {0}, diff = {0}, t2d = {0}, one = {1};
    packed left = (packed){0} + INDEX(digit);
    _Pragma("GCC unroll 16") for (int j = 0; j < FOURQ_COMB_POINTS; j++, left -= 1) {
        __m256i mask = (__m256i)(left == 0);
        sum |= _mm256_loadu_si256((const void *)&block[j].sum) & mask;
        diff |= _mm256_loadu_si256((const void *)&block[j].diff) & mask;
        t2d |= _mm256_loadu_si256((const void *)&block[j].t2d) & mask;
        __asm__("" : "+x"(sum), "+x"(diff), "+x"(t2d), "+x"(left));
    }
    quad entry = quad_of_parts(
        _mm256_permute2x128_si256(sum, one, 0x20), _mm256_permute2x128_si256(sum, one, 0x31),
        _mm256_permute2x128_si256(diff, t2d, 0x20), _mm256_permute2x128_si256(diff, t2d, 0x31));
    return negated_if(entry, digit);
}

TUNED void vector_comb_loop(fourq_point_t *q, const fourq_cached_affine_t *comb,
                            const uint8_t *digits) {
    quad point = quad_of_point(q);
    for (unsigned i = FOURQ_COMB_ROUNDS; i--;) {
        _Pragma("GCC unroll 1") for (unsigned j = i == FOURQ_COMB_ROUNDS - 1; j < FOURQ_V; j++) {
            quad entry =
                comb_entry(comb + j * FOURQ_COMB_POINTS, digits[j * FOURQ_COMB_ROUNDS + i]);
            point = added(&point, &entry);
        }
        if (i != 0) {
            point = doubled(&point);
        }
    }
    store_xyz(q, &point);
    _mm256_zeroall();
}

void fourq_comb_loop(fourq_point_t *q, fourq_flash_t comb, const uint8_t *digits) {
    const fourq_cached_affine_t *entries = (const void *)comb;
    if (cpu_is_tuned()) {
        vector_comb_loop(q, entries, digits);
        return;
    }
    for (unsigned i = FOURQ_COMB_ROUNDS; i--;) {
        for (unsigned j = i == FOURQ_COMB_ROUNDS - 1; j < FOURQ_V; j++) {
            fourq_point_add_comb_digit(q, (fourq_flash_t)(entries + j * FOURQ_COMB_POINTS),
                                       digits[j * FOURQ_COMB_ROUNDS + i]);
        }
        if (i != 0) {
            fourq_point_double(q);
        }
    }
}
#endif
