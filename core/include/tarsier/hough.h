/* Straight lines and segments in an edge image, by Hough's transform. Angles are in radians. */
#ifndef TARSIER_HOUGH_H
#define TARSIER_HOUGH_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* One degree in radians, as in `params.max_theta = 100 * TSR_DEGREE`. */
#define TSR_DEGREE 0.017453292519943295f

/* The points with x cos(theta) + y sin(theta) = rho, where (0, 0) is the centre of the top left
 * pixel. A theta of 0 is a vertical line, and one of 90 degrees a horizontal line. */
typedef struct tsr_line {
    float rho;   /* the centre of the bin that was voted for: a multiple of rho_step */
    float theta; /* min_theta plus a multiple of theta_step */
    uint32_t votes;
} tsr_line;

/* As the min_distance of lines: one line for each straight edge that stands out. Peaks that come
 * from texture, or from the pixels of a stronger line, are dropped. */
#define TSR_HOUGH_DISTINCT (-1.0f)

typedef struct tsr_hough_lines_params {
    uint32_t size;
    int32_t min_votes; /* 1 or more; a line with just this many counts */
    float rho_step;    /* in pixels: 0.01 to 65,535 */
    float theta_step;  /* 0.001 to 180 degrees */
    /* The angles to try, both ends included: from -180 to 360 degrees, at most 180 apart. An end
     * that comes within half a step of min_theta + 180 degrees is the start again, and left out. */
    float min_theta, max_theta;
    /* TSR_HOUGH_DISTINCT, or a distance: then a line is dropped only if it stays nearer than that
     * to a stronger one in the list, all across the image. 0 keeps every peak, as OpenCV does. */
    float min_distance;
    float max_deviation;   /* with gradients, how far theta may be from theirs: 0 to 90 degrees */
    const tsr_image *mask; /* TSR_GRAY8 of the edges' size, 0 where to ignore; or NULL */
    /* Both NULL, or TSR_S16 gradients from tsr_sobel(). Each pixel then votes only for angles near
     * its gradient's, which is faster and clears clutter. Without a gradient it has no vote. */
    const tsr_image *dx, *dy;
} tsr_hough_lines_params;

#define TSR_HOUGH_LINES_DEFAULTS                                                       \
    {                                                                                  \
        sizeof(tsr_hough_lines_params), 100, 1.0f, TSR_DEGREE, 0.0f, 180 * TSR_DEGREE, \
            TSR_HOUGH_DISTINCT, 10 * TSR_DEGREE, NULL, NULL, NULL                      \
    }

/* Lets every non-zero pixel of a TSR_GRAY8 image vote for the lines through it, and stores up to
 * `capacity` peaks, most votes first; equal votes go by theta, then rho. `lines` may be NULL if
 * `capacity` is 0. Steps so fine that they make more than 2^25 bins are refused. */
TSR_API tsr_status tsr_hough_lines(tsr_context *context, const tsr_image *edges,
                                   const tsr_hough_lines_params *params, tsr_line *lines,
                                   size_t capacity, tsr_count *count);

/* Both ends lie in the image. The first is the upper one, or the left one if they are level. */
typedef struct tsr_segment {
    int32_t x0, y0, x1, y1;
    uint32_t votes; /* the edge pixels along it, one at most for each row or column */
} tsr_segment;

/* The fields without a comment are those of tsr_hough_lines_params. */
typedef struct tsr_hough_segments_params {
    uint32_t size;
    int32_t min_votes; /* of the whole line on which a segment is looked for */
    float rho_step;
    float theta_step;
    float min_theta, max_theta;
    float min_distance; /* drops a segment that runs nearer than this beside others for most of its
                           length: 1 to 100 */
    float max_deviation;
    float min_length; /* the Euclidean distance of the ends: 0 or more */
    float max_gap;    /* the longest stretch without edge pixels that is bridged: 0 or more */
    const tsr_image *mask;
    const tsr_image *dx, *dy;
} tsr_hough_segments_params;

#define TSR_HOUGH_SEGMENTS_DEFAULTS                                                            \
    {                                                                                          \
        sizeof(tsr_hough_segments_params), 20, 1.0f, TSR_DEGREE, 0.0f, 180 * TSR_DEGREE, 3.0f, \
            10 * TSR_DEGREE, 30.0f, 10.0f, NULL, NULL, NULL                                    \
    }

/* Walks the line of every peak across the image, and fits a segment to each stretch of edge pixels
 * that stands out from its surroundings. Nothing is random. Stores the `capacity` segments with the
 * most votes, in that order; equal votes go by y0, x0, y1, then x1. `segments` may be NULL if
 * `capacity` is 0. */
TSR_API tsr_status tsr_hough_segments(tsr_context *context, const tsr_image *edges,
                                      const tsr_hough_segments_params *params,
                                      tsr_segment *segments, size_t capacity, tsr_count *count);

TSR_END_DECLS

#endif
