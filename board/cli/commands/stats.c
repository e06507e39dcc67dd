#include "board/cli/command.h"
#include "board/cli/histogram_plot.h"
#include "board/cli/measured.h"
#include "board/cli/scale.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    DEEP_LEVELS = UINT16_MAX + 1
};

static tsr_statistics_channel channel;

static const cli_option options[] = {
    {"channel", "gray|red|green|blue", "what to measure of a colour picture", .choice = &channel},
    {0},
};

static void configure(cli_job *job)
{
    /* A JPEG's own luma, as the other commands see it, with the colours that the plot shows. */
    job->camera_params.jpeg_format =
        channel == TSR_STATISTICS_GRAY ? gray_work_format(job) : TSR_RGB;
}

/* A deep picture uses few of its levels, so the bins cover just those. */
static void count_deep_levels(tsr_context *context, const measured_frame *frame, size_t least,
                              size_t greatest, frame_statistics *found)
{
    uint32_t *counts = job_list(DEEP_LEVELS, sizeof *counts);
    check(context, tsr_histogram(context, &frame->levels, &frame->params, counts, DEEP_LEVELS));
    const size_t levels_in_bin = (greatest - least) / HISTOGRAM_BINS + 1;
    for (size_t level = least; level <= greatest; level++)
        found->counts[(level - least) / levels_in_bin] += counts[level];
    found->start = value_of_level(frame, (double)least);
    found->bin_width = (double)levels_in_bin * frame->step;
}

/* An array's levels serve the histogram, but one far value would make them too coarse for the rest.
 */
static void measure_array(const measured_frame *frame, frame_statistics *found)
{
    double *values = job_list((size_t)found->pixels, sizeof *values);
    size_t count = 0;
    for (int32_t y = 0; y < frame->values.height; y++)
        for (int32_t x = 0; x < frame->values.width; x++)
            if (value_at(frame->params.mask, x, y) != 0)
                values[count++] = value_at(&frame->values, x, y);
    found->median = median(values, count);
    found->min = values[0];
    found->max = values[count - 1];
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    found->mean = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - found->mean) * (values[i] - found->mean);
    found->deviation = sqrt(squares / (double)count);
}

static frame_statistics measure(tsr_context *context, const measured_frame *frame)
{
    static const double percents[] = {0, 50, 100};
    const tsr_image *image = &frame->levels;
    const tsr_statistics_params *params = &frame->params;
    double levels[COUNT_OF(percents)];
    tsr_distribution distribution;
    check(context, tsr_mean_deviation(context, image, params, &distribution));
    check(context, tsr_percentiles(context, image, params, percents, COUNT_OF(percents), levels));
    frame_statistics found = {.pixels = distribution.pixels,
                              .mean = distribution.mean,
                              .deviation = distribution.deviation,
                              .min = levels[0],
                              .median = levels[1],
                              .max = levels[2],
                              .bin_width = 1};
    if (frame->values.format != image->format && found.pixels > 0)
        measure_array(frame, &found);
    if (image->format != TSR_GRAY16)
        check(context, tsr_histogram(context, image, params, found.counts, HISTOGRAM_BINS));
    else if (found.pixels > 0)
        count_deep_levels(context, frame, (size_t)levels[0], (size_t)levels[2], &found);
    return found;
}

static void report(cli_job *job, const frame_statistics *found)
{
    if (found->pixels == 0)
        summarize(job, "no value, since no pixel is finite");
    else
        summarize(job,
                  "mean %.6g, deviation %.6g, median %.7g, min %.7g, max %.7g in %" PRIu64
                  " pixel%s",
                  found->mean, found->deviation, found->median, found->min, found->max,
                  found->pixels, found->pixels == 1 ? "" : "s");
    json_object *result = job->result;
    if (!result)
        return;
    json_put_double(result, "mean", found->mean);
    json_put_double(result, "deviation", found->deviation);
    json_put_double(result, "median", found->median);
    json_put_double(result, "min", found->min);
    json_put_double(result, "max", found->max);
    json_put_integer(result, "pixels", (int64_t)found->pixels);
    json_put_double(result, "histogram_start", found->start);
    json_put_double(result, "bin_width", found->bin_width);
    json_object *counts = json_put_array(result, "histogram");
    for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++)
        json_put_integer(counts, NULL, found->counts[bin]);
}

/* The counts of red, green and blue, or NULL if they would add nothing to the plot. */
static const uint32_t *count_colors(cli_job *job, const measured_frame *frame,
                                    const frame_statistics *gray)
{
    static uint32_t counts[3 * HISTOGRAM_BINS];
    if (channel != TSR_STATISTICS_GRAY || frame->levels.format == TSR_GRAY16)
        return NULL;
    const tsr_image colors = job_colors(job);
    tsr_statistics_params params = frame->params;
    bool is_colorful = false;
    for (size_t i = 0; i < 3; i++) {
        uint32_t *own = counts + i * HISTOGRAM_BINS;
        params.channel = (tsr_statistics_channel)(TSR_STATISTICS_RED + i);
        check(job->context, tsr_histogram(job->context, &colors, &params, own, HISTOGRAM_BINS));
        is_colorful |= memcmp(own, gray->counts, sizeof gray->counts) != 0;
    }
    return is_colorful ? counts : NULL;
}

static void process(cli_job *job)
{
    static const char *const titles[] = {"Levels", "Red", "Green", "Blue"};
    const measured_frame frame = job_measured(job, channel);
    frame_statistics found = {0};
    while (timed_run(job))
        found = measure(job->context, &frame);
    report(job, &found);
    if (job->draws)
        job_write(job,
                  plot_histogram(job->cpu_context, &found, titles[channel],
                                 count_colors(job, &frame, &found)),
                  1);
}

const cli_command stats_command = {
    .name = "stats",
    .summary = "Measure the levels: mean, deviation, median and histogram",
    .example = "photo.jpg -o histogram.png",
    .output = "a plot of the histogram",
    .takes = TAKES_FRAMES | TAKES_MASK,
    .options = {options},
    .configure = configure,
    .process = process,
};
