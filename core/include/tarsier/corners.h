/* The strongest corners of an image, as OpenCV's goodFeaturesToTrack finds them. */
#ifndef TARSIER_CORNERS_H
#define TARSIER_CORNERS_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef enum tsr_corner_score {
    TSR_SCORE_HARRIS = 0,    /* tsr_harris() with its automatic scale */
    TSR_SCORE_SHI_TOMASI = 1 /* the smaller eigenvalue, scaled as OpenCV's cornerMinEigenVal */
} tsr_corner_score;

/* Pixel centres have whole coordinates. */
typedef struct tsr_corner {
    float x, y;
    float score;
} tsr_corner;

typedef struct tsr_corners_params {
    uint32_t size;
    tsr_corner_score score;
    int32_t block;      /* 3, 5 or 7 */
    int32_t gradient;   /* 3, 5 or 7 */
    float k;            /* for Harris: 0, or 1e-6 to 1 */
    float quality;      /* a score must be above this share of the best score: 0 to 1 */
    float threshold;    /* and above this value: 0 or more */
    float min_distance; /* no corner is nearer than this to a stronger one in the list */
    tsr_border border;
    int32_t border_value;  /* 0 to 255 */
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where to ignore; or NULL */
} tsr_corners_params;

#define TSR_CORNERS_DEFAULTS                                                          \
    {                                                                                 \
        sizeof(tsr_corners_params), TSR_SCORE_HARRIS, 3, 3, 0.04f, 0.01f, 0.0f, 5.0f, \
            TSR_BORDER_REFLECT, 0, NULL                                               \
    }

/* Finds corners in a TSR_GRAY8 image and stores up to `capacity`, strongest first; equal scores go
 * by row, then column. A corner is the peak of its 3x3 neighbourhood in that same order, so the
 * outermost pixels (of the valid region, with TSR_BORDER_UNDEFINED) are never corners. The best
 * score is that of the pixels that the mask allows. `corners` may be NULL if `capacity` is 0. */
TSR_API tsr_status tsr_corners(tsr_context *context, const tsr_image *source,
                               const tsr_corners_params *params, tsr_corner *corners,
                               size_t capacity, tsr_count *count);

TSR_END_DECLS

#endif
