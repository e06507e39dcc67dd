/* The area method with any count of taps, and the bilinear one on 16 bits: rows are mixed first,
 * and then columns. */
#include "core/ops/geometry/resize.h"

#include "core/base/stripes.h"

enum {
    NEAR_VALUES = TSR_FAR_REACH / sizeof(uint16_t) /* also the margins of a mixed row */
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
    const tsr_grid *source, *destination;
    tsr_resize_method method;
    bool is_deep;
    axis across, down;
} resize_job;

static size_t sample_count(const axis *line)
{
    return (size_t)line->to * (size_t)line->channels;
}

/* Sixteen bits need exact positions, which are multiples of 1 / (2 * to). */
static int32_t bilinear_total(int32_t to)
{
    return tsr_min(2 * to, UINT16_MAX);
}

static axis take_axis(tsr_arena *arena, const resize_job *job, int32_t from, int32_t to,
                      int32_t channels)
{
    const bool is_area = job->method == TSR_RESIZE_AREA;
    /* An area that does not start on a pixel's edge reaches into one more. */
    const int32_t taps = is_area ? tsr_divide_up(from, to) + (from % to != 0) : 2;
    axis line = {.from = from,
                 .to = to,
                 .channels = channels,
                 .tap_count = tsr_min(taps, from),
                 .total_weight = is_area ? from : bilinear_total(to)};
    line.firsts = tsr_take(arena, sample_count(&line), sizeof(uint32_t));
    line.weights =
        tsr_take(arena, (uint64_t)sample_count(&line) * (uint64_t)line.tap_count, sizeof(uint16_t));
    return line;
}

static uint16_t bilinear_weight(const axis *line, uint32_t centre, int32_t pixel)
{
    const int32_t offset = (int32_t)(centre - (int64_t)pixel * line->total_weight);
    return (uint16_t)(line->total_weight - tsr_max(offset, -offset));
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
    if (!is_area) /* with one channel, so each first tap takes the place of its centre */
        tsr_place_centres(line->from, line->to, (uint32_t)line->total_weight, false, line->firsts);
    for (int32_t i = 0; i < line->to; i++) {
        const uint32_t centre = is_area ? 0 : line->firsts[i];
        const int32_t nearest = is_area ? (int32_t)((int64_t)i * line->from / line->to)
                                        : (int32_t)(centre / (uint32_t)line->total_weight);
        const int32_t first = tsr_min(nearest, line->from - line->tap_count);
        for (int32_t channel = 0; channel < line->channels; channel++) {
            const int32_t sample = i * line->channels + channel;
            line->firsts[sample] = (uint32_t)(first * line->channels + channel);
            for (int32_t t = 0; t < line->tap_count; t++)
                (line->weights + (size_t)t * sample_count(line))[sample] =
                    is_area ? area_weight(line, i, first + t)
                            : bilinear_weight(line, centre, first + t);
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

static void *take_mixed_row(const resize_job *job, tsr_arena *arena)
{
    return job->is_deep
               ? tsr_take(arena, source_samples(job), sizeof(uint32_t))
               : tsr_take(arena, source_samples(job) + 2 * (size_t)NEAR_VALUES, sizeof(uint16_t));
}

/* Whether mix_near_columns() can reach all taps. */
static bool is_near(const axis *line)
{
    const int32_t steps = tsr_divide_up(7, line->channels);
    const int32_t pixels = tsr_divide_up(steps * line->from, line->to) + line->tap_count;
    return (pixels + 1) * line->channels - 1 <= NEAR_VALUES;
}

static void mix_stripe(const void *argument, tsr_stripe *stripe)
{
    const resize_job *job = argument;
    const tsr_iterator source = job->source->rows;
    const tsr_resize_taps across = taps_of(&job->across, 1.0f / TSR_MIXED_UNIT);
    tsr_resize_taps down = taps_of(&job->down, TSR_MIXED_UNIT);
    uint16_t *mixed = (uint16_t *)take_mixed_row(job, &stripe->scratch) + NEAR_VALUES;
    const tsr_column_mixer mix_columns =
        is_near(&job->across) ? job->kernels->mix_near_columns : job->kernels->mix_columns;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        down.weights = job->down.weights + y;
        down.count = (size_t)job->down.tap_count;
        down.count -= down.weights[(down.count - 1) * down.stride] == 0;
        job->kernels->mix_rows(tsr_row(source, (int32_t)job->down.firsts[y]), source.stride, &down,
                               mixed, source_samples(job));
        mix_columns(mixed, job->across.firsts, (size_t)job->across.channels, &across,
                    tsr_row(job->destination->rows, y), sample_count(&job->across));
    }
}

static void mix_deep_stripe(const void *argument, tsr_stripe *stripe)
{
    const resize_job *job = argument;
    const tsr_iterator source = job->source->rows;
    const tsr_resize_taps across = taps_of(&job->across, 1);
    const tsr_deep_totals totals = {job->across.total_weight, job->down.total_weight};
    tsr_resize_taps down = taps_of(&job->down, 1);
    uint32_t *mixed = take_mixed_row(job, &stripe->scratch);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        down.weights = job->down.weights + y;
        job->kernels->sum_deep_rows(tsr_row(source, (int32_t)job->down.firsts[y]),
                                    source.stride / 2, &down, mixed, source_samples(job));
        job->kernels->mix_deep_columns(mixed, job->across.firsts, &across, totals,
                                       tsr_row(job->destination->rows, y), (size_t)job->across.to);
    }
}

static void take_axes(resize_job *job, tsr_arena *arena)
{
    const int32_t channels = job->is_deep ? 1 : (int32_t)job->source->step;
    job->across = take_axis(arena, job, job->source->width, job->destination->width, channels);
    job->down = take_axis(arena, job, job->source->height, job->destination->height, 1);
}

tsr_status tsr_resize_by_mixing(tsr_context *context, const tsr_grid *source,
                                const tsr_grid *destination, tsr_resize_method method, bool is_deep)
{
    resize_job job = {context->kernels->resize, source, destination, method, .is_deep = is_deep};
    const tsr_window whole = {0, 0, destination->width, destination->height};
    tsr_arena shared = {0};
    take_axes(&job, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_axes(&job, &shared);
    fill_axis(&job.across, method);
    fill_axis(&job.down, method);

    const int32_t cost = 2 * (int32_t)source->step * (job.across.tap_count + job.down.tap_count);
    const tsr_stripe_plan plan = tsr_plan_stripes(context, whole, 0, cost);
    tsr_arena needed = {0};
    take_mixed_row(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, is_deep ? mix_deep_stripe : mix_stripe,
                           &job);
}
