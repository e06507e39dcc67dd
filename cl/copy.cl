/* Copies rows at any alignment, four bytes to an item. A place is an offset and a stride. */
kernel void copy_rows(global const uchar *from, long2 from_place, global uchar *to, long2 to_place,
                      int2 bytes)
{
    const int first = 4 * (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (y >= bytes.y)
        return;
    for (int x = first; x < min(first + 4, bytes.x); x++)
        to[to_place.x + y * to_place.y + x] = from[from_place.x + y * from_place.y + x];
}
