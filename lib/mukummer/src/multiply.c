/* Scalar multiplication on the Jacobian, from bytes to bytes. */
#include "../include/mukummer.h"
#include "depth.h"
#include "jacobian.h"

/* Whether it fails is public, so that may decide a branch. */
static FOURQ_NOINLINE int multiply(uint8_t result[64], const uint8_t scalar[32],
                                   const uint8_t point[64]) {
    mukummer_point_t p, product;
    mukummer_wrapped_t image;
    if (!mukummer_read(p.c, point, 4) || !mukummer_project(&image, &p)) {
        return MUKUMMER_BAD_POINT;
    }
    if (!mukummer_multiply(&product, scalar, MUKUMMER_SCALAR_BITS, &p, &image)) {
        return MUKUMMER_BAD_RESULT;
    }
    mukummer_write(result, product.c, 4);
    return MUKUMMER_OK;
}

int mukummer_mul_jacobian(uint8_t result[64], const uint8_t scalar[32], const uint8_t point[64]) {
    int status = multiply(result, scalar, point);
    if (status != MUKUMMER_OK) {
        fourq_clear_bytes(result, 64);
    }
    return fourq_wiped(status, MUKUMMER_JACOBIAN_BYTES);
}
