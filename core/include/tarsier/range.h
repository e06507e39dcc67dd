/* Range threshold: marks the pixels whose channels all lie between two bounds. */
#ifndef TARSIER_RANGE_H
#define TARSIER_RANGE_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* Hues go in steps of 2 degrees, as in OpenCV: red is 0, green 60 and blue 120. */
#define TSR_MAX_HUE 179

/* What the bounds apply to, in this order, whatever the order of the source's bytes. */
typedef enum tsr_channels {
    TSR_CHANNELS_GRAY = 0, /* as from tsr_convert(); only the first bounds are read */
    TSR_CHANNELS_RGB = 1,  /* as from tsr_convert() */
    TSR_CHANNELS_YUV = 2,  /* a YUV source's stored samples; of others, BT.601 in full range */
    TSR_CHANNELS_HSV = 3   /* from RGB, exactly rounded; grey has a hue and saturation of 0 */
} tsr_channels;

typedef struct tsr_in_range_params {
    uint32_t size;
    tsr_channels channels;
    /* Both ends are included: 0 to 255, to TSR_MAX_HUE, or for TSR_GRAY16 to 65535. A low hue above
     * the high one wraps through 0, so 170 to 10 is red. In any other channel that is refused. */
    int32_t low[3], high[3];
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where to ignore; or NULL */
} tsr_in_range_params;

/* A bound that follows `channels`: grey goes over the upper half of its range, from 128 or 32768,
 * and all else over the whole. */
#define TSR_BOUND_DEFAULT INT32_MIN

#define TSR_IN_RANGE_DEFAULTS                                                      \
    {                                                                              \
        sizeof(tsr_in_range_params), TSR_CHANNELS_GRAY, {TSR_BOUND_DEFAULT, 0, 0}, \
            {TSR_BOUND_DEFAULT, 255, 255}, NULL                                    \
    }

/* Writes 255 for each pixel in the range and 0 for all others, ignored ones too. The source is
 * TSR_GRAY8, TSR_GRAY16 (with TSR_CHANNELS_GRAY) or has any RGB or YUV format. The destination is
 * TSR_GRAY8 of the same size, and may overlap neither the source nor the mask. */
TSR_API tsr_status tsr_in_range(tsr_context *context, const tsr_image *source,
                                const tsr_in_range_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
