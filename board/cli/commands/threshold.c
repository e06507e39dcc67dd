#include "board/cli/command.h"
#include "board/cli/measured.h"
#include "board/cli/scale.h"
#include "board/cli/serve/page.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static tsr_adaptive_threshold_params adaptive = TSR_ADAPTIVE_THRESHOLD_DEFAULTS;
static int32_t adaptive_side;
static double given_value;
static bool invert;

static bool parse_value(const char *text)
{
    return parse_numbers(text, "", &given_value);
}

static const cli_option options[] = {
    {"value", "T", "a fixed threshold in the picture's own units; else Otsu's",
     .parse = parse_value, .slider = {0, 255, 1}, .levels = LEVELS_AFTER_SCALE},
    {"adaptive", "N", "for uneven light: the mean of a box with this odd side",
     .integer = &adaptive_side, .least = 3, .most = TSR_MAX_BOX_SIDE, .slider = {3, 255, 2}},
    {"offset", "C", "how far below that mean the threshold is", .integer = &adaptive.offset,
     .least = -UINT16_MAX, .most = UINT16_MAX, .slider = {-50, 50, 1}},
    {"invert", NULL, "mark what is not above the threshold", .flag = &invert},
    {0},
};

static void configure(cli_job *job)
{
    (void)job;
    forbid_together("value", "adaptive");
    if (option_given("offset") && !option_given("adaptive"))
        fail_usage("--offset needs --adaptive");
    if (option_given("adaptive") && adaptive_side % 2 == 0)
        fail_usage("--adaptive is %d; it must be odd", adaptive_side);
    adaptive.side = adaptive_side;
    adaptive.invert = invert;
}

/* For the arrays that the library does not threshold. NaN is on neither side. */
static void compare_values(const tsr_image *values, double threshold, const tsr_image *marks)
{
    for (int32_t y = 0; y < values->height; y++) {
        uint8_t *row = tsr_row(tsr_iterate(marks), y);
        for (int32_t x = 0; x < values->width; x++) {
            const double value = value_at(values, x, y);
            row[x] = (invert ? value <= threshold : value > threshold) ? UINT8_MAX : 0;
        }
    }
}

static void apply(const cli_job *job, const tsr_image *values, double threshold,
                  const tsr_image *marks)
{
    if (values->format != TSR_GRAY8 && values->format != TSR_GRAY16) {
        /* As a float, 0.1 is above the double 0.1. */
        const bool is_float = values->format == TSR_F32 && fabs(threshold) <= (double)FLT_MAX;
        compare_values(values, is_float ? (double)(float)threshold : threshold, marks);
        return;
    }
    const int32_t most = values->format == TSR_GRAY16 ? UINT16_MAX : UINT8_MAX;
    if (threshold < 0 || threshold > most)
        fail_usage("--value is %.10g; for %s it must be 0 to %d", threshold, job->input, most);
    tsr_threshold_params params = TSR_THRESHOLD_DEFAULTS;
    params.level = (int32_t)threshold;
    params.invert = invert;
    check(job->context, tsr_threshold(job->context, values, &params, marks));
}

static double otsu_threshold(tsr_context *context, const measured_frame *frame)
{
    tsr_otsu_params params = TSR_OTSU_DEFAULTS;
    params.mask = frame->params.mask;
    int32_t level = 0;
    check(context, tsr_otsu(context, &frame->levels, &params, NULL, &level));
    /* A level stands for all values up to halfway to the next. */
    const double threshold = value_of_level(frame, level + 0.5);
    return frame->values.format == TSR_F32 ? threshold : floor(threshold);
}

/* The default offset suits 8 bits, so only a given one is in the units of 16-bit grey. */
static tsr_image adaptive_source(cli_job *job)
{
    if (option_given("offset") && !option_given("scale")) {
        const tsr_image values = job_values(job);
        if (values.format == TSR_GRAY16)
            return values;
    }
    if (abs(adaptive.offset) > UINT8_MAX)
        fail_usage("--offset is %d; for %s it must be -255 to 255", adaptive.offset, job->input);
    return job_gray(job);
}

/* Gives NaN, since each pixel has a threshold of its own. */
static double mark_adaptively(cli_job *job, const tsr_image *marks)
{
    const tsr_image source = adaptive_source(job);
    while (timed_run(job))
        check(job->context, tsr_adaptive_threshold(job->context, &source, &adaptive, marks));
    summarize(job, "threshold at the mean of %dx%d %s %d", adaptive.side, adaptive.side,
              adaptive.offset < 0 ? "plus" : "less", abs(adaptive.offset));
    return (double)NAN;
}

/* Gives the threshold. */
static double mark_above_threshold(cli_job *job, const tsr_image *marks)
{
    const measured_frame frame = job_measured(job, TSR_STATISTICS_GRAY);
    const bool is_fixed = option_given("value");
    double threshold = given_value;
    if (frame.values.format != TSR_GRAY8 && frame.values.format != TSR_GRAY16)
        note_cpu_stage(job, "threshold");
    while (timed_run(job)) {
        if (!is_fixed)
            threshold = otsu_threshold(job->context, &frame);
        apply(job, &frame.values, threshold, marks);
    }
    summarize(job, "%sthreshold %.7g", is_fixed ? "" : "Otsu's ", threshold);
    return threshold;
}

static void process(cli_job *job)
{
    static tsr_image marks;
    tsr_context *context = job->context;
    reserve_image(&marks, tsr_window_width(job->region), tsr_window_height(job->region), TSR_GRAY8);
    const double threshold =
        option_given("adaptive") ? mark_adaptively(job, &marks) : mark_above_threshold(job, &marks);
    const tsr_image *mask = job_mask(job);
    if (mask)
        check(context, tsr_bitwise_and(context, &marks, mask, NULL, &marks));

    tsr_statistics_params params = TSR_STATISTICS_DEFAULTS;
    params.mask = &marks;
    tsr_distribution marked;
    check(context, tsr_mean_deviation(context, &marks, &params, &marked));
    summarize(job, ", %" PRIu64 " pixel%s marked (%.1f%%)", marked.pixels,
              marked.pixels == 1 ? "" : "s",
              100 * (double)marked.pixels / marks.width / marks.height);
    if (job->result) {
        json_put_double(job->result, "threshold", threshold);
        json_put_integer(job->result, "marked", (int64_t)marked.pixels);
    }
    show_mask(job, &marks);
    if (job->draws)
        job_write(job, &marks, 1);
}

const cli_command threshold_command = {
    .name = "threshold",
    .summary = "Part the bright pixels from the dark",
    .example = "page.jpg --adaptive 31 -o ink.png",
    .output = "the mask, white where a pixel is above the threshold",
    .is_filter = true,
    .takes = TAKES_FRAMES | TAKES_MASK,
    .is_gray_work = true,
    .options = {options},
    .configure = configure,
    .process = process,
};
