#include <tarsier/fast.h>

#include "core/backend/device.h"
#include "core/backend/features/corners_select.h"
#include "core/base/check.h"
#include "core/ops/features/corners_keys.h"

#include <float.h>

enum {
    HALO_ROWS = 2,
    PIXEL_COST = 6,
    PEAK_DISTANCE = 2 /* no two peaks are nearer */
};

typedef struct fast_job {
    const tsr_context *context;
    const tsr_image *source;
    tsr_fast_params params;
    tsr_window window; /* the pixels whose circle lies inside the image */
    tsr_corner_keys list;
    tsr_corner_selector selector;
} fast_job;

typedef struct stripe_buffers {
    tsr_iterator scores; /* a ring, with a 0 beyond both ends of each row */
    uint16_t *peak_columns;
} stripe_buffers;

static void take_shared(fast_job *job, tsr_arena *arena)
{
    job->list = tsr_take_corner_keys(
        arena, tsr_plan_stripes(job->context, job->window, HALO_ROWS, PIXEL_COST));
    job->selector = tsr_take_corner_selector(arena, job->source, job->params.min_distance);
}

static stripe_buffers take_buffers(const fast_job *job, tsr_arena *arena)
{
    stripe_buffers buffers;
    buffers.scores = tsr_take_ring(arena, 3, tsr_window_width(job->window), 1, sizeof(uint8_t));
    buffers.peak_columns = tsr_take_peak_columns(arena, &job->list);
    return buffers;
}

static void score_row(const fast_job *job, int32_t y, uint8_t *scores)
{
    const size_t width = (size_t)tsr_window_width(job->window);
    const tsr_iterator source = tsr_iterate_from(job->source, job->window.x0);
    scores[-1] = scores[width] = 0;
    if (y < job->window.y0 || y >= job->window.y1)
        memset(scores, 0, width);
    else
        job->context->kernels->fast->score(tsr_row(source, y), source.stride,
                                           (uint8_t)job->params.threshold, scores, width);
}

static uint64_t *collect_row(const fast_job *job, const stripe_buffers *buffers, int32_t y,
                             uint64_t *keys)
{
    const uint8_t *row = tsr_row(buffers->scores, y);
    const uint8_t *mask = tsr_mask_row(job->params.mask, job->window.x0, y);
    const size_t peak_count = job->context->kernels->fast->peaks(
        tsr_row(buffers->scores, y - 1), row, tsr_row(buffers->scores, y + 1),
        buffers->peak_columns, (size_t)tsr_window_width(job->window));
    for (size_t i = 0; i < peak_count; i++) {
        const int32_t column = buffers->peak_columns[i];
        if (!mask || mask[column])
            *keys++ = tsr_corner_key(row[column], job->window.x0 + column, y);
    }
    return keys;
}

static void fast_stripe(const void *argument, tsr_stripe *stripe)
{
    const fast_job *job = argument;
    const stripe_buffers buffers = take_buffers(job, &stripe->scratch);
    uint64_t *const first = tsr_keys_of_stripe(&job->list, stripe);
    uint64_t *end = first;
    for (int32_t y = stripe->window.y0 - 1; y <= stripe->window.y1; y++) {
        score_row(job, y, tsr_row(buffers.scores, y));
        if (y > stripe->window.y0)
            end = collect_row(job, &buffers, y - 1, end);
    }
    job->list.found[stripe->index] = (size_t)(end - first);
}

static tsr_status find_peaks(tsr_context *context, fast_job *job)
{
    tsr_arena shared = {0};
    take_shared(job, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_shared(job, &shared);
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    return tsr_run_stripes(context, &job->list.plan, needed.used, fast_stripe, job);
}

/* When no peak can be too near another, keys that come by row and column need only be dealt out
 * by their scores, which is far quicker than a heap. */
static tsr_count list_by_score(const uint64_t *keys, size_t key_count, tsr_corner *corners,
                               size_t capacity)
{
    uint32_t ends[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < key_count; i++)
        ends[(uint8_t)tsr_corner_of_key(keys[i]).score]++;
    for (size_t score = UINT8_MAX; score > 0; score--)
        ends[score - 1] += ends[score];
    for (size_t i = key_count; i-- > 0;) {
        const tsr_corner corner = tsr_corner_of_key(keys[i]);
        const size_t place = --ends[(uint8_t)corner.score];
        if (place < capacity)
            corners[place] = corner;
    }
    return (tsr_count){key_count < capacity ? key_count : capacity, key_count > capacity};
}

tsr_status tsr_fast(tsr_context *context, const tsr_image *source, const tsr_fast_params *params,
                    tsr_corner *corners, size_t capacity, tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    fast_job job = {.context = context, .source = source, .params = TSR_FAST_DEFAULTS};
    TSR_TRY(tsr_read_params(error, params, &job.params, sizeof job.params));
    TSR_TRY(tsr_check_int(error, "threshold", job.params.threshold, 0, UINT8_MAX));
    TSR_TRY(tsr_check_float(error, "min_distance", job.params.min_distance, 0, FLT_MAX));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_mask(context, job.params.mask, source));
    TSR_TRY(tsr_check_list(error, "corners", corners, capacity, count));
    if (context->device)
        return context->device->fast(context,
                                     &(tsr_fast_job){source, job.params, corners, capacity, count});

    job.window = tsr_window_shrink(tsr_image_window(source), TSR_FAST_RADIUS, TSR_FAST_RADIUS);
    TSR_TRY(find_peaks(context, &job));
    const size_t key_count = tsr_merge_corner_keys(&job.list, 0);
    *count = job.params.min_distance <= PEAK_DISTANCE
                 ? list_by_score(job.list.keys, key_count, corners, capacity)
                 : tsr_select_corners(&job.selector, job.list.keys, key_count, corners, capacity);
    return TSR_OK;
}
