/* Sampling at the places of core/backend/jobs/remap.h, for pixels of BYTES, which with DEEP are one
 * sample. `border` holds whether to replicate, and the constant. */
#include "cl/ops/shared/pixels.cl"

#define NO_PLACE 255
#define GROUP_BYTES 96
#define BLOCK_BYTES 52

INLINE uint sample_inside(plane source, int x, int y, int right, int down)
{
    global const uchar *top = row_of(source, y) + x * BYTES, *bottom = top + source.stride;
    uint pixel = 0;
    UNROLL
    for (int i = 0; i < BYTES; i++) {
        const uint upper = top[i] * (32 - right) + top[i + BYTES] * right;
        const uint lower = bottom[i] * (32 - right) + bottom[i + BYTES] * right;
        pixel |= (upper * (32 - down) + lower * down + 512) >> 10 << 8 * i;
    }
    return pixel;
}

/* Bytes are weighed one by one, also the two of a deep sample. */
INLINE uint4 sample_anywhere(plane source, int2 border, int4 x, int4 y, int4 right, int4 down)
{
    int16 sums = 0;
    NO_UNROLL
    for (int tap = 0; tap < 4; tap++) {
        const int4 column = x + tap % 2, row = y + tap / 2;
        const int4 near_x = clamp(column, (int4)0, (int4)(source.width - 1));
        const int4 near_y = clamp(row, (int4)0, (int4)(source.height - 1));
        const int4 is_outside = (((near_x - column) | (near_y - row)) & (border.x - 1)) != 0;
        const uint4 pixels = select(gather_pixels(source, BYTES, near_x, near_y), (uint4)border.y,
                                    is_outside | (right == NO_PLACE));
        const int4 weight = (tap % 2 ? right : 32 - right) * (tap / 2 ? down : 32 - down);
        sums += convert_int16(as_uchar16(pixels)) * weight.s0000111122223333;
    }
    if (DEEP)
        return as_uint4(sums.s048c + 256 * sums.s159d + 512) >> 10;
    return as_uint4(convert_uchar16((sums + 512) >> 10));
}

INLINE uint4 sample(plane source, int2 border, uint4 corners, uchar8 fractions)
{
    const int4 right = convert_int4(fractions.lo), down = convert_int4(fractions.hi);
    const int4 x = as_int4(corners & 0xFFFFu), y = as_int4(corners >> 16);
    const int2 most_x = max(x.lo, x.hi);
    const uint2 last = max(corners.lo, corners.hi);
#define INSIDE(i) sample_inside(source, x.i, y.i, right.i, down.i)
    if (!DEEP && max(most_x.s0, most_x.s1) < source.width - 1 &&
        max(last.s0, last.s1) < (uint)(source.height - 1) << 16)
        return (uint4)(INSIDE(s0), INSIDE(s1), INSIDE(s2), INSIDE(s3));
    if (all(right == NO_PLACE))
        return (uint4)(border.y & UINT_MAX >> (32 - 8 * BYTES));
    return sample_anywhere(source, border, ((x + 1) & 0xFFFF) - 1, ((y + 1) & 0xFFFF) - 1, right,
                           down);
}

/* An item makes 4 pixels of two rows. */
kernel void remap(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int2 border,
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
        store_pixels(destination, BYTES, item, 2 * band + row,
                     sample(PLANE(source), border, corners,
                            (uchar8)(*(global const uchar4 *)fractions,
                                     *(global const uchar4 *)(fractions + 16))));
    }
}

INLINE void store_pixel(global uchar *at, uint pixel)
{
    if (BYTES == 1)
        *at = (uchar)pixel;
    else if (BYTES == 2)
        *(global ushort *)at = (ushort)pixel;
    else if (BYTES == 3)
        vstore3(as_uchar4(pixel).s012, 0, at);
    else
        *(global uint *)at = pixel;
}

/* An item makes 8 rows of one column. Items side by side then read few rows of a turned source. */
kernel void warp(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int2 border,
                 global const uint2 *places)
{
    const plane destination = PLANE(destination);
    const int x = (int)get_global_id(0), top = 8 * (int)get_global_id(1);
    const int width = (destination.width + 15) & ~15;
    if (x >= destination.width)
        return;
    places += (size_t)(top / 4) * (3 * width);
    global const uint2 *corners = places + 2 * x, *fractions = places + 2 * width + x;
    global uchar *at = row_of(destination, top) + x * BYTES;
    NO_UNROLL
    for (int rows = min(destination.height - top, 8); rows > 0; rows -= 4) {
        const uint4 four =
            sample(PLANE(source), border, *(global const uint4 *)corners, as_uchar8(*fractions));
        const uint pixels[4] = {four.s0, four.s1, four.s2, four.s3};
        UNROLL
        for (int i = 0; i < 4; i++, at += destination.stride)
            if (i < rows)
                store_pixel(at, pixels[i]);
        corners += 3 * width;
        fractions += 3 * width;
    }
}
