/* Contours: the outlines of blobs and of their holes. */
#ifndef TARSIER_CONTOURS_H
#define TARSIER_CONTOURS_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* A closed path through the pixels of a blob that lie next to the outside, or to one hole. An outer
 * contour runs anticlockwise on the screen from the blob's first pixel, and a hole's clockwise from
 * the pixel to the left of the hole's first, unless the approximation leaves that one out. */
typedef struct tsr_contour {
    uint32_t first, count; /* its points: TSR_POINTS(points + first, count) */
    int32_t parent;        /* the index of the contour around it, which is lower; or -1 */
    int32_t depth;         /* the count of contours around it: odd for a hole */
    uint32_t area;         /* the pixels of the blob or hole, and of all that lies within it */
    tsr_window box;        /* of its points */
} tsr_contour;

typedef enum tsr_contour_approximation {
    TSR_CONTOURS_SIMPLE = 0,    /* only the pixels at which the path turns */
    TSR_CONTOURS_ALL_POINTS = 1 /* every pixel */
} tsr_contour_approximation;

typedef enum tsr_contour_retrieval {
    TSR_CONTOURS_TREE = 0,    /* outer contours and holes, at every depth */
    TSR_CONTOURS_EXTERNAL = 1 /* only those of depth 0 */
} tsr_contour_retrieval;

typedef struct tsr_contours_params {
    uint32_t size;
    tsr_contour_approximation approximation;
    tsr_contour_retrieval retrieval;
    int32_t min_area;      /* 0 or more; a contour of just this `area` counts */
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where to ignore; or NULL */
} tsr_contours_params;

#define TSR_CONTOURS_DEFAULTS                                                        \
    {                                                                                \
        sizeof(tsr_contours_params), TSR_CONTOURS_SIMPLE, TSR_CONTOURS_TREE, 1, NULL \
    }

/* Finds the contours of the non-zero pixels of a TSR_GRAY8 image, with the same points as OpenCV's
 * findContours(). They go by `area`, largest first, and then by their first pixels. Their points
 * follow one another in `points`.
 *
 * The list ends before the first contour that does not fit whole. Then `count->more` is set, and so
 * is `point_count->more` if it was `points` that lacked room. Twice the image's pixels is always
 * enough for those. An array may be NULL if its capacity is 0. CPU only. */
TSR_API tsr_status tsr_contours(tsr_context *context, const tsr_image *source,
                                const tsr_contours_params *params, tsr_contour *contours,
                                size_t capacity, tsr_count *count, tsr_point *points,
                                size_t point_capacity, tsr_count *point_count);

TSR_END_DECLS

#endif
