#include "core/backend/device.h"
#include "core/backend/features/corners_select.h"
#include "core/base/check.h"
#include "core/ops/features/corners_scan.h"
#include "core/ops/features/harris_rows.h"

#include <math.h>

typedef struct shared_buffers {
    tsr_corner_scan scan;
    tsr_corner_selector selector;
} shared_buffers;

static shared_buffers take_shared(const tsr_corners_job *job, tsr_arena *arena)
{
    shared_buffers buffers;
    buffers.scan = tsr_take_corner_scan(arena, job);
    buffers.selector = tsr_take_corner_selector(arena, job->scoring.source, job->min_distance);
    return buffers;
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_corners_job *job)
{
    tsr_arena arena = {0};
    take_shared(job, &arena);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    const shared_buffers buffers = take_shared(job, &arena);

    size_t key_count = 0;
    TSR_TRY(tsr_scan_corners(context, &buffers.scan, &key_count));
    *job->count = tsr_select_corners(&buffers.selector, buffers.scan.list.keys, key_count,
                                     job->corners, job->capacity);
    return TSR_OK;
}

static tsr_status read_params(tsr_error *error, const tsr_corners_params *given,
                              tsr_corners_job *job)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, &params, sizeof params));
    TSR_TRY(tsr_check_int(error, "score", (int32_t)params.score, TSR_SCORE_HARRIS,
                          TSR_SCORE_SHI_TOMASI));
    TSR_TRY(tsr_check_float(error, "quality", params.quality, 0, 1));
    TSR_TRY(tsr_check_float(error, "threshold", params.threshold, 0, FLT_MAX));
    TSR_TRY(tsr_check_float(error, "min_distance", params.min_distance, 0, FLT_MAX));

    job->scoring = (tsr_scoring){
        .block = params.block,
        .gradient = params.gradient,
        .border = params.border,
        .border_value = params.border_value,
        .formula = {.shi_tomasi = params.score == TSR_SCORE_SHI_TOMASI, .k = params.k}};
    job->mask = params.mask;
    job->quality = params.quality;
    job->threshold = fabsf(params.threshold); /* -0 would not compare as 0 by its bits */
    job->min_distance = params.min_distance;
    return tsr_check_scoring(error, &job->scoring);
}

tsr_status tsr_corners(tsr_context *context, const tsr_image *source,
                       const tsr_corners_params *params, tsr_corner *corners, size_t capacity,
                       tsr_count *count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_corners_job job = {
        .context = context, .corners = corners, .capacity = capacity, .count = count};
    TSR_TRY(read_params(&context->error, params, &job));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_mask(context, job.mask, source));
    TSR_TRY(tsr_check_list(&context->error, "corners", corners, capacity, count));

    job.scoring.source = source;
    tsr_complete_scoring(&job.scoring, TSR_HARRIS_SCALE_AUTO);
    job.peak_window = tsr_window_shrink(job.scoring.window, 1, 1);
    if (tsr_window_is_empty(job.peak_window)) {
        *count = (tsr_count){0, false};
        return TSR_OK;
    }
    return context->device ? context->device->corners(context, &job) : run_on_cpu(context, &job);
}
