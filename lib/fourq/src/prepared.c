/* Preparing a verification key, with one inversion for the whole table (Montgomery's trick). */
#include "prepared.h"

#include "../include/fourq.h"
#include "mul_double.h"

#define ROW (1 << (FOURQ_KEY_WIDTH - 2))

/* Parks q in its entry: x and y times the product of the earlier z, and then z. */
static void park(fourq_cached_affine_t *entry, const fourq_point_t *q, fourq_fp2_t *product) {
    fourq_fp2_mul(&entry->sum, &q->x, product);
    fourq_fp2_mul(&entry->diff, &q->y, product);
    fourq_copy(&entry->t2d, &q->z, sizeof q->z);
    fourq_fp2_mul(product, product, &q->z);
}

/* Takes half the inverse of the product up to this entry's z, and leaves that of the earlier ones.
 */
static void finish(fourq_cached_affine_t *entry, fourq_point_t *q, fourq_fp2_t *inverse) {
    fourq_fp2_mul(&q->x, &entry->sum, inverse);
    fourq_fp2_mul(&q->y, &entry->diff, inverse);
    fourq_fp2_mul(inverse, inverse, &entry->t2d);
    fourq_fp2_add(&entry->sum, &q->y, &q->x);
    fourq_fp2_sub(&entry->diff, &q->y, &q->x);
    fourq_fp2_add(&q->x, &q->x, &q->x);
    fourq_fp2_add(&q->y, &q->y, &q->y);
    fourq_fp2_mul(&q->x, &q->x, &q->y);
    fourq_curve_times_d(&entry->t2d, &q->x);
    fourq_fp2_canonical(&entry->sum);
    fourq_fp2_canonical(&entry->diff);
    fourq_fp2_canonical(&entry->t2d);
}

int fourq_prepare_key(fourq_prepared_key_t *key, const uint8_t public_key[32]) {
    fourq_cached_affine_t *table = (fourq_cached_affine_t *)key->table, *entry = table;
    fourq_point_t base, multiple;
    fourq_cached_t twice;
    fourq_fp2_t product;
    fourq_copy_bytes(&product, public_key, 32);
    fourq_clear_bytes(key, sizeof *key);
    int status = fourq_read_key_var(&base, &twice, (const uint8_t *)&product);
    if (status != FOURQ_OK) {
        return status;
    }
    fourq_copy_bytes(key->public_key, &product, 32);
    fourq_fp2_set_one(&product);
    for (;; fourq_point_double_n(&base, 63)) {
        fourq_copy(&multiple, &base, sizeof base);
        fourq_point_double(&base);
        fourq_point_to_cached(&twice, &base);
        park(entry++, &multiple, &product);
        for (unsigned i = 1; i < ROW; i++) {
            fourq_point_add(&multiple, &twice);
            park(entry++, &multiple, &product);
        }
        if (entry == table + FOURQ_KEY_ENTRIES) {
            break;
        }
    }
    fourq_fp2_add(&product, &product, &product);
    fourq_fp2_inv(&product, &product);
    while (entry != table) {
        finish(--entry, &multiple, &product);
    }
    key->format = FOURQ_KEY_FORMAT;
    return FOURQ_OK;
}
