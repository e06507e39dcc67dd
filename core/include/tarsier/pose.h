/* Where an object is, from the pixels at which its known points are seen. Any context will do, and
 * the same points always give the same result. */
#ifndef TARSIER_POSE_H
#define TARSIER_POSE_H

#include <tarsier/fit.h>

TSR_BEGIN_DECLS

typedef struct tsr_find_pose_params {
    uint32_t size;
    float threshold; /* an inlier's largest error in pixels: above 0 */
    /* These are as in tsr_fit_params. */
    float confidence;
    int32_t iterations;
    int32_t reserve;
} tsr_find_pose_params;

#define TSR_FIND_POSE_DEFAULTS                                 \
    {                                                          \
        sizeof(tsr_find_pose_params), 4.0f, 0.999f, 2000, 4096 \
    }

/* What is not used is 0. */
typedef struct tsr_pose_result {
    /* 2 for a flat target, else 1. 0 if the points are fewer than four, lie on a line, or agree no
     * more than chance would have it. */
    int32_t count;
    uint32_t inliers;
    /* The best, then the one that is tilted the other way. For a target that faces the camera they
     * are alike. Translations are in the points' unit. */
    tsr_pose poses[2];
    /* RMS over the inliers, in pixels. If the second is not well above the first, either pose may
     * be the true one. It is infinite if that pose puts a point out of sight. */
    double errors[2];
} tsr_pose_result;

/* Finds the pose that projects points[i] nearest to pixels[i], though many of those may be wrong.
 * There are `pixels.count` of each, up to TSR_MAX_MATCHES. `inliers` gets 1 or 0 for each, and may
 * be NULL. A match that is not finite, or is outside the lens's model, is an outlier. Finding
 * nothing is no error. */
TSR_API tsr_status tsr_find_pose(tsr_context *context, const tsr_lens *lens,
                                 const tsr_vector3 *points, tsr_points pixels,
                                 const tsr_find_pose_params *params, tsr_pose_result *result,
                                 uint8_t *inliers);

TSR_END_DECLS

#endif
