/* Points as bytes, and the checks on points from outside. Functions take constant time. Those that
 * check something return 1 if it holds, else 0, and leave a point within its bounds either way. */
#ifndef FOURQ_CURVE_H
#define FOURQ_CURVE_H

#include "point.h"
#include "verify/point_bounds.h"

/* Read a point of 64 or of 32 bytes. They fail unless it is on the curve and spelt canonically. */
unsigned fourq_point_from_64(fourq_point_t *q, const uint8_t bytes[64]);
unsigned fourq_point_from_32(fourq_point_t *q, const uint8_t bytes[32]);

/* Accepts what fourq_point_from_32 does, but sets only y, and needs no square root. */
unsigned fourq_point_y_from_32(fourq_point_t *q, const uint8_t bytes[32]);

/* Writes a point whose x and y are affine and canonical, as 32 or 64 bytes. */
void fourq_point_to_bytes(uint8_t *bytes, size_t count, fourq_point_t *q);

#endif
