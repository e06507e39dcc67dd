/* Draws a short list of the strongest candidates from the keys that corners.cl left with its tiles.
 * A key is that of tsr_corner_key(). */

/* Replaces the first of the best scores with the bits of the score that a candidate must exceed. */
kernel void settle_threshold(global uint *bests, int best_count, float2 limits)
{
    uint best = 0;
    for (int i = 0; i < best_count; i++)
        best = max(best, bests[i]);
    bests[0] = max(as_uint(limits.x * as_float(best)) & INT_MAX, as_uint(limits.y));
}

/* `blocked` has a bit for each pixel, in rows of `blocked_stride` words; there is none if that is
 * 0.
 */
INLINE bool is_candidate(ulong key, ulong2 range, uint threshold, global const uint *blocked,
                         int blocked_stride)
{
    if (key < range.x || key > range.y || (uint)(key >> 32) <= threshold)
        return false;
    const uint x = ~(uint)key & 0xFFFF;
    const uint y = ~(uint)key >> 16;
    return blocked_stride == 0 || (blocked[y * blocked_stride + x / 32] >> (x % 32) & 1) == 0;
}

/* An item visits one tile's candidates in `range`, both ends included. With a `shift` of 0 or more
 * it counts them in the bins of `counters`; otherwise it adds them to `list`, counted by the first.
 */
kernel void visit_candidates(global const ulong *keys, global const uchar *key_counts,
                             int tile_count, global const uint *threshold,
                             global const uint *blocked, int blocked_stride, ulong2 range,
                             int shift, global uint *counters, global ulong *list)
{
    const int tile = (int)get_global_id(0);
    if (tile >= tile_count)
        return;
    for (int i = 0; i < key_counts[tile]; i++) {
        const ulong key = keys[(size_t)i * tile_count + tile];
        if (!is_candidate(key, range, *threshold, blocked, blocked_stride))
            continue;
        if (shift >= 0)
            atomic_inc(counters + ((key - range.x) >> shift));
        else
            list[atomic_inc(counters)] = key;
    }
}

/* Makes one falling run of every `merged` ones of that `length`. Keys are unique, so an item's key
 * belongs after all the greater ones, which it counts by halving. */
kernel void merge_runs(global const ulong *runs, uint count, uint length, uint merged,
                       global ulong *result)
{
    const uint own = (uint)get_global_id(0);
    if (own >= count)
        return;
    const ulong key = runs[own];
    uint start = own / length / merged * merged * length, place = start;
    for (uint i = 0; i < merged && start < count; i++, start += length) {
        uint low = start;
        for (uint high = min(start + length, count); low < high;) {
            const uint middle = (low + high) / 2;
            if (runs[middle] > key)
                low = middle + 1;
            else
                high = middle;
        }
        place += low - start;
    }
    result[place] = key;
}

/* Sets the bits of the pixels that are too near to the corners picked. An item does one row around
 * one corner. Those corners keep their distance, so no pixel is set more than a few times. */
kernel void block_surroundings(global const ulong *picked, int count, int reach,
                               long distance_squared, int2 size, global uint *blocked,
                               int blocked_stride)
{
    if ((int)get_global_id(0) >= count)
        return;
    const uint place = ~(uint)picked[get_global_id(0)];
    const int2 corner = (int2)(place & 0xFFFF, place >> 16);
    const int y = max(corner.y - reach, 0) + (int)get_global_id(1);
    const long room = distance_squared - (long)(y - corner.y) * (y - corner.y);
    if (y >= size.y || room <= 0)
        return;
    int half_width = (int)sqrt((float)room) + 1;
    while ((long)half_width * half_width >= room)
        half_width--;
    const int left = max(corner.x - half_width, 0);
    const int right = min(corner.x + half_width, size.x - 1);
    for (int word = left / 32; word <= right / 32; word++) {
        const uint from_left = UINT_MAX << max(left - 32 * word, 0);
        const uint to_right = UINT_MAX >> max(32 * word + 31 - right, 0);
        atomic_or(blocked + y * blocked_stride + word, from_left & to_right);
    }
}
