/* Each row of sums needs the one above. So that stripes can start at once, a cheap first pass adds
 * up their columns, from which the row above each stripe follows. */
#include <tarsier/statistics.h>

#include "core/backend/device.h"
#include "core/backend/kernels.h"
#include "core/base/check.h"
#include "core/base/stripes.h"

enum {
    PIXEL_COST = 2,
    HALO_ROWS = 4, /* what the row above a stripe costs */
    ROWS_IN_16_BITS = 256
};

typedef struct integral_job {
    const tsr_context *context;
    const tsr_image *source, *sums;
    size_t width;
    int32_t stripes;
    uint32_t *rows_above; /* one for each stripe, without the column of zeros */
} integral_job;

static uint32_t *row_above(const integral_job *job, int32_t stripe)
{
    return job->rows_above + (size_t)stripe * job->width;
}

/* Leaves the sums of the stripe's columns where the next stripe will look. */
static void add_columns(const void *argument, tsr_stripe *stripe)
{
    const integral_job *job = argument;
    if (stripe->index == job->stripes - 1)
        return;
    uint32_t *columns = row_above(job, stripe->index + 1);
    uint16_t *part = tsr_take(&stripe->scratch, job->width, sizeof *part);
    for (int32_t top = stripe->window.y0; top < stripe->window.y1; top += ROWS_IN_16_BITS) {
        memset(part, 0, job->width * sizeof *part);
        for (int32_t y = top; y < tsr_min(top + ROWS_IN_16_BITS, stripe->window.y1); y++)
            job->context->kernels->blur_box->add_row(tsr_row(tsr_iterate(job->source), y), part,
                                                     job->width);
        for (size_t x = 0; x < job->width; x++)
            columns[x] += part[x];
    }
}

static void integrate_columns(const integral_job *job)
{
    for (int32_t stripe = 1; stripe < job->stripes; stripe++) {
        const uint32_t *above = row_above(job, stripe - 1);
        uint32_t *row = row_above(job, stripe);
        uint32_t left = 0;
        for (size_t x = 0; x < job->width; x++) {
            left += row[x];
            row[x] = above[x] + left;
        }
    }
}

static void integrate_stripe(const void *argument, tsr_stripe *stripe)
{
    const integral_job *job = argument;
    const uint32_t *above = row_above(job, stripe->index);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint32_t *row = tsr_row(tsr_iterate(job->sums), y + 1);
        *row++ = 0;
        job->context->kernels->statistics->integrate(tsr_row(tsr_iterate(job->source), y), above,
                                                     row, job->width);
        above = row;
    }
}

static tsr_status check_images(tsr_context *context, const tsr_image *source, const tsr_image *sums)
{
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    if (!tsr_is_valid_size(source->width + 1, source->height + 1))
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "source is %dx%d; its sums are a pixel larger, so a side must be below %d",
                        source->width, source->height, TSR_MAX_SIDE);
    TSR_TRY(tsr_check_image(context, "sums", sums, TSR_FORMAT_BIT(TSR_S32)));
    if (sums->width != source->width + 1 || sums->height != source->height + 1)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "sums has the size %dx%d; it must be %dx%d, a pixel more than the source",
                        sums->width, sums->height, source->width + 1, source->height + 1);
    return tsr_check_disjoint(&context->error, "sums", sums, "the source", source);
}

tsr_status tsr_integral(tsr_context *context, const tsr_image *source,
                        const tsr_integral_params *params, const tsr_image *sums)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_integral_params settings = TSR_INTEGRAL_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "the integral image"));
    TSR_TRY(tsr_read_params(&context->error, params, &settings, sizeof settings));
    TSR_TRY(check_images(context, source, sums));

    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(source), HALO_ROWS, PIXEL_COST);
    integral_job job = {context, source, sums, (size_t)source->width, plan.count, NULL};
    const size_t bytes = (size_t)plan.count * job.width * sizeof(uint32_t);
    TSR_TRY(tsr_block_reserve(context, &context->shared_scratch, bytes));
    job.rows_above = memset(context->shared_scratch.memory, 0, bytes);

    tsr_arena needed = {0};
    tsr_take(&needed, job.width, sizeof(uint16_t));
    TSR_TRY(tsr_run_stripes(context, &plan, needed.used, add_columns, &job));
    integrate_columns(&job);
    memset(sums->planes[0].data, 0, (job.width + 1) * sizeof(uint32_t));
    return tsr_run_stripes(context, &plan, 0, integrate_stripe, &job);
}
