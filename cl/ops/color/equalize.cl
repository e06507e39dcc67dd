/* The steps of core/ops/color/equalize.c and equalize_clahe.c. `grid` holds the columns and rows of
 * tiles, and then a tile's width and height. */

/* A work-group counts `slice_rows` rows of one tile. */
kernel void count_tiles(PLANE_ARGUMENT(source), int4 grid, int slice_rows, global uint *counts)
{
    local uint tally[256];
    const plane source = PLANE(source);
    const int own = (int)get_local_id(0), step = (int)get_local_size(0);
    const int column = group_index(0), row = (int)get_global_id(1) % grid.s1;
    const int top = row * grid.s3 + (int)get_global_id(1) / grid.s1 * slice_rows;
    for (int level = own; level < 256; level += step)
        tally[level] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = top; y < min(top + slice_rows, (row + 1) * grid.s3); y++) {
        global const uchar *levels = row_of(source, border_index(y, source.height, BORDER_REFLECT));
        for (int x = column * grid.s2 + own; x < (column + 1) * grid.s2; x += step)
            atomic_inc(tally + levels[border_index(x, source.width, BORDER_REFLECT)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int level = own; level < 256; level += step)
        if (tally[level])
            atomic_add(counts + (row * grid.s0 + column) * 256 + level, tally[level]);
}

/* 255 / (float)total, rounded as the CPU does, which a GPU's own division need not be. The lowest
 * bit of the quotient stands for any remainder. */
INLINE float scale_for(uint total)
{
    const ulong divisor = (ulong)(float)total, dividend = 255UL << 55;
    return (float)(dividend / divisor | (dividend % divisor != 0)) * 0x1p-55f;
}

/* An item makes one tile's table. `rules` holds the count of tiles, the pixels of each, the limit,
 * and whether to leave out the darkest level, as plain equalisation does. */
kernel void tabulate(global const uint *counts, global uchar *table, uint4 rules)
{
    if (get_global_id(0) >= rules.s0)
        return;
    counts += 256 * get_global_id(0);
    table += 256 * get_global_id(0);
    const uint limit = rules.s2 ? rules.s2 : UINT_MAX;
    uint total = rules.s1, excess = 0;
    int first = 0;
    if (rules.s3) {
        while (counts[first] == 0)
            table[first++] = 0;
        total -= counts[first];
        table[first] = total ? 0 : (uchar)first;
        first++;
    }
    for (int level = 0; rules.s2 && level < 256; level++)
        excess += sub_sat(counts[level], limit);
    const float scale = scale_for(max(total, 1u));
    const uint remainder = excess % 256, gap = 256 / max(remainder, 1u);
    uint sum = 0, next = remainder ? 0 : 256;
    for (uint level = first; level < 256; level++) {
        sum += min(counts[level], limit) + excess / 256;
        if (level == next && level < remainder * gap) {
            sum++;
            next += gap;
        }
        table[level] = convert_uchar_sat_rte((float)sum * scale);
    }
}

INLINE int4 between(int4 a, int4 b, int4 share)
{
    return a + (((b - a) * share + (1 << 14)) >> 15);
}

INLINE int4 look_up(global const uchar *tables, int4 at)
{
    return (int4)(tables[at.x], tables[at.y], tables[at.z], tables[at.w]) << 7;
}

/* An item makes 4 pixels of `tile_rows` rows, from the tables of the four tiles around each. */
kernel void blend_tiles(PLANE_ARGUMENT(source), PLANE_ARGUMENT(destination), int4 grid,
                        global const uchar *tables, int tile_rows)
{
    const plane source = PLANE(source);
    const int item = (int)get_global_id(0), top = tile_rows * (int)get_global_id(1);
    if (4 * item >= source.width)
        return;
    const int4 across = 8 * item + (int4)(0, 2, 4, 6) + grid.s2, next = across / (2 * grid.s2);
    const int4 share = ((across - next * 2 * grid.s2) << 14) / grid.s2;
    const int4 left = 256 * clamp(next - 1, (int4)0, grid.s0000 - 1),
               right = 256 * min(next, grid.s0000 - 1);
    for (int y = top; y < min(top + tile_rows, source.height); y++) {
        const int down = 2 * y + grid.s3, below = down / (2 * grid.s3);
        global const uchar *upper = tables + 256 * grid.s0 * clamp(below - 1, 0, grid.s1 - 1);
        global const uchar *lower = tables + 256 * grid.s0 * min(below, grid.s1 - 1);
        const int4 levels = convert_int4(ROW(uchar4, source, y)[item]);
        const int4 blended =
            between(between(look_up(upper, left + levels), look_up(upper, right + levels), share),
                    between(look_up(lower, left + levels), look_up(lower, right + levels), share),
                    (int4)(((down - below * 2 * grid.s3) << 14) / grid.s3));
        ROW(uchar4, PLANE(destination), y)[item] = convert_uchar4((blended + 64) >> 7);
    }
}
