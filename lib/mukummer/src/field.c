#include "field.h"

FOURQ_NOINLINE void mukummer_add_product(fp_t *r, const fp_t *a, const fp_t *b) {
    fp_t product;
    fp_mul(&product, a, b);
    fp_add(r, r, &product);
}

FOURQ_NOINLINE void mukummer_sub_product(fp_t *r, const fp_t *a, const fp_t *b) {
    fp_t product;
    fp_mul(&product, a, b);
    fp_sub(r, r, &product);
}

FOURQ_NOINLINE unsigned mukummer_equal(const fp_t *a, const fp_t *b) {
    fp_t difference;
    fp_sub(&difference, a, b);
    return fp_is_zero(&difference);
}

FOURQ_NOINLINE void mukummer_negate_if(fp_t *a, unsigned bit) {
    fp_t negated;
    fp_neg(&negated, a);
    fourq_copy_if(a, &negated, sizeof negated, bit);
}

unsigned mukummer_parity(fp_t *a) {
    fourq_fp_canonical(a);
    return (unsigned)fourq_barrier(a->word[0] & 1u);
}

unsigned mukummer_read(fp_t *r, const uint8_t *bytes, unsigned count) {
    unsigned valid = 1;
    for (unsigned i = 0; i < count; i++) {
        valid &= fourq_fp_from_bytes(&r[i], bytes + 16 * i);
    }
    return valid;
}

void mukummer_write(uint8_t *bytes, fp_t *a, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        fourq_fp_canonical(&a[i]);
    }
    fourq_copy_bytes(bytes, a, count * sizeof *a);
}
