/* Points, votes and peaks, as core/backend/jobs/hough.h defines them. An accumulator's `size` is
 * its bins and its angles, and the word after its last cell counts the points. */

#define DIRECTIONS 512
#define NO_DIRECTION DIRECTIONS
#define BACKGROUND_GROUPS 3
#define BACKGROUND_SAMPLES 8
#define LEAST_SLICE_POINTS 4096u

/* tsr_hough_angle */
typedef struct hough_angle {
    uint x_weight, y_weight, offset;
    int first_column, columns;
    int first_direction, directions;
    int cosine, sine;
} hough_angle;

/* ---- Points ---- */

/* A bit for each of 16 bytes that is not 0. The product gathers a word's four flags at its top. */
INLINE uint nonzero_bits(uint4 bytes)
{
    const uint4 flags = (((bytes & 0x7F7F7F7Fu) + 0x7F7F7F7Fu) | bytes) >> 7 & 0x01010101u;
    const uint4 nibbles = flags * 0x01020408u >> 24;
    return nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12;
}

/* The points of the patch `at`, two rows to a word. */
INLINE uint4 load_patch(plane edges, plane mask, int2 at)
{
    const uint columns = (1u << min(edges.width - 16 * at.x, 16)) - 1;
    uint words[4] = {0};
    UNROLL
    for (int i = 0; i < 8; i++) {
        const int y = min(8 * at.y + i, edges.height - 1);
        uint bits = nonzero_bits(ROW(uint4, edges, y)[at.x]) & (y == 8 * at.y + i ? columns : 0);
        if (mask.width > 0)
            bits &= nonzero_bits(ROW(uint4, mask, y)[at.x]);
        words[i / 2] |= bits << i % 2 * 16;
    }
    return (uint4)(words[0], words[1], words[2], words[3]);
}

/* tsr_direction_of() */
INLINE int direction_of(int dx, int dy)
{
    const uint sum = abs(dx) + abs(dy);
    if (sum == 0)
        return NO_DIRECTION;
    const int rise = (abs(dy) * DIRECTIONS + sum) / (2 * sum);
    return ((dx ^ dy) < 0 ? DIRECTIONS - rise : rise) & (DIRECTIONS - 1);
}

/* An item lists one patch, as y << 16 | x. Neighbours in the list are then near in the image, and
 * their votes fall into different banks of local memory or into the same cell. */
kernel void list_points(PLANE_ARGUMENT(edges), PLANE_ARGUMENT(mask), PLANE_ARGUMENT(dx),
                        PLANE_ARGUMENT(dy), int2 patch_count, global uint4 *patches,
                        global uint *points, global ushort *directions, global uint *cells,
                        int cell_count)
{
    local uint group_points, group_start;
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const bool leads = get_local_id(0) == 0 && get_local_id(1) == 0;
    uint4 patch = 0;
    if (at.x < patch_count.x && at.y < patch_count.y) {
        patch = load_patch(PLANE(edges), PLANE(mask), at);
        patches[at.y * patch_count.x + at.x] = patch;
    }
    if (leads)
        group_points = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint4 counts = popcount(patch);
    const uint count = counts.x + counts.y + counts.z + counts.w;
    const uint start = atomic_add(&group_points, count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (leads)
        group_start = atomic_add(cells + cell_count, group_points);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint first = group_start + start;
    int top = 8 * at.y;
    for (uint i = first; i < first + count; i++) {
        for (; patch.x == 0; top += 2)
            patch = patch.yzwx;
        const int bit = 31 - clz(patch.x);
        const int x = 16 * at.x + (bit & 15);
        const int y = top + (bit >> 4);
        patch.x ^= 1u << bit;
        points[i] = (uint)y << 16 | x;
        if (PLANE(dx).width > 0)
            directions[i] = direction_of(ROW(short, PLANE(dx), y)[x], ROW(short, PLANE(dy), y)[x]);
    }
}

/* ---- Votes ---- */

/* A work-group's part of the list. */
typedef struct slice {
    global const uint *points;
    global const ushort *directions;
    int count;
    int shift;
} slice;

/* Counted from the angle's first column. */
INLINE uint column_of(const hough_angle *angle, uint point, int shift)
{
    return ((point & 0xFFFF) * angle->x_weight + (point >> 16) * angle->y_weight + angle->offset) >>
           shift;
}

INLINE bool accepts(const hough_angle *angle, int direction)
{
    return direction != NO_DIRECTION &&
           ((direction - angle->first_direction) & (DIRECTIONS - 1)) < angle->directions;
}

/* For a row too long for local memory. */
INLINE void vote_directly(slice own, bool is_guided, const hough_angle *angle, global uint *row)
{
    for (int i = get_local_id(0); i < own.count; i += get_local_size(0))
        if (!is_guided || accepts(angle, own.directions[i]))
            atomic_inc(row + column_of(angle, own.points[i], own.shift));
}

/* The second angle's row follows the first's in `tally`. */
INLINE void vote_locally(slice own, bool is_guided, const hough_angle *first,
                         const hough_angle *second, bool has_second, local uint *tally)
{
    const int lanes = get_local_size(0);
    _Pragma("unroll 4") for (int i = get_local_id(0); i < own.count; i += lanes)
    {
        const uint point = own.points[i];
        const int direction = is_guided ? own.directions[i] : 0;
        if (!is_guided || accepts(first, direction))
            atomic_inc(tally + column_of(first, point, own.shift));
        if (has_second && (!is_guided || accepts(second, direction)))
            atomic_inc(tally + first->columns + column_of(second, point, own.shift));
    }
}

INLINE void add_tally(local const uint *tally, int columns, global uint *row)
{
    for (int i = get_local_id(0); i < columns; i += get_local_size(0))
        if (tally[i] > 0)
            atomic_add(row + i, tally[i]);
}

/* A work-group takes one slice and `local_rows` angles, or one angle if that is 0. A short list
 * goes into fewer slices, since each pays for clearing and adding up its rows. Also empties the
 * list of peaks, which saves a launch. */
kernel void vote(global const uint *restrict points, global const ushort *restrict directions,
                 int is_guided, int slices, global const hough_angle *angles, int2 size, int shift,
                 global uint *cells, local uint *tally, int local_rows, global ulong *peak_list)
{
    if (get_global_id(0) == 0 && get_global_id(1) == 0)
        peak_list[0] = 0;
    const int index = group_index(0) * max(local_rows, 1);
    const bool has_second = local_rows > 1 && index + 1 < size.y;
    const hough_angle first = angles[index];
    const hough_angle second = angles[index + has_second];
    global uint *rows = cells + index * size.x;

    const uint total = cells[size.x * size.y];
    const uint share = max(total / slices + 32, LEAST_SLICE_POINTS) & ~31u;
    const uint start = min((ulong)share * get_global_id(1), (ulong)total);
    const slice own = {points + start, directions + (is_guided ? start : 0),
                       min(share, total - start), shift};
    const bool uses_tally = local_rows > 0 && own.count > 0;
    const int first_columns = uses_tally ? first.columns : 0;
    const int second_columns = uses_tally && has_second ? second.columns : 0;

    for (int i = get_local_id(0); i < first_columns + second_columns; i += get_local_size(0))
        tally[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (local_rows == 0)
        vote_directly(own, is_guided, &first, rows + first.first_column);
    else if (has_second && !is_guided) /* the usual case gets a loop without conditions */
        vote_locally(own, false, &first, &second, true, tally);
    else
        vote_locally(own, is_guided, &first, &second, has_second, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    add_tally(tally, first_columns, rows + first.first_column);
    add_tally(tally + first_columns, second_columns, rows + size.x + second.first_column);
}

/* ---- Peaks ---- */

/* Also for the rows just outside. */
INLINE uint votes_at(global const uint *cells, int2 size, bool wraps, int angle, int column)
{
    if (angle >= 0 && angle < size.y)
        return cells[angle * size.x + column];
    return wraps ? cells[(angle < 0 ? size.y : 1) * size.x - 1 - column] : 0;
}

INLINE bool is_maximum_over_angles(global const uint *cells, int2 size, bool wraps, int angle,
                                   int column, uint votes)
{
    const uint before = votes_at(cells, size, wraps, angle - 1, column);
    if (votes < votes_at(cells, size, wraps, angle + 1, column) || votes < before)
        return false;
    if (angle == 0 || votes == before)
        return angle == 0;
    int later = angle + 1;
    while (later <= size.y && votes_at(cells, size, wraps, later, column) == votes)
        later++;
    return later <= size.y;
}

/* tsr_stands_out() for the background on one side of a peak. `step` is signed. */
INLINE bool stands_out(global const uint *row, int bins, int column, int step)
{
    const long scaled_votes = (long)row[column] * BACKGROUND_SAMPLES;
    long background = LONG_MAX;
    column += step > 0 ? 1 : -1;
    for (int group = 0; group < BACKGROUND_GROUPS; group++) {
        long sum = 0;
        for (int i = 0; i < BACKGROUND_SAMPLES; i++) {
            column += step;
            sum += column >= 0 && column < bins ? row[column] : 0;
        }
        background = min(background, sum);
    }
    const long excess = scaled_votes - background;
    const long capped = min(excess, (long)INT_MAX);
    return 2 * excess >= background && capped * capped >= background * 9 * 9 * BACKGROUND_SAMPLES;
}

/* The list is a count and then keys of tsr_rank_key(). A row's outermost cells have no votes. */
kernel void find_peaks(global const uint *cells, int2 size, int wraps, uint least_votes,
                       int background_step, global ulong *peak_list)
{
    const int column = get_global_id(0);
    const int angle = get_global_id(1);
    if (column >= size.x || angle >= size.y)
        return;
    const uint place = angle * size.x + column;
    const uint votes = cells[place];
    if (votes < least_votes || votes <= cells[place - 1] || votes < cells[place + 1] ||
        !is_maximum_over_angles(cells, size, wraps, angle, column, votes))
        return;
    global const uint *row = cells + angle * size.x;
    if (background_step == 0 || (stands_out(row, size.x, column, background_step) &&
                                 stands_out(row, size.x, column, -background_step)))
        peak_list[1 + atomic_inc((global uint *)peak_list)] = upsample(votes, ~place);
}
