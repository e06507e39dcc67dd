/* Loads the stored samples of every YUV layout. */
#ifndef TARSIER_NEON_COLOR_CONVERT_YUV_H
#define TARSIER_NEON_COLOR_CONVERT_YUV_H

#include "core/backend/kernels/convert.h"
#include "neon/neon.h"

enum {
    YUV_STEP = 32 /* one vector of chroma */
};

/* 32 pixels. Luma is split in even and odd pixels, so that its lanes match the chroma's. */
typedef struct yuv_vectors {
    uint8x16_t luma[2], chroma[2];
} yuv_vectors;

TSR_INLINE yuv_vectors load_yuv(tsr_source_row row, tsr_source_layout layout)
{
    if (layout == TSR_FROM_YUYV || layout == TSR_FROM_UYVY) {
        const uint8x16x4_t p = simd_load4_u8x16(row.planes[0]);
        const size_t y = layout == TSR_FROM_UYVY;
        return (yuv_vectors){{p.val[y], p.val[y + 2]}, {p.val[1 - y], p.val[3 - y]}};
    }
    const uint8x16x2_t luma = simd_load2_u8x16(row.planes[0]);
    if (layout == TSR_FROM_PLANAR)
        return (yuv_vectors){{luma.val[0], luma.val[1]},
                             {vld1q_u8(row.planes[1]), vld1q_u8(row.planes[2])}};
    const uint8x16x2_t chroma = simd_load2_u8x16(row.planes[1]);
    return (yuv_vectors){{luma.val[0], luma.val[1]}, {chroma.val[0], chroma.val[1]}};
}

#endif
