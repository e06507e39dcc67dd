/* Where each channel lies in the colour formats, written out apart from the library's tables. */
#ifndef TARSIER_TESTS_SUPPORT_SAMPLES_H
#define TARSIER_TESTS_SUPPORT_SAMPLES_H

#include "tests/support/images.h"

/* The byte of R, G, B, A or Y, U, V that serves the pixel (x, y). Grey serves for all. */
static inline uint8_t *sample_at(const tsr_image *image, int32_t channel, int32_t x, int32_t y)
{
    const tsr_format format = image->format;
    int32_t plane = 0;
    if (tsr_format_is_rgb(format)) {
        const bool is_reversed = (format == TSR_BGR || format == TSR_BGRA) && channel < 3;
        x = x * (tsr_format_has_alpha(format) ? 4 : 3) + (is_reversed ? 2 - channel : channel);
    } else if (format == TSR_YUYV || format == TSR_UYVY) {
        x = channel == 0 ? 2 * x + (format == TSR_UYVY)
                         : x / 2 * 4 + 2 * (channel - 1) + (format == TSR_YUYV);
    } else if (format != TSR_GRAY8 && channel > 0) {
        plane = format == TSR_I420 ? channel : 1;
        x = format == TSR_I420 ? x / 2 : x / 2 * 2 + (channel == (format == TSR_NV12 ? 2 : 1));
        y /= 2;
    }
    return (uint8_t *)image->planes[plane].data + y * image->planes[plane].stride + x;
}

#endif
