#include "core/ops/color/yuv.h"

#include "core/backend/device.h"
#include "core/base/color.h"
#include "core/base/format.h"
#include "core/base/planes.h"
#include "core/base/stripes.h"

#include <math.h>
#include <string.h>

enum {
    WEIGHT_BITS = TSR_YUV_MIX_BITS + 8
};

typedef struct yuv_job {
    const tsr_kernels *kernels;
    const tsr_image *source;
    tsr_grid from[3], to[3]; /* Y, U and V; `from` only of a YUV source */
    tsr_yuv_mix mixes[3];
    bool changes_space;
} yuv_job;

/* What one level of a term adds to red, green and blue. */
typedef struct color_step {
    double red, green, blue;
} color_step;

static void find_steps(const tsr_image *source, color_step steps[3])
{
    const bool has_blue_first = tsr_has_blue_first(source->format);
    if (!tsr_format_is_yuv(source->format)) {
        steps[0] = (color_step){1, 1, 1};
        steps[has_blue_first ? 2 : 1] = (color_step){1, 0, 0};
        steps[has_blue_first ? 1 : 2] = (color_step){0, 0, 1};
        return;
    }
    const tsr_yuv_constants from = tsr_yuv_constants_of(source->color_space);
    const double white = 1 / from.luma_gain, green = 1 - from.red - from.blue;
    const double blue = 2 * (1 - from.blue) / from.chroma_gain;
    const double red = 2 * (1 - from.red) / from.chroma_gain;
    steps[0] = (color_step){white, white, white};
    steps[1] = (color_step){0, -blue * from.blue / green, blue};
    steps[2] = (color_step){red, -red * from.red / green, 0};
}

static int16_t in_units(double value, int32_t bits)
{
    return (int16_t)floor(value * (1 << bits) + 0.5);
}

static void plan_mixes(const tsr_image *source, tsr_color_space space, tsr_yuv_mix mixes[3])
{
    const tsr_yuv_constants to = tsr_yuv_constants_of(space);
    color_step steps[3];
    find_steps(source, steps);
    for (size_t t = 0; t < 3; t++) {
        const color_step step = steps[t];
        const double luma =
            to.red * step.red + (1 - to.red - to.blue) * step.green + to.blue * step.blue;
        mixes[0].weights[t] = in_units(luma * to.luma_gain, WEIGHT_BITS);
        mixes[1].weights[t] =
            in_units((step.blue - luma) / (2 - 2 * to.blue) * to.chroma_gain, WEIGHT_BITS);
        mixes[2].weights[t] =
            in_units((step.red - luma) / (2 - 2 * to.red) * to.chroma_gain, WEIGHT_BITS);
    }
    const double black =
        tsr_format_is_yuv(source->format) ? tsr_yuv_constants_of(source->color_space).black : 0;
    mixes[0].offset =
        in_units(to.black + 0.5 - black * steps[0].red * to.luma_gain, TSR_YUV_MIX_BITS);
    mixes[1].offset = mixes[2].offset = in_units(128.5, TSR_YUV_MIX_BITS);
}

typedef struct row_buffers {
    uint8_t *chroma[2];
    uint8_t *spare; /* a row of luma at most */
} row_buffers;

static row_buffers take_buffers(const yuv_job *job, tsr_arena *arena)
{
    row_buffers buffers;
    for (size_t i = 0; i < 2; i++)
        buffers.chroma[i] = tsr_take(arena, (uint64_t)job->to[1].width, 1);
    buffers.spare = tsr_take(arena, (uint64_t)job->source->width, 1);
    return buffers;
}

/* Each of the next three writes the luma of two rows, and leaves their chroma in the buffers. */
static void from_rgb(const yuv_job *job, const int32_t ys[2], const row_buffers *buffers)
{
    const tsr_yuv_kernels *kernels = job->kernels->yuv;
    const tsr_grid pixels = tsr_plane_grid(job->source, 0);
    const size_t width = (size_t)pixels.width;
    const uint8_t *rows[] = {tsr_row(pixels.rows, ys[0]), tsr_row(pixels.rows, ys[1])};
    for (size_t i = 0; i < 2; i++)
        kernels->luma_from_rgb(job->mixes, rows[i], pixels.step, tsr_row(job->to[0].rows, ys[i]),
                               width);
    kernels->chroma_from_rgb(job->mixes + 1, rows, pixels.step, buffers->chroma[0],
                             buffers->chroma[1], width);
}

static void from_gray(const yuv_job *job, const int32_t ys[2], const row_buffers *buffers)
{
    for (size_t i = 0; i < 2; i++)
        memset(buffers->chroma[i], 128, (size_t)job->to[1].width);
    for (size_t i = 0; i < 2; i++) {
        const tsr_source_row row = {
            {tsr_row(tsr_iterate(job->source), ys[i]), buffers->chroma[0], buffers->chroma[1]}};
        job->kernels->yuv->luma_from_yuv(job->mixes, &row, tsr_row(job->to[0].rows, ys[i]),
                                         (size_t)job->source->width);
    }
}

static void extract(const yuv_job *job, size_t channel, int32_t y, uint8_t *samples)
{
    const tsr_grid *from = &job->from[channel];
    job->kernels->channels->extract(tsr_row(from->rows, y), from->step, samples,
                                    (size_t)from->width);
}

static void from_yuv(const yuv_job *job, const int32_t ys[2], const row_buffers *buffers)
{
    const tsr_yuv_kernels *kernels = job->kernels->yuv;
    const bool is_packed = tsr_format_planes(job->source->format) == 1;
    const size_t chroma_width = (size_t)job->to[1].width;
    for (size_t i = 0; i < 2; i++) {
        extract(job, 1 + i, is_packed ? ys[0] : ys[0] / 2, buffers->chroma[i]);
        if (is_packed) {
            extract(job, 1 + i, ys[1], buffers->spare);
            kernels->average(buffers->spare, buffers->chroma[i], chroma_width);
        }
    }
    const tsr_source_row row = {{buffers->spare, buffers->chroma[0], buffers->chroma[1]}};
    for (size_t i = 0; i < 2; i++) {
        uint8_t *luma = tsr_row(job->to[0].rows, ys[i]);
        extract(job, 0, ys[i], job->changes_space ? buffers->spare : luma);
        if (job->changes_space)
            kernels->luma_from_yuv(job->mixes, &row, luma, (size_t)job->source->width);
    }
    if (job->changes_space)
        kernels->chroma_from_yuv(job->mixes + 1, buffers->chroma[0], buffers->chroma[1],
                                 chroma_width);
}

/* Stripes count rows of chroma. The last row of an odd height is taken twice. */
static void yuv_stripe(const void *argument, tsr_stripe *stripe)
{
    const yuv_job *job = argument;
    const row_buffers buffers = take_buffers(job, &stripe->scratch);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const int32_t ys[] = {2 * y, tsr_min(2 * y + 1, job->source->height - 1)};
        if (job->source->format == TSR_GRAY8)
            from_gray(job, ys, &buffers);
        else if (tsr_format_is_rgb(job->source->format))
            from_rgb(job, ys, &buffers);
        else
            from_yuv(job, ys, &buffers);
        for (size_t i = 0; i < 2; i++) {
            const tsr_grid *to = &job->to[1 + i];
            job->kernels->channels->insert(buffers.chroma[i], tsr_row(to->rows, y), to->step,
                                           (size_t)to->width);
        }
    }
}

tsr_status tsr_convert_to_yuv(tsr_context *context, const tsr_image *source,
                              const tsr_image *destination)
{
    yuv_job job = {.kernels = context->kernels,
                   .source = source,
                   .changes_space = source->color_space != destination->color_space};
    plan_mixes(source, destination->color_space, job.mixes);
    if (context->device) {
        const bool only_moves = tsr_format_is_yuv(source->format) && !job.changes_space;
        return context->device->yuv(
            context, &(tsr_yuv_job){source, destination, only_moves ? NULL : job.mixes});
    }
    for (int32_t i = 0; i < 3; i++) {
        job.to[i] = tsr_channel_grid(destination, i);
        if (tsr_format_is_yuv(source->format))
            job.from[i] = tsr_channel_grid(source, i);
    }

    const tsr_window chroma = {0, 0, job.to[1].width, job.to[1].height};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, chroma, 0, 8);
    tsr_arena needed = {0};
    take_buffers(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, yuv_stripe, &job);
}
