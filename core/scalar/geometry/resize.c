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

static void mix_three_rows(const uint8_t *first_row, ptrdiff_t row_stride,
                           const uint16_t weights[3], uint16_t *mixed, size_t count)
{
    const uint8_t *second_row = weights[1] ? first_row + row_stride : first_row;
    const uint8_t *third_row = weights[2] ? second_row + row_stride : first_row;
    for (size_t x = 0; x < count; x++) {
        const int32_t sum =
            weights[0] * first_row[x] + weights[1] * second_row[x] + weights[2] * third_row[x];
        mixed[x] = (uint16_t)(sum * TSR_MIXED_UNIT >> TSR_AREA_ROW_BITS);
    }
}

static inline uint8_t mix_three_taps(const uint16_t *first, size_t channels,
                                     const tsr_area_group *group, size_t lane)
{
    const int32_t bits = TSR_AREA_COLUMN_BITS;
    int32_t sum = TSR_MIXED_UNIT / 2;
    for (size_t t = 0; t < 3; t++)
        sum += (first[t * channels] * group->weights[t][lane] + (1 << (bits - 1))) >> bits;
    return (uint8_t)(sum / TSR_MIXED_UNIT);
}

static void mix_three_columns(const uint16_t *mixed, size_t channels, const tsr_area_group *groups,
                              size_t count, size_t reach, uint8_t *result)
{
    (void)reach;
    for (const tsr_area_group *group = groups; group < groups + count; group++) {
        for (size_t i = 0; i < TSR_LERP_LANES; i++) {
            const uint16_t *first = mixed + group->sources[i / 8] + group->offsets[i][0] / 2;
            result[group->destination + i] = mix_three_taps(first, channels, group, i);
        }
    }
}

static void halve_columns(const uint16_t *mixed, const tsr_area_group *groups, size_t count,
                          uint8_t *result)
{
    for (const tsr_area_group *group = groups; group < groups + count; group++) {
        for (size_t i = 0; i < TSR_LERP_LANES; i++) {
            const size_t x = group->destination + i;
            result[x] = mix_three_taps(mixed + 2 * x, 1, group, i);
        }
    }
}

static void interpolate_group(const tsr_lerp_row *row, const tsr_lerp_group *group)
{
    const int32_t bits = TSR_ROW_BITS + TSR_COLUMN_BITS;
    for (size_t i = 0; i < TSR_LERP_LANES; i++) {
        uint32_t columns[2];
        for (size_t side = 0; side < 2; side++) {
            const size_t x = (size_t)group->source + group->offsets[side][i];
            columns[side] = row->taps[0][x] * ((1u << TSR_ROW_BITS) - row->weight) +
                            row->taps[1][x] * (uint32_t)row->weight;
        }
        const uint32_t sum = columns[0] * group->weights[0][i] + columns[1] * group->weights[1][i];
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

/* The sums stay below 2^48, so doubles hold them exactly. The 2^-34 is more than the error of
 * scaling them and less than the least gap to a tie, so ties round up and nothing else moves. */
static void mix_deep_columns(const uint32_t *sums, const uint32_t *firsts,
                             const tsr_resize_taps *taps, tsr_deep_totals totals, uint16_t *result,
                             size_t count)
{
    const double scale = 1 / ((double)totals.across * totals.down);
    for (size_t x = 0; x < count; x++) {
        double sum = (double)sums[firsts[x]] * taps->weights[x];
        for (size_t t = 1; t < taps->count; t++)
            sum += (double)sums[firsts[x] + t] * taps->weights[t * taps->stride + x];
        const double raised = sum * scale + (0.5 + 0x1p-34);
        result[x] = (uint16_t)raised;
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
                                              .mix_three_rows = mix_three_rows,
                                              .mix_three_columns = mix_three_columns,
                                              .halve_columns = halve_columns,
                                              .interpolate = interpolate,
                                              .halve = halve,
                                              .sum_deep_rows = sum_deep_rows,
                                              .mix_deep_columns = mix_deep_columns,
                                              .pick = pick};
