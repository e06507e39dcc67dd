/* Making the samples of YUV, in 16 signed bits. Each is a mix of three terms:
 *
 *   clamp((q15(t0, weights[0]) + q15(t1, weights[1]) + q15(t2, weights[2]) + offset) >> 6, 0, 255)
 *
 * with q15() as in convert.h. Weights are multiples of 2^-14, and terms of 2^-7:
 *
 *                t0               t1               t2
 *   from RGB     G                first byte - G   third byte - G
 *   from YUV     Y                U - 128          V - 128
 *
 * So grey has exactly no colour. Chroma has no t0, and from RGB takes the mean of 2x2 pixels. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_YUV_H
#define TARSIER_CORE_BACKEND_KERNELS_YUV_H

#include "core/backend/kernels/convert.h"

#define TSR_YUV_MIX_BITS 6

typedef struct tsr_yuv_mix {
    int16_t weights[3];
    int16_t offset; /* with the half that rounds */
} tsr_yuv_mix;

/* `count` is one of pixels. `u` and `v` have a sample for each two, rounded up. */
typedef struct tsr_yuv_kernels {
    /* Pixels have 3 or 4 bytes. */
    void (*luma_from_rgb)(const tsr_yuv_mix *mix, const uint8_t *pixels, size_t pixel_bytes,
                          uint8_t *luma, size_t count);

    /* With a mix for U and one for V. The last pixel of an odd count is taken twice. */
    void (*chroma_from_rgb)(const tsr_yuv_mix *mixes, const uint8_t *const *two_rows,
                            size_t pixel_bytes, uint8_t *u, uint8_t *v, size_t count);

    /* `row` is planar. */
    void (*luma_from_yuv)(const tsr_yuv_mix *mix, const tsr_source_row *row, uint8_t *luma,
                          size_t count);

    /* These two count samples of chroma, and work in place. */
    void (*chroma_from_yuv)(const tsr_yuv_mix *mixes, uint8_t *u, uint8_t *v, size_t count);
    void (*average)(const uint8_t *lower, uint8_t *upper, size_t count); /* rounded half up */
} tsr_yuv_kernels;

extern const tsr_yuv_kernels tsr_scalar_yuv;

#endif
