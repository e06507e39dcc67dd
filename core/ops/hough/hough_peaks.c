/* The peaks of the accumulator, as jobs/hough.h defines them. */
#include "core/base/ranking.h"
#include "core/base/stripes.h"
#include "core/ops/hough/hough_votes.h"

#include <string.h>

enum {
    CELL_COST = 3
};

/* Also for the rows just outside, -1 and job->angles. */
static uint32_t votes_at(const tsr_hough_votes *votes, int32_t angle, int32_t column)
{
    const tsr_hough_job *job = votes->job;
    if (angle >= 0 && angle < job->angles)
        return votes->cells[angle * votes->stride + column];
    if (!job->wraps)
        return 0;
    return votes->cells[(angle < 0 ? job->angles - 1 : 0) * votes->stride + job->bins - 1 - column];
}

static bool is_maximum_over_angles(const tsr_hough_votes *votes, int32_t angle, int32_t column,
                                   uint32_t value)
{
    const uint32_t before = votes_at(votes, angle - 1, column);
    if (value < votes_at(votes, angle + 1, column) || value < before)
        return false;
    if (angle == 0)
        return true;
    if (value == before)
        return false;
    for (int32_t later = angle + 1; later <= votes->job->angles; later++)
        if (votes_at(votes, later, column) != value)
            return true;
    return false;
}

/* The sum of the quietest group of samples on one side of a peak. `step` is signed. */
static uint64_t background_beside(const uint32_t *row, int32_t bins, int32_t column, int32_t step)
{
    uint64_t quietest = UINT64_MAX;
    column += step > 0 ? 1 : -1;
    for (int32_t group = 0; group < TSR_BACKGROUND_GROUPS; group++) {
        uint64_t sum = 0;
        for (int32_t i = 0; i < TSR_BACKGROUND_SAMPLES; i++) {
            column += step;
            sum += column >= 0 && column < bins ? row[column] : 0;
        }
        quietest = sum < quietest ? sum : quietest;
    }
    return quietest;
}

static bool stands_out(const tsr_hough_job *job, const uint32_t *row, int32_t column)
{
    const int32_t step = job->background_step;
    return tsr_stands_out(row[column], background_beside(row, job->bins, column, step)) &&
           tsr_stands_out(row[column], background_beside(row, job->bins, column, -step));
}

/* Returns how many keys are left. */
static size_t drop_texture(const tsr_hough_votes *votes, uint64_t *keys, size_t count)
{
    const int32_t bins = votes->job->bins;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t place = (int32_t)tsr_key_place(keys[i]);
        if (stands_out(votes->job, votes->cells + place / bins * votes->stride, place % bins))
            keys[kept++] = keys[i];
    }
    return kept;
}

/* Each stripe writes its keys after the room for all possible peaks of the rows above. */
static uint64_t *first_key(const tsr_hough_votes *votes, tsr_window stripe)
{
    return votes->keys + stripe.y0 * votes->job->last_bin;
}

static void find_in_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_hough_votes *votes = argument;
    const int32_t bins = votes->job->bins;
    const tsr_hough_kernels *kernels = votes->job->context->kernels->hough;
    const uint32_t least = (uint32_t)votes->job->params.min_votes;
    uint64_t *keys = first_key(votes, stripe->window);
    size_t found = 0;
    for (int32_t angle = stripe->window.y0; angle < stripe->window.y1; angle++) {
        const uint32_t *row = votes->cells + angle * votes->stride;
        const size_t first = (size_t)votes->angles[angle].first_column;
        const size_t end = first + (size_t)votes->angles[angle].columns;
        /* The row's maxima are listed where its keys will be. */
        const uint64_t *columns = keys + found;
        const size_t maxima = kernels->find_maxima(row, first, end, least, keys + found);
        for (size_t i = 0; i < maxima; i++) {
            const int32_t column = (int32_t)columns[i];
            if (is_maximum_over_angles(votes, angle, column, row[column]))
                keys[found++] = tsr_rank_key(row[column], (uint32_t)(angle * bins + column));
        }
    }
    votes->stripe_peaks[stripe->index] =
        votes->job->background_step ? drop_texture(votes, keys, found) : found;
}

tsr_status tsr_find_peaks(tsr_context *context, tsr_hough_votes *votes)
{
    const tsr_window cells = {0, 0, votes->job->bins, votes->job->angles};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, cells, 0, CELL_COST);
    TSR_TRY(tsr_run_stripes(context, &plan, 0, find_in_stripe, votes));
    votes->peaks = 0;
    for (int32_t i = 0; i < plan.count; i++) {
        memmove(votes->keys + votes->peaks, first_key(votes, tsr_planned_stripe(&plan, i)),
                votes->stripe_peaks[i] * sizeof *votes->keys);
        votes->peaks += votes->stripe_peaks[i];
    }
    return TSR_OK;
}
