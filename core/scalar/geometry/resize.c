#include "core/backend/kernels/resize.h"
#include "core/base/common.h"

static inline int32_t mean(int32_t sum, float scale)
{
    const float raised = (float)sum * scale + 0.5f;
    return (int32_t)raised;
}

static void mix_rows(const uint8_t *first_row, ptrdiff_t row_stride, const tsr_resize_taps *taps,
                     uint16_t *mixed, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        for (size_t t = 0; t < taps->count; t++)
            sum += taps->weights[t * taps->stride] * (first_row + (ptrdiff_t)t * row_stride)[x];
        mixed[x] = (uint16_t)mean(sum, taps->scale);
    }
}

static void mix_columns(const uint16_t *mixed, const uint32_t *firsts, size_t channels,
                        const tsr_resize_taps *taps, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        for (size_t t = 0; t < taps->count; t++)
            sum += taps->weights[t * taps->stride + x] * mixed[firsts[x] + t * channels];
        result[x] = (uint8_t)mean(sum, taps->scale);
    }
}

static uint32_t lerp(uint32_t first, uint32_t second, uint32_t weight, int32_t bits)
{
    return first * ((1u << bits) - weight) + second * weight;
}

static void interpolate_group(const tsr_lerp_row *row, const tsr_lerp_group *group)
{
    const int32_t bits = TSR_ROW_BITS + TSR_COLUMN_BITS;
    for (size_t i = 0; i < TSR_LERP_LANES; i++) {
        uint32_t columns[2];
        for (size_t side = 0; side < 2; side++) {
            const size_t x = (size_t)group->source + group->offsets[side][i];
            columns[side] = lerp(row->taps[0][x], row->taps[1][x], row->weight, TSR_ROW_BITS);
        }
        const uint32_t sum = lerp(columns[0], columns[1], group->weights[i], TSR_COLUMN_BITS);
        row->result[group->destination + i] = (uint8_t)((sum + (1u << (bits - 1))) >> bits);
    }
}

static void interpolate(const tsr_lerp_row rows[2], const tsr_lerp_group *groups, size_t count,
                        size_t reach)
{
    (void)reach;
    for (size_t i = 0; i < 2 * count; i++)
        interpolate_group(rows + i % 2, groups + i / 2);
}

static void halve(const uint8_t *upper, const uint8_t *lower, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++)
        result[x] =
            (uint8_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) / 4);
}

static void sum_deep_rows(const uint16_t *first_row, ptrdiff_t row_step,
                          const tsr_resize_taps *taps, uint32_t *sums, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        uint32_t sum = 0;
        for (size_t t = 0; t < taps->count; t++)
            sum += (uint32_t)taps->weights[t * taps->stride] *
                   (first_row + (ptrdiff_t)t * row_step)[x];
        sums[x] = sum;
    }
}

static void pick(const uint8_t *row, const uint32_t *starts, const uint8_t *offsets,
                 uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count * TSR_PICK_BYTES; x++)
        result[x] = row[starts[x / TSR_PICK_BYTES] + offsets[x]];
}

const tsr_resize_kernels tsr_scalar_resize = {.mix_rows = mix_rows,
                                              .mix_columns = mix_columns,
                                              .mix_near_columns = mix_columns,
                                              .interpolate = interpolate,
                                              .halve = halve,
                                              .sum_deep_rows = sum_deep_rows,
                                              .pick = pick};
