/* FourQ's Fp under short names, and constants in flash.
 *
 * FourQ's src folder is on the include path, so no header here shares a name with one there. */
#ifndef MUKUMMER_FIELD_H
#define MUKUMMER_FIELD_H

#include "flash.h"
#include "fp.h"
#include "mukummer_constants.h"
#include "verify/fp_bounds.h"

#ifndef __ASSEMBLER__
typedef fourq_fp_t fp_t;

#define fp_add fourq_fp_add
#define fp_sub fourq_fp_sub
#define fp_neg fourq_fp_neg
#define fp_mul fourq_fp_mul
#define fp_sqr fourq_fp_sqr
#define fp_inv fourq_fp_inv
#define fp_is_zero fourq_fp_is_zero

/* Element i of a table in flash, as ordinary memory. It may be copied to the buffer. */
#define FP_CONSTANT(buffer, table, i)                                                              \
    ((const fp_t *)fourq_flash_view(buffer, FOURQ_FLASH_ADDRESS(table) + (i) * sizeof(fp_t),       \
                                    sizeof(fp_t)))

/* r = r + a b, and r = r - a b. */
void mukummer_add_product(fp_t *r, const fp_t *a, const fp_t *b);
void mukummer_sub_product(fp_t *r, const fp_t *a, const fp_t *b);

/* Returns 1 if a = b, else 0. */
unsigned mukummer_equal(const fp_t *a, const fp_t *b);

/* Negates a if bit is 1 and not if it is 0. */
void mukummer_negate_if(fp_t *a, unsigned bit);

/* Makes a canonical, and returns its lowest bit. */
unsigned mukummer_parity(fp_t *a);

/* Reads elements of 16 bytes. Returns 1 if all are below p, else 0. */
unsigned mukummer_read(fp_t *r, const uint8_t *bytes, unsigned count);

/* Makes the elements canonical and writes them. */
void mukummer_write(uint8_t *bytes, fp_t *a, unsigned count);
#endif

#endif
