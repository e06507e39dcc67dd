#include "board/cli/measured.h"
#include "board/cli/command.h"
#include "board/cli/scale.h"

#include <math.h>

static tsr_image channel_values(cli_job *job, tsr_statistics_channel channel)
{
    const bool is_scaled = option_given("scale");
    if (channel == TSR_STATISTICS_GRAY)
        return is_scaled ? job_gray(job) : job_values(job);
    tsr_image channels[3];
    const size_t count = is_scaled ? 0 : job_deep_channels(job, channels);
    if (count == 0)
        return job_colors(job);
    return channels[count == 1 ? 0 : channel - TSR_STATISTICS_RED];
}

/* Marks the finite values that `mask`, if any, lets through, and gives their range. */
static tsr_value_range mark_finite(const tsr_image *values, const tsr_image *mask,
                                   const tsr_image *marks)
{
    tsr_value_range range = {HUGE_VAL, -HUGE_VAL};
    for (int32_t y = 0; y < values->height; y++) {
        uint8_t *row = tsr_row(tsr_iterate(marks), y);
        for (int32_t x = 0; x < values->width; x++) {
            const double value = value_at(values, x, y);
            row[x] = isfinite(value) && (!mask || value_at(mask, x, y) != 0);
            if (row[x])
                range = (tsr_value_range){fmin(range.low, value), fmax(range.high, value)};
        }
    }
    return range.low <= range.high ? range : (tsr_value_range){0, 0};
}

static void spread_over_levels(measured_frame *frame)
{
    static tsr_image levels, marks;
    const tsr_image *values = &frame->values;
    reserve_image(&levels, values->width, values->height, TSR_GRAY16);
    reserve_image(&marks, values->width, values->height, TSR_GRAY8);
    const tsr_value_range range = mark_finite(values, frame->params.mask, &marks);
    const double step = (range.high - range.low) / UINT16_MAX;
    frame->zero = range.low;
    if (step > 0)
        frame->step = values->format == TSR_F32 ? step : ceil(step);
    for (int32_t y = 0; y < values->height; y++) {
        const uint8_t *is_marked = tsr_row(tsr_iterate(&marks), y);
        uint16_t *row = tsr_row(tsr_iterate(&levels), y);
        for (int32_t x = 0; x < values->width; x++) {
            const double level = (value_at(values, x, y) - frame->zero) / frame->step;
            row[x] = is_marked[x] ? (uint16_t)lrint(level) : 0;
        }
    }
    frame->levels = levels;
    frame->params.mask = &marks;
}

measured_frame job_measured(cli_job *job, tsr_statistics_channel channel)
{
    cli_job host = job_on_host(job);
    const tsr_image values = channel_values(&host, channel);
    measured_frame frame = {values, values, TSR_STATISTICS_DEFAULTS, 0, 1};
    frame.params.channel = channel;
    frame.params.mask = job_mask(job);
    if (values.format == TSR_S16 || values.format == TSR_S32 || values.format == TSR_F32)
        spread_over_levels(&frame);
    return frame;
}
