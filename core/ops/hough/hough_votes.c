/* Voting on the CPU. Edge pixels are gathered into lists of a bounded size, which vote whenever
 * they are full. A crowded 8x8 square is listed as one patch, since that votes faster than its
 * pixels would. Threads share out the angles, so no two of them write to one row of the
 * accumulator. */
#include "core/ops/hough/hough_votes.h"

#include "core/base/stripes.h"

#include <string.h>

enum {
    MOST_POINTS = 1 << 17,
    MOST_PATCHES = 1 << 13,
    /* A patch takes as long to vote as this many points, and the tables for patches as this many.
     */
    PATCH_POINTS = 7,
    TABLE_POINTS = 1500,
    PATCH_PIXELS = TSR_PATCH_SIDE * TSR_PATCH_SIDE,
    /* Points are listed down bands this many words wide. Those that follow each other then vote in
     * a short piece of each row, which stays in the first cache at any image size. */
    BAND_WORDS = 4,
    BAND_PATCHES = BAND_WORDS * TSR_WORD_BITS / TSR_PATCH_SIDE,
    VOTE_COST = 5
};

/* Room for all peaks twice, for sorting. The votes of one angle span the image's diagonal plus some
 * rounding error, which is just over last_bin columns. At most every second one is a peak. */
static uint64_t twice_the_peaks(const tsr_hough_job *job)
{
    return (uint64_t)job->angles * (uint64_t)(job->last_bin + job->last_bin / 1024 + 4);
}

tsr_hough_votes tsr_take_hough_votes(tsr_arena *arena, const tsr_hough_job *job)
{
    tsr_hough_votes votes = {.job = job, .words = tsr_divide_up(job->edges->width, TSR_WORD_BITS)};
    const uint64_t words = (uint64_t)votes.words * (uint64_t)job->edges->height;
    const size_t point_capacity =
        words * TSR_WORD_BITS < MOST_POINTS ? (size_t)words * TSR_WORD_BITS : MOST_POINTS;
    votes.angles = tsr_take(arena, (uint64_t)job->angles, sizeof *votes.angles);
    votes.bits = tsr_take(arena, words, sizeof *votes.bits);
    votes.stride = job->bins + TSR_PATCH_COLUMNS;
    votes.cells =
        tsr_take(arena, (uint64_t)job->angles * (uint64_t)votes.stride, sizeof *votes.cells);
    votes.keys = tsr_take(arena, twice_the_peaks(job), sizeof *votes.keys);
    votes.points = votes.unsorted = tsr_take(arena, point_capacity, sizeof *votes.points);
    if (job->params.dx) {
        votes.unsorted = tsr_take(arena, point_capacity, sizeof *votes.unsorted);
        votes.directions = tsr_take(arena, point_capacity, sizeof *votes.directions);
        votes.starts = tsr_take(arena, TSR_DIRECTIONS + 1, sizeof *votes.starts);
    } else if (job->params.rho_step >= 1) {
        votes.patches = tsr_take(arena, MOST_PATCHES, sizeof *votes.patches);
        votes.transposed = tsr_take(arena, MOST_PATCHES, sizeof *votes.transposed);
    }
    votes.stripe_peaks = tsr_take(arena, (uint64_t)job->context->threads * TSR_STRIPES_PER_WORKER,
                                  sizeof *votes.stripe_peaks);
    return votes;
}

static void pack_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_hough_votes *votes = argument;
    const tsr_hough_job *job = votes->job;
    const tsr_iterator edges = tsr_iterate(job->edges);
    const tsr_iterator mask = job->params.mask ? tsr_iterate(job->params.mask) : edges;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        job->context->kernels->bits->pack(tsr_row(edges, y), tsr_row(mask, y),
                                          votes->bits + y * votes->words,
                                          (size_t)job->edges->width);
}

/* A counting sort, which also leaves out the points without a gradient. */
static void sort_by_direction(const tsr_hough_votes *votes)
{
    const tsr_iterator dx = tsr_iterate(votes->job->params.dx);
    const tsr_iterator dy = tsr_iterate(votes->job->params.dy);
    uint32_t *starts = votes->starts;
    memset(starts, 0, (TSR_DIRECTIONS + 1) * sizeof *starts);
    for (size_t i = 0; i < votes->point_count; i++) {
        const tsr_edge_point point = votes->unsorted[i];
        const int32_t gx = ((const int16_t *)tsr_row(dx, point.y))[point.x];
        const int32_t gy = ((const int16_t *)tsr_row(dy, point.y))[point.x];
        const int32_t direction = gx || gy ? tsr_direction_of(gx, gy) : TSR_DIRECTIONS;
        votes->directions[i] = (uint16_t)direction;
        starts[direction]++;
    }
    for (int32_t direction = 1; direction <= TSR_DIRECTIONS; direction++)
        starts[direction] += starts[direction - 1];
    for (size_t i = 0; i < votes->point_count; i++)
        votes->points[--starts[votes->directions[i]]] = votes->unsorted[i];
}

/* A kernel may vote for a whole group. The rows that are not wanted are these. */
typedef struct dummy_rows {
    uint32_t rows[TSR_GROUP_ANGLES][TSR_PATCH_COLUMNS];
} dummy_rows;

static tsr_angle_group group_of(const tsr_hough_votes *votes, int32_t first, uint32_t lanes,
                                dummy_rows *discarded)
{
    tsr_angle_group group = {.shift = votes->job->shift};
    for (size_t i = 0; i < TSR_GROUP_ANGLES; i++)
        group.rows[i] = discarded->rows[i];
    for (; lanes; lanes &= lanes - 1) {
        const int32_t row = first + __builtin_ctz(lanes);
        const tsr_hough_angle *angle = &votes->angles[row];
        const size_t i = group.wanted_rows++;
        group.x_weights[i] = angle->x_weight;
        group.y_weights[i] = angle->y_weight;
        group.offsets[i] = angle->offset;
        group.rows[i] = votes->cells + row * votes->stride + angle->first_column;
    }
    return group;
}

/* The points from `start` to `end`, and any patches. */
static void vote_in_lanes(const tsr_hough_votes *votes, int32_t first, uint32_t lanes, size_t start,
                          size_t end)
{
    if (!lanes || (start == end && votes->patch_count == 0))
        return;
    const tsr_hough_kernels *kernels = votes->job->context->kernels->hough;
    dummy_rows discarded = {0};
    const tsr_angle_group group = group_of(votes, first, lanes, &discarded);
    kernels->vote(votes->points + start, end - start, &group);
    if (votes->patch_count > 0)
        kernels->vote_patches(votes->patches, votes->transposed, votes->patch_count, &group);
}

/* Neighbouring directions that the same angles accept vote together. A bit stands for an angle. */
static void vote_by_direction(const tsr_hough_votes *votes, int32_t first, int32_t rows)
{
    uint8_t changes[TSR_DIRECTIONS] = {0}; /* from the direction before */
    uint32_t lanes = 0;
#pragma GCC unroll 1 /* copies would gain nothing */
    for (int32_t i = 0; i < rows; i++) {
        const tsr_hough_angle *angle = &votes->angles[first + i];
        changes[angle->first_direction] ^= (uint8_t)(1 << i);
        changes[(angle->first_direction + angle->directions) % TSR_DIRECTIONS] ^= (uint8_t)(1 << i);
        lanes |= (uint32_t)tsr_angle_accepts(angle, TSR_DIRECTIONS - 1) << i;
    }
    size_t start = 0;
    for (int32_t direction = 0; direction < TSR_DIRECTIONS; direction++) {
        if (!changes[direction])
            continue;
        vote_in_lanes(votes, first, lanes, start, votes->starts[direction]);
        lanes ^= changes[direction];
        start = votes->starts[direction];
    }
    vote_in_lanes(votes, first, lanes, start, votes->starts[TSR_DIRECTIONS]);
}

/* The stripe's y counts groups of angles, not rows of pixels. */
static void vote_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_hough_votes *votes = argument;
    const tsr_hough_job *job = votes->job;
    for (int32_t group = stripe->window.y0; group < stripe->window.y1; group++) {
        const int32_t first = group * TSR_GROUP_ANGLES;
        const int32_t rows = tsr_min(TSR_GROUP_ANGLES, job->angles - first);
        if (votes->is_first_part)
            memset(votes->cells + first * votes->stride, 0,
                   (size_t)rows * (size_t)votes->stride * sizeof *votes->cells);
        if (job->params.dx)
            vote_by_direction(votes, first, rows);
        else
            vote_in_lanes(votes, first, (1u << rows) - 1, 0, votes->point_count);
    }
}

static void add_points(tsr_hough_votes *votes, tsr_edge_patch patch)
{
    votes->point_count =
        (size_t)(tsr_list_patch(patch, votes->unsorted + votes->point_count) - votes->unsorted);
}

/* Inserts at a scattered position. Neighbouring patches add to the same cells, so in the image's
 * order each would stall on the stores of the one before. */
static void add_patch(tsr_hough_votes *votes, tsr_edge_patch patch, int32_t points)
{
    votes->points_in_patches += (size_t)points;
    const size_t last = votes->patch_count++;
    const uint32_t golden_turn = (uint32_t)last * UINT32_C(0x9E3779B9);
    const size_t place = (size_t)((uint64_t)golden_turn * votes->patch_count >> 32);
    votes->patches[last] = place < last ? votes->patches[place] : patch;
    votes->patches[place] = patch;
}

static size_t cost_of_patches(const tsr_hough_votes *votes)
{
    return TABLE_POINTS + votes->patch_count * PATCH_POINTS;
}

static tsr_status vote_and_empty_lists(tsr_context *context, tsr_hough_votes *votes)
{
    const tsr_hough_job *job = votes->job;
    if (votes->points_in_patches < cost_of_patches(votes))
        while (votes->patch_count > 0)
            add_points(votes, votes->patches[--votes->patch_count]);
    for (size_t i = 0; i < votes->patch_count; i++) {
        const tsr_edge_patch patch = votes->patches[i];
        votes->transposed[i] = (tsr_edge_patch){patch.y, patch.x, tsr_transpose_square(patch.bits)};
    }
    if (job->params.dx)
        sort_by_direction(votes);
    const size_t work = votes->point_count + votes->patch_count * PATCH_POINTS;
    const tsr_window groups = {0, 0, (int32_t)work + 1,
                               tsr_divide_up(job->angles, TSR_GROUP_ANGLES)};
    const tsr_stripe_plan plan = tsr_plan_stripes(
        context, groups, 0, job->params.dx ? VOTE_COST : VOTE_COST * TSR_GROUP_ANGLES);
    const tsr_status status = tsr_run_stripes(context, &plan, 0, vote_stripe, votes);
    votes->point_count = votes->patch_count = votes->points_in_patches = 0;
    votes->is_first_part = false;
    return status;
}

/* Whether the lists have room for one more band of patches, also if they all become points. */
static bool has_room(const tsr_hough_votes *votes)
{
    const size_t most_listed = votes->point_count + cost_of_patches(votes);
    return votes->patch_count + BAND_PATCHES <= MOST_PATCHES &&
           most_listed + (size_t)BAND_PATCHES * PATCH_PIXELS <= MOST_POINTS;
}

/* A patch must lie wholly in the image, so one at the right border moves back. */
static void list_square(tsr_hough_votes *votes, int32_t x, int32_t y, uint64_t bits)
{
    const tsr_image *edges = votes->job->edges;
    const int32_t excess = tsr_max(x + TSR_PATCH_SIDE - edges->width, 0);
    const int32_t points = __builtin_popcountll(bits);
    if (votes->patches && points >= PATCH_POINTS && excess <= x &&
        y + TSR_PATCH_SIDE <= edges->height)
        add_patch(votes, (tsr_edge_patch){(uint32_t)(x - excess), (uint32_t)y, bits << excess},
                  points);
    else
        add_points(votes, (tsr_edge_patch){(uint32_t)x, (uint32_t)y, bits});
}

/* Lists some words of the eight rows from y. Each square starts at the next column that has a
 * point, which takes fewer of them than a grid does. */
static void list_band(tsr_hough_votes *votes, int32_t first_word, int32_t words, int32_t y)
{
    uint64_t rows[BAND_WORDS + 1][TSR_PATCH_SIDE];
    uint64_t columns[BAND_WORDS + 1];
    for (int32_t word = 0; word < words; word++)
        columns[word] = tsr_read_eight_rows(votes, first_word + word, y, rows[word]);
    memset(rows[words], 0, sizeof rows[words]);
    columns[words] = 0;
    for (int32_t word = 0; word < words; word++) {
        while (columns[word]) {
            const int32_t x = __builtin_ctzll(columns[word]);
            uint64_t bits = 0;
            TSR_UNROLL
            for (int32_t i = 0; i < TSR_PATCH_SIDE; i++)
                bits |= (rows[word][i] >> x & 0xFF) << 8 * i;
            columns[word] &= ~(UINT64_C(0xFF) << x);
            const int32_t inside = TSR_WORD_BITS - x;
            if (inside < TSR_PATCH_SIDE) {
                for (int32_t i = 0; i < TSR_PATCH_SIDE; i++)
                    bits |= (rows[word + 1][i] << inside & 0xFF) << 8 * i;
                columns[word + 1] &= ~(UINT64_C(0xFF) >> inside);
            }
            list_square(votes, (first_word + word) * TSR_WORD_BITS + x, y, bits);
        }
    }
}

tsr_status tsr_cast_votes(tsr_context *context, tsr_hough_votes *votes)
{
    const tsr_image *edges = votes->job->edges;
    tsr_tabulate_angles(votes->job, votes->angles);
    const tsr_stripe_plan packing = tsr_plan_stripes(context, tsr_image_window(edges), 0, 1);
    TSR_TRY(tsr_run_stripes(context, &packing, 0, pack_stripe, votes));

    votes->is_first_part = true;
    for (int32_t word = 0; word < votes->words; word += BAND_WORDS) {
        const int32_t words = tsr_min(BAND_WORDS, votes->words - word);
        for (int32_t y = 0; y < edges->height; y += TSR_PATCH_SIDE) {
            if (!has_room(votes))
                TSR_TRY(vote_and_empty_lists(context, votes));
            list_band(votes, word, words, y);
        }
    }
    return vote_and_empty_lists(context, votes);
}
