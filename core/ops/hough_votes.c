/* Points are listed in parts of a bounded size. Threads share out the angles, so no two of them
 * write to one row. */
#include "core/ops/hough_votes.h"

#include "core/base/stripes.h"

#include <string.h>

enum {
    MOST_POINTS = 1 << 17,
    /* Points are listed down bands this many words wide. Those that follow each other then vote in
     * a short piece of each row, which stays in the first cache at any image size. */
    BAND_WORDS = 4,
    VOTE_COST = 5
};

tsr_hough_votes tsr_take_hough_votes(tsr_arena *arena, const tsr_hough_job *job)
{
    tsr_hough_votes votes = {.job = job, .words = tsr_divide_up(job->edges->width, TSR_WORD_BITS)};
    const uint64_t words = (uint64_t)votes.words * (uint64_t)job->edges->height;
    votes.point_capacity =
        words * TSR_WORD_BITS < MOST_POINTS ? (size_t)words * TSR_WORD_BITS : MOST_POINTS;
    votes.angles = tsr_take(arena, (uint64_t)job->angles, sizeof *votes.angles);
    votes.bits = tsr_take(arena, words, sizeof *votes.bits);
    votes.cells = tsr_take(arena, (uint64_t)job->angles * (uint64_t)job->bins, sizeof *votes.cells);
    votes.keys = tsr_take(arena, tsr_most_peaks(job), sizeof *votes.keys);
    votes.points = votes.unsorted = tsr_take(arena, votes.point_capacity, sizeof *votes.points);
    if (job->params.dx) {
        votes.unsorted = tsr_take(arena, votes.point_capacity, sizeof *votes.unsorted);
        votes.directions = tsr_take(arena, votes.point_capacity, sizeof *votes.directions);
        votes.starts = tsr_take(arena, TSR_DIRECTIONS + 1, sizeof *votes.starts);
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

/* Which of a ballot's angles, from `first`, exist and accept a direction: a bit for each. */
static uint32_t open_lanes(const tsr_hough_votes *votes, int32_t first, int32_t direction)
{
    uint32_t lanes = 0;
    for (int32_t i = 0; i < tsr_min(TSR_BALLOT_ANGLES, votes->job->angles - first); i++)
        lanes |= (uint32_t)tsr_angle_accepts(&votes->angles[first + i], direction) << i;
    return lanes;
}

static void vote_in_lanes(const tsr_hough_votes *votes, int32_t first, uint32_t lanes, size_t start,
                          size_t end)
{
    if (!lanes || start == end)
        return;
    const tsr_hough_job *job = votes->job;
    uint32_t discarded[TSR_BALLOT_ANGLES] = {0};
    tsr_ballot ballot = {.shift = job->shift};
    for (int32_t i = 0; i < TSR_BALLOT_ANGLES; i++) {
        ballot.rows[i] = &discarded[i];
        if (!(lanes >> i & 1))
            continue;
        const tsr_hough_angle *angle = &votes->angles[first + i];
        ballot.x_weights[i] = angle->x_weight;
        ballot.y_weights[i] = angle->y_weight;
        ballot.offsets[i] = angle->offset;
        ballot.rows[i] = votes->cells + (first + i) * job->bins + angle->first_column;
    }
    job->context->kernels->hough->vote(votes->points + start, end - start, &ballot);
}

/* Neighbouring directions that the same angles accept vote together. */
static void vote_by_direction(const tsr_hough_votes *votes, int32_t first)
{
    uint32_t lanes = 0;
    size_t start = 0;
    for (int32_t direction = 0; direction < TSR_DIRECTIONS; direction++) {
        if (votes->starts[direction] == votes->starts[direction + 1])
            continue;
        const uint32_t next_lanes = open_lanes(votes, first, direction);
        if (next_lanes == lanes)
            continue;
        vote_in_lanes(votes, first, lanes, start, votes->starts[direction]);
        lanes = next_lanes;
        start = votes->starts[direction];
    }
    vote_in_lanes(votes, first, lanes, start, votes->starts[TSR_DIRECTIONS]);
}

/* A row of the stripe is a ballot. */
static void vote_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_hough_votes *votes = argument;
    const tsr_hough_job *job = votes->job;
    for (int32_t ballot = stripe->window.y0; ballot < stripe->window.y1; ballot++) {
        const int32_t first = ballot * TSR_BALLOT_ANGLES;
        const int32_t rows = tsr_min(TSR_BALLOT_ANGLES, job->angles - first);
        if (votes->is_first_part)
            memset(votes->cells + first * job->bins, 0,
                   (size_t)rows * (size_t)job->bins * sizeof *votes->cells);
        if (job->params.dx)
            vote_by_direction(votes, first);
        else
            vote_in_lanes(votes, first, (1u << rows) - 1, 0, votes->point_count);
    }
}

static tsr_status vote_and_empty_list(tsr_context *context, tsr_hough_votes *votes)
{
    const tsr_hough_job *job = votes->job;
    if (job->params.dx)
        sort_by_direction(votes);
    const tsr_window ballots = {0, 0, (int32_t)votes->point_count + 1,
                                tsr_divide_up(job->angles, TSR_BALLOT_ANGLES)};
    const tsr_stripe_plan plan = tsr_plan_stripes(
        context, ballots, 0, job->params.dx ? VOTE_COST : VOTE_COST * TSR_BALLOT_ANGLES);
    const tsr_status status = tsr_run_stripes(context, &plan, 0, vote_stripe, votes);
    votes->point_count = 0;
    votes->is_first_part = false;
    return status;
}

static void list_points(tsr_hough_votes *votes, int32_t y, int32_t first_word, int32_t end_word)
{
    tsr_edge_point *next = votes->unsorted + votes->point_count;
    for (int32_t word = first_word; word < end_word; word++)
        for (uint64_t bits = votes->bits[y * votes->words + word]; bits; bits &= bits - 1)
            *next++ = (tsr_edge_point){(uint16_t)(word * TSR_WORD_BITS + __builtin_ctzll(bits)),
                                       (uint16_t)y};
    votes->point_count = (size_t)(next - votes->unsorted);
}

tsr_status tsr_cast_votes(tsr_context *context, tsr_hough_votes *votes)
{
    const tsr_image *edges = votes->job->edges;
    tsr_tabulate_angles(votes->job, votes->angles);
    const tsr_stripe_plan packing = tsr_plan_stripes(context, tsr_image_window(edges), 0, 1);
    TSR_TRY(tsr_run_stripes(context, &packing, 0, pack_stripe, votes));

    votes->is_first_part = true;
    for (int32_t word = 0; word < votes->words; word += BAND_WORDS) {
        const int32_t end_word = tsr_min(word + BAND_WORDS, votes->words);
        const size_t most_in_row = (size_t)(end_word - word) * TSR_WORD_BITS;
        for (int32_t y = 0; y < edges->height; y++) {
            if (votes->point_count + most_in_row > votes->point_capacity)
                TSR_TRY(vote_and_empty_list(context, votes));
            list_points(votes, y, word, end_word);
        }
    }
    return vote_and_empty_list(context, votes);
}
