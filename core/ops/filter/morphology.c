/* Every shape is a union of centred rectangles, each taller and narrower than the one before. A row
 * takes them in that order, as in Horner's rule: the extreme of each column grows to the next
 * rectangle's height, and joins the result so far, spread sideways by the difference in width. A
 * pixel thus costs at most the shape's width plus its height, not its area. */
#include <tarsier/morphology.h>

#include "core/backend/device.h"
#include "core/base/border.h"
#include "core/base/check.h"
#include "core/base/stripes.h"

enum {
    LEAST_RADIUS_IN_SPANS = 4
};

typedef struct morphology_job {
    tsr_morphology_job plan;
    tsr_extreme_kernel extreme;
} morphology_job;

/* The pairs of rows are written in turns, and have the widest rectangle's reach as a margin. */
typedef struct stripe_buffers {
    tsr_bordered_rows source;
    tsr_iterator columns, results;
    const uint8_t **inputs; /* of one call of the kernel */
} stripe_buffers;

static stripe_buffers take_buffers(const morphology_job *job, tsr_arena *arena)
{
    stripe_buffers buffers;
    buffers.source =
        tsr_take_bordered_rows(arena, job->plan.source, TSR_BORDER_CONSTANT, job->plan.outside);
    buffers.columns =
        tsr_take_ring(arena, 2, job->plan.source->width, job->plan.rectangles[0].x, 1);
    buffers.results =
        tsr_take_ring(arena, 2, job->plan.source->width, job->plan.rectangles[0].x, 1);
    buffers.inputs = tsr_take(arena, TSR_MAX_MORPHOLOGY_SIDE + 1, sizeof *buffers.inputs);
    return buffers;
}

/* The extreme of each column over the height of rectangle `index`. */
static const uint8_t *grow_columns(const morphology_job *job, const stripe_buffers *buffers,
                                   int32_t index, int32_t y)
{
    const int32_t radius = job->plan.rectangles[index].y;
    int32_t count = 2 * radius + 1;
    if (index == 0) {
        tsr_gather_rows(&buffers->source, y - radius, count, buffers->inputs);
    } else {
        const int32_t added = radius - job->plan.rectangles[index - 1].y;
        tsr_gather_rows(&buffers->source, y - radius, added, buffers->inputs);
        tsr_gather_rows(&buffers->source, y + radius - added + 1, added, buffers->inputs + added);
        buffers->inputs[2 * added] = tsr_row(buffers->columns, index - 1);
        count = 2 * added + 1;
    }
    uint8_t *columns = tsr_row(buffers->columns, index);
    job->extreme(buffers->inputs, (size_t)count, columns, (size_t)job->plan.source->width);
    return columns;
}

/* Lists a row once for each shift up to `radius` either way, and gives their count. */
static size_t list_shifts(const uint8_t *row, int32_t radius, const uint8_t **inputs)
{
    for (int32_t shift = -radius; shift <= radius; shift++)
        inputs[shift + radius] = row + shift;
    return 2 * (size_t)radius + 1;
}

/* Gives the same extreme from fewer inputs: it first takes that of each span of about the square
 * root of the length, and then lists the spans that tile it. */
static size_t list_spans(const morphology_job *job, const stripe_buffers *buffers,
                         const uint8_t *row, int32_t radius, size_t width)
{
    int32_t span_radius = 1;
    while (2 * span_radius * (span_radius + 2) < radius)
        span_radius++;
    const int32_t margin = radius - span_radius;
    uint8_t *spans = tsr_row(buffers->results, job->plan.rectangle_count);
    job->extreme(buffers->inputs, list_shifts(row - margin, span_radius, buffers->inputs),
                 spans - margin, width + 2 * (size_t)margin);
    size_t count = 0;
    for (int32_t shift = -margin; shift < margin; shift += 2 * span_radius + 1)
        buffers->inputs[count++] = spans + shift;
    buffers->inputs[count] = spans + margin;
    return count + 1;
}

static void filter_row(const morphology_job *job, const stripe_buffers *buffers, tsr_window window,
                       int32_t y)
{
    const uint8_t **inputs = buffers->inputs;
    const uint8_t *result = grow_columns(job, buffers, 0, y);
    int32_t radius = job->plan.rectangles[0].x;
    for (int32_t i = 1; i < job->plan.rectangle_count; i++) {
        const int32_t margin = job->plan.rectangles[i].x;
        inputs[0] = grow_columns(job, buffers, i, y) - margin;
        const size_t count = 1 + list_shifts(result - margin, radius - margin, inputs + 1);
        uint8_t *next = tsr_row(buffers->results, i);
        job->extreme(inputs, count, next - margin,
                     (size_t)job->plan.source->width + 2 * (size_t)margin);
        result = next;
        radius = margin;
    }
    const size_t width = (size_t)tsr_window_width(window);
    const size_t count = radius < LEAST_RADIUS_IN_SPANS
                             ? list_shifts(result + window.x0, radius, inputs)
                             : list_spans(job, buffers, result + window.x0, radius, width);
    job->extreme(inputs, count,
                 (uint8_t *)tsr_row(tsr_iterate(job->plan.destination), y) + window.x0, width);
}

static void morphology_stripe(const void *argument, tsr_stripe *stripe)
{
    const morphology_job *job = argument;
    const stripe_buffers buffers = take_buffers(job, &stripe->scratch);
    for (int32_t i = 0; i < 2; i++)
        tsr_pad_row(tsr_row(buffers.columns, i), job->plan.source->width, job->plan.rectangles[0].x,
                    1, TSR_BORDER_CONSTANT, &job->plan.outside);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        filter_row(job, &buffers, stripe->window, y);
}

/* Whether the shape holds the pixel that is x > 0 to the side of its centre, and y below. */
static bool shape_holds(const tsr_morphology_params *params, int64_t x, int64_t y)
{
    if (params->shape != TSR_SHAPE_ELLIPSE)
        return params->shape == TSR_SHAPE_RECTANGLE || y == 0;
    /* x - 1/2 < a sqrt(1 - (y / b)^2), squared. */
    const int64_t a = params->width / 2, b = params->height / 2;
    return (2 * x - 1) * (2 * x - 1) * b * b < 4 * a * a * (b * b - y * y);
}

static void split_into_rectangles(const tsr_morphology_params *params, morphology_job *job)
{
    int32_t x = params->width / 2;
    for (int32_t y = 0; y <= params->height / 2; y++) {
        while (x > 0 && !shape_holds(params, x, y))
            x--;
        if (y == 0 || x != job->plan.rectangles[job->plan.rectangle_count - 1].x)
            job->plan.rectangle_count++;
        job->plan.rectangles[job->plan.rectangle_count - 1] = (tsr_reach){x, y};
    }
}

static tsr_status read_params(tsr_error *error, const tsr_morphology_params *given,
                              tsr_morphology_params *params)
{
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_odd(error, "width", params->width, TSR_MAX_MORPHOLOGY_SIDE));
    TSR_TRY(tsr_check_odd(error, "height", params->height, TSR_MAX_MORPHOLOGY_SIDE));
    TSR_TRY(tsr_check_int(error, "shape", (int32_t)params->shape, TSR_SHAPE_RECTANGLE,
                          TSR_SHAPE_ELLIPSE));
    return tsr_check_border(error, params->border, params->border_value);
}

static tsr_status filter(tsr_context *context, const tsr_image *source,
                         const tsr_morphology_params *given, const tsr_image *destination,
                         bool dilates)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_morphology_params params = TSR_MORPHOLOGY_DEFAULTS;
    TSR_TRY(read_params(&context->error, given, &params));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_destination(context, "destination", destination, TSR_FORMAT_BIT(TSR_GRAY8),
                                  source));

    /* A reflected or replicated pixel is under the shape already, so a value that never wins can
     * stand in for it. */
    const tsr_morphology_kernels *kernels = context->kernels->morphology;
    morphology_job job = {
        {source, destination,
         tsr_written_window(source, params.border, params.width / 2, params.height / 2), dilates,
         .outside = dilates ? 0 : UINT8_MAX},
        dilates ? kernels->greatest : kernels->least};
    if (params.border == TSR_BORDER_CONSTANT)
        job.plan.outside = (uint8_t)params.border_value;
    split_into_rectangles(&params, &job);
    if (context->device)
        return context->device->morphology(context, &job.plan);

    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, job.plan.window, 0, 1 + (params.width + params.height) / 8);
    tsr_arena needed = {0};
    take_buffers(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, morphology_stripe, &job);
}

tsr_status tsr_erode(tsr_context *context, const tsr_image *source,
                     const tsr_morphology_params *params, const tsr_image *destination)
{
    return filter(context, source, params, destination, false);
}

tsr_status tsr_dilate(tsr_context *context, const tsr_image *source,
                      const tsr_morphology_params *params, const tsr_image *destination)
{
    return filter(context, source, params, destination, true);
}

tsr_window tsr_morphology_valid_region(const tsr_image *source, const tsr_morphology_params *params)
{
    tsr_morphology_params own = TSR_MORPHOLOGY_DEFAULTS;
    if (!tsr_has_valid_size(source) || read_params(NULL, params, &own) != TSR_OK)
        return (tsr_window){0};
    return tsr_window_shrink(tsr_image_window(source), own.width / 2, own.height / 2);
}
