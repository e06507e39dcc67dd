/* The arithmetic of colour conversion, all of it in 16 signed bits.
 * With q15(a, b) = (a * b + 16384) >> 15, where >> rounds down:
 *
 *   grey from RGB     B + q15(27 (R - B) + 53 (G - B), 363)
 *                     which is (9801 R + 19239 G + 3728 B + 16384) >> 15
 *   luma term         L = q15(128 Y, luma_gain) + luma_offset
 *   grey from YUV     clamp(L >> 5, 0, 255)
 *   channel i         clamp((L + q15(128 (c0 - 128), chroma[i][0])
 *                              + q15(128 (c1 - 128), chroma[i][1])) >> 5, 0, 255)
 *
 * c0 and c1 are a pixel's chroma samples in the source's order (V first in NV21, else U), and i
 * counts the destination's bytes. A channel lies in -290 .. 547 before its clamp, so 32 times it
 * fits. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_CONVERT_H
#define TARSIER_CORE_BACKEND_KERNELS_CONVERT_H

#include "core/base/common.h"

enum {
    TSR_GRAY_RED_WEIGHT = 27,
    TSR_GRAY_GREEN_WEIGHT = 53,
    TSR_GRAY_SCALE = 363
};

/* The bits below the point in a channel's sum. Arm's shifts want a literal. */
#define TSR_YUV_FRACTION_BITS 5

/* How a source's row lies in memory. "Swapped" has red and blue the other way round than the
 * destination, for which grey counts as RGB. */
typedef enum tsr_source_layout {
    TSR_FROM_GRAY,
    TSR_FROM_3,
    TSR_FROM_3_SWAPPED,
    TSR_FROM_4,
    TSR_FROM_4_SWAPPED,
    TSR_FROM_SEMIPLANAR,
    TSR_FROM_PLANAR,
    TSR_FROM_YUYV,
    TSR_FROM_UYVY
} tsr_source_layout;

/* All but the layout is 0 unless the source is YUV. Gains are multiples of 2^-13. */
typedef struct tsr_conversion {
    tsr_source_layout layout;
    int16_t luma_gain;
    int16_t luma_offset; /* takes black to 0, and adds the half that rounds */
    int16_t chroma[3][2];
} tsr_conversion;

/* One row of each plane of the source. */
typedef struct tsr_source_row {
    const uint8_t *planes[3];
} tsr_source_row;

static inline int32_t tsr_mul_q15(int32_t a, int32_t b)
{
    return (a * b + 16384) >> 15;
}

static inline bool tsr_layout_is_yuv(tsr_source_layout layout)
{
    return layout >= TSR_FROM_SEMIPLANAR;
}

static inline bool tsr_layout_is_swapped(tsr_source_layout layout)
{
    return layout == TSR_FROM_3_SWAPPED || layout == TSR_FROM_4_SWAPPED;
}

/* The bytes of a pixel in the first plane. */
static inline size_t tsr_layout_pixel_bytes(tsr_source_layout layout)
{
    static const uint8_t bytes[] = {1, 3, 3, 4, 4, 1, 1, 2, 2};
    return bytes[layout];
}

/* The row from pixel x on; x is even for YUV. */
TSR_INLINE tsr_source_row tsr_source_row_from(tsr_source_row row, tsr_source_layout layout,
                                              size_t x)
{
    row.planes[0] += x * tsr_layout_pixel_bytes(layout);
    if (layout == TSR_FROM_SEMIPLANAR)
        row.planes[1] += x;
    if (layout == TSR_FROM_PLANAR) {
        row.planes[1] += x / 2;
        row.planes[2] += x / 2;
    }
    return row;
}

TSR_INLINE int32_t tsr_luma_sample(tsr_source_row row, size_t x, tsr_source_layout layout)
{
    return row.planes[0][x * tsr_layout_pixel_bytes(layout) + (layout == TSR_FROM_UYVY)];
}

/* Chroma sample `index` of a row that starts with the pair of pixels in question. */
TSR_INLINE int32_t tsr_chroma_sample(tsr_source_row pair, size_t index, tsr_source_layout layout)
{
    if (layout == TSR_FROM_SEMIPLANAR)
        return pair.planes[1][index];
    if (layout == TSR_FROM_PLANAR)
        return pair.planes[1 + index][0];
    return pair.planes[0][2 * index + (layout == TSR_FROM_YUYV)];
}

/* Converts `count` pixels. An odd count of YUV pixels reads a whole last group of chroma. */
typedef void (*tsr_convert_kernel)(const tsr_conversion *conversion, const tsr_source_row *row,
                                   uint8_t *destination, size_t count);

/* By the destination's count of channels. */
typedef struct tsr_convert_kernels {
    tsr_convert_kernel to_1, to_3, to_4;
} tsr_convert_kernels;

static inline tsr_convert_kernel tsr_convert_kernel_for(const tsr_convert_kernels *kernels,
                                                        size_t channels)
{
    if (channels == 1)
        return kernels->to_1;
    return channels == 3 ? kernels->to_3 : kernels->to_4;
}

/* Runs `convert(conversion, row, destination, count, LAYOUT, channels)` with the layout as a
 * constant, so that each gets a loop of its own. */
#define TSR_SWITCH_ON_LAYOUT(convert, conversion, row, destination, count, channels) \
    switch ((conversion)->layout) {                                                  \
    case TSR_FROM_GRAY:                                                              \
        convert(conversion, row, destination, count, TSR_FROM_GRAY, channels);       \
        break;                                                                       \
    case TSR_FROM_3:                                                                 \
        convert(conversion, row, destination, count, TSR_FROM_3, channels);          \
        break;                                                                       \
    case TSR_FROM_3_SWAPPED:                                                         \
        convert(conversion, row, destination, count, TSR_FROM_3_SWAPPED, channels);  \
        break;                                                                       \
    case TSR_FROM_4:                                                                 \
        convert(conversion, row, destination, count, TSR_FROM_4, channels);          \
        break;                                                                       \
    case TSR_FROM_4_SWAPPED:                                                         \
        convert(conversion, row, destination, count, TSR_FROM_4_SWAPPED, channels);  \
        break;                                                                       \
    case TSR_FROM_SEMIPLANAR:                                                        \
        convert(conversion, row, destination, count, TSR_FROM_SEMIPLANAR, channels); \
        break;                                                                       \
    case TSR_FROM_PLANAR:                                                            \
        convert(conversion, row, destination, count, TSR_FROM_PLANAR, channels);     \
        break;                                                                       \
    case TSR_FROM_YUYV:                                                              \
        convert(conversion, row, destination, count, TSR_FROM_YUYV, channels);       \
        break;                                                                       \
    case TSR_FROM_UYVY:                                                              \
        convert(conversion, row, destination, count, TSR_FROM_UYVY, channels);       \
        break;                                                                       \
    }

extern const tsr_convert_kernels tsr_scalar_convert;

#endif
