/* The steps of core/scalar/tracking/motion.c and core/ops/tracking/motion_ghosts.c, which give the
 * reasons. */

#define BITS 7
#define WHITE (255 << BITS)
#define CLIPPED (8 << BITS)
#define QUORUM 8
#define SETBACK 8
#define GRID 32
#define GAP 8

/* Row y of each plane of a model. The last three take two of its layers each. */
#define LAYER(n, y) row_of(state, (n)*frame.height + (y))
#define LEVELS(y) LAYER(0, y)
#define PREVIOUS(y) LAYER(1, y)
#define FORMER(y) LAYER(2, y)
#define BACKGROUND(y) ((global ushort *)LAYER(3, 2 * (y)))
#define NOISE(y) ((global ushort *)LAYER(5, 2 * (y)))
#define STAY(y) ((global ushort *)LAYER(7, 2 * (y)))

/* The item's 4 pixels of a row. */
#define BYTES(row) ((global uchar4 *)(row))[item]
#define WORDS(row) ((global ushort4 *)(row))[item]

INLINE int2 probe_place(plane frame, int row, int column)
{
    return (int2)((column * GRID + row * 13 % GRID) * frame.width / (GRID * GRID),
                  (2 * row + 1) * frame.height / (2 * GRID));
}

/* The left neighbours of 4 pixels, and their right ones. The row's ends are replicated. */
INLINE int8 beside(global const uchar *row, int item, int width)
{
    const int x = 4 * item;
    const int4 own = convert_int4(BYTES(row));
    const int4 right = (int4)(own.s123, row[min(x + 4, width - 1)]);
    return (int8)(row[max(x - 1, 0)], own.s012,
                  select(right, own, x + (int4)(1, 2, 3, 4) == width));
}

INLINE int4 contrast_of(plane frame, plane state, int item, int y)
{
    const int4 own = convert_int4(BYTES(LEVELS(y)));
    const int4 up = convert_int4(BYTES(LEVELS(max(y - 1, 0))));
    const int4 down = convert_int4(BYTES(LEVELS(min(y + 1, frame.height - 1))));
    const int8 sides = beside(LEVELS(y), item, frame.width);
    return max(max(max(up, down), max(sides.lo, sides.hi)), own) -
           min(min(min(up, down), min(sides.lo, sides.hi)), own);
}

/* An item writes a tsr_motion_probe. */
kernel void probe(PLANE_ARGUMENT(frame), PLANE_ARGUMENT(state), PLANE_ARGUMENT(mask),
                  global uchar8 *probes)
{
    const plane frame = PLANE(frame), state = PLANE(state), mask = PLANE(mask);
    const int column = (int)get_global_id(0), row = (int)get_global_id(1);
    const int x = probe_place(frame, row, column).x, y = probe_place(frame, row, column).y;
    const uint contrasts = as_uint(convert_uchar4(contrast_of(frame, state, x / 4, y)));
    probes[row * GRID + column] =
        (uchar8)(as_uchar2(BACKGROUND(y)[x]), LEVELS(y)[x], (uchar)(contrasts >> x % 4 * 8),
                 row_of(frame, y)[x], (uchar)(STAY(y)[x] != 0),
                 (uchar)(mask.width == 0 || row_of(mask, y)[x] != 0), LEVELS(0)[0]);
}

kernel void cut_patches(PLANE_ARGUMENT(frame), int reach, global uchar *patches)
{
    const plane frame = PLANE(frame);
    const int column = (int)get_global_id(0), row = (int)get_global_id(1);
    const int2 centre = probe_place(frame, row, column);
    patches += (row * GRID + column) * (2 * reach + 1) * (2 * reach + 1);
    for (int y = centre.y - reach; y <= centre.y + reach; y++)
        for (int x = centre.x - reach; x <= centre.x + reach; x++)
            *patches++ = row_of(frame, clamp(y, 0, frame.height - 1))[clamp(x, 0, frame.width - 1)];
}

/* An item moves one pixel of the model, or adopts the frame's. */
kernel void shift(PLANE_ARGUMENT(frame), PLANE_ARGUMENT(from), PLANE_ARGUMENT(to),
                  PLANE_ARGUMENT(foreground), int2 by, int new_noise)
{
    const plane frame = PLANE(frame);
    const int x = (int)get_global_id(0), y = (int)get_global_id(1), u = x - by.x, v = y - by.y;
    if (x >= frame.width || y >= frame.height)
        return;
    const int level = row_of(frame, y)[x];
    int8 pixel = (int8)(level, level, 0, level << BITS, new_noise, 0, 0, 0);
    plane state = PLANE(from);
    if ((uint)u < (uint)frame.width && (uint)v < (uint)frame.height)
        pixel = (int8)(LEVELS(v)[u], PREVIOUS(v)[u], FORMER(v)[u], BACKGROUND(v)[u], NOISE(v)[u],
                       STAY(v)[u], 0, 0);
    state = PLANE(to);
    LEVELS(y)[x] = (uchar)pixel.s0;
    PREVIOUS(y)[x] = (uchar)pixel.s1;
    FORMER(y)[x] = (uchar)pixel.s2;
    BACKGROUND(y)[x] = (ushort)pixel.s3;
    NOISE(y)[x] = (ushort)pixel.s4;
    STAY(y)[x] = (ushort)pixel.s5;
    row_of(PLANE(foreground), y)[x] = 0;
}

INLINE int4 times(int4 value, int factor)
{
    return (value * factor + (1 << 14)) >> 15;
}

INLINE int4 level_of(int4 background)
{
    return (background + (1 << (BITS - 1))) >> BITS;
}

INLINE int4 apart(int4 a, int4 b)
{
    return max(a - b, b - a);
}

/* `rules` holds the gain, the offset, the factors of noise and level, the least threshold, the
 * shake, whether to relight, and whether there are misfits. */
kernel void vote(PLANE_ARGUMENT(frame), PLANE_ARGUMENT(state), PLANE_ARGUMENT(mask),
                 PLANE_ARGUMENT(votes), int8 rules, short16 misfits)
{
    const plane frame = PLANE(frame), state = PLANE(state), mask = PLANE(mask);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (4 * item >= frame.width || y >= frame.height)
        return;
    const int4 now = convert_int4(BYTES(row_of(frame, y)));
    int4 background = convert_int4(WORDS(BACKGROUND(y))), noise = convert_int4(WORDS(NOISE(y)));
    if (rules.s6) {
        const int4 old = background, is_clipped = (old < CLIPPED) | (old > WHITE - CLIPPED);
        const int4 change = clamp(times(old, rules.s0) + rules.s1, (int4)-4095, (int4)4095);
        const int4 relit = clamp(old + 8 * change, (int4)0, (int4)WHITE),
                   doubt = apart(relit, old) >> 3;
        background =
            select(relit, clamp(now << BITS, min(old, relit), max(old, relit)), is_clipped);
        noise = max(noise, select(doubt, 2 * doubt, is_clipped));
        WORDS(BACKGROUND(y)) = convert_ushort4(background);
    }
    if (rules.s7)
        noise = max(noise,
                    convert_int4(shuffle(misfits, convert_ushort4(BYTES(LEVELS(y))) / (ushort)16)));
    if (rules.s6 | rules.s7)
        WORDS(NOISE(y)) = convert_ushort4(noise);
    int4 excess = apart(now, level_of(background));
    if (rules.s5)
        excess -= contrast_of(frame, state, item, y) * rules.s5 >> 8;
    const int4 own = max(times(noise, rules.s2), times(background, rules.s3));
    const int4 threshold = max(own >> 2, rules.s4444);
    int4 votes = -((excess > threshold) + (excess > threshold * 3 / 2));
    if (mask.width)
        votes &= convert_int4(BYTES(row_of(mask, y))) != 0;
    BYTES(row_of(PLANE(votes), y)) = convert_uchar4(votes);
}

/* `rules` holds the rates of the background, the noise and flicker, then `still` and `hold`. */
kernel void learn(PLANE_ARGUMENT(frame), PLANE_ARGUMENT(state), PLANE_ARGUMENT(votes),
                  PLANE_ARGUMENT(foreground), int8 rules)
{
    const plane frame = PLANE(frame), state = PLANE(state), votes = PLANE(votes);
    const int item = (int)get_global_id(0), y = (int)get_global_id(1);
    if (4 * item >= frame.width || y >= frame.height)
        return;
    int4 around = 0;
    for (int i = -1; i <= 1; i++) {
        global const uchar *row = row_of(votes, clamp(y + i, 0, frame.height - 1));
        const int8 sides = beside(row, item, frame.width);
        around += sides.lo + convert_int4(BYTES(row)) + sides.hi;
    }
    const int4 now = convert_int4(BYTES(row_of(frame, y))), level = now << BITS;
    const int4 change = apart(now, convert_int4(BYTES(PREVIOUS(y)))), moves = around >= QUORUM;
    int4 background = convert_int4(WORDS(BACKGROUND(y))), noise = convert_int4(WORDS(NOISE(y)));
    noise += select(times(apart(level, background) - noise, rules.s1),
                    times((change << BITS) - noise, rules.s2), moves);
    background += times(level - background, rules.s0) & ~moves;
    int4 stay = convert_int4(WORDS(STAY(y))) + select((int4)1, (int4)-SETBACK, change > rules.s3);
    stay = clamp(stay, (int4)1, (int4)65535) & moves & (convert_int4(BYTES(row_of(votes, y))) != 0);
    background = select(background, level, stay > rules.s4);
    stay &= stay <= rules.s4;
    WORDS(BACKGROUND(y)) = convert_ushort4(background);
    WORDS(NOISE(y)) = convert_ushort4(noise);
    WORDS(STAY(y)) = convert_ushort4(stay);
    BYTES(PREVIOUS(y)) = convert_uchar4(now);
    BYTES(LEVELS(y)) = convert_uchar4(level_of(background));
    BYTES(row_of(PLANE(foreground), y)) = convert_uchar4((stay > 0) & 255);
}

enum {
    GHOST,
    UNCLEAR,
    THING
};

INLINE int judge_edge(global const uchar *now, global const uchar *levels, int inside, int outside)
{
    const uint step = abs_diff(now[inside], now[outside]);
    const uint before = abs_diff(levels[inside], levels[outside]);
    return 2 * step < before ? GHOST : 4 * before < step ? THING : UNCLEAR;
}

INLINE bool is_still(global const ushort *stay, int start, int end, int patience)
{
    if (max(max(stay[start], stay[end - 1]), stay[(start + end) / 2]) < patience)
        return false;
    int count = 0, old = 0, fresh = 0;
    for (int x = start; x < end; x++) {
        count += stay[x] > 0;
        old += stay[x] >= patience;
        fresh += stay[x] > 0 && 4 * stay[x] <= patience;
    }
    return 3 * old > 2 * count && 12 * fresh <= count;
}

/* `rules` holds the patience, the majority and the tolerance. */
INLINE bool is_ghost(plane frame, plane state, int y, int start, int end, bool is_solid, int4 rules)
{
    global const uchar *now = row_of(frame, y), *former = FORMER(y);
    if (!is_still(STAY(y), start, end, rules.s0 / 4 + 2))
        return false;
    int balance = 0;
    for (int x = start; x < end; x++)
        if (STAY(y)[x] > 0)
            balance += former[x] && abs_diff(now[x], former[x]) <= rules.s2 ? 1 : -2;
    if (balance > 0)
        return true;
    const int inset = end - start > 2;
    const int left = start >= 2 ? judge_edge(now, LEVELS(y), start + inset, start - 2) : THING;
    const int right =
        end + 2 <= frame.width ? judge_edge(now, LEVELS(y), end - 1 - inset, end + 1) : left;
    const int ends = start < 2 || left == right ? right : UNCLEAR;
    return !(ends == THING && is_solid) &&
           is_still(STAY(y), start, end, ends == GHOST ? rules.s0 : rules.s1);
}

/* The first pixel from x on, and before `end`, that is `wanted`, 0 or 255; or else `end`. */
INLINE int seek(global const uchar *marks, int x, int end, uint wanted)
{
    for (; x < end; x = (x | 7) + 1) {
        const ulong word = ((global const ulong *)marks)[x / 8];
        const ulong hits = (wanted ? word : ~word) >> x % 8 * 8;
        if (hits)
            return min(x + (int)(63 - clz(hits & -hits)) / 8, end);
    }
    return end;
}

/* An item walks one row. */
kernel void absorb_ghosts(PLANE_ARGUMENT(frame), PLANE_ARGUMENT(state), PLANE_ARGUMENT(foreground),
                          int4 rules)
{
    const plane frame = PLANE(frame), state = PLANE(state);
    const int y = (int)get_global_id(1), width = frame.width;
    if (y >= frame.height)
        return;
    global uchar *marks = row_of(PLANE(foreground), y);
    for (int next = seek(marks, 0, width, 255); next < width;) {
        const int start = next;
        int end, runs = 0;
        do {
            end = seek(marks, next, width, 0);
            next = seek(marks, end, width, 255);
            runs++;
        } while (next < width && next - end <= GAP);
        if (!is_ghost(frame, state, y, start, end, runs == 1 && end - start >= GAP, rules))
            continue;
        for (int x = start; x < end; x++) {
            FORMER(y)[x] = max(LEVELS(y)[x], (uchar)1);
            LEVELS(y)[x] = row_of(frame, y)[x];
            BACKGROUND(y)[x] = (ushort)(row_of(frame, y)[x] << BITS);
            STAY(y)[x] = marks[x] = 0;
        }
    }
}
