/* Sparse optical flow: pyramidal Lucas-Kanade that ignores changes of brightness and contrast. CPU
 * only. */
#ifndef TARSIER_FLOW_H
#define TARSIER_FLOW_H

#include <tarsier/points.h>
#include <tarsier/pyramid.h>

TSR_BEGIN_DECLS

/* All but the first mean that the point is lost. */
typedef enum tsr_flow_outcome {
    TSR_FLOW_FOUND = 0,
    TSR_FLOW_OUTSIDE = 1,     /* it starts or ends beyond the outermost pixel centres */
    TSR_FLOW_FLAT = 2,        /* its window is plain, or a straight edge: see `min_eigenvalue` */
    TSR_FLOW_MISMATCH = 3,    /* what was found looks different: see `min_correlation` */
    TSR_FLOW_INCONSISTENT = 4 /* the way back leads elsewhere: see `max_round_trip` */
} tsr_flow_outcome;

typedef struct tsr_flow_result {
    float x, y;        /* in the second frame; if the point is lost, where the search ended */
    float correlation; /* of the two windows, -1 to 1; 0 if they could not be compared */
    tsr_flow_outcome outcome;
} tsr_flow_result;

typedef struct tsr_flow_params {
    uint32_t size;
    int32_t window;        /* the side of the square around a point: odd, 5 to 63 */
    int32_t levels;        /* the most to use, the full size included: 1 to TSR_MAX_LEVELS */
    int32_t iterations;    /* at most, on each level: 1 to 100 */
    float epsilon;         /* a step shorter than this many pixels is the last: 0 to 1 */
    float min_eigenvalue;  /* the least texture, as OpenCV's minEigThreshold: 0 or more */
    float min_correlation; /* -1 to 1; at 0 or less, gradients need not correlate either */
    float max_round_trip;  /* followed back, a point must end this near its start; 0 for no check */
} tsr_flow_params;

#define TSR_FLOW_DEFAULTS                                            \
    {                                                                \
        sizeof(tsr_flow_params), 21, 4, 30, 0.01f, 1e-4f, 0.5f, 1.0f \
    }

/* Finds `count` points of one frame in another of the same size, and writes a result for each. The
 * search starts at the point's entry in `guesses`, or if that is NULL at the point itself. All
 * coordinates must be finite. Levels that a pyramid lacks, or that are smaller than the window, are
 * left out. The arrays must not overlap `results`, and may be NULL if `count` is 0.
 *
 * Points help each other: the motion of its neighbours tells a point which of several like matches
 * is its own, and leads it through a fast pan. So pass all of a frame's points in one call. */
TSR_API tsr_status tsr_flow(tsr_context *context, const tsr_pyramid *from, const tsr_pyramid *to,
                            const tsr_position *points, const tsr_position *guesses, size_t count,
                            const tsr_flow_params *params, tsr_flow_result *results);

TSR_END_DECLS

#endif
