/* Laying out the points for walks, and finding the walks' seeds. */
#include "cl/ops/hough/hough_strips.cl"

#define MOST_HITS 16

/* The rows of a patch of 16x8 pixels, which is empty outside the image. */
INLINE ushort8 patch_at(global const ushort8 *patches, int2 patch_count, int x, int y)
{
    if ((uint)x >= (uint)patch_count.x || (uint)y >= (uint)patch_count.y)
        return (ushort8)0;
    return patches[y * patch_count.x + x];
}

/* The square of 8x8 pixels (x, y): a byte for each row if steep, else for each column. */
INLINE ushort8 square_at(global const ushort8 *patches, int2 patch_count, int x, int y, bool steep)
{
    ushort8 rows = patch_at(patches, patch_count, x >> 1, y) >> (ushort)(x & 1) * 8 & (ushort)0xFF;
    if (steep)
        return rows;
    ushort8 columns = 0;
    UNROLL
    for (ushort i = 0; i < 8; i++, rows = rows.s12345670)
        columns |= ((ushort8)rows.s0 >> (ushort8)(0, 1, 2, 3, 4, 5, 6, 7) & (ushort)1) << i;
    return columns;
}

/* An item makes block k of strip j. */
kernel void lay_strips(global const ushort8 *patches, int2 patch_count, global ushort *words,
                       int4 map, int steep, int2 items)
{
    const int k = get_global_id(0);
    const int j = get_global_id(1);
    if (k >= items.x || j >= items.y)
        return;
    ushort8 block = 0;
    for (int side = 0; side < 2; side++) {
        const int b = j + side - STRIP_MARGIN / 8;
        block |= square_at(patches, patch_count, steep ? b : k, steep ? k : b, steep) << 8 * side;
    }
    ((global ushort8 *)strips_of(words, map, steep).words)[j * items.x + k] = block;
}

/* tsr_seed_threshold() for each tile, from it and the eight around. */
kernel void find_thresholds(global const ushort8 *patches, int2 patch_count, int4 map,
                            global uchar *thresholds)
{
    const int2 tile = (int2)(get_global_id(0), get_global_id(1));
    if (16 * tile.x >= map.x || 16 * tile.y >= map.y)
        return;
    uint4 counts = 0;
    for (int y = 2 * tile.y - 2; y < 2 * tile.y + 4; y++)
        for (int x = tile.x - 1; x <= tile.x + 1; x++)
            counts += popcount(as_uint4(patch_at(patches, patch_count, x, y)));
    const int points = counts.x + counts.y + counts.z + counts.w;
    const int2 sides = min(16 * tile + 32, map.xy) - max(16 * tile - 16, 0);
    const int clutter = points * 144 / (sides.x * sides.y);
    thresholds[tile.y * patch_count.x + tile.x] =
        min(LEAST_HITS + clutter, MOST_HITS - 2) + (clutter >= 40) + (clutter >= 47);
}

/* How many of block k's steps are hits, or -1 if it is out of reach. */
INLINE int hits_in_block(strips points, const hough_walk *walk, int k)
{
    const long position = block_position(walk, k);
    const long b = position >> 16;
    if (k < 0 || k * BLOCK_STEPS >= points.length || b < -BLOCK_REACH ||
        b >= points.breadth + BLOCK_REACH)
        return -1;
    /* A falling walk starts at the top of its strip. */
    const int lift = walk->slope < 0 ? BLOCK_STEPS - 1 : 0;
    const int padded = (int)b + STRIP_MARGIN - lift;
    const int8 words =
        convert_int8(((global const ushort8 *)(points.words + (padded >> 3) * points.stride))[k]);
    const int start = ((int)position & POSITION_ONE * 3 / 4) + POSITION_ONE / 8;
    const int8 rises = (start + walk->slope * (int8)(0, 1, 2, 3, 4, 5, 6, 7)) >> 16;
    const int8 hits = (words | words >> 1) >> (rises + lift + (padded & 7)) & 1;
    const int4 pairs = hits.lo + hits.hi;
    return pairs.x + pairs.y + pairs.z + pairs.w;
}

/* An item tries eight blocks of one walk, and writes a bit for each that is a seed. */
kernel void find_seeds(global ushort *words, global const uchar *thresholds, int4 map,
                       global const hough_walk *walks, int2 items, global uchar *seed_bits)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= items.x || at.y >= items.y)
        return;
    const hough_walk walk = walks[at.y];
    const strips points = strips_of(words, map, walk.steep);
    int before = hits_in_block(points, &walk, 8 * at.x - 1);
    uint bits = 0;
    for (int i = 0; i < 8; i++) {
        const int k = 8 * at.x + i;
        const int hits = hits_in_block(points, &walk, k);
        if (hits >= 0 && max(before, 0) + hits >= threshold_at(thresholds, map, &walk, k))
            bits |= 1u << i;
        before = hits;
    }
    seed_bits[at.y * items.x + at.x] = bits;
}
