/* `rule` holds a pixel's bytes, the box's radius, the offset, and -1 to invert. */
#include "cl/ops/shared/pixels.cl"

/* An item sums the box's height for 4 columns of `strip` rows. */
kernel void sum_columns(PLANE_ARGUMENT(source), PLANE_ARGUMENT(sums), int4 rule, int strip)
{
    const plane source = PLANE(source);
    const int item = (int)get_global_id(0), top = strip * (int)get_global_id(1);
    if (4 * item >= source.width || top >= source.height)
        return;
    uint4 sum = 0;
    for (int y = top - 2 * rule.s1; y < min(top + strip, source.height); y++) {
        sum += load_pixels(source, rule.s0, item, clamp(y + rule.s1, 0, source.height - 1));
        if (y < top)
            continue;
        ROW(uint4, PLANE(sums), y)[item] = sum;
        sum -= load_pixels(source, rule.s0, item, max(y - rule.s1, 0));
    }
}

INLINE uint4 sums_from(global const uint *row, int x, int width)
{
    if (x >= 0 && x + 4 <= width)
        return vload4(0, row + x);
    const int4 at = clamp(x + (int4)(0, 1, 2, 3), (int4)0, (int4)(width - 1));
    return (uint4)(row[at.x], row[at.y], row[at.z], row[at.w]);
}

/* An item marks `strip` pixels of a row. Multiplying the pixel spares the mean's division. */
kernel void compare(PLANE_ARGUMENT(source), PLANE_ARGUMENT(sums), PLANE_ARGUMENT(destination),
                    int4 rule, int strip)
{
    const plane source = PLANE(source);
    const int left = strip * (int)get_global_id(0), y = (int)get_global_id(1), radius = rule.s1;
    if (left >= source.width || y >= source.height)
        return;
    global const uint *row = ROW(uint, PLANE(sums), y);
    const uint area = (2 * radius + 1) * (2 * radius + 1);
    uint4 box = area / 2;
    for (int x = left - 1 - radius; x < left + radius; x++)
        box += row[clamp(x, 0, source.width - 1)];
    for (int x = left; x < min(left + strip, source.width); x += 4) {
        uint4 change =
            sums_from(row, x + radius, source.width) - sums_from(row, x - radius - 1, source.width);
        change += (uint4)(0, change.s012);
        box = box.w + change + (uint4)(0, 0, change.s01);
        const int4 raised = as_int4(load_pixels(source, rule.s0, x / 4, y)) + rule.s2;
        const int4 marks = (as_uint4(clamp(raised, (int4)0, (int4)65536)) * area > box) ^ rule.s3;
        ROW(char4, PLANE(destination), y)[x / 4] = convert_char4(marks);
    }
}
