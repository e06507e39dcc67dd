/* Robust fits: the motion that explains the most matches between two pictures. Any context will do,
 * and the same matches always give the same result. */
#ifndef TARSIER_FIT_H
#define TARSIER_FIT_H

#include <tarsier/lens.h>

TSR_BEGIN_DECLS

#define TSR_MAX_MATCHES (1 << 20)
#define TSR_MAX_FIT_ITERATIONS 1000000

typedef enum tsr_fit_model {
    TSR_FIT_SIMILARITY = 0, /* a shift, a turn and a scale; from 2 matches */
    TSR_FIT_AFFINE = 1,     /* also a stretch; from 3 */
    TSR_FIT_HOMOGRAPHY = 2, /* a plane in perspective, or a camera that only turns; from 4 */
    TSR_FIT_ESSENTIAL = 3   /* a camera that moves through any still scene; from 5, with a lens */
} tsr_fit_model;

typedef struct tsr_fit_params {
    uint32_t size;
    tsr_fit_model model;
    /* An inlier's largest error in pixels: its distance in `to`, or for the essential matrix the
     * Sampson distance. 0 stands for 3, and there for 1. */
    float threshold;
    float confidence;   /* that a sample of only inliers was drawn, to stop early: 0 to 1 */
    int32_t iterations; /* samples: 1 to TSR_MAX_FIT_ITERATIONS */
    /* Memory is kept for this many matches, so that calls with no more than that allocate only
     * once: 0 to TSR_MAX_MATCHES. */
    int32_t reserve;
    /* Of both pictures; or NULL. With a lens, the other three models relate undistorted pixels,
     * those of a pinhole with its fx, fy, cx and cy. */
    const tsr_lens *lens;
} tsr_fit_params;

#define TSR_FIT_DEFAULTS                                                           \
    {                                                                              \
        sizeof(tsr_fit_params), TSR_FIT_HOMOGRAPHY, 0.0f, 0.999f, 2000, 4096, NULL \
    }

/* All is 0 unless is_found. */
typedef struct tsr_fit_result {
    /* By rows. A transform takes (x, y, 1) of `from` to `to`; its last entry is 1, or where that is
     * 0, the largest. The essential matrix has to' E from = 0 for rays. */
    double matrix[9];
    double error; /* the inliers' RMS, in pixels */
    uint32_t inliers;
    /* False if the matches are too few, lie on a line, or agree no more than by chance. */
    bool is_found;

    /* The rest is for TSR_FIT_ESSENTIAL. Without a direction the camera only turned, or moved too
     * little to tell, and the matrix, the translation and the direction are 0. */
    bool has_direction;
    bool is_planar;    /* the inliers lie in one plane, as far as can be told */
    bool is_ambiguous; /* that plane fits `alternative` as well as `pose`, which turns less */
    /* From the first camera's frame to the second's, as OpenCV's R and t, which has length 1. */
    tsr_pose pose;
    tsr_pose alternative;
    tsr_vector3 direction; /* in which the camera went, in its first frame: (0, 0, 1) is forward */
} tsr_fit_result;

/* Fits the model to the matches from[i], to[i], of which many may be wrong. The lists have one
 * count, up to TSR_MAX_MATCHES. `inliers` gets 1 or 0 for each, and may be NULL. A match that is
 * not finite, or is outside the lens's model, is an outlier. Finding nothing is no error. */
TSR_API tsr_status tsr_fit(tsr_context *context, tsr_points from, tsr_points to,
                           const tsr_fit_params *params, tsr_fit_result *result, uint8_t *inliers);

TSR_END_DECLS

#endif
