#include "core/ops/geometry/pyramid.h"

#include "core/backend/device.h"
#include "core/base/border.h"
#include "core/base/check.h"
#include "core/base/stripes.h"

enum {
    PIXEL_COST = 4 /* for a pixel of the destination */
};

typedef struct level_job {
    const tsr_pyramid_kernels *kernels;
    const tsr_image *source, *destination;
    tsr_pyramid_params params;
} level_job;

typedef struct stripe_buffers {
    tsr_bordered_rows source;
    uint16_t *columns[2]; /* the sums of the even and of the odd ones */
} stripe_buffers;

static int32_t halve(int32_t side)
{
    return tsr_divide_up(side, 2);
}

static stripe_buffers take_buffers(const level_job *job, tsr_arena *arena)
{
    stripe_buffers buffers;
    buffers.source =
        tsr_take_bordered_rows(arena, job->source, job->params.border, job->params.border_value);
    for (size_t i = 0; i < 2; i++)
        buffers.columns[i] =
            tsr_take_with_margin(arena, job->destination->width, 1, sizeof(uint16_t));
    return buffers;
}

/* Fills in a column beyond the whole pairs, from the sum that its border stands for. */
TSR_INLINE void pad_column(const level_job *job, const stripe_buffers *buffers, int32_t x)
{
    const int32_t inside = tsr_border_index(x, job->source->width, job->params.border);
    buffers->columns[x & 1][x >> 1] = inside < 0 ? (uint16_t)(16 * job->params.border_value)
                                                 : buffers->columns[inside & 1][inside >> 1];
}

static void level_stripe(const void *argument, tsr_stripe *stripe)
{
    const level_job *job = argument;
    const stripe_buffers buffers = take_buffers(job, &stripe->scratch);
    uint16_t *const even = buffers.columns[0];
    uint16_t *const odd = buffers.columns[1];
    const int32_t width = job->source->width;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const uint8_t *rows[TSR_PYRAMID_TAPS];
        tsr_gather_rows(&buffers.source, 2 * y - 2, TSR_PYRAMID_TAPS, rows);
        job->kernels->vertical(rows, even, odd, (size_t)width / 2);
        if (width % 2) {
            even[width / 2] = tsr_pyramid_column(rows, (size_t)width - 1);
            pad_column(job, &buffers, width + 1);
        }
        pad_column(job, &buffers, -2);
        pad_column(job, &buffers, -1);
        pad_column(job, &buffers, width);
        job->kernels->horizontal(even, odd, tsr_row(tsr_iterate(job->destination), y),
                                 (size_t)job->destination->width);
    }
}

static tsr_status make_level(tsr_context *context, const tsr_image *source,
                             const tsr_pyramid_params *params, const tsr_image *destination)
{
    const level_job job = {context->kernels->pyramid, source, destination, *params};
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(destination), 0, PIXEL_COST);
    tsr_arena needed = {0};
    take_buffers(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, level_stripe, &job);
}

static tsr_status make_levels(tsr_context *context, const tsr_pyramid_job *job)
{
    if (context->device)
        return context->device->pyramid(context, job);
    for (int32_t i = 0; i < job->count; i++)
        TSR_TRY(make_level(context, i == 0 ? job->source : &job->levels[i - 1], &job->params,
                           &job->levels[i]));
    return TSR_OK;
}

static tsr_status check_call(tsr_context *context, const tsr_image *source,
                             const tsr_pyramid_params *given, tsr_pyramid_params *params)
{
    if (!context)
        return TSR_NO_CONTEXT;
    *params = (tsr_pyramid_params)TSR_PYRAMID_DEFAULTS;
    TSR_TRY(tsr_read_params(&context->error, given, params, sizeof *params));
    TSR_TRY(tsr_check_border(&context->error, params->border, params->border_value));
    if (params->border == TSR_BORDER_UNDEFINED)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "border is undefined; a pyramid's must reflect, replicate or be constant");
    return tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8));
}

tsr_status tsr_pyramid_down(tsr_context *context, const tsr_image *source,
                            const tsr_pyramid_params *params, const tsr_image *destination)
{
    tsr_pyramid_params checked;
    TSR_TRY(check_call(context, source, params, &checked));
    TSR_TRY(tsr_check_image(context, "destination", destination, TSR_FORMAT_BIT(TSR_GRAY8)));
    if (destination->width != halve(source->width) || destination->height != halve(source->height))
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "destination has the size %dx%d; it must be %dx%d, half the source's",
                        destination->width, destination->height, halve(source->width),
                        halve(source->height));
    TSR_TRY(tsr_check_disjoint(&context->error, "destination", destination, "the source", source));
    return make_levels(context, &(tsr_pyramid_job){source, destination, 1, checked});
}

static void take_levels(tsr_arena *arena, int32_t width, int32_t height, tsr_pyramid *pyramid)
{
    tsr_take(arena, TSR_PYRAMID_MARGIN, 1);
    for (int32_t i = 0; i < pyramid->level_count; i++) {
        void *pixels = tsr_take(arena, (uint64_t)width * (uint64_t)height, 1);
        pyramid->levels[i] = tsr_image_wrap(pixels, width, height, 0, TSR_GRAY8);
        width = halve(width);
        height = halve(height);
    }
    tsr_take(arena, TSR_PYRAMID_MARGIN, 1);
}

tsr_status tsr_pyramid_create(tsr_context *context, int32_t width, int32_t height, int32_t levels,
                              tsr_pyramid **pyramid)
{
    if (pyramid)
        *pyramid = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    TSR_TRY(tsr_check_pointer(error, "pyramid", pyramid));
    TSR_TRY(tsr_check_int(error, "width", width, 1, TSR_MAX_SIDE));
    TSR_TRY(tsr_check_int(error, "height", height, 1, TSR_MAX_SIDE));
    TSR_TRY(tsr_check_int(error, "levels", levels, 1, TSR_MAX_LEVELS));

    tsr_pyramid made = {.allocator = context->allocator, .level_count = levels};
    tsr_arena arena = {0};
    take_levels(&arena, width, height, &made);
    *pyramid = tsr_allocate_object(context, "the pyramid", sizeof made, &arena);
    if (!*pyramid)
        return TSR_ERROR_MEMORY;
    take_levels(&arena, width, height, &made);
    **pyramid = made;
    return TSR_OK;
}

void tsr_pyramid_destroy(tsr_pyramid *pyramid)
{
    if (pyramid)
        pyramid->allocator.release(pyramid->allocator.user, pyramid);
}

static tsr_status copy_source(tsr_context *context, const tsr_image *source,
                              const tsr_pyramid *pyramid)
{
    if (source->memory)
        return tsr_download(context, source, &pyramid->levels[0]);
    const tsr_iterator from = tsr_iterate(source);
    const tsr_iterator to = tsr_iterate(&pyramid->levels[0]);
    if (from.first_row == to.first_row && from.stride == to.stride)
        return TSR_OK;
    TSR_TRY(
        tsr_check_disjoint(&context->error, "pyramid", &pyramid->levels[0], "the source", source));
    for (int32_t y = 0; y < source->height; y++)
        memcpy(tsr_row(to, y), tsr_row(from, y), (size_t)source->width);
    return TSR_OK;
}

tsr_status tsr_pyramid_build(tsr_context *context, const tsr_image *source,
                             const tsr_pyramid_params *params, tsr_pyramid *pyramid)
{
    tsr_pyramid_params checked;
    TSR_TRY(check_call(context, source, params, &checked));
    TSR_TRY(tsr_check_pointer(&context->error, "pyramid", pyramid));
    TSR_TRY(tsr_check_companion(context, "pyramid", pyramid->levels, TSR_FORMAT_BIT(TSR_GRAY8),
                                source));
    TSR_TRY(copy_source(context, source, pyramid));
    return make_levels(context,
                       &(tsr_pyramid_job){source->memory ? source : pyramid->levels,
                                          pyramid->levels + 1, pyramid->level_count - 1, checked});
}

const tsr_image *tsr_pyramid_level(const tsr_pyramid *pyramid, int32_t level)
{
    return pyramid && level >= 0 && level < pyramid->level_count ? &pyramid->levels[level] : NULL;
}
