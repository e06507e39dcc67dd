/* The edge pixels as the host reads them while it filters lines and segments. */
#ifndef TARSIER_CORE_BACKEND_HOUGH_HOUGH_EDGE_BITS_H
#define TARSIER_CORE_BACKEND_HOUGH_HOUGH_EDGE_BITS_H

#include "core/base/common.h"

/* A bit for each pixel, 16 pixels of a row in two bytes. The strides, in bytes, describe both the
 * CPU's plain rows and OpenCL's tiles of 16x8 pixels. The bits after a row's end are 0. */
typedef struct tsr_edge_bits {
    const uint8_t *bytes;
    int32_t width, height;
    size_t per_16_columns, per_row, per_8_rows;
} tsr_edge_bits;

static inline size_t tsr_edge_row_offset(const tsr_edge_bits *edges, int32_t y)
{
    return (uint32_t)y / 8 * edges->per_8_rows + (uint32_t)y % 8 * edges->per_row;
}

/* The pixel at x = b, y = a if `steep`, else at x = a, y = b. False outside the image. */
static inline bool tsr_is_edge(const tsr_edge_bits *edges, bool steep, int32_t a, int32_t b)
{
    const uint32_t x = (uint32_t)(steep ? b : a);
    const int32_t y = steep ? a : b;
    if (x >= (uint32_t)edges->width || (uint32_t)y >= (uint32_t)edges->height)
        return false;
    const size_t offset = tsr_edge_row_offset(edges, y) + x / 16 * edges->per_16_columns;
    return edges->bytes[offset + x / 8 % 2] >> x % 8 & 1;
}

/* Of a square of 8x8 pixels: bit 8 * j + i becomes bit 8 * i + j. */
static inline uint64_t tsr_transpose_square(uint64_t bits)
{
    uint64_t change = (bits ^ bits >> 7) & UINT64_C(0x00AA00AA00AA00AA);
    bits ^= change ^ change << 7;
    change = (bits ^ bits >> 14) & UINT64_C(0x0000CCCC0000CCCC);
    bits ^= change ^ change << 14;
    change = (bits ^ bits >> 28) & UINT64_C(0x00000000F0F0F0F0);
    return bits ^ change ^ change << 28;
}

#endif
