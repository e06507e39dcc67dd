#include "core/backend/kernels/morphology.h"
#include "neon/neon.h"

enum {
    SHORT_STEP = 32,
    LONG_STEP = 128
};

TSR_INLINE void step(const uint8_t *const *rows, size_t row_count, uint8_t *destination, size_t x,
                     size_t width, bool is_greatest)
{
    const size_t vectors = width / SIMD_FULL_BYTES;
    simd_u8xn extremes[LONG_STEP / SIMD_FULL_BYTES];
    const uint8_t *from = rows[0] + x;
    TSR_UNROLL
    for (size_t v = 0; v < vectors; v++)
        extremes[v] = simd_load_u8xn(from + v * SIMD_FULL_BYTES);
    for (size_t i = 1; i < row_count; i++) {
        from = rows[i] + x;
        SIMD_ADVANCE(from, 0);
        TSR_UNROLL
        for (size_t v = 0; v < vectors; v++)
            extremes[v] = simd_value_barrier_u8xn(simd_min_or_max_u8xn(
                extremes[v], simd_load_u8xn(from + v * SIMD_FULL_BYTES), SIMD_U8, is_greatest));
    }
    TSR_UNROLL
    for (size_t v = 0; v < vectors; v++)
        simd_store_u8xn(destination + x + v * SIMD_FULL_BYTES, extremes[v]);
}

TSR_INLINE void extreme(const uint8_t *const *rows, size_t row_count, uint8_t *destination,
                        size_t count, bool is_greatest)
{
    if (count < SHORT_STEP) {
        (is_greatest ? tsr_scalar_morphology.greatest
                     : tsr_scalar_morphology.least)(rows, row_count, destination, count);
        return;
    }
    size_t x = 0;
    for (; x + LONG_STEP <= count; x += LONG_STEP)
        step(rows, row_count, destination, x, LONG_STEP, is_greatest);
    for (; x < count; x += SHORT_STEP)
        step(rows, row_count, destination, x < count - SHORT_STEP ? x : count - SHORT_STEP,
             SHORT_STEP, is_greatest);
}

static void least(const uint8_t *const *rows, size_t row_count, uint8_t *destination, size_t count)
{
    extreme(rows, row_count, destination, count, false);
}

static void greatest(const uint8_t *const *rows, size_t row_count, uint8_t *destination,
                     size_t count)
{
    extreme(rows, row_count, destination, count, true);
}

const tsr_morphology_kernels NEON_GROUP(morphology) = {.least = least, .greatest = greatest};
