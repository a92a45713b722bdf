/* The checks of point.h. See fp_bounds.h. */
#if defined(FOURQ_VERIFY) && !defined(__ASSEMBLER__) && !defined(FOURQ_POINT_BOUNDS_H)
#define FOURQ_POINT_BOUNDS_H

#include "../point.h"

#define FOURQ_TIGHT_XYZ(q) fourq_assert_tight(q, 3 * sizeof(fourq_fp2_t))

FOURQ_CHECK fourq_assert_point(const fourq_point_t *q) {
    FOURQ_TIGHT_XYZ(q);
    fourq_assert_loose(&q->ta);
    fourq_assert_loose(&q->tb);
}

/* For any call that adds to q. These macros evaluate a point more than once. */
#define FOURQ_ADDING(q, call) (fourq_assert_point(q), call, fourq_assert_point(q))

#define fourq_point_double(q) (FOURQ_TIGHT_XYZ(q), fourq_point_double(q), fourq_assert_point(q))
#define fourq_point_add(q, p) (FOURQ_TIGHT(p), FOURQ_ADDING(q, fourq_point_add(q, p)))
#define fourq_point_add_affine(q, p)                                                               \
    (fourq_assert_tight(p, sizeof(fourq_cached_affine_t)),                                         \
     FOURQ_ADDING(q, fourq_point_add_affine(q, p)))

#endif
