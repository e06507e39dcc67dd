#include <tarsier/bayer.h>

#include "core/backend/device.h"
#include "core/base/border.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/color/convert_rows.h"

typedef struct demosaic_job {
    const tsr_kernels *kernels;
    const tsr_image *source, *destination;
    tsr_bayer_order order;
} demosaic_job;

static const uint8_t *reflected_row(const tsr_image *source, int32_t y)
{
    return tsr_row(tsr_iterate(source), tsr_border_index(y, source->height, TSR_BORDER_REFLECT));
}

/* The orders' low bit is the column of red, and their high bit its row. */
static tsr_mosaic_row mosaic_row(const demosaic_job *job, int32_t y)
{
    const tsr_image *source = job->source;
    if (source->height >= 3)
        y = tsr_clamp(y, 1, source->height - 2);
    const bool has_red = y % 2 == (int32_t)job->order / 2;
    const bool red_is_second = job->order % 2 == 1;
    return (tsr_mosaic_row){reflected_row(source, y - 1), reflected_row(source, y),
                            reflected_row(source, y + 1), has_red == red_is_second,
                            has_red != (job->destination->format == TSR_BGR)};
}

/* One or two columns, reflected. */
static void interpolate_narrow_row(const demosaic_job *job, tsr_mosaic_row row, uint8_t *pixels)
{
    const int32_t last = job->source->width - 1;
    const uint8_t **rows[] = {&row.above, &row.middle, &row.below};
    uint8_t padded[3][4];
    for (size_t i = 0; i < 3; i++) {
        padded[i][0] = padded[i][2] = (*rows[i])[last];
        padded[i][1] = padded[i][3] = (*rows[i])[0];
        *rows[i] = &padded[i][1];
    }
    job->kernels->demosaic->interpolate(&row, pixels, (size_t)job->source->width);
}

static void interpolate_row(const demosaic_job *job, int32_t y, uint8_t *pixels)
{
    const size_t width = (size_t)job->source->width;
    const tsr_mosaic_row row = mosaic_row(job, y);
    if (width < 3) {
        interpolate_narrow_row(job, row, pixels);
        return;
    }
    const tsr_mosaic_row inner = tsr_mosaic_row_from(row, 1);
    job->kernels->demosaic->interpolate(&inner, pixels + 3, width - 2);
    memcpy(pixels, pixels + 3, 3);
    memcpy(pixels + 3 * (width - 1), pixels + 3 * (width - 2), 3);
}

static uint8_t *take_rgb_row(const demosaic_job *job, tsr_arena *arena)
{
    return tsr_take(arena, (uint64_t)job->source->width, 3);
}

/* Grey and the formats with alpha are converted from a row of RGB. */
static void demosaic_stripe(const void *argument, tsr_stripe *stripe)
{
    const demosaic_job *job = argument;
    const tsr_format format = job->destination->format;
    const bool is_direct = format == TSR_RGB || format == TSR_BGR;
    uint8_t *rgb = take_rgb_row(job, &stripe->scratch);
    const tsr_image one_row = tsr_image_wrap(rgb, job->source->width, 1, 0, TSR_RGB);
    const tsr_convert_rows conversion = tsr_prepare_convert_rows(job->kernels, &one_row, format);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint8_t *result = tsr_row(tsr_iterate(job->destination), y);
        interpolate_row(job, y, is_direct ? result : rgb);
        if (!is_direct)
            tsr_convert_row(&conversion, 0, result, (size_t)one_row.width);
    }
}

tsr_status tsr_demosaic(tsr_context *context, const tsr_image *source,
                        const tsr_demosaic_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_demosaic_params checked = TSR_DEMOSAIC_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_int(error, "order", (int32_t)checked.order, TSR_BAYER_RGGB, TSR_BAYER_BGGR));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_destination(context, "destination", destination, TSR_CONVERT_DESTINATIONS,
                                  source));
    if (context->device)
        return context->device->demosaic(context,
                                         &(tsr_demosaic_job){source, destination, checked.order});

    const demosaic_job job = {context->kernels, source, destination, checked.order};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(source), 0, 2);
    tsr_arena needed = {0};
    take_rgb_row(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, demosaic_stripe, &job);
}
