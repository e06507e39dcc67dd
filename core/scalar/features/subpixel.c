#include "core/backend/kernels/subpixel.h"
#include "core/base/common.h"

static void columns(const int16_t *patch, ptrdiff_t pitch, const float *weights, int32_t height,
                    float *sums, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        float column[TSR_SUBPIXEL_SUMS] = {0};
        const int16_t *at = patch + x;
        for (int32_t y = 0, offset = -height / 2; y < height; y++, offset++, at += pitch) {
            const float dx = (float)(at[1] - at[-1]);
            const float dy = (float)(at[pitch] - at[-pitch]);
            const float xy = dx * weights[y] * dy;
            const float yy = dy * weights[y] * dy;
            column[TSR_SUM_XX] += dx * weights[y] * dx;
            column[TSR_SUM_XY] += xy;
            column[TSR_SUM_YY] += yy;
            column[TSR_SUM_XY_DOWN] += xy * (float)offset;
            column[TSR_SUM_YY_DOWN] += yy * (float)offset;
        }
        for (size_t k = 0; k < TSR_SUBPIXEL_SUMS; k++)
            sums[k * count + x] = column[k];
    }
}

const tsr_subpixel_kernels tsr_scalar_subpixel = {.columns = columns};
