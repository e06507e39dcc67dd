/* Gradients, magnitudes and suppression run through rings of rows and leave two bits a pixel. Each
 * stripe follows its own edges; those that cross a seam are followed afterwards. */
#include "core/backend/jobs/canny.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/features/canny_hysteresis.h"
#include "core/ops/filter/sobel_rows.h"

#include <float.h>
#include <math.h>

enum {
    RIDGE_PIXEL_COST = 9
};

typedef struct canny_run {
    const tsr_canny_job *job;
    tsr_ridge_map map;
} canny_run;

/* Rows are whole words long; beyond the image they stay 0. */
typedef struct canny_buffers {
    tsr_sobel_rows sobel;
    tsr_iterator dx, dy, magnitudes;
    const void *zeros;
} canny_buffers;

static canny_buffers take_buffers(const tsr_canny_job *job, tsr_arena *arena)
{
    const int32_t length = tsr_round_up(job->source->width, TSR_WORD_BITS);
    const size_t bytes =
        job->params.magnitude == TSR_MAGNITUDE_L2 ? sizeof(int32_t) : sizeof(int16_t);
    canny_buffers buffers;
    buffers.dx = tsr_take_ring(arena, 2, length, 0, sizeof(int16_t));
    buffers.dy = tsr_take_ring(arena, 2, length, 0, sizeof(int16_t));
    buffers.magnitudes = tsr_take_ring(arena, 3, length, 1, bytes);
    buffers.zeros = tsr_take_with_margin(arena, length, 1, bytes);
    if (arena->memory)
        memset(arena->memory, 0, arena->used);
    buffers.sobel = tsr_take_sobel_rows(arena, job->context->kernels, job->source, 3,
                                        job->params.border, job->params.border_value);
    return buffers;
}

static const void *compute_magnitudes(const tsr_canny_job *job, const canny_buffers *buffers,
                                      int32_t y)
{
    if (y < 0 || y >= job->source->height)
        return buffers->zeros;
    int16_t *dx = tsr_row(buffers->dx, y);
    int16_t *dy = tsr_row(buffers->dy, y);
    void *magnitudes = tsr_row(buffers->magnitudes, y);
    tsr_sobel_row(&buffers->sobel, y, 0, dx, dy);
    job->context->kernels->canny->magnitude[job->params.magnitude](dx, dy, magnitudes,
                                                                   (size_t)job->source->width);
    return magnitudes;
}

static void find_edges(const void *argument, tsr_stripe *stripe)
{
    const canny_run *run = argument;
    const tsr_canny_job *job = run->job;
    const tsr_ridge_map *map = &run->map;
    const canny_buffers buffers = take_buffers(job, &stripe->scratch);
    tsr_ridge_input input = {.low = job->low, .high = job->high};
    input.middle = compute_magnitudes(job, &buffers, stripe->window.y0 - 1);
    input.below = compute_magnitudes(job, &buffers, stripe->window.y0);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        input.above = input.middle;
        input.middle = input.below;
        input.below = compute_magnitudes(job, &buffers, y + 1);
        input.dx = tsr_row(buffers.dx, y);
        input.dy = tsr_row(buffers.dy, y);
        job->context->kernels->canny->find_ridges[job->params.magnitude](
            &input, map->weak + y * map->stride, map->strong + y * map->stride,
            (size_t)map->stride - 1);
        tsr_close_ridge_row(map, y);
    }
    tsr_follow_edges(map, stripe->window, stripe->window);
}

static void write_edges(const void *argument, tsr_stripe *stripe)
{
    const canny_run *run = argument;
    const tsr_image *edges = run->job->edges;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        run->job->context->kernels->bits->unpack(run->map.strong + y * run->map.stride,
                                                 tsr_row(tsr_iterate(edges), y),
                                                 (size_t)edges->width);
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_canny_job *job)
{
    const tsr_window whole = tsr_image_window(job->source);
    tsr_arena shared = {0};
    tsr_take_ridge_map(&shared, whole.x1, whole.y1);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    const canny_run run = {job, tsr_take_ridge_map(&shared, whole.x1, whole.y1)};

    tsr_arena needed = {0};
    take_buffers(job, &needed);
    const tsr_stripe_plan finding = tsr_plan_stripes(context, whole, 1, RIDGE_PIXEL_COST);
    TSR_TRY(tsr_run_stripes(context, &finding, needed.used, find_edges, &run));
    for (int32_t i = 1; i < finding.count; i++) {
        const int32_t seam = tsr_planned_stripe(&finding, i).y0;
        tsr_follow_edges(&run.map, (tsr_window){0, seam - 1, whole.x1, seam + 1}, whole);
    }
    const tsr_stripe_plan writing = tsr_plan_stripes(context, whole, 0, 1);
    return tsr_run_stripes(context, &writing, 0, write_edges, &run);
}

static tsr_status read_params(tsr_error *error, const tsr_canny_params *given,
                              tsr_canny_params *params)
{
    *params = (tsr_canny_params)TSR_CANNY_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_float(error, "low", params->low, 0, FLT_MAX));
    TSR_TRY(tsr_check_float(error, "high", params->high, 0, FLT_MAX));
    TSR_TRY(tsr_check_int(error, "magnitude", (int32_t)params->magnitude, TSR_MAGNITUDE_L1,
                          TSR_MAGNITUDE_L2));
    if (params->border == TSR_BORDER_UNDEFINED)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "border is undefined, but any edge may depend on the border; it must be "
                        "reflect, replicate or constant");
    return tsr_check_border(error, params->border, params->border_value);
}

/* A whole magnitude is above a threshold exactly if it is above its floor. */
static int32_t quantise(float threshold, tsr_magnitude magnitude)
{
    const double limited = fmin((double)threshold, INT16_MAX);
    return (int32_t)(magnitude == TSR_MAGNITUDE_L2 ? limited * limited : limited);
}

tsr_status tsr_canny(tsr_context *context, const tsr_image *source, const tsr_canny_params *params,
                     const tsr_image *edges)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_canny_job job = {.context = context, .source = source, .edges = edges};
    TSR_TRY(read_params(&context->error, params, &job.params));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_companion(context, "edges", edges, TSR_FORMAT_BIT(TSR_GRAY8), source));

    job.low = quantise(fminf(job.params.low, job.params.high), job.params.magnitude);
    job.high = quantise(fmaxf(job.params.low, job.params.high), job.params.magnitude);
    return context->device ? context->device->canny(context, &job) : run_on_cpu(context, &job);
}
