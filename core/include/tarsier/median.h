/* The median filter, which removes specks and keeps edges. */
#ifndef TARSIER_MEDIAN_H
#define TARSIER_MEDIAN_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef struct tsr_median_params {
    uint32_t size;
    int32_t side; /* 3 or 5 */
    tsr_border border;
    int32_t border_value; /* for each channel: 0 to 255, or to 65,535 for TSR_GRAY16 */
} tsr_median_params;

#define TSR_MEDIAN_DEFAULTS                                   \
    {                                                         \
        sizeof(tsr_median_params), 3, TSR_BORDER_REPLICATE, 0 \
    }

/* The median of the square around each pixel, in each channel, alpha too. With the default border
 * it equals OpenCV's medianBlur(). The source is TSR_GRAY8, TSR_GRAY16 or of an RGB format. The
 * destination has its size and format, and may not overlap it. */
TSR_API tsr_status tsr_median(tsr_context *context, const tsr_image *source,
                              const tsr_median_params *params, const tsr_image *destination);

/* The pixels that need no border; empty if the parameters are invalid. */
TSR_API tsr_window tsr_median_valid_region(const tsr_image *source,
                                           const tsr_median_params *params);

TSR_END_DECLS

#endif
