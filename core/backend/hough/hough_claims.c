#include "core/backend/hough/hough_claims.h"

#include <math.h>
#include <stdlib.h>

enum {
    DIRECTION_RANGES = 16,
    /* An edge is traced in stretches of this many steps. From one to the next it may drift
     * sideways by a few pixels, if enough edge pixels lie there. */
    STRETCH = 16,
    MAX_DRIFT = 3,
    MIN_STRETCH_HITS = 6
};

/* A line as b = origin + slope * a, where a runs along the axis that the line is nearer to, and b
 * along the other. Positions on b have 32 bits of fraction. */
typedef struct line_walk {
    const tsr_line_filter *filter;
    bool steep;
    int32_t steps, breadth; /* the image's size along a and b */
    int64_t origin, slope;
    int64_t half_bin;       /* along b; at least half a pixel */
    int32_t claim_distance; /* along b, in pixels */
    int32_t direction_range;
} line_walk;

/* The edge pixels in a line's bin. */
typedef struct support {
    int64_t all, unclaimed;
    int32_t densest_stretch; /* its first step */
} support;

size_t tsr_claim_map_entries(const tsr_image *edges)
{
    return (size_t)tsr_divide_up(edges->width, 2) * (size_t)tsr_divide_up(edges->height, 2);
}

static uint16_t *claims_at(const line_walk *walk, int32_t a, int32_t b)
{
    const size_t columns = ((size_t)walk->filter->edges.width + 1) / 2;
    const size_t x = (size_t)(walk->steep ? b : a);
    const size_t y = (size_t)(walk->steep ? a : b);
    return &walk->filter->claims[y / 2 * columns + x / 2];
}

static line_walk walk_of(const tsr_line_filter *filter, const tsr_hough_angle *angle, double rho)
{
    const tsr_hough_job *job = filter->job;
    const bool steep = abs(angle->cosine) >= abs(angle->sine);
    const double b_weight = (steep ? angle->cosine : angle->sine) * 0x1p-30;
    const double a_weight = (steep ? angle->sine : angle->cosine) * 0x1p-30;
    const double half_bin = fmax((double)job->params.rho_step / fabs(b_weight), 1) / 2;
    const int32_t direction = tsr_direction_of(angle->cosine >> 15, angle->sine >> 15);
    return (line_walk){.filter = filter,
                       .steep = steep,
                       .steps = steep ? job->edges->height : job->edges->width,
                       .breadth = steep ? job->edges->width : job->edges->height,
                       .origin = (int64_t)(rho / b_weight * 0x1p32),
                       .slope = (int64_t)(-a_weight / b_weight * 0x1p32),
                       .half_bin = (int64_t)(half_bin * 0x1p32),
                       .claim_distance = (int32_t)(job->claim_distance / fabs(b_weight) + half_bin),
                       .direction_range = direction / (TSR_DIRECTIONS / DIRECTION_RANGES)};
}

static int32_t nearest_pixel(const line_walk *walk, int32_t a)
{
    return (int32_t)((walk->origin + walk->slope * a + (INT64_C(1) << 31)) >> 32);
}

static void count_step(const line_walk *walk, int32_t a, support *counts)
{
    const int64_t position = walk->origin + walk->slope * a;
    const int32_t first = tsr_max((int32_t)((position - walk->half_bin) >> 32) + 1, 0);
    const int32_t last = tsr_min((int32_t)((position + walk->half_bin) >> 32), walk->breadth - 1);
    for (int32_t b = first; b <= last; b++) {
        if (!tsr_is_edge(&walk->filter->edges, walk->steep, a, b))
            continue;
        counts->all++;
        counts->unclaimed += !(*claims_at(walk, a, b) >> walk->direction_range & 1);
    }
}

static support support_of(const line_walk *walk)
{
    support counts = {0};
    int64_t densest = 0;
    int64_t previous = 0;
    for (int32_t first = 0; first < walk->steps; first += STRETCH) {
        const int64_t before = counts.unclaimed;
        for (int32_t a = first; a < tsr_min(first + STRETCH, walk->steps); a++)
            count_step(walk, a, &counts);
        /* With the stretch before it, so that a short piece of clutter does not win. */
        const int64_t own = counts.unclaimed - before;
        if (2 * own + previous > densest) {
            densest = 2 * own + previous;
            counts.densest_stretch = first;
        }
        previous = own;
    }
    return counts;
}

static int32_t hits_in_stretch(const line_walk *walk, int32_t first, int32_t offset)
{
    int32_t hits = 0;
    for (int32_t a = first; a < first + STRETCH; a++)
        hits += tsr_is_edge(&walk->filter->edges, walk->steep, a, nearest_pixel(walk, a) + offset);
    return hits;
}

/* How far beside the line the edge runs in this stretch, given how far it did in the last. */
static int32_t follow_edge(const line_walk *walk, int32_t first, int32_t offset)
{
    int32_t best = offset;
    int32_t best_hits = MIN_STRETCH_HITS - 1;
    for (int32_t i = 0; i <= 2 * MAX_DRIFT && best_hits < STRETCH; i++) {
        const int32_t tried = offset + (i % 2 ? -(i + 1) / 2 : i / 2); /* the nearest first */
        const int32_t hits = hits_in_stretch(walk, first, tried);
        if (hits > best_hits) {
            best = tried;
            best_hits = hits;
        }
    }
    return best;
}

/* For the line's own range of directions and the two beside it. */
static void claim_stretch(const line_walk *walk, int32_t first, int32_t offset)
{
    const uint32_t ranges = 7u << (walk->direction_range + DIRECTION_RANGES - 1) % DIRECTION_RANGES;
    const uint16_t bits = (uint16_t)(ranges | ranges >> DIRECTION_RANGES);
    for (int32_t a = first; a < tsr_min(first + STRETCH, walk->steps); a += 2) {
        const int32_t middle = nearest_pixel(walk, a) + offset;
        const int32_t last = tsr_min(middle + walk->claim_distance - 1, walk->breadth - 1);
        for (int32_t b = tsr_max(middle - walk->claim_distance + 1, 0) & ~1; b <= last; b += 2)
            *claims_at(walk, a, b) |= bits;
    }
}

/* Claims the pixels around the line, and around its edge where that curves away from it. */
static void claim_from(const line_walk *walk, int32_t start, int32_t stride)
{
    int32_t offset = 0;
    for (int32_t first = start; first >= 0 && first < walk->steps; first += stride) {
        offset = follow_edge(walk, first, offset);
        claim_stretch(walk, first, 0);
        if (offset != 0)
            claim_stretch(walk, first, offset);
    }
}

bool tsr_claim_line(const tsr_line_filter *filter, const tsr_hough_angle *angle, double rho)
{
    const line_walk walk = walk_of(filter, angle, rho);
    const support counts = support_of(&walk);
    /* A line with enough votes of its own may share more, as where two meet at a sharp angle. */
    const int64_t min_percent = counts.unclaimed >= filter->job->params.min_votes ? 50 : 70;
    if (100 * counts.unclaimed < min_percent * counts.all)
        return false;
    claim_from(&walk, counts.densest_stretch, STRETCH);
    claim_from(&walk, counts.densest_stretch - STRETCH, -STRETCH);
    return true;
}
