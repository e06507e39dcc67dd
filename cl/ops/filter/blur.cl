/* Filters of any size, with the arithmetic of core/backend/jobs/blur.h. A first pass copies the
 * source with its border. Channels then only set how far apart neighbours are, so one program
 * serves all formats, sizes and borders. */
#include "cl/ops/filter/blur_padded.cl"

#include "cl/ops/filter/blur_box.cl"

/* 16 samples from the sample `first` of a row, which may be negative. */
INLINE uint4 gather_bordered(plane source, int2 border, int channels, int first, int y)
{
    int x = first >= 0 ? first / channels : -((channels - 1 - first) / channels);
    int channel = first - x * channels;
    uint4 words = 0;
    NO_UNROLL
    for (int i = 0; i < 4; i++) {
        uint word = 0;
        UNROLL
        for (int byte = 0; byte < 4; byte++) {
            const int column = border_index(x, source.width, border.x);
            const uint sample = row_of(source, y)[max(column, 0) * channels + channel];
            word |= (column < 0 ? border.y : sample) << 8 * byte;
            channel = channel + 1 < channels ? channel + 1 : 0;
            x += channel == 0;
        }
        words = (uint4)(words.yzw, word);
    }
    return words;
}

/* An item makes 16 samples. `origin` is the pixel of the source that `padded` starts with. */
kernel void pad(PLANE_ARGUMENT(source), PLANE_ARGUMENT(padded), int2 border, int2 origin,
                int channels)
{
    const plane source = PLANE(source);
    const plane padded = PLANE(padded);
    const int item = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (16 * item >= padded.width || y >= padded.height)
        return;
    const int first = origin.x * channels + 16 * item;
    const int source_y = border_index(origin.y + y, source.height, border.x);
    uint4 words = border.y * 0x01010101u;
    if (source_y >= 0 && first >= 0 && first + 16 < source.width * channels) {
        global const uint *row = ROW(uint, source, source_y);
        words = (uint4)(word_from(row, first, 0), word_from(row, first, 1),
                        word_from(row, first, 2), word_from(row, first, 3));
    } else if (source_y >= 0) {
        words = gather_bordered(source, border, channels, first, source_y);
    }
    ROW(uint4, padded, y)[item] = words;
}

/* In the kernels below an item makes 8 samples. This says whether it has any of a plane. */
INLINE bool is_item_inside(int samples, int rows)
{
    return 8 * (int)get_global_id(0) < samples && (int)get_global_id(1) < rows;
}

/* The mean of two pixels shifted by 7 is their sum shifted by 6, which leaves 9 bits to round off.
 * For the centre, both are the same pixel. */
kernel void gaussian_rows(PLANE_ARGUMENT(padded), PLANE_ARGUMENT(values), int side, int channels,
                          constant ushort *weights)
{
    const plane values = PLANE(values);
    const int item = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (!is_item_inside(values.width, values.height))
        return;
    global const uint *row = ROW(uint, PLANE(padded), y) + 2 * item;
    const int radius = side / 2;
    uint8 sums = 0;
    for (int d = 0; d <= radius; d++) {
        const uint8 pair =
            samples_from(row, (radius - d) * channels) + samples_from(row, (radius + d) * channels);
        sums += (pair * (uint)weights[d] + 256) >> 9;
    }
    ROW(uint4, values, y)[item] = sums.even | sums.odd << 16;
}

/* Values are below 2^15, so two pairs are added in one word. */
kernel void gaussian_columns(RESULT_ARGUMENTS, PLANE_ARGUMENT(values), int side,
                             constant ushort *weights)
{
    const result_rows result = RESULT;
    const plane values = PLANE(values);
    const int item = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (!is_item_inside(values.width, result.destination.height))
        return;
    const int radius = side / 2;
    uint8 sums = 64;
    for (int d = 0; d <= radius; d++) {
        const uint4 pairs = ROW(uint4, values, y + radius - d)[item] +
                            ROW(uint4, values, y + radius + d)[item] + 0x00010001;
        sums += (halves_of(pairs >> 1 & 0x7FFF7FFF) * (uint)weights[d] + 16384) >> 15;
    }
    store_samples(result, item, y, sums >> 7);
}

INLINE float8 weigh_row(plane padded, int item, int y, int side, int channels,
                        constant float *weights)
{
    float8 sums = 0;
    for (int i = 0; i < side; i++)
        sums += weights[i] *
                convert_float8(samples_from(ROW(uint, padded, y) + 2 * item, i * channels));
    return sums;
}

/* Oclgrind gets clamp() of a vector wrong unless its bounds are vectors too. */
INLINE uint8 round_to_samples(float8 sums)
{
    return as_uint8(clamp(convert_int8(sums + 0.5f), (int8)0, (int8)255));
}

kernel void separable_rows(PLANE_ARGUMENT(padded), PLANE_ARGUMENT(values), int side, int channels,
                           constant float *weights)
{
    const plane values = PLANE(values);
    const int item = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (is_item_inside(values.width, values.height))
        ROW(float8, values, y)[item] = weigh_row(PLANE(padded), item, y, side, channels, weights);
}

/* The weights for the columns follow the LIST_LENGTH for the rows. */
kernel void separable_columns(RESULT_ARGUMENTS, PLANE_ARGUMENT(values), int side,
                              constant float *weights)
{
    const result_rows result = RESULT;
    const plane values = PLANE(values);
    const int item = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (!is_item_inside(values.width, result.destination.height))
        return;
    float8 sums = 0;
    for (int j = 0; j < side; j++)
        sums += weights[LIST_LENGTH + j] * ROW(float8, values, y + j)[item];
    store_samples(result, item, y, round_to_samples(sums));
}

kernel void matrix(RESULT_ARGUMENTS, PLANE_ARGUMENT(padded), int2 sides, int channels,
                   constant float *weights)
{
    const result_rows result = RESULT;
    const int item = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (!is_item_inside(result.destination.width * channels, result.destination.height))
        return;
    float8 sums = 0;
    for (int j = 0; j < sides.y; j++)
        sums += weigh_row(PLANE(padded), item, y + j, sides.x, channels, weights + j * sides.x);
    store_samples(result, item, y, round_to_samples(sums));
}
