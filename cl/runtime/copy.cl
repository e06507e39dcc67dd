/* Copies rows at any alignment, 16 bytes to an item. A place is an offset and a stride. */
kernel void copy_rows(global const uchar *from, long2 from_place, global uchar *to, long2 to_place,
                      int2 bytes)
{
    const int x = 16 * (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (x >= bytes.x || y >= bytes.y)
        return;
    const long source = from_place.x + y * from_place.y + x;
    const long target = to_place.x + y * to_place.y + x;
    if (x + 16 <= bytes.x && ((source | target) & 15) == 0) {
        *(global uint4 *)(to + target) = *(global const uint4 *)(from + source);
        return;
    }
    for (int i = 0; i < min(16, bytes.x - x); i++)
        to[target + i] = from[source + i];
}
