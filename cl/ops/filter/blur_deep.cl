/* The blurs of 16-bit grey, with the arithmetic of core/backend/jobs/blur.h. An item makes one
 * pixel. A shift of 0 means a box. */

INLINE long bordered_pixel(plane source, int2 border, int x, int y)
{
    x = border_index(x, source.width, border.x);
    y = border_index(y, source.height, border.x);
    return x < 0 || y < 0 ? border.y : ROW(ushort, source, y)[x];
}

INLINE ushort rounded(long sum, int shift)
{
    return convert_ushort_sat((sum + ((long)1 << (shift - 1))) >> shift);
}

kernel void matrix(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int2 border, int2 sides,
                   global const long *weights, int shift)
{
    const plane source = PLANE(source);
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= source.width || y >= source.height)
        return;
    long sum = 0;
    for (int j = 0; j < sides.y; j++)
        for (int i = 0; i < sides.x; i++)
            sum += *weights++ *
                   bordered_pixel(source, border, x + i - sides.x / 2, y + j - sides.y / 2);
    ROW(ushort, PLANE(destination), y)[x] = rounded(sum, shift);
}

kernel void columns(PLANE_ARGUMENT(source), global long *sums, int2 border, int2 sides,
                    global const long *weights)
{
    const plane source = PLANE(source);
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= source.width || y >= source.height)
        return;
    long sum = 0;
    for (int j = 0; j < sides.y; j++)
        sum += weights[j] * bordered_pixel(source, border, x, y + j - sides.y / 2);
    sums[(size_t)y * source.width + x] = sum;
}

kernel void rows(global const long *sums, PLANE_ARGUMENT(destination), int2 border, int2 sides,
                 global const long *weights, int shift)
{
    const plane destination = PLANE(destination);
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= destination.width || y >= destination.height)
        return;
    const long outside = border.y * (shift ? (long)1 << shift / 2 : sides.y);
    long sum = 0;
    for (int i = 0; i < sides.x; i++) {
        const int inside = border_index(x + i - sides.x / 2, destination.width, border.x);
        sum += weights[i] * (inside < 0 ? outside : sums[(size_t)y * destination.width + inside]);
    }
    const uint area = sides.x * sides.y;
    ROW(ushort, destination, y)[x] = shift ? rounded(sum, shift) : ((uint)sum + area / 2) / area;
}
