#include "core/ops/features/corners_scan.h"

#include "core/backend/kernels.h"
#include "core/base/context.h"
#include "core/ops/features/harris_rows.h"

typedef struct stripe_buffers {
    tsr_score_rows scorer;
    tsr_iterator scores;
    uint16_t *peak_columns;
} stripe_buffers;

tsr_corner_scan tsr_take_corner_scan(tsr_arena *shared, const tsr_corners_job *job)
{
    const tsr_stripe_plan plan =
        tsr_plan_stripes(job->context, job->peak_window, tsr_scoring_halo(&job->scoring) + 2,
                         tsr_scoring_cost(&job->scoring) + 3);
    tsr_corner_scan scan = {.job = job, .list = tsr_take_corner_keys(shared, plan)};
    scan.worker_best = tsr_take(shared, (uint64_t)plan.workers, sizeof(float));
    return scan;
}

static stripe_buffers take_buffers(const tsr_corner_scan *scan, tsr_arena *arena)
{
    const tsr_corners_job *job = scan->job;
    stripe_buffers buffers;
    buffers.scorer = tsr_take_score_rows(arena, job->context->kernels, &job->scoring);
    buffers.scores =
        tsr_take_ring(arena, 3, tsr_window_width(job->scoring.window), 0, sizeof(float));
    buffers.peak_columns = tsr_take_peak_columns(arena, &scan->list);
    return buffers;
}

/* Scores row y into the ring and returns its best. */
static float score_row(const tsr_corners_job *job, stripe_buffers *buffers, int32_t y)
{
    const tsr_window window = job->scoring.window;
    float *scores = tsr_row(buffers->scores, y);
    tsr_next_score_row(&buffers->scorer, scores);
    return job->context->kernels->corners->best(scores, tsr_mask_row(job->mask, window.x0, y),
                                                (size_t)tsr_window_width(window));
}

static size_t collect_row(const tsr_corners_job *job, const stripe_buffers *buffers, int32_t y,
                          float threshold, uint64_t *keys)
{
    const tsr_window window = job->peak_window;
    const float *above = (const float *)tsr_row(buffers->scores, y - 1) + 1;
    const float *row = (const float *)tsr_row(buffers->scores, y) + 1;
    const float *below = (const float *)tsr_row(buffers->scores, y + 1) + 1;
    const uint8_t *mask = tsr_mask_row(job->mask, window.x0, y);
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
    stripe_buffers buffers = take_buffers(scan, &stripe->scratch);
    uint64_t *keys = tsr_keys_of_stripe(&scan->list, stripe);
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
    scan->list.found[stripe->index] = found;
    scan->worker_best[stripe->worker] = best;
}

tsr_status tsr_scan_corners(tsr_context *context, const tsr_corner_scan *scan, size_t *key_count)
{
    const size_t workers = (size_t)scan->list.plan.workers;
    tsr_arena needed = {0};
    take_buffers(scan, &needed);
    memset(scan->worker_best, 0, workers * sizeof(float));
    TSR_TRY(tsr_run_stripes(context, &scan->list.plan, needed.used, scan_stripe, scan));
    const float best = context->kernels->corners->best(scan->worker_best, NULL, workers);
    *key_count = tsr_merge_corner_keys(&scan->list, tsr_corner_threshold(scan->job, best));
    return TSR_OK;
}
