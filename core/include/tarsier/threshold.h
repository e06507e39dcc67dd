/* Thresholds. Each writes a mask: 255 where the source is above the threshold and 0 elsewhere, or
 * with `invert` the opposite. The destination is TSR_GRAY8, of the source's size. */
#ifndef TARSIER_THRESHOLD_H
#define TARSIER_THRESHOLD_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef struct tsr_threshold_params {
    uint32_t size;
    int32_t level;  /* 0 to 255, or to 65,535 for TSR_GRAY16 */
    int32_t invert; /* 0 or 1 */
} tsr_threshold_params;

#define TSR_THRESHOLD_DEFAULTS               \
    {                                        \
        sizeof(tsr_threshold_params), 127, 0 \
    }

/* A fixed threshold of a TSR_GRAY8 or TSR_GRAY16 source. The destination may be the source, but
 * must not overlap it otherwise. */
TSR_API tsr_status tsr_threshold(tsr_context *context, const tsr_image *source,
                                 const tsr_threshold_params *params, const tsr_image *destination);

typedef struct tsr_otsu_params {
    uint32_t size;
    int32_t invert;
    /* The pixels that choose the level: TSR_GRAY8 of the source's size, 0 where to ignore; or NULL.
     * The level is then applied to all. */
    const tsr_image *mask;
} tsr_otsu_params;

#define TSR_OTSU_DEFAULTS                \
    {                                    \
        sizeof(tsr_otsu_params), 0, NULL \
    }

/* The same at the level that best parts the histogram in two, by Otsu's method. It equals OpenCV's,
 * so it is 0 if all pixels are alike. Either of `destination` and `level` may be NULL. If the mask
 * leaves no pixel, the status is TSR_NO_VALUE, and the level and the whole destination are 0. */
TSR_API tsr_status tsr_otsu(tsr_context *context, const tsr_image *source,
                            const tsr_otsu_params *params, const tsr_image *destination,
                            int32_t *level);

typedef struct tsr_adaptive_threshold_params {
    uint32_t size;
    int32_t side; /* of the box: odd, 3 to 255, and wider than the strokes that are to be found */
    /* -255 to 255; for TSR_GRAY16, -65,535 to 65,535. Above 0, flat ground counts as bright despite
     * its noise. */
    int32_t offset;
    int32_t invert;
} tsr_adaptive_threshold_params;

#define TSR_ADAPTIVE_THRESHOLD_DEFAULTS                 \
    {                                                   \
        sizeof(tsr_adaptive_threshold_params), 31, 5, 0 \
    }

/* For uneven light: each pixel's threshold is the rounded mean of the box around it, less `offset`.
 * The border is replicated, as in OpenCV's adaptiveThreshold(). The source is TSR_GRAY8 or
 * TSR_GRAY16, and the destination may not overlap it. */
TSR_API tsr_status tsr_adaptive_threshold(tsr_context *context, const tsr_image *source,
                                          const tsr_adaptive_threshold_params *params,
                                          const tsr_image *destination);

TSR_END_DECLS

#endif
