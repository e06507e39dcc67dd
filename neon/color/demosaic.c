#include "core/backend/kernels/demosaic.h"
#include "neon/neon.h"

enum {
    STEP = 32
};

/* (a + b + c + d + 2) >> 2 without widening. Of the two halves that round, each is rounded up
 * once and down once; the lesser of the means is exact. */
TSR_INLINE uint8x16_t mean_of_4(uint8x16_t a, uint8x16_t b, uint8x16_t c, uint8x16_t d)
{
    return vminq_u8(vrhaddq_u8(vrhaddq_u8(a, b), simd_halving_add_u8x16(c, d)),
                    vrhaddq_u8(simd_halving_add_u8x16(a, b), vrhaddq_u8(c, d)));
}

/* Sixteen pairs of pixels, each of the row's own colour and then green. */
TSR_INLINE void step(tsr_mosaic_row row, size_t x, uint8_t *pixels, bool own_color_is_first)
{
    const uint8x16x2_t above = simd_load2_u8x16(row.above + x - 1);
    const uint8x16x2_t middle = simd_load2_u8x16(row.middle + x - 1);
    const uint8x16x2_t below = simd_load2_u8x16(row.below + x - 1);
    const uint8x16_t above_right = simd_load2_u8x16(row.above + x + 1).val[0];
    const uint8x16x2_t right = simd_load2_u8x16(row.middle + x + 1);
    const uint8x16_t below_right = simd_load2_u8x16(row.below + x + 1).val[0];

    const uint8x16_t own[2] = {middle.val[1], vrhaddq_u8(middle.val[1], right.val[1])};
    const uint8x16_t green[2] = {mean_of_4(middle.val[0], right.val[0], above.val[1], below.val[1]),
                                 right.val[0]};
    const uint8x16_t other[2] = {mean_of_4(above.val[0], below.val[0], above_right, below_right),
                                 vrhaddq_u8(above_right, below_right)};
    const uint8x16_t *first = own_color_is_first ? own : other;
    const uint8x16_t *last = own_color_is_first ? other : own;
    SIMD_FOR_EACH_HALF (half)
        simd_store3_u8x16(pixels + 3 * (x + 16 * half), simd_zip_u8x16(first[0], first[1], half),
                          simd_zip_u8x16(green[0], green[1], half),
                          simd_zip_u8x16(last[0], last[1], half));
}

static void interpolate(const tsr_mosaic_row *row, uint8_t *pixels, size_t count)
{
    if (count <= STEP) {
        tsr_scalar_demosaic.interpolate(row, pixels, count);
        return;
    }
    const size_t start = row->starts_with_green, paired = (count - start) / 2 * 2;
    const tsr_mosaic_row pairs = tsr_mosaic_row_from(*row, start);
    if (start > 0)
        tsr_scalar_demosaic.interpolate(row, pixels, 1);
    pixels += 3 * start;
    if (row->own_color_is_first)
        NEON_COVER(x, paired, STEP, step(pairs, x, pixels, true));
    else
        NEON_COVER(x, paired, STEP, step(pairs, x, pixels, false));
    if (start + paired < count) {
        const tsr_mosaic_row last = tsr_mosaic_row_from(pairs, paired);
        tsr_scalar_demosaic.interpolate(&last, pixels + 3 * paired, 1);
    }
}

const tsr_demosaic_kernels NEON_GROUP(demosaic) = {.interpolate = interpolate};
