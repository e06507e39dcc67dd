/* The Harris score of every pixel. With A, B and C the sums of gx*gx, gy*gy and gx*gy over the
 * block around it, the score is scale * (A*B - C*C - k * (A + B)^2). */
#ifndef TARSIER_HARRIS_H
#define TARSIER_HARRIS_H

#include <float.h>
#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* The value of `scale` that asks for OpenCV's: (2^(gradient - 1) * block * 255)^-4. */
#define TSR_HARRIS_SCALE_AUTO (-1.0f)

/* The value of `threshold` that keeps every score. */
#define TSR_HARRIS_NO_THRESHOLD (-FLT_MAX)

/* The lower limits of `k` and `scale` keep all values clear of subnormal numbers, on which
 * processors disagree. */
typedef struct tsr_harris_params {
    uint32_t size;
    int32_t block;    /* the side of the square that is summed: 3, 5 or 7 */
    int32_t gradient; /* the Sobel kernel's side: 3, 5 or 7 */
    float k;          /* 0, or 1e-6 to 1 */
    float scale;      /* 1e-24 to 1e20, or TSR_HARRIS_SCALE_AUTO */
    float threshold;  /* scores that are not above it become 0 */
    tsr_border border;
    int32_t border_value; /* 0 to 255; gradients outside the image are 0 */
} tsr_harris_params;

#define TSR_HARRIS_DEFAULTS                                                                     \
    {                                                                                           \
        sizeof(tsr_harris_params), 3, 3, 0.04f, TSR_HARRIS_SCALE_AUTO, TSR_HARRIS_NO_THRESHOLD, \
            TSR_BORDER_REFLECT, 0                                                               \
    }

/* Scores a TSR_GRAY8 image into a TSR_F32 image of its size, with no whole-frame temporary. The
 * images may not overlap. */
TSR_API tsr_status tsr_harris(tsr_context *context, const tsr_image *source,
                              const tsr_harris_params *params, const tsr_image *scores);

/* Scores two gradient images, both TSR_S16 or both TSR_S32. No gradient value makes a sum wrap.
 * Here `gradient` only sets the automatic scale. Given tsr_sobel()'s output, the result equals
 * tsr_harris()'s up to rounding. */
TSR_API tsr_status tsr_harris_from_gradients(tsr_context *context, const tsr_image *dx,
                                             const tsr_image *dy, const tsr_harris_params *params,
                                             const tsr_image *scores);

/* The pixels whose score does not depend on the border, for each of the two functions. Empty for
 * an invalid size or parameter. */
TSR_API tsr_window tsr_harris_valid_region(const tsr_image *source,
                                           const tsr_harris_params *params);
TSR_API tsr_window tsr_harris_from_gradients_valid_region(const tsr_image *dx,
                                                          const tsr_harris_params *params);

TSR_END_DECLS

#endif
