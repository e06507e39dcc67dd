/* Each row is compared with its means as soon as they are known, while both are in the cache. */
#include <tarsier/threshold.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/filter/blur_drivers.h"

#define GRAY8 TSR_FORMAT_BIT(TSR_GRAY8)

enum {
    DEEP_PIXEL_COST = 7
};

typedef struct adaptive_job {
    const tsr_threshold_kernels *kernels;
    const tsr_image *source, *destination;
    int32_t side;
    tsr_threshold_rule rule;
} adaptive_job;

static void compare_row(const void *argument, int32_t y)
{
    const adaptive_job *job = argument;
    job->kernels->above_means(tsr_row(tsr_iterate(job->source), y),
                              tsr_row(tsr_iterate(job->destination), y), (size_t)job->source->width,
                              &job->rule);
}

/* The box blur writes the means into the destination, where the results replace them. */
static tsr_status run_on_bytes(tsr_context *context, const adaptive_job *job)
{
    const tsr_blur_job box = {.context = context,
                              .source = job->source,
                              .destination = job->destination,
                              .window = tsr_image_window(job->source),
                              .channels = 1,
                              .border = TSR_BORDER_REPLICATE,
                              .method = TSR_BLUR_BOX,
                              .width = job->side,
                              .height = job->side,
                              .divisor = tsr_box_divisor_of(job->side * job->side)};
    return tsr_run_box_blur_then(context, &box, compare_row, job);
}

typedef struct deep_buffers {
    size_t count; /* of a row with its margins, in whole steps */
    uint16_t *entering, *leaving;
    uint32_t *prefix; /* at x, the sum of the box's rows left of column x; one more than `count` */
} deep_buffers;

static deep_buffers take_buffers(const adaptive_job *job, tsr_arena *arena)
{
    deep_buffers buffers = {
        .count = (size_t)tsr_round_up(job->source->width + job->side - 1, TSR_DEEP_SLIDE_STEP)};
    buffers.entering = tsr_take(arena, buffers.count, sizeof *buffers.entering);
    buffers.leaving = tsr_take(arena, buffers.count, sizeof *buffers.leaving);
    buffers.prefix = tsr_take(arena, buffers.count + 1, sizeof *buffers.prefix);
    return buffers;
}

static void read_deep_row(const adaptive_job *job, int32_t y, uint16_t *restrict row)
{
    const size_t width = (size_t)job->source->width;
    const size_t radius = (size_t)job->side / 2;
    const uint16_t *pixels =
        tsr_row(tsr_iterate(job->source), tsr_clamp(y, 0, job->source->height - 1));
    memcpy(row + radius, pixels, width * sizeof *row);
    for (size_t x = 0; x < radius; x++) {
        row[x] = pixels[0];
        row[radius + width + x] = pixels[width - 1];
    }
}

static void deep_stripe(const void *argument, tsr_stripe *stripe)
{
    const adaptive_job *job = argument;
    const deep_buffers buffers = take_buffers(job, &stripe->scratch);
    memset(buffers.entering, 0, buffers.count * sizeof *buffers.entering);
    memset(buffers.leaving, 0, buffers.count * sizeof *buffers.leaving);
    memset(buffers.prefix, 0, (buffers.count + 1) * sizeof *buffers.prefix);
    /* The box starts empty and fills on its way down to the stripe's first row. */
    const int32_t top = stripe->window.y0;
    const int32_t radius = job->side / 2;
    for (int32_t y = top - 2 * radius; y < stripe->window.y1; y++) {
        read_deep_row(job, y + radius, buffers.entering);
        if (y > top)
            read_deep_row(job, y - radius - 1, buffers.leaving);
        job->kernels->slide_deep(buffers.entering, buffers.leaving, buffers.prefix + 1,
                                 buffers.count);
        if (y >= top)
            job->kernels->above_deep_means(
                tsr_row(tsr_iterate(job->source), y), buffers.prefix, (uint32_t)job->side,
                tsr_row(tsr_iterate(job->destination), y), (size_t)job->source->width, &job->rule);
    }
}

static tsr_status run_on_deep_levels(tsr_context *context, const adaptive_job *job)
{
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(job->source), job->side / 2, DEEP_PIXEL_COST);
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, deep_stripe, job);
}

tsr_status tsr_adaptive_threshold(tsr_context *context, const tsr_image *source,
                                  const tsr_adaptive_threshold_params *params,
                                  const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_adaptive_threshold_params settings = TSR_ADAPTIVE_THRESHOLD_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_image(context, "source", source, GRAY8 | TSR_FORMAT_BIT(TSR_GRAY16)));
    TSR_TRY(tsr_check_destination(context, "destination", destination, GRAY8, source));
    const bool is_deep = source->format == TSR_GRAY16;
    const int32_t most = is_deep ? UINT16_MAX : UINT8_MAX;
    TSR_TRY(tsr_check_int(error, "side", settings.side, 3, TSR_MAX_BOX_SIDE));
    TSR_TRY(tsr_check_odd(error, "side", settings.side, TSR_MAX_BOX_SIDE));
    TSR_TRY(tsr_check_int(error, "offset", settings.offset, -most, most));
    TSR_TRY(tsr_check_int(error, "invert", settings.invert, 0, 1));

    const adaptive_job job = {context->kernels->threshold,
                              source,
                              destination,
                              settings.side,
                              {settings.offset, settings.invert}};
    if (context->device)
        return context->device->adaptive_threshold(
            context, &(tsr_adaptive_threshold_job){source, destination, job.side, job.rule});
    return is_deep ? run_on_deep_levels(context, &job) : run_on_bytes(context, &job);
}
