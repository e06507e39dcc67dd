/* Boxes and fixed Gaussians that reach at most RADIUS pixels, in one pass. An item makes COLUMNS
 * pixels of CHANNELS samples. Weights are whole numbers, listed by distance from the centre.
 *
 * Those down the columns add up to 64 at most, so two sums share a word. Those along the row are
 * scaled so that the whole kernel adds up to about 2^SHIFT, and its sum stays below 2^29. */
#include "cl/ops/filter/sobel_rows.cl"

#define GROUPS (COLUMNS / 4 + 2) /* of 4 pixels: the item's own, and one on either side */
#define SPAN (COLUMNS + 2 * RADIUS)

/* Of the even and of the odd bytes of each word. */
typedef struct column_sums {
    uint pairs[GROUPS * CHANNELS][2];
} column_sums;

INLINE void add_row(column_sums *sums, plane source, int x, int y, uint weight)
{
    UNROLL
    for (int group = 0; group < GROUPS; group++) {
        const uint index = clamp(x / 4 - 1 + group, 0, (source.width - 1) / 4);
#if CHANNELS == 4
        const uint4 loaded = ROW(uint4, source, y)[index];
        const uint words[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
#else
        global const uint *words = ROW(uint, source, y) + index * CHANNELS;
#endif
        UNROLL
        for (int i = 0; i < CHANNELS; i++) {
            sums->pairs[group * CHANNELS + i][0] += weight * (words[i] & 0x00FF00FF);
            sums->pairs[group * CHANNELS + i][1] += weight * (words[i] >> 8 & 0x00FF00FF);
        }
    }
}

/* Rows of a constant border are left out, and it gives what they would add to every sum. */
INLINE int sum_columns(column_sums *sums, plane source, int2 border, int x, int y,
                       const int *weights)
{
    int missing = 0;
    int rows[2 * RADIUS + 1];
    UNROLL
    for (int i = 0; i <= 2 * RADIUS; i++)
        rows[i] = y - RADIUS + i;
    if (y < RADIUS || y + RADIUS >= source.height) {
        UNROLL
        for (int i = 0; i <= 2 * RADIUS; i++) {
            rows[i] = border_index(rows[i], source.height, border.x);
            missing += rows[i] < 0 ? weights[abs(i - RADIUS)] * border.y : 0;
        }
    }
    UNROLL
    for (int i = 0; i <= 2 * RADIUS; i++)
        add_row(sums, source, x, max(rows[i], 0), rows[i] < 0 ? 0 : weights[abs(i - RADIUS)]);
    return missing;
}

/* The pass along the row for one channel, whose bytes it sets in `words`. */
INLINE void finish_channel(const int *values, const int *weights, int bias, int channel,
                           uint *words)
{
    UNROLL
    for (int column = 0; column < COLUMNS; column++) {
        const int *centre = values + RADIUS + column;
        uint sum = bias + weights[0] * centre[0];
        UNROLL
        for (int d = 1; d <= RADIUS; d++)
            sum += weights[d] * (centre[-d] + centre[d]);
        const int sample = column * CHANNELS + channel;
        words[sample / 4] |= sum >> SHIFT << 8 * (sample % 4);
    }
}

INLINE void store_words(const uint *words, plane destination, plane source, int x, int y,
                        bool keeps_alpha)
{
#if CHANNELS == 1
    ROW(uint2, destination, y)[x / 8] = (uint2)(words[0], words[1]);
#elif CHANNELS == 3
    vstore3((uint3)(words[0], words[1], words[2]), x / 4, ROW(uint, destination, y));
#else
    uint4 pixels = (uint4)(words[0], words[1], words[2], words[3]);
    if (keeps_alpha)
        pixels = bitselect(pixels, ROW(uint4, source, y)[x / 4], (uint4)0xFF000000u);
    ROW(uint4, destination, y)[x / 4] = pixels;
#endif
}

kernel void blur_small(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int2 border,
                       int4 across, int4 down, int bias, int keeps_alpha)
{
    const plane source = PLANE(source);
    const int x = COLUMNS * (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (x >= source.width || y >= source.height)
        return;
    const int weights_x[4] = {across.x, across.y, across.z, across.w};
    const int weights_y[4] = {down.x, down.y, down.z, down.w};
    const int outside = border.y * (down.x + 2 * (down.y + down.z + down.w));
    column_sums sums = {{{0}}};
    const int missing = sum_columns(&sums, source, border, x, y, weights_y);
    const int whole_bias = bias + missing * (across.x + 2 * (across.y + across.z + across.w));

    uint words[COLUMNS * CHANNELS / 4] = {0};
    UNROLL
    for (int channel = 0; channel < CHANNELS; channel++) {
        int values[SPAN];
        UNROLL
        for (int i = 0; i < SPAN; i++) {
            const int sample = (4 - RADIUS + i) * CHANNELS + channel;
            values[i] = sums.pairs[sample / 4][sample % 2] >> 8 * (sample & 2) & 0xFFFF;
        }
        if (x < RADIUS || x - RADIUS + SPAN > source.width)
            extend_columns(values, SPAN, RADIUS, RADIUS, x, source.width, border.x,
                           outside - missing);
        finish_channel(values, weights_x, whole_bias, channel, words);
    }
    store_words(words, PLANE(destination), source, x, y, keeps_alpha);
}
