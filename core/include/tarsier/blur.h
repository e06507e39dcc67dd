/* Box blur, Gaussian blur, and convolution with the caller's weights.
 *
 * The source is TSR_GRAY8, TSR_GRAY16, TSR_RGB, TSR_BGR, TSR_RGBA or TSR_BGRA, and may be smaller
 * than the kernel. The destination has the same size and format, and may not overlap it. Channels
 * are filtered apart from each other; with `keep_alpha` the fourth is copied instead, and formats
 * without one ignore that field.
 *
 * Each _valid_region() gives the pixels whose result does not depend on the border, which are all
 * that TSR_BORDER_UNDEFINED writes. It is empty for an invalid size or parameter. */
#ifndef TARSIER_BLUR_H
#define TARSIER_BLUR_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

#define TSR_MAX_BOX_SIDE 255
#define TSR_MAX_GAUSSIAN_SIDE 63
#define TSR_MAX_CONVOLVE_SIDE 31

typedef struct tsr_box_blur_params {
    uint32_t size;
    int32_t width, height; /* odd, 1 to TSR_MAX_BOX_SIDE */
    tsr_border border;
    int32_t border_value; /* 0 to 255, or to 65535 for TSR_GRAY16 */
    int32_t keep_alpha;   /* 0 or 1 */
} tsr_box_blur_params;

#define TSR_BOX_BLUR_DEFAULTS                                       \
    {                                                               \
        sizeof(tsr_box_blur_params), 3, 3, TSR_BORDER_REFLECT, 0, 0 \
    }

/* The mean of the box around each pixel, rounded exactly. Large boxes cost about as much as small
 * ones. */
TSR_API tsr_status tsr_box_blur(tsr_context *context, const tsr_image *source,
                                const tsr_box_blur_params *params, const tsr_image *destination);

TSR_API tsr_window tsr_box_blur_valid_region(const tsr_image *source,
                                             const tsr_box_blur_params *params);

typedef struct tsr_gaussian_blur_params {
    uint32_t size;
    /* Odd, 1 to TSR_MAX_GAUSSIAN_SIDE. 0 means 6 * sigma + 1, rounded and then raised to an odd
     * number, which allows a sigma up to 10.4; without a sigma it means 5. */
    int32_t side;
    float sigma; /* in pixels; 0 means 0.15 * side + 0.35 */
    tsr_border border;
    int32_t border_value; /* 0 to 255, or to 65535 for TSR_GRAY16 */
    int32_t keep_alpha;   /* 0 or 1 */
} tsr_gaussian_blur_params;

#define TSR_GAUSSIAN_BLUR_DEFAULTS                                          \
    {                                                                       \
        sizeof(tsr_gaussian_blur_params), 0, 0.0f, TSR_BORDER_REFLECT, 0, 0 \
    }

/* Sides 3, 5 and 7 without a sigma use OpenCV's fixed weights and equal its GaussianBlur(). All
 * others are within 1 of the exact convolution with exp(-d^2 / (2 sigma^2)), scaled to a sum of 1.
 * A flat image stays flat. */
TSR_API tsr_status tsr_gaussian_blur(tsr_context *context, const tsr_image *source,
                                     const tsr_gaussian_blur_params *params,
                                     const tsr_image *destination);

TSR_API tsr_window tsr_gaussian_blur_valid_region(const tsr_image *source,
                                                  const tsr_gaussian_blur_params *params);

/* Set either `weights`, or both `weights_x` and `weights_y`. They are read only during the call. */
typedef struct tsr_convolve_params {
    uint32_t size;
    int32_t width, height; /* 1 to TSR_MAX_CONVOLVE_SIDE */
    tsr_border border;
    int32_t border_value;   /* 0 to 255, or to 65535 for TSR_GRAY16 */
    int32_t keep_alpha;     /* 0 or 1 */
    const float *weights;   /* a full matrix: `height` rows of `width` */
    const float *weights_x; /* a separable kernel, which is faster: `width` from left to right, */
    const float *weights_y; /* and `height` from top to bottom */
} tsr_convolve_params;

#define TSR_CONVOLVE_DEFAULTS                                                         \
    {                                                                                 \
        sizeof(tsr_convolve_params), 3, 3, TSR_BORDER_REFLECT, 0, 0, NULL, NULL, NULL \
    }

/* The weighted sum around each pixel, saturated to the format's range and within 1 of exact. As in
 * OpenCV's filter2D(), the weights are neither scaled nor flipped, and the one in column width / 2
 * and row height / 2 lies on the pixel.
 *
 * TSR_ERROR_INVALID for weights that are missing, not finite, or too large for that accuracy: the
 * magnitudes of the matrix, and of each list, may add up to 32,000 / (width + height). */
TSR_API tsr_status tsr_convolve(tsr_context *context, const tsr_image *source,
                                const tsr_convolve_params *params, const tsr_image *destination);

/* Does not look at the weights. */
TSR_API tsr_window tsr_convolve_valid_region(const tsr_image *source,
                                             const tsr_convolve_params *params);

TSR_END_DECLS

#endif
