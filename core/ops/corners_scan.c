#include "core/ops/corners_scan.h"

#include "core/base/context.h"
#include "core/ops/harris_rows.h"

typedef struct stripe_buffers {
    tsr_score_rows scorer;
    tsr_iterator scores;
    uint16_t *peak_columns;
} stripe_buffers;

static int32_t most_peaks_in_two_rows(const tsr_corners_job *job)
{
    return (tsr_window_width(job->peak_window) + 1) / 2;
}

/* Where the keys of a stripe start: after the most that the stripes above it could find. */
static uint64_t first_key(const tsr_corner_scan *scan, int32_t stripe_index, int32_t top)
{
    return (uint64_t)(top / 2 + stripe_index) * (uint64_t)most_peaks_in_two_rows(scan->job);
}

tsr_corner_scan tsr_take_corner_scan(tsr_arena *shared, const tsr_corners_job *job)
{
    tsr_corner_scan scan = {.job = job};
    scan.plan = tsr_plan_stripes(job->context, job->peak_window, job->scoring.block / 2 + 2,
                                 tsr_scoring_cost(&job->scoring) + 3);
    scan.keys =
        tsr_take(shared, first_key(&scan, scan.plan.count, job->peak_window.y1), sizeof(uint64_t));
    scan.stripe_found = tsr_take(shared, (uint64_t)scan.plan.count, sizeof(size_t));
    scan.worker_best = tsr_take(shared, (uint64_t)scan.plan.workers, sizeof(float));
    return scan;
}

static stripe_buffers take_buffers(const tsr_corners_job *job, tsr_arena *arena)
{
    stripe_buffers buffers;
    buffers.scorer = tsr_take_score_rows(arena, job->context->kernels, &job->scoring);
    buffers.scores =
        tsr_take_ring(arena, 3, tsr_window_width(job->scoring.window), 0, sizeof(float));
    buffers.peak_columns = tsr_take(arena, (uint64_t)most_peaks_in_two_rows(job), sizeof(uint16_t));
    return buffers;
}

static const uint8_t *mask_row(const tsr_corners_job *job, int32_t x, int32_t y)
{
    return job->mask ? (const uint8_t *)tsr_row(tsr_iterate(job->mask), y) + x : NULL;
}

/* Scores row y into the ring and returns its best. */
static float score_row(const tsr_corners_job *job, stripe_buffers *buffers, int32_t y)
{
    const tsr_window window = job->scoring.window;
    float *scores = tsr_row(buffers->scores, y);
    tsr_next_score_row(&buffers->scorer, scores);
    return job->context->kernels->corners->best(scores, mask_row(job, window.x0, y),
                                                (size_t)tsr_window_width(window));
}

static size_t collect_row(const tsr_corners_job *job, const stripe_buffers *buffers, int32_t y,
                          float threshold, uint64_t *keys)
{
    const tsr_window window = job->peak_window;
    const float *above = (const float *)tsr_row(buffers->scores, y - 1) + 1;
    const float *row = (const float *)tsr_row(buffers->scores, y) + 1;
    const float *below = (const float *)tsr_row(buffers->scores, y + 1) + 1;
    const uint8_t *mask = mask_row(job, window.x0, y);
    const size_t peak_count = job->context->kernels->corners->peaks(
        above, row, below, threshold, buffers->peak_columns, (size_t)tsr_window_width(window));

    size_t found = 0;
    for (size_t i = 0; i < peak_count; i++) {
        const int32_t column = buffers->peak_columns[i];
        if (!mask || mask[column])
            keys[found++] = tsr_corner_key(row[column], window.x0 + column, y);
    }
    return found;
}

/* The best score so far can only rise, so what its threshold rejects is rejected for good. */
static void scan_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_corner_scan *scan = argument;
    const tsr_corners_job *job = scan->job;
    const tsr_window window = stripe->window;
    stripe_buffers buffers = take_buffers(job, &stripe->scratch);
    uint64_t *keys = scan->keys + first_key(scan, stripe->index, window.y0);
    size_t found = 0;
    float best = scan->worker_best[stripe->worker];
    float best_of_row_above = 0;

    tsr_start_score_rows(&buffers.scorer, window.y0 - 1);
    for (int32_t y = window.y0 - 1; y <= window.y1; y++) {
        const float best_of_row = score_row(job, &buffers, y);
        best = best_of_row > best ? best_of_row : best;
        const float threshold = tsr_corner_threshold(job, best);
        if (y > window.y0 && best_of_row_above > threshold)
            found += collect_row(job, &buffers, y - 1, threshold, keys + found);
        best_of_row_above = best_of_row;
    }
    scan->stripe_found[stripe->index] = found;
    scan->worker_best[stripe->worker] = best;
}

/* Moves the keys that pass the final threshold together. */
static size_t merge_stripes(const tsr_corner_scan *scan)
{
    const float best = scan->job->context->kernels->corners->best(scan->worker_best, NULL,
                                                                  (size_t)scan->plan.workers);
    const uint64_t highest_rejected = tsr_corner_key(tsr_corner_threshold(scan->job, best), 0, 0);
    size_t kept = 0;
    for (int32_t i = 0; i < scan->plan.count; i++) {
        const tsr_window window = tsr_window_stripe(scan->plan.window, i, scan->plan.count);
        const uint64_t *keys = scan->keys + first_key(scan, i, window.y0);
        for (const uint64_t *end = keys + scan->stripe_found[i]; keys != end; keys++) {
            const uint64_t key = *keys;
            scan->keys[kept] = key;
            kept += key > highest_rejected;
        }
    }
    return kept;
}

tsr_status tsr_scan_corners(tsr_context *context, const tsr_corner_scan *scan, size_t *key_count)
{
    tsr_arena needed = {0};
    take_buffers(scan->job, &needed);
    memset(scan->worker_best, 0, (size_t)scan->plan.workers * sizeof(float));
    TSR_TRY(tsr_run_stripes(context, &scan->plan, needed.used, scan_stripe, scan));
    *key_count = merge_stripes(scan);
    return TSR_OK;
}
