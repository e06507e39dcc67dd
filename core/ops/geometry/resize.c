#include <tarsier/resize.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"

#include <string.h>

enum {
    BILINEAR_TOTAL = 1 << 15,
    MIXED_UNIT = 128
};

/* How each sample along one axis of the destination is mixed from the source's. All have as many
 * taps as the widest needs, with weights of 0 to spare. */
typedef struct axis {
    int32_t from, to; /* the two sizes, in pixels */
    int32_t channels;
    int32_t tap_count;
    int32_t total_weight;
    uint32_t *firsts;
    uint16_t *weights; /* a row of all samples for each tap */
} axis;

typedef struct resize_job {
    const tsr_resize_kernels *kernels;
    const tsr_image *source, *destination;
    tsr_resize_method method;
    axis across, down;
} resize_job;

static size_t sample_count(const axis *line)
{
    return (size_t)line->to * (size_t)line->channels;
}

static axis take_axis(tsr_arena *arena, tsr_resize_method method, int32_t from, int32_t to,
                      int32_t channels)
{
    const bool is_area = method == TSR_RESIZE_AREA;
    /* An area that does not start on a pixel's edge reaches into one more. */
    const int32_t taps = is_area ? tsr_divide_up(from, to) + (from % to != 0) : 2;
    axis line = {.from = from,
                 .to = to,
                 .channels = channels,
                 .tap_count = tsr_min(taps, from),
                 .total_weight = is_area ? from : BILINEAR_TOTAL};
    line.firsts = tsr_take(arena, sample_count(&line), sizeof(uint32_t));
    line.weights =
        tsr_take(arena, (uint64_t)sample_count(&line) * (uint64_t)line.tap_count, sizeof(uint16_t));
    return line;
}

/* Where the centre of destination pixel i lies in the source, in units of 1 / BILINEAR_TOTAL. */
static int32_t bilinear_centre(const axis *line, int32_t i)
{
    const int64_t centre =
        ((int64_t)(2 * i + 1) * line->from - line->to) * (BILINEAR_TOTAL / 2) / line->to;
    const int32_t last = (line->from - 1) * BILINEAR_TOTAL;
    return centre < 0 ? 0 : (int32_t)(centre < last ? centre : last);
}

static uint16_t bilinear_weight(int32_t centre, int32_t pixel)
{
    const int32_t offset = centre - pixel * BILINEAR_TOTAL;
    return (uint16_t)(BILINEAR_TOTAL - tsr_max(offset, -offset));
}

/* In units in which a source pixel is `to` wide and a destination pixel `from`. */
static uint16_t area_weight(const axis *line, int32_t i, int32_t pixel)
{
    const int32_t start = (int32_t)((int64_t)pixel * line->to - (int64_t)i * line->from);
    return (uint16_t)tsr_max(tsr_min(start + line->to, line->from) - tsr_max(start, 0), 0);
}

static void fill_axis(const axis *line, tsr_resize_method method)
{
    const bool is_area = method == TSR_RESIZE_AREA;
    for (int32_t i = 0; i < line->to; i++) {
        const int32_t centre = is_area ? 0 : bilinear_centre(line, i);
        const int32_t nearest =
            is_area ? (int32_t)((int64_t)i * line->from / line->to) : centre / BILINEAR_TOTAL;
        const int32_t first = tsr_min(nearest, line->from - line->tap_count);
        for (int32_t channel = 0; channel < line->channels; channel++) {
            const int32_t sample = i * line->channels + channel;
            line->firsts[sample] = (uint32_t)(first * line->channels + channel);
            for (int32_t t = 0; t < line->tap_count; t++)
                (line->weights + (size_t)t * sample_count(line))[sample] =
                    is_area ? area_weight(line, i, first + t) : bilinear_weight(centre, first + t);
        }
    }
}

static tsr_resize_taps taps_of(const axis *line, float gain)
{
    return (tsr_resize_taps){line->weights, (size_t)line->tap_count, sample_count(line),
                             gain / (float)line->total_weight};
}

static size_t source_samples(const resize_job *job)
{
    return (size_t)job->across.from * (size_t)job->across.channels;
}

static uint16_t *take_mixed_row(const resize_job *job, tsr_arena *arena)
{
    return tsr_take(arena, source_samples(job), sizeof(uint16_t));
}

static void mix_stripe(const void *argument, tsr_stripe *stripe)
{
    const resize_job *job = argument;
    const tsr_iterator source = tsr_iterate(job->source);
    const tsr_resize_taps across = taps_of(&job->across, 1.0f / MIXED_UNIT);
    tsr_resize_taps down = taps_of(&job->down, MIXED_UNIT);
    uint16_t *mixed = take_mixed_row(job, &stripe->scratch);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const uint8_t *first_row = tsr_row(source, (int32_t)job->down.firsts[y]);
        down.weights = job->down.weights + y;
        if (job->method == TSR_RESIZE_BILINEAR && down.count == 2)
            job->kernels->blend_rows(first_row, first_row + source.stride,
                                     down.weights[down.stride], mixed, source_samples(job));
        else
            job->kernels->mix_rows(first_row, source.stride, &down, mixed, source_samples(job));
        job->kernels->mix_columns(mixed, job->across.firsts, (size_t)job->across.channels, &across,
                                  tsr_row(tsr_iterate(job->destination), y),
                                  sample_count(&job->across));
    }
}

static void halve_stripe(const void *argument, tsr_stripe *stripe)
{
    const resize_job *job = argument;
    const tsr_iterator source = tsr_iterate(job->source);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        job->kernels->halve(tsr_row(source, 2 * y), tsr_row(source, 2 * y + 1),
                            tsr_row(tsr_iterate(job->destination), y),
                            (size_t)job->destination->width);
}

static void take_axes(resize_job *job, tsr_arena *arena)
{
    const int32_t channels = (int32_t)tsr_plane_row_bytes(job->source->format, 0, 1);
    job->across =
        take_axis(arena, job->method, job->source->width, job->destination->width, channels);
    job->down = take_axis(arena, job->method, job->source->height, job->destination->height, 1);
}

static tsr_status mix(tsr_context *context, resize_job *job)
{
    tsr_arena shared = {0};
    take_axes(job, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_axes(job, &shared);
    fill_axis(&job->across, job->method);
    fill_axis(&job->down, job->method);

    const int32_t cost = 2 * job->across.channels * (job->across.tap_count + job->down.tap_count);
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(job->destination), 0, cost);
    tsr_arena needed = {0};
    take_mixed_row(job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, mix_stripe, job);
}

tsr_status tsr_resize(tsr_context *context, const tsr_image *source,
                      const tsr_resize_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_resize_params checked = TSR_RESIZE_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "resizing"));
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_int(error, "method", (int32_t)checked.method, TSR_RESIZE_BILINEAR,
                          TSR_RESIZE_AREA));
    TSR_TRY(
        tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8) | TSR_RGB_FORMATS));
    TSR_TRY(tsr_check_image(context, "destination", destination, TSR_FORMAT_BIT(source->format)));
    TSR_TRY(tsr_check_disjoint(error, "destination", destination, "the source", source));

    resize_job job = {.kernels = context->kernels->resize,
                      .source = source,
                      .destination = destination,
                      .method = checked.method};
    if (source->format != TSR_GRAY8 || source->width != 2 * destination->width ||
        source->height != 2 * destination->height)
        return mix(context, &job);
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(destination), 0, 1);
    return tsr_run_stripes(context, &plan, 0, halve_stripe, &job);
}
