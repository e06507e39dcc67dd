#include "core/ops/color/stretch.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/pointwise.h"

#include <math.h>

typedef struct stretch_job {
    const tsr_stretch_kernels *kernels;
    tsr_format format;
    double low, gain;
    tsr_fixed_stretch line;
} stretch_job;

double tsr_value_in_row(const void *row, tsr_format format, int32_t x)
{
    switch (format) {
    case TSR_GRAY16:
        return ((const uint16_t *)row)[x];
    case TSR_S16:
        return ((const int16_t *)row)[x];
    case TSR_S32:
        return ((const int32_t *)row)[x];
    case TSR_F32:
        return (double)((const float *)row)[x];
    default:
        return ((const uint8_t *)row)[x];
    }
}

/* This defines the result. */
static uint8_t level_of(const stretch_job *job, double value)
{
    const double half = 0.5 + 1e-9; /* rounds halves up, despite the error of the gain */
    const double level = (value - job->low) * job->gain + half;
    return level > 0 ? (uint8_t)(level < UINT8_MAX ? level : UINT8_MAX) : 0;
}

static void stretch_in_doubles(const void *const *sources, void *destination, size_t count,
                               const void *constants)
{
    const stretch_job *job = constants;
    const size_t step = tsr_layout_of(job->format)->sample_bytes;
    const uint8_t *value = sources[0];
    uint8_t *levels = destination;
    for (size_t x = 0; x < count; x++, value += step)
        levels[x] = level_of(job, tsr_value_in_row(value, job->format, 0));
}

static void stretch_in_integers(const void *const *sources, void *destination, size_t count,
                                const void *constants)
{
    const stretch_job *job = constants;
    job->kernels->stretch(&job->line, sources[0], destination, count);
}

/* Both rise with the value, so they are equal everywhere if they are around each step. */
static bool integers_agree(const stretch_job *job)
{
    const double step = 1 / job->gain;
    for (int32_t level = 0; level < UINT8_MAX; level++) {
        const int32_t below = (int32_t)(job->low + (level + 0.5) * step - 1e-5);
        for (int32_t i = 0; i < 2; i++) {
            const uint16_t value = (uint16_t)tsr_clamp(below + i, 0, UINT16_MAX);
            if (tsr_stretched(&job->line, value) != level_of(job, value))
                return false;
        }
    }
    return true;
}

/* The integers are less than 2^-20 of a level too high, which is exact for whole ends. False for a
 * range that they cannot hold, and for the rare one in which that tips a value over. */
static bool plan_integers(stretch_job *job, tsr_value_range range)
{
    const double span = tsr_span_of(range);
    if (span < 4 || span > 0x1p17 || range.low > UINT16_MAX - 1 || range.high < 1)
        return false;
    const double base = range.low > 0 ? floor(range.low) : 0;
    const double limit = ceil(range.high) - base;
    int32_t shift = 0;
    while (span * (double)(2 << shift) <= 0x1p30)
        shift++;
    const double unit = (double)(1 << shift);
    const double offset = floor((base - range.low + span / (2 * UINT8_MAX)) * unit);
    job->line =
        (tsr_fixed_stretch){(uint16_t)base, (uint16_t)(limit < UINT16_MAX ? limit : UINT16_MAX),
                            shift, (int32_t)offset + 1, (int32_t)(job->gain / unit * 0x1p52) + 1};
    return integers_agree(job);
}

tsr_status tsr_stretch(tsr_context *context, const tsr_image *source,
                       const tsr_stretch_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_stretch_params checked = TSR_STRETCH_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "stretching"));
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    const tsr_value_range range = {checked.low, checked.high};
    if (!isfinite(range.low) || !isfinite(range.high) || range.low >= range.high)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "low is %g and high %g; they must be finite and rise", range.low,
                        range.high);
    TSR_TRY(tsr_check_image(context, "source", source, TSR_STRETCH_SOURCES));
    TSR_TRY(tsr_check_destination(context, "destination", destination, TSR_FORMAT_BIT(TSR_GRAY8),
                                  source));

    stretch_job job = {context->kernels->stretch, source->format, range.low,
                       .gain = UINT8_MAX / tsr_span_of(range)};
    const bool in_integers = source->format == TSR_GRAY16 && plan_integers(&job, range);
    const tsr_pointwise_job rows = {in_integers ? stretch_in_integers : stretch_in_doubles,
                                    &job,
                                    {source},
                                    destination,
                                    in_integers ? 2 : 16};
    return tsr_run_pointwise(context, &rows);
}
