/* Grows seeds into candidates, with the results of the CPU's hough_growth.c, which has the rules.
 *
 * The rounds of one seed can scan the whole image many times, which is too long for one work-item.
 * So a work-group grows each seed. Its items, here called lanes, test a range of steps together and
 * share the results as bits. The first lane applies the rules to those bits, and then each lane
 * adds up its own hits. All lanes hold the same `growth`, so they all reach the same barriers. */
#include "cl/ops/hough/hough_strips.cl"

#define FIRST_REACH 12
#define MOST_ROUNDS 16
#define HIT_SCORE 16
#define MAX_SLOPE (POSITION_ONE * 5 / 4)
#define LONG_CANDIDATE 32
#define LANE_STEPS 8
#define MOMENT_COUNT 6

/* tsr_candidate. No votes means that the seed gave nothing. */
typedef struct candidate {
    long start;
    int slope, width, first, last, steep;
    int x0, y0, x1, y1;
    uint votes;
} candidate;

typedef struct moments {
    long count, u, v, uu, uv, width;
} moments;

typedef struct growth {
    strips points;
    int anchor_a, anchor_b;
    long position;
    int slope;
    int gap_steps;
    int miss_cost, most_miss_cost, most_gap_cost;
} growth;

/* The flags are no bools, which Rusticl 22.3 mixes up in an array of structs. */
typedef struct cross_section {
    int v, width;
    uint is_near;   /* in the nearest three pixels: a hit just after the end */
    uint is_beside; /* in the nearest two: a hit anywhere */
} cross_section;

/* How far a scan has come, in steps from the anchor. */
typedef struct progress {
    int deficit, last_hit, end;
    int is_over;
} progress;

/* What the lanes tell each other. The first three have a bit for each step of the stretch. */
typedef struct exchange {
    uint near[MOST_LANES * LANE_STEPS / 32];
    uint beside[MOST_LANES * LANE_STEPS / 32];
    uint hits[MOST_LANES * LANE_STEPS / 32];
    int end, is_over;
    long parts[MOMENT_COUNT][MOST_LANES + 1];
    long totals[MOMENT_COUNT];
} exchange;

INLINE int trailing_ones(uint bits)
{
    return popcount(bits & ~(bits + 1));
}

/* A mask of the lowest `count` bits, up to 32. */
INLINE uint ones(int count)
{
    return count < 32 ? (1u << count) - 1 : UINT_MAX;
}

/* Loads without a condition, so that a lane's loads can all be under way at once. */
INLINE cross_section probe(const growth *g, int a, long position)
{
    const int halves = (int)(position >> 15) + 1;
    const int nearest = halves >> 1;
    const bool is_inside =
        (uint)(nearest + 1) <= (uint)g->points.breadth + 1 && (uint)a < (uint)g->points.length;
    const int padded = nearest - 4 + STRIP_MARGIN;
    const uint word = g->points.words[is_inside ? (padded >> 3) * g->points.stride + a : 0];
    const uint points = is_inside ? word >> (padded & 7) : 0;
    const int middle = points >> 4 & 1;
    const int above = trailing_ones(points >> 5 & 15);
    const int below = clz(~(points << 28));
    const int lean = middle ? 0 : min(above, 1) - min(below, 1);
    return (cross_section){2 * (nearest - g->anchor_b) + above - below + lean,
                           below + middle + above, (points & 0x38u) != 0,
                           (points & 0x18u << (halves & 1)) != 0};
}

/* Applies the rules to the `count` steps after `base`, and returns a bit for each hit. */
INLINE uint follow_word(const growth *g, progress *p, int reach, int base, int count, uint near,
                        uint beside)
{
    uint hits = 0;
    for (int done = 0; done < count && !p->is_over;) {
        int run = base + done == p->end ? min(trailing_ones(near >> done), reach - p->end) : 0;
        if (run == 0) {
            done = min(done + trailing_ones(~(beside >> done)), count);
            const int gap = base + done - p->last_hit;
            p->is_over = gap > g->gap_steps;
            if (p->is_over || done == count)
                break;
            p->deficit += min(gap * g->miss_cost, g->most_gap_cost);
            p->is_over = p->deficit - HIT_SCORE > 2 * g->most_gap_cost;
            if (p->is_over)
                break;
            /* Stops at the hit that clears the deficit, since is_near counts from there on. */
            run = clamp((p->deficit + HIT_SCORE - 1) / HIT_SCORE, 1, trailing_ones(beside >> done));
        }
        hits |= ones(run) << done;
        done += run;
        p->last_hit = base + done;
        p->deficit = max(p->deficit - run * HIT_SCORE, 0);
        p->end = p->deficit == 0 ? p->last_hit : p->end;
        p->is_over = p->end >= reach;
    }
    return hits;
}

/* For the first lane: applies the rules to the steps after `base` up to `last`. */
INLINE void follow_stretch(const growth *g, progress *p, int reach, int base, int last,
                           local exchange *shared)
{
    for (int word = 0; base < last && !p->is_over; word++, base += 32) {
        const int count = min(last - base, 32);
        shared->hits[word] = follow_word(g, p, reach, base, count, shared->near[word] & ones(count),
                                         shared->beside[word] & ones(count));
    }
    shared->end = p->end;
}

/* Adds a lane's hits from step `first` on to `sums`. Sums about its first step fit in an int. */
INLINE void add_hits(moments *sums, uint hits, const cross_section *found, int first, int direction)
{
    int count = 0, i_sum = 0, ii = 0, v = 0, iv = 0, width = 0;
    UNROLL
    for (int i = 0; i < LANE_STEPS; i++) {
        const int hit = hits >> i & 1;
        count += hit;
        i_sum += hit * i;
        ii += hit * i * i;
        v += hit * found[i].v;
        iv += hit * i * found[i].v;
        width += hit * found[i].width;
    }
    sums->count += count;
    sums->u += direction * (first * count + i_sum);
    sums->v += v;
    sums->uu += (long)first * (first * count + 2 * i_sum) + ii;
    sums->uv += (long)(direction * first) * v + direction * iv;
    sums->width += width;
}

INLINE void probe_lane(const growth *g, int first, int direction, cross_section *found,
                       local exchange *shared)
{
    long position = g->position + (long)g->slope * (direction * first);
    uint near = 0;
    uint beside = 0;
    UNROLL
    for (int i = 0; i < LANE_STEPS; i++, position += direction * g->slope) {
        found[i] = probe(g, g->anchor_a + direction * (first + i), position);
        near |= found[i].is_near << i;
        beside |= found[i].is_beside << i;
    }
    ((local uchar *)shared->near)[get_local_id(0)] = near;
    ((local uchar *)shared->beside)[get_local_id(0)] = beside;
}

/* Adds this lane's hits up to the candidate's end to `sums`, and gives the steps to that end. */
INLINE int scan(const growth *g, int direction, int reach, moments *sums, local exchange *shared)
{
    const int lane = get_local_id(0);
    const int steps = direction > 0 ? g->points.length - 1 - g->anchor_a : g->anchor_a;
    const int stretch = min((int)get_local_size(0) * LANE_STEPS, (reach + 48) & -LANE_STEPS);
    moments running = *sums;
    progress p = {0, 0, 0, false};
    int base = 0;
    int end = 0;
    bool is_over = false;
    do {
        const int last = min(base + stretch, steps);
        const int first = base + 1 + lane * LANE_STEPS;
        cross_section found[LANE_STEPS] = {{0}};
        if (first <= last)
            probe_lane(g, first, direction, found, shared);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane == 0) {
            follow_stretch(g, &p, reach, base, last, shared);
            shared->is_over = p.is_over || last == steps;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        end = shared->end;
        is_over = shared->is_over;
        const uint hits = first <= (is_over ? end : last) ? ((local uchar *)shared->hits)[lane] : 0;
        const uint settled = hits & ones(clamp(end + 1 - first, 0, LANE_STEPS));
        if (settled)
            add_hits(&running, settled, found, first, direction);
        if (end > base)
            *sums = running;
        if (hits != settled && !is_over)
            add_hits(&running, hits ^ settled, found, first, direction);
        base = last;
    } while (!is_over);
    return end;
}

INLINE moments sum_over_lanes(const moments *own, local exchange *shared)
{
    const int lane = get_local_id(0);
    const int lanes = get_local_size(0);
    const long parts[MOMENT_COUNT] = {own->count, own->u, own->v, own->uu, own->uv, own->width};
    UNROLL
    for (int i = 0; i < MOMENT_COUNT; i++)
        shared->parts[i][lane] = parts[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = lane; i < MOMENT_COUNT; i += lanes) {
        long total = 0;
        for (int other = 0; other < lanes; other++)
            total += shared->parts[i][other];
        shared->totals[i] = total;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    local const long *totals = shared->totals;
    return (moments){totals[0], totals[1], totals[2], totals[3], totals[4], totals[5]};
}

INLINE void fit(growth *g, const moments *sums)
{
    if (sums->count < LEAST_HITS)
        return;
    const long mean_u = sums->u * 256 / sums->count;
    const long spread = sums->uu * 256 - mean_u * sums->u;
    const long covariance = sums->uv * 256 - mean_u * sums->v;
    const bool is_small = spread < 1L << 40;
    const long slope = (is_small ? covariance * (POSITION_ONE / 2) : covariance) /
                       (is_small ? spread : spread >> 15);
    g->slope = (int)clamp(slope, (long)-MAX_SLOPE, (long)MAX_SLOPE);
    g->position = (long)g->anchor_b * POSITION_ONE +
                  (sums->v * (POSITION_ONE / 2) - g->slope * sums->u) / sums->count;
}

INLINE void set_miss_cost(growth *g, int hits, int steps)
{
    g->miss_cost = min(hits * HIT_SCORE / max(2 * (steps - hits), 1), g->most_miss_cost);
}

INLINE bool set_anchor(growth *g, strips points, const hough_walk *walk, int k, int threshold)
{
    *g = (growth){.points = points,
                  .slope = walk->slope,
                  .gap_steps = walk->gap_steps,
                  .most_miss_cost = max(HIT_SCORE / 2, 3 * threshold - 10),
                  .most_gap_cost = HIT_SCORE * max(3, threshold - 5)};
    set_miss_cost(g, threshold, 2 * BLOCK_STEPS);
    cross_section hit = {0};
    for (int i = 0; i < 2 * BLOCK_STEPS && !hit.is_beside; i++) {
        const int u = i % 2 ? -(i + 1) / 2 : i / 2;
        g->anchor_a = k * BLOCK_STEPS + u;
        g->position = block_position(walk, k) + g->slope * u;
        hit = probe(g, g->anchor_a, g->position);
    }
    g->anchor_b = hit.v >> 1;
    return hit.is_beside;
}

INLINE int pixel_at(const growth *g, long position)
{
    return clamp((int)((position + POSITION_ONE / 2) >> 16), 0, g->points.breadth - 1);
}

/* `least` are the votes and the square length that a candidate must have. */
INLINE candidate candidate_of(const growth *g, const moments *sums, int back, int ahead, int steep,
                              long2 least)
{
    const long start = g->position - (long)g->slope * back;
    const int4 ends = (int4)(g->anchor_a - back, pixel_at(g, start), g->anchor_a + ahead,
                             pixel_at(g, start + (long)g->slope * (back + ahead)));
    const int4 segment = steep ? ends.yxwz : ends.y <= ends.w ? ends : ends.zwxy;
    const long2 sides = convert_long2(ends.zw - ends.xy);
    const bool counts = abs(g->slope) < MAX_SLOPE && sums->count >= least.x &&
                        sides.x * sides.x + sides.y * sides.y >= least.y;
    const int width = (int)(sums->width * POSITION_ONE / sums->count);
    return (candidate){start,
                       g->slope,
                       width,
                       ends.x,
                       ends.z,
                       steep,
                       segment.x,
                       segment.y,
                       segment.z,
                       segment.w,
                       counts ? (uint)sums->count : 0};
}

/* A seed is the index of its walk << 16 | k. */
kernel void grow_seeds(global ushort *words, global const uchar *thresholds, int4 map,
                       global const hough_walk *walks, global const uint *seeds, int first_seed,
                       long2 least, global candidate *candidates)
{
    local exchange shared;
    const int index = group_index(0);
    const uint seed = seeds[first_seed + index];
    const hough_walk walk = walks[seed >> 16];
    const int k = seed & 0xFFFF;
    growth g;
    const bool has_anchor = set_anchor(&g, strips_of(words, map, walk.steep), &walk, k,
                                       threshold_at(thresholds, map, &walk, k));
    moments sums = {0};
    int back = 0;
    int ahead = 0;
    int round = 0;
    bool goes_on = true;
    do {
        const int reach = FIRST_REACH << round;
        const int span_before = back + ahead;
        const cross_section anchor = probe(&g, g.anchor_a, g.position);
        moments own = {0};
        if (get_local_id(0) == 0)
            own = (moments){.count = 1,
                            .v = anchor.is_near ? anchor.v : 0,
                            .width = anchor.is_near ? anchor.width : 1};
        const int new_back = scan(&g, -1, reach, &own, &shared);
        const int new_ahead = scan(&g, 1, reach, &own, &shared);
        const moments new_sums = sum_over_lanes(&own, &shared);
        goes_on = span_before < LONG_CANDIDATE || 2 * (new_back + new_ahead) >= span_before;
        if (goes_on) {
            sums = new_sums;
            back = new_back;
            ahead = new_ahead;
            fit(&g, &sums);
            set_miss_cost(&g, (int)sums.count, back + ahead + 1);
            goes_on = has_anchor && (back + ahead > span_before || max(back, ahead) >= reach);
        }
    } while (goes_on && ++round < MOST_ROUNDS);
    if (get_local_id(0) == 0) {
        candidate grown = candidate_of(&g, &sums, back, ahead, walk.steep, least);
        grown.votes = has_anchor ? grown.votes : 0;
        candidates[index] = grown;
    }
}
