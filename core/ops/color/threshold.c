#include <tarsier/threshold.h>

#include "core/backend/device.h"
#include "core/backend/kernels.h"
#include "core/base/check.h"
#include "core/ops/statistics/tally.h"

#include <float.h>

#define GRAY8 TSR_FORMAT_BIT(TSR_GRAY8)
#define SOURCES (GRAY8 | TSR_FORMAT_BIT(TSR_GRAY16))

enum {
    PIXEL_COST = 1
};

static tsr_status check_destination(tsr_context *context, const tsr_image *destination,
                                    const tsr_image *source)
{
    if (source->format != TSR_GRAY8)
        return tsr_check_destination(context, "destination", destination, GRAY8, source);
    TSR_TRY(tsr_check_companion(context, "destination", destination, GRAY8, source));
    return tsr_check_same_or_disjoint(&context->error, "destination", destination, "the source",
                                      source);
}

static tsr_status apply(tsr_context *context, const tsr_image *source, tsr_threshold_rule rule,
                        const tsr_image *destination)
{
    if (context->device)
        return context->device->in_range(
            context, &(tsr_range_job){source, NULL, destination, TSR_CHANNELS_GRAY,
                                      .low = {rule.invert ? 0 : rule.level + 1},
                                      .extent = {rule.invert ? rule.level : UINT16_MAX}});
    const tsr_threshold_kernels *kernels = context->kernels->threshold;
    const tsr_pointwise_kernel kernel = source->format == TSR_GRAY16 ? kernels->u16 : kernels->u8;
    const tsr_pointwise_job job = {kernel, &rule, {source}, destination, PIXEL_COST};
    return tsr_run_pointwise(context, &job);
}

tsr_status tsr_threshold(tsr_context *context, const tsr_image *source,
                         const tsr_threshold_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_threshold_params settings = TSR_THRESHOLD_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_image(context, "source", source, SOURCES));
    TSR_TRY(check_destination(context, destination, source));
    TSR_TRY(tsr_check_int(error, "level", settings.level, 0, tsr_levels_of(source) - 1));
    TSR_TRY(tsr_check_int(error, "invert", settings.invert, 0, 1));
    return apply(context, source, (tsr_threshold_rule){settings.level, settings.invert},
                 destination);
}

/* The first level with the greatest variance between the two classes. Where levels tie, rounding
 * decides; so the dark class's mean is carried along as in OpenCV, and not worked out exactly. */
static int32_t otsu_level(const tsr_level_counts *histogram)
{
    const double pixel_share = 1.0 / (double)histogram->pixels;
    uint64_t sum = 0;
    for (int32_t level = histogram->least; level <= histogram->greatest; level++)
        sum += (uint64_t)level * histogram->counts[level];
    const double mean = (double)sum * pixel_share;

    double dark_share = 0;
    double dark_mean = 0;
    double best_variance = 0;
    int32_t best = 0;
    for (int32_t level = histogram->least; level < histogram->greatest; level++) {
        const double share = histogram->counts[level] * pixel_share;
        const double dark_moment = dark_mean * dark_share + level * share;
        dark_share += share;
        const double bright_share = 1 - dark_share;
        if (dark_share < (double)FLT_EPSILON || bright_share < (double)FLT_EPSILON)
            continue;
        dark_mean = dark_moment / dark_share;
        const double gap = dark_mean - (mean - dark_share * dark_mean) / bright_share;
        const double variance = dark_share * bright_share * gap * gap;
        if (variance > best_variance) {
            best_variance = variance;
            best = level;
        }
    }
    return best;
}

tsr_status tsr_otsu(tsr_context *context, const tsr_image *source, const tsr_otsu_params *params,
                    const tsr_image *destination, int32_t *level)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_otsu_params settings = TSR_OTSU_DEFAULTS;
    TSR_TRY(tsr_read_params(&context->error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_int(&context->error, "invert", settings.invert, 0, 1));
    TSR_TRY(tsr_check_image(context, "source", source, SOURCES));
    TSR_TRY(tsr_check_mask(context, settings.mask, source));
    if (destination)
        TSR_TRY(check_destination(context, destination, source));

    tsr_level_counts histogram;
    const tsr_samples samples = {source, settings.mask, TSR_STATISTICS_GRAY};
    TSR_TRY(tsr_count_levels(context, &samples, &histogram));
    const bool has_pixels = histogram.pixels > 0;
    const tsr_threshold_rule nothing = {tsr_levels_of(source) - 1, false};
    const tsr_threshold_rule rule =
        has_pixels ? (tsr_threshold_rule){otsu_level(&histogram), settings.invert} : nothing;
    if (destination)
        TSR_TRY(apply(context, source, rule, destination));
    if (level)
        *level = has_pixels ? rule.level : 0;
    return has_pixels ? TSR_OK : tsr_all_masked(&context->error);
}
