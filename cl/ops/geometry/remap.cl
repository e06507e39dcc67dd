/* Sampling at the places of core/backend/jobs/remap.h. An item makes 4 pixels of two rows. `rules`
 * holds a pixel's bytes, whether they are one sample, whether to replicate, and the border. */
#include "cl/ops/shared/pixels.cl"

#define NO_PLACE 255
#define GROUP_BYTES 96
#define BLOCK_BYTES 52

INLINE uint4 sample_inner_gray(plane source, int4 x, int4 y, int4 right, int4 down)
{
    global const uchar *a = row_of(source, y.s0) + x.s0, *b = row_of(source, y.s1) + x.s1;
    global const uchar *c = row_of(source, y.s2) + x.s2, *d = row_of(source, y.s3) + x.s3;
#define TAPS(offset) (int4)((a + offset)[0], (b + offset)[0], (c + offset)[0], (d + offset)[0])
    const int4 top = TAPS(0) * (32 - right) + TAPS(1) * right;
    const int4 bottom = TAPS(source.stride) * (32 - right) + TAPS(source.stride + 1) * right;
    return as_uint4(top * (32 - down) + bottom * down + 512) >> 10;
}

/* Bytes are weighed one by one, also the two of a deep sample. */
INLINE uint4 sample_anywhere(plane source, int4 rules, int4 x, int4 y, int4 right, int4 down)
{
    int16 sums = 0;
    NO_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        const int4 column = x + tap % 2, row = y + tap / 2;
        const int4 near_x = clamp(column, (int4)0, (int4)(source.width - 1));
        const int4 near_y = clamp(row, (int4)0, (int4)(source.height - 1));
        const int4 is_outside = (((near_x - column) | (near_y - row)) & (rules.s2 - 1)) != 0;
        const uint4 pixels = select(gather_pixels(source, rules.s0, near_x, near_y),
                                    (uint4)rules.s3, is_outside | (right == NO_PLACE));
        const int4 weight = (tap % 2 ? right : 32 - right) * (tap / 2 ? down : 32 - down);
        sums += convert_int16(as_uchar16(pixels)) * weight.s0000111122223333;
    }
    if (rules.s1)
        return as_uint4(sums.s048c + 256 * sums.s159d + 512) >> 10;
    return as_uint4(convert_uchar16((sums + 512) >> 10));
}

/* `fractions` points to those to the right, and those down are `gap` bytes on. */
INLINE uint4 sample(plane source, int4 rules, uint4 corners, global const uchar *fractions, int gap)
{
    const int4 right = convert_int4(*(global const uchar4 *)fractions);
    const int4 down = convert_int4(*(global const uchar4 *)(fractions + gap));
    const int4 x = as_int4(corners & 0xFFFFu), y = as_int4(corners >> 16);
    if (rules.s0 == 1 && all((x < source.width - 1) & (y < source.height - 1)))
        return sample_inner_gray(source, x, y, right, down);
    if (all(right == NO_PLACE))
        return (uint4)(rules.s3 & UINT_MAX >> (32 - 8 * rules.s0));
    return sample_anywhere(source, rules, ((x + 1) & 0xFFFF) - 1, ((y + 1) & 0xFFFF) - 1, right,
                           down);
}

kernel void remap(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int4 rules,
                  global const uint *index)
{
    const plane destination = PLANE(destination);
    const int item = (int)get_global_id(0), band = (int)get_global_id(1);
    if (4 * item >= destination.width || 2 * band >= destination.height)
        return;
    const size_t tiles = (destination.width + 15) / 16, bands = (destination.height + 1) / 2;
    const uint word = index[band * tiles + item / 4];
    global const uchar *tile = (global const uchar *)(index + bands * tiles) +
                               band * tiles * (2 * GROUP_BYTES) + (word & ~1u);
    for (int row = 0; row < min(2, destination.height - 2 * band); row++) {
        uint4 corners;
        global const uchar *fractions;
        if (word & 1) {
            global const uchar *block = tile + (item >> 1 & 1) * BLOCK_BYTES;
            global const uchar *own = block + 4 + 8 * row + 4 * (item & 1);
            const uint4 in_patch = convert_uint4(*(global const uchar4 *)own);
            corners = *(global const uint *)block + (in_patch & 15u) + (in_patch >> 4 << 16);
            fractions = own + 16;
        } else {
            global const uchar *group = tile + row * GROUP_BYTES;
            corners = vload4(item & 3, (global const uint *)group);
            fractions = group + 64 + 4 * (item & 3);
        }
        store_pixels(destination, rules.s0, item, 2 * band + row,
                     sample(PLANE(source), rules, corners, fractions, 16));
    }
}

kernel void warp(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int4 rules,
                 global const uchar *places)
{
    const plane destination = PLANE(destination);
    const int item = (int)get_global_id(0), top = 2 * (int)get_global_id(1);
    const int width = (destination.width + 15) & ~15;
    if (4 * item >= destination.width)
        return;
    for (int y = top; y < min(top + 2, destination.height); y++) {
        global const uchar *row = places + (size_t)y * (6 * width);
        store_pixels(destination, rules.s0, item, y,
                     sample(PLANE(source), rules, ((global const uint4 *)row)[item],
                            row + 4 * (width + item), width));
    }
}
