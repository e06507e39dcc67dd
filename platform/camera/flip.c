#include "platform/camera/flip.h"

#include <string.h>

static inline void reverse(const uint8_t *restrict in, uint8_t *restrict out, size_t row_bytes,
                           size_t step)
{
    for (size_t at = 0; at < row_bytes; at += step)
        memcpy(out + at, in + row_bytes - step - at, step);
}

/* A constant step lets the compiler use vectors. */
static void mirror_row(const uint8_t *in, uint8_t *out, size_t row_bytes, size_t step)
{
    switch (step) {
    case 1:
        reverse(in, out, row_bytes, 1);
        break;
    case 2:
        reverse(in, out, row_bytes, 2);
        break;
    case 3:
        reverse(in, out, row_bytes, 3);
        break;
    default:
        reverse(in, out, row_bytes, 4);
        break;
    }
}

/* Two pixels share a group of four bytes, so after the groups each luma finds its own place. */
static void mirror_luma(const uint8_t *restrict in, uint8_t *restrict out, int32_t width)
{
    for (int32_t x = 0; x < width; x++)
        out[2 * x] = in[2 * (width - 1 - x)];
}

static void flip_plane(const tsr_image *source, int p, tsr_camera_flip flip, const tsr_image *copy)
{
    const tsr_format format = source->format;
    const int32_t rows = tsr_plane_rows(format, p, source->height);
    const size_t row_bytes = tsr_plane_row_bytes(format, p, source->width);
    const size_t step = tsr_plane_row_bytes(format, p, 1);
    const int first_luma = format == TSR_UYVY;
    for (int32_t y = 0; y < rows; y++) {
        const int32_t from = flip & TSR_CAMERA_FLIP_V ? rows - 1 - y : y;
        const uint8_t *in = (uint8_t *)source->planes[p].data + from * source->planes[p].stride;
        uint8_t *out = (uint8_t *)copy->planes[p].data + y * copy->planes[p].stride;
        if (!(flip & TSR_CAMERA_FLIP_H)) {
            memcpy(out, in, row_bytes);
            continue;
        }
        mirror_row(in, out, row_bytes, step);
        if (format == TSR_YUYV || format == TSR_UYVY)
            mirror_luma(in + first_luma, out + first_luma, source->width);
    }
}

void tsr_copy_flipped(const tsr_image *source, tsr_camera_flip flip, const tsr_image *copy)
{
    for (int p = 0; p < tsr_format_planes(source->format); p++)
        flip_plane(source, p, flip, copy);
}
