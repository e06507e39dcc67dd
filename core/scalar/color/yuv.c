#include "core/backend/kernels/yuv.h"

/* Not inlined: the compiler would make five vector loops of it, which no back end needs. */
__attribute__((noinline)) static uint8_t mixed(const tsr_yuv_mix *mix, int32_t t0, int32_t t1,
                                               int32_t t2)
{
    const int32_t sum = tsr_mul_q15(t0, mix->weights[0]) + tsr_mul_q15(t1, mix->weights[1]) +
                        tsr_mul_q15(t2, mix->weights[2]) + mix->offset;
    return (uint8_t)tsr_clamp(sum >> TSR_YUV_MIX_BITS, 0, UINT8_MAX);
}

static void luma_from_rgb(const tsr_yuv_mix *mix, const uint8_t *pixels, size_t pixel_bytes,
                          uint8_t *luma, size_t count)
{
    for (size_t x = 0; x < count; x++, pixels += pixel_bytes)
        luma[x] = mixed(mix, 128 * pixels[1], 128 * (pixels[0] - pixels[1]),
                        128 * (pixels[2] - pixels[1]));
}

static void chroma_from_rgb(const tsr_yuv_mix *mixes, const uint8_t *const *two_rows,
                            size_t pixel_bytes, uint8_t *u, uint8_t *v, size_t count)
{
    for (size_t x = 0; x < count; x += 2) {
        const size_t next = x + 1 < count ? pixel_bytes : 0;
        const uint8_t *upper = two_rows[0] + x * pixel_bytes;
        const uint8_t *lower = two_rows[1] + x * pixel_bytes;
        int32_t sums[3];
        for (size_t i = 0; i < 3; i++)
            sums[i] = 32 * (upper[i] + upper[next + i] + lower[i] + lower[next + i]);
        u[x / 2] = mixed(&mixes[0], 0, sums[0] - sums[1], sums[2] - sums[1]);
        v[x / 2] = mixed(&mixes[1], 0, sums[0] - sums[1], sums[2] - sums[1]);
    }
}

static void luma_from_yuv(const tsr_yuv_mix *mix, const tsr_source_row *row, uint8_t *luma,
                          size_t count)
{
    for (size_t x = 0; x < count; x++)
        luma[x] = mixed(mix, 128 * row->planes[0][x], 128 * (row->planes[1][x / 2] - 128),
                        128 * (row->planes[2][x / 2] - 128));
}

static void chroma_from_yuv(const tsr_yuv_mix *mixes, uint8_t *u, uint8_t *v, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const int32_t t1 = 128 * (u[x] - 128), t2 = 128 * (v[x] - 128);
        u[x] = mixed(&mixes[0], 0, t1, t2);
        v[x] = mixed(&mixes[1], 0, t1, t2);
    }
}

static void average(const uint8_t *lower, uint8_t *restrict upper, size_t count)
{
    for (size_t x = 0; x < count; x++)
        upper[x] = (uint8_t)((upper[x] + lower[x] + 1) >> 1);
}

const tsr_yuv_kernels tsr_scalar_yuv = {luma_from_rgb, chroma_from_rgb, luma_from_yuv,
                                        chroma_from_yuv, average};
