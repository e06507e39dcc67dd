#include <tarsier/statistics.h>

#include "core/backend/device.h"
#include "core/backend/kernels.h"
#include "core/base/check.h"
#include "core/ops/statistics/tally.h"

#include <math.h>

#define SOURCES \
    (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_RGB_FORMATS | TSR_YUV_FORMATS)

enum {
    SUM_PIXEL_COST = 1
};

static tsr_status read_samples(tsr_context *context, const tsr_image *source,
                               const tsr_statistics_params *params, tsr_samples *samples)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_statistics_params settings = TSR_STATISTICS_DEFAULTS;
    TSR_TRY(tsr_read_params(&context->error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_int(&context->error, "channel", (int32_t)settings.channel,
                          TSR_STATISTICS_GRAY, TSR_STATISTICS_BLUE));
    TSR_TRY(tsr_check_image(context, "source", source, SOURCES));
    TSR_TRY(tsr_check_mask(context, settings.mask, source));
    *samples = (tsr_samples){source, settings.mask, settings.channel};
    return TSR_OK;
}

tsr_status tsr_histogram(tsr_context *context, const tsr_image *source,
                         const tsr_statistics_params *params, uint32_t *counts, size_t bins)
{
    tsr_samples samples;
    TSR_TRY(read_samples(context, source, params, &samples));
    TSR_TRY(tsr_check_pointer(&context->error, "counts", counts));
    const size_t levels = (size_t)tsr_levels_of(source);
    if (bins == 0 || levels % bins != 0)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "bins is %zu; for %s it must be a power of two up to %zu", bins,
                        tsr_format_name(source->format), levels);

    tsr_level_counts histogram;
    TSR_TRY(tsr_count_levels(context, &samples, &histogram));
    const int shift = __builtin_ctz((uint32_t)(levels / bins));
    memset(counts, 0, bins * sizeof *counts);
    for (int32_t level = histogram.least; level <= histogram.greatest; level++)
        counts[level >> shift] += histogram.counts[level];
    return TSR_OK;
}

/* The squares are moved to the whole part of the mean in integers, or a small deviation at a high
 * level would be lost in rounding. The steps may wrap around; the result fits. */
static tsr_distribution distribution_of(tsr_level_sums sums)
{
    const uint64_t whole = sums.levels / sums.pixels;
    const uint64_t squares = sums.squares - whole * (2 * sums.levels - whole * sums.pixels);
    const double pixels = (double)sums.pixels;
    const double fraction = (double)(sums.levels % sums.pixels) / pixels;
    return (tsr_distribution){(double)sums.levels / pixels,
                              sqrt((double)squares / pixels - fraction * fraction), sums.pixels};
}

static tsr_status sum_on_cpu(tsr_context *context, const tsr_samples *samples, tsr_level_sums *sums)
{
    const tsr_statistics_kernels *kernels = context->kernels->statistics;
    tsr_worker_totals totals;
    TSR_TRY(
        tsr_scan_samples(context, samples,
                         samples->source->format == TSR_GRAY16 ? kernels->sum_u16 : kernels->sum_u8,
                         SUM_PIXEL_COST, sizeof *sums, &totals));
    for (int32_t worker = 0; worker < totals.count; worker++) {
        const tsr_level_sums *own = tsr_totals_of(&totals, worker);
        sums->pixels += own->pixels;
        sums->levels += own->levels;
        sums->squares += own->squares;
    }
    return TSR_OK;
}

static tsr_status sum_from_counts(tsr_context *context, const tsr_samples *samples,
                                  tsr_level_sums *sums)
{
    tsr_level_counts histogram;
    TSR_TRY(tsr_count_levels(context, samples, &histogram));
    sums->pixels = histogram.pixels;
    for (int32_t level = histogram.least; level <= histogram.greatest; level++) {
        const uint64_t sum = (uint64_t)level * histogram.counts[level];
        sums->levels += sum;
        sums->squares += (uint64_t)level * sum;
    }
    return TSR_OK;
}

tsr_status tsr_mean_deviation(tsr_context *context, const tsr_image *source,
                              const tsr_statistics_params *params, tsr_distribution *distribution)
{
    tsr_samples samples;
    TSR_TRY(read_samples(context, source, params, &samples));
    TSR_TRY(tsr_check_pointer(&context->error, "distribution", distribution));

    tsr_level_sums sums = {0};
    TSR_TRY(context->device ? sum_from_counts(context, &samples, &sums)
                            : sum_on_cpu(context, &samples, &sums));
    if (sums.pixels == 0) {
        *distribution = (tsr_distribution){(double)NAN, (double)NAN, 0};
        return tsr_all_masked(&context->error);
    }
    *distribution = distribution_of(sums);
    return TSR_OK;
}

/* The level of the pixel at `rank` in sorted order, from counts that are cumulated. */
static int32_t level_at(const tsr_level_counts *cumulated, uint32_t rank)
{
    int32_t low = cumulated->least;
    int32_t high = cumulated->greatest;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (cumulated->counts[middle] > rank)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static double percentile(const tsr_level_counts *cumulated, double percent)
{
    const double place = percent * (cumulated->pixels - 1) / 100;
    const uint32_t rank = (uint32_t)place;
    const int32_t below = level_at(cumulated, rank);
    return below + (level_at(cumulated, rank + 1) - below) * (place - rank);
}

tsr_status tsr_percentiles(tsr_context *context, const tsr_image *source,
                           const tsr_statistics_params *params, const double *percents,
                           size_t count, double *levels)
{
    tsr_samples samples;
    TSR_TRY(read_samples(context, source, params, &samples));
    if (count > 0) {
        TSR_TRY(tsr_check_pointer(&context->error, "percents", percents));
        TSR_TRY(tsr_check_pointer(&context->error, "levels", levels));
    }
    for (size_t i = 0; i < count; i++)
        if (!(percents[i] >= 0 && percents[i] <= 100))
            return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                            "percents[%zu] is %g; it must be 0 to 100", i, percents[i]);

    tsr_level_counts histogram;
    TSR_TRY(tsr_count_levels(context, &samples, &histogram));
    for (int32_t level = histogram.least; level < histogram.greatest; level++)
        histogram.counts[level + 1] += histogram.counts[level];
    for (size_t i = 0; i < count; i++)
        levels[i] = histogram.pixels > 0 ? percentile(&histogram, percents[i]) : (double)NAN;
    return histogram.pixels > 0 ? TSR_OK : tsr_all_masked(&context->error);
}
