/* The edge pixels as the host reads them while it filters lines and segments. */
#ifndef TARSIER_CORE_BACKEND_HOUGH_HOUGH_EDGE_BITS_H
#define TARSIER_CORE_BACKEND_HOUGH_HOUGH_EDGE_BITS_H

#include "core/base/common.h"

/* A bit for each pixel, 16 pixels of a row in two bytes. The strides, in bytes, describe both the
 * CPU's plain rows and OpenCL's tiles of 16x8 pixels. */
typedef struct tsr_edge_bits {
    const uint8_t *bytes;
    int32_t width, height;
    size_t per_16_columns, per_row, per_8_rows;
} tsr_edge_bits;

/* The pixel at x = b, y = a if `steep`, else at x = a, y = b. False outside the image. */
static inline bool tsr_is_edge(const tsr_edge_bits *edges, bool steep, int32_t a, int32_t b)
{
    const uint32_t x = (uint32_t)(steep ? b : a);
    const uint32_t y = (uint32_t)(steep ? a : b);
    if (x >= (uint32_t)edges->width || y >= (uint32_t)edges->height)
        return false;
    const size_t offset =
        y / 8 * edges->per_8_rows + y % 8 * edges->per_row + x / 16 * edges->per_16_columns;
    return edges->bytes[offset + x / 8 % 2] >> x % 8 & 1;
}

#endif
