#include "board/cli/scale.h"
#include "board/cli/command.h"
#include "board/common/formats.h"

static tsr_value_range given_range;

bool parse_scale(const char *text)
{
    double ends[2];
    if (!parse_numbers(text, ":", ends))
        return false;
    given_range = (tsr_value_range){ends[0], ends[1]};
    return ends[0] < ends[1];
}

/* Separate inputs have nothing to do with each other, unless they make one result. */
static bool starts_stream(const cli_job *job)
{
    const bool makes_video = job->output && job_output_type(job) == TSR_FILE_Y4M;
    return job->frame->sequence == 0 && !job->command->joins_inputs && !makes_video;
}

static tsr_value_range automatic_range(const cli_job *job, const tsr_image *channels, size_t count)
{
    static tsr_auto_range *stream;
    tsr_context *context = job->cpu_context;
    if (!stream)
        check(context, tsr_auto_range_create(context, &stream));
    if (starts_stream(job))
        tsr_auto_range_reset(stream);
    tsr_image regions[3];
    for (size_t i = 0; i < count; i++)
        regions[i] = crop(&channels[i],
                          tsr_window_is_empty(job->roi) ? tsr_image_window(channels) : job->roi);
    tsr_auto_range_params params = TSR_AUTO_RANGE_DEFAULTS;
    params.white = channels->format == TSR_GRAY16 ? (float)job->frame->gray16_white : 0;
    tsr_value_range range;
    check(context, tsr_auto_range_update(context, stream, regions, count, &params, &range));
    return range;
}

tsr_value_range scale_frame(const cli_job *job, const tsr_image *channels, size_t count,
                            const tsr_image *destination)
{
    static tsr_image levels;
    tsr_context *context = job->cpu_context;
    const tsr_value_range range =
        option_given("scale") ? given_range : automatic_range(job, channels, count);
    const tsr_stretch_params params = {sizeof params, range.low, range.high};
    if (count == 1) {
        check(context, tsr_stretch(context, channels, &params, destination));
        return range;
    }
    reserve_image(&levels, channels->width, channels->height, TSR_GRAY8);
    for (size_t i = 0; i < count; i++) {
        const tsr_channel_params place = {sizeof place, (tsr_channel)i};
        check(context, tsr_stretch(context, &channels[i], &params, &levels));
        check(context, tsr_insert_channel(context, &levels, &place, destination));
    }
    return range;
}
