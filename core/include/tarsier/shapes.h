/* Measures and outlines of any list of points: a contour, corners, tracks, blobs.
 *
 * Points may repeat or lie on one line, and a list may be empty. Coordinates must be finite, and
 * within TSR_MAX_SHAPE_COORDINATE of 0, as all integers and floats are. Any context will do. */
#ifndef TARSIER_SHAPES_H
#define TARSIER_SHAPES_H

#include <tarsier/context.h>
#include <tarsier/points.h>

TSR_BEGIN_DECLS

#define TSR_MAX_SHAPE_COORDINATE 1e50

typedef struct tsr_measure_shape_params {
    uint32_t size;
    int32_t closed; /* 1 if the perimeter joins the last point to the first; or 0 */
} tsr_measure_shape_params;

#define TSR_MEASURE_SHAPE_DEFAULTS          \
    {                                       \
        sizeof(tsr_measure_shape_params), 1 \
    }

/* Of the polygon through the points. A contour passes through its pixels' centres, so this area is
 * less than the blob's. */
typedef struct tsr_shape_measures {
    double area;
    double signed_area; /* positive if the points run clockwise on the screen */
    double perimeter;
    /* The centroid of the area. Without an area, or if loops that cancel put it outside the points'
     * upright box, their mean. */
    double x, y;
} tsr_shape_measures;

TSR_API tsr_status tsr_measure_shape(tsr_context *context, tsr_points points,
                                     const tsr_measure_shape_params *params,
                                     tsr_shape_measures *measures);

typedef struct tsr_simplify_params {
    uint32_t size;
    float tolerance; /* 0 or more: no point lies further than this from the result */
    int32_t closed;  /* 1 if the last point is joined to the first; or 0 */
} tsr_simplify_params;

#define TSR_SIMPLIFY_DEFAULTS                \
    {                                        \
        sizeof(tsr_simplify_params), 1.0f, 1 \
    }

/* Keeps the corners of a path, in their order, by the Douglas-Peucker method. An open path keeps
 * its ends; a closed one is cut at two points that lie far apart, so its first point may go.
 *
 * `corners.count` is the capacity, of which `points.count` is always enough. The two lists must not
 * overlap, and `corners` may hold integers only if `points` does. */
TSR_API tsr_status tsr_simplify(tsr_context *context, tsr_points points,
                                const tsr_simplify_params *params, tsr_points corners,
                                tsr_count *count);

typedef struct tsr_enclose_params {
    uint32_t size;
} tsr_enclose_params;

#define TSR_ENCLOSE_DEFAULTS       \
    {                              \
        sizeof(tsr_enclose_params) \
    }

/* The hull and the rotated box use scratch of a fixed size, unless the hull has more corners than
 * this. That of pixels in an image never has. */
#define TSR_USUAL_HULL_CORNERS 6144

/* The corners of the convex hull, clockwise on the screen from the leftmost (the upper of two). No
 * three lie on one line.
 *
 * `hull.count` is the capacity, of which `points.count` is always enough. The two lists may
 * overlap, and `hull` may hold integers only if `points` does. */
TSR_API tsr_status tsr_convex_hull(tsr_context *context, tsr_points points,
                                   const tsr_enclose_params *params, tsr_points hull,
                                   tsr_count *count);

typedef struct tsr_box_corner {
    double x, y;
} tsr_box_corner;

typedef struct tsr_rotated_box {
    double x, y;          /* the centre */
    double width, height; /* the width is the longer side */
    double degrees;       /* of the width, from the x axis towards y: above -90, and up to 90 */
    tsr_box_corner corners[4]; /* clockwise on the screen; the first two span the width */
} tsr_rotated_box;

/* The rectangle of least area around the points; all zero if there is none. */
TSR_API tsr_status tsr_enclosing_box(tsr_context *context, tsr_points points,
                                     const tsr_enclose_params *params, tsr_rotated_box *box);

typedef struct tsr_disc {
    double x, y, radius;
} tsr_disc;

/* The least circle around the points; all zero if there is none. */
TSR_API tsr_status tsr_enclosing_circle(tsr_context *context, tsr_points points,
                                        const tsr_enclose_params *params, tsr_disc *circle);

TSR_END_DECLS

#endif
