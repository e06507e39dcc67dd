/* A colour as the samples of a format. */
#ifndef TARSIER_CORE_BASE_COLOR_H
#define TARSIER_CORE_BASE_COLOR_H

#include <tarsier/color.h>
#include <tarsier/image.h>

/* For each plane, the bytes of one group of tsr_plane_layout: a pixel, a U, V pair, Y U Y V. */
typedef struct tsr_color_samples {
    uint8_t planes[3][4];
} tsr_color_samples;

/* The failure names the field, such as `name.red`. */
tsr_status tsr_check_color(tsr_error *error, const char *name, tsr_color color, tsr_format format);

/* For a colour and an image that have passed their checks: TSR_GRAY8, TSR_GRAY16, RGB or YUV. */
tsr_color_samples tsr_samples_of_color(tsr_color color, const tsr_image *image);

#endif
