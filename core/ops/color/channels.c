#include <tarsier/channels.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/planes.h"
#include "core/base/stripes.h"

typedef struct channel_job {
    const tsr_channels_kernels *kernels;
    tsr_grid channel;
    tsr_iterator samples;
    bool inserts;
} channel_job;

static void channel_stripe(const void *argument, tsr_stripe *stripe)
{
    const channel_job *job = argument;
    const size_t step = job->channel.step, count = (size_t)job->channel.width;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint8_t *channel = tsr_row(job->channel.rows, y), *samples = tsr_row(job->samples, y);
        if (job->inserts)
            job->kernels->insert(samples, channel, step, count);
        else
            job->kernels->extract(channel, step, samples, count);
    }
}

static tsr_status copy_channel(tsr_context *context, const tsr_image *color,
                               const tsr_channel_params *params, const tsr_image *gray,
                               bool inserts)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    const char *color_name = inserts ? "destination" : "source";
    const char *gray_name = inserts ? "source" : "destination";
    tsr_channel_params checked = TSR_CHANNEL_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_image(context, color_name, color, TSR_RGB_FORMATS | TSR_YUV_FORMATS));
    TSR_TRY(tsr_check_image(context, gray_name, gray, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(
        tsr_check_int(error, "channel", (int32_t)checked.channel, 0,
                      tsr_format_has_alpha(color->format) ? TSR_CHANNEL_ALPHA : TSR_CHANNEL_BLUE));
    const tsr_channel_place place = tsr_place_of_channel(color, (int32_t)checked.channel);
    if (gray->width != place.width || gray->height != place.height)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has the size %dx%d; it must be %dx%d",
                        gray_name, gray->width, gray->height, place.width, place.height);
    TSR_TRY(tsr_check_disjoint(error, "destination", gray, "the source", color));
    if (context->device)
        return context->device->channel(
            context,
            &(tsr_channel_job){color, gray, place.plane, place.offset, place.step, inserts});

    const channel_job job = {context->kernels->channels,
                             tsr_channel_grid(color, (int32_t)checked.channel), tsr_iterate(gray),
                             inserts};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(gray), 0, 1);
    return tsr_run_stripes(context, &plan, 0, channel_stripe, &job);
}

tsr_status tsr_extract_channel(tsr_context *context, const tsr_image *source,
                               const tsr_channel_params *params, const tsr_image *destination)
{
    return copy_channel(context, source, params, destination, false);
}

tsr_status tsr_insert_channel(tsr_context *context, const tsr_image *source,
                              const tsr_channel_params *params, const tsr_image *destination)
{
    return copy_channel(context, destination, params, source, true);
}
