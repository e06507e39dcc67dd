/* The arithmetic of core/backend/kernels/resize.h. */
#include "cl/ops/shared/pixels.cl"

/* From the centre of the first source pixel, and at most at the last's. See centres(). */
INLINE uint4 centres_at(ulong2 ramp, int4 i, int from, int bits)
{
    const uint4 from_edge = convert_uint4((ramp.x + convert_ulong4(i) * ramp.y) >> 32);
    return min(sub_sat(from_edge, (uint4)(1u << bits >> 1)), (uint4)(from - 1) << bits);
}

#define BILINEAR(taps, down, right)                                                          \
    (((taps(left, upper) * (256 - down) + taps(left, lower) * down) * (65536 - right) +      \
      (taps(next, upper) * (256 - down) + taps(next, lower) * down) * right + (1u << 23)) >> \
     24)
#define GRAY_TAPS(x, y) gather_pixels(source, 1, x, (int4)y)
#define COLOR_TAPS(x, y) convert_uint16(as_uchar16(gather_pixels(source, bytes, x, (int4)y)))

/* An item makes 4 pixels of `tile_rows` rows. */
kernel void interpolate(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int bytes,
                        int is_nearest, ulong2 across, ulong2 along, int tile_rows)
{
    const plane source = PLANE(source), destination = PLANE(destination);
    const int item = (int)get_global_id(0), top = tile_rows * (int)get_global_id(1);
    if (4 * item >= destination.width)
        return;
    const int column_bits = is_nearest ? 0 : 16, row_bits = is_nearest ? 0 : 8;
    const uint4 columns = centres_at(across, columns_of(item), source.width, column_bits);
    const uint4 right = columns & 0xFFFFu;
    const int4 left = as_int4(columns >> column_bits),
               next = min(left + 1, (int4)(source.width - 1));
    for (int y = top; y < min(top + tile_rows, destination.height); y++) {
        const uint row = centres_at(along, (int4)y, source.height, row_bits).x, down = row & 255;
        const int upper = (int)(row >> row_bits), lower = min(upper + 1, source.height - 1);
        uint4 pixels;
        if (is_nearest)
            pixels = gather_pixels(source, bytes, left, (int4)upper);
        else if (bytes == 1)
            pixels = BILINEAR(GRAY_TAPS, down, right);
        else
            pixels = as_uint4(convert_uchar16(BILINEAR(COLOR_TAPS, down, right.s0000111122223333)));
        store_pixels(destination, bytes, item, y, pixels);
    }
}

/* The first tap of each pixel i, and the weights of all three. See resize_three_taps.c. */
INLINE int4 three_taps(uint4 i, uint from, uint to, uint reciprocal, int bits, uint4 *weights)
{
    const uint4 first = i * from / to, edge = (first + 1) * to - i * from;
    const uint rounding = 1u << (30 - bits);
    const uint4 one = (min(edge, (uint4)from) * reciprocal + rounding) >> (31 - bits);
    const uint4 two = (min(edge + to, (uint4)from) * reciprocal + rounding) >> (31 - bits);
    weights[0] = min(one, (uint4)32767);
    weights[1] = min(two - one, (uint4)32767);
    weights[2] = (1u << bits) - two;
    return as_int4(first);
}

#define MIX_TAP(taps, x, weight)                                                                  \
    ((((taps(x, upper) * down[0].x + taps(x, middle) * down[1].x + taps(x, lower) * down[2].x) >> \
       7) *                                                                                       \
          (weight) +                                                                              \
      (1u << 14)) >>                                                                              \
     15)

/* An item makes 4 pixels of `tile_rows` rows. */
kernel void mix_three_taps(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int bytes,
                           int column_reciprocal, int row_reciprocal, int tile_rows)
{
    const plane source = PLANE(source), destination = PLANE(destination);
    const int item = (int)get_global_id(0), top = tile_rows * (int)get_global_id(1);
    if (4 * item >= destination.width)
        return;
    uint4 across[3], down[3];
    const int4 columns = min(columns_of(item), (int4)(destination.width - 1));
    const int4 left = three_taps(as_uint4(columns), source.width, destination.width,
                                 column_reciprocal, 15, across);
    for (int y = top; y < min(top + tile_rows, destination.height); y++) {
        const int upper =
            three_taps((uint4)y, source.height, destination.height, row_reciprocal, 14, down).x;
        const int middle = min(upper + 1, source.height - 1),
                  lower = min(upper + 2, source.height - 1);
        uint4 gray = 64;
        uint16 color = 64;
        for (int t = 0; t < 3; t++) {
            const int4 x = min(left + t, (int4)(source.width - 1));
            if (bytes == 1)
                gray += MIX_TAP(GRAY_TAPS, x, across[t]);
            else
                color += MIX_TAP(COLOR_TAPS, x, across[t].s0000111122223333);
        }
        store_pixels(destination, bytes, item, y,
                     bytes == 1 ? gray >> 7 : as_uint4(convert_uchar16(color >> 7)));
    }
}

/* The start and end of what pixel i covers, and the width of a source pixel in the same unit. A
 * tap's weight is its overlap with that, for the bilinear method too. See axis_of(). */
INLINE uint4 span_of(int4 axis, int i)
{
    const uint from = axis.s0, to = axis.s1, total = axis.s2;
    uint start = i * from;
    if (!axis.s3)
        start = (uint)clamp(((long)(2 * i + 1) * from - to) * total / (2 * to), 0L,
                            (long)(from - 1) * total);
    return (uint4)(start, start + total, axis.s3 ? to : total, 0);
}

INLINE uint weight_of(uint4 span, uint pixel)
{
    return min((pixel + 1) * span.z, span.y) - max(pixel * span.z, span.x);
}

/* An item mixes 4 samples of one row. */
kernel void mix_rows(PLANE_ARGUMENT(source), PLANE_ARGUMENT(mixed), int is_deep, int4 axis,
                     float scale)
{
    const plane source = PLANE(source), mixed = PLANE(mixed);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (4 * item >= mixed.width || y >= mixed.height)
        return;
    const uint4 span = span_of(axis, y);
    uint4 sums = 0;
    /* In pairs, since llvmpipe ends a kernel's loops after 65,535 turns in all. */
    const uint last = (span.y - 1) / span.z;
    for (uint row = span.x / span.z; row <= last; row += 2) {
        sums += weight_of(span, row) * load_pixels(source, is_deep ? 2 : 1, item, row);
        if (row < last)
            sums += weight_of(span, row + 1) * load_pixels(source, is_deep ? 2 : 1, item, row + 1);
    }
    if (is_deep)
        ROW(uint4, mixed, y)[item] = sums;
    else
        ROW(ushort4, mixed, y)[item] = convert_ushort4(convert_float4(sums) * scale + 0.5f);
}

#define TAP(x)                   \
    ((ulong)weight_of(span, x) * \
     (is_deep ? ROW(uint, mixed, y)[x] : ROW(ushort, mixed, y)[(x)*channels + channel]))

/* An item makes one sample of `tile_rows` rows. */
kernel void mix_columns(PLANE_ARGUMENT(mixed), PLANE_ARGUMENT(destination), int is_deep, int4 axis,
                        float scale, int row_weight, int channels, int tile_rows)
{
    const plane mixed = PLANE(mixed), destination = PLANE(destination);
    const int sample = (int)get_global_id(0), top = tile_rows * (int)get_global_id(1);
    if (sample >= destination.width * channels)
        return;
    const uint4 span = span_of(axis, sample / channels);
    const uint first = span.x / span.z, last = (span.y - 1) / span.z, channel = sample % channels;
    const ulong total = (ulong)axis.s2 * row_weight;
    for (int y = top; y < min(top + tile_rows, destination.height); y++) {
        ulong sum = 0;
        for (uint x = first; x <= last; x += 2)
            sum += TAP(x) + (x < last ? TAP(x + 1) : 0);
        if (is_deep)
            ROW(ushort, destination, y)[sample] = (ushort)((2 * sum + total) / (2 * total));
        else
            row_of(destination, y)[sample] = (uchar)((float)(int)sum * scale + 0.5f);
    }
}
