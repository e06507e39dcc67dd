#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/statistics/minmax_cpu.h"

#include <math.h>
#include <string.h>

#define SOURCE_FORMATS                                                                  \
    (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_FORMAT_BIT(TSR_S16) | \
     TSR_FORMAT_BIT(TSR_F32))

static const tsr_sample_type type_of_format[] = {[TSR_GRAY8] = TSR_SAMPLE_U8,
                                                 [TSR_GRAY16] = TSR_SAMPLE_U16,
                                                 [TSR_S16] = TSR_SAMPLE_S16,
                                                 [TSR_F32] = TSR_SAMPLE_F32};

static const char *const list_names[2] = {"of_min->locations", "of_max->locations"};

static bool has_list(const tsr_occurrences *wanted)
{
    return wanted && wanted->capacity > 0;
}

/* A list's memory as an image of one row, to check it for overlaps. */
static tsr_image list_as_image(const tsr_occurrences *wanted)
{
    const size_t most = INT32_MAX / sizeof(tsr_point);
    const size_t bytes = (wanted->capacity < most ? wanted->capacity : most) * sizeof(tsr_point);
    return (tsr_image){(int32_t)bytes, 1, TSR_GRAY8,
                       .planes = {{wanted->locations, (ptrdiff_t)bytes, 0}}};
}

static tsr_status check_list(tsr_error *error, const tsr_minmax_job *job, size_t side)
{
    if (!has_list(job->wanted[side]))
        return TSR_OK;
    const char *name = list_names[side];
    TSR_TRY(tsr_check_pointer(error, name, job->wanted[side]->locations));
    const tsr_image list = list_as_image(job->wanted[side]);
    TSR_TRY(tsr_check_disjoint(error, name, &list, "the source", job->source));
    if (job->mask)
        TSR_TRY(tsr_check_disjoint(error, name, &list, "the mask", job->mask));
    if (side == 0 || !has_list(job->wanted[0]))
        return TSR_OK;
    const tsr_image other = list_as_image(job->wanted[0]);
    return tsr_check_disjoint(error, name, &list, list_names[0], &other);
}

static double value_of_key(int32_t key, tsr_sample_type type)
{
    if (type != TSR_SAMPLE_F32)
        return key;
    /* A processor that flushes subnormal floats would do so in the conversion too. */
    const int32_t least_normal = 0x800000;
    if (key > -least_normal && key < least_normal)
        return key * 0x1p-149;
    const uint32_t bits = tsr_bits_of_key(key);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return (double)value;
}

static void report_total(tsr_occurrences *occurrences, size_t total)
{
    if (!occurrences)
        return;
    const bool more = total > occurrences->capacity;
    occurrences->count = (tsr_count){more ? occurrences->capacity : total, more};
    occurrences->total = total;
}

tsr_status tsr_minmax(tsr_context *context, const tsr_image *source,
                      const tsr_minmax_params *params, tsr_extremes *extremes,
                      tsr_occurrences *of_min, tsr_occurrences *of_max)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_minmax_params checked = TSR_MINMAX_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_image(context, "source", source, SOURCE_FORMATS));
    TSR_TRY(tsr_check_mask(context, checked.mask, source));
    TSR_TRY(tsr_check_pointer(error, "extremes", extremes));
    if (of_min && of_min == of_max)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "of_max overlaps of_min");
    tsr_minmax_found found = {TSR_NO_KEYS, {0, 0}};
    const tsr_minmax_job job = {
        context, source, checked.mask, type_of_format[source->format], {of_min, of_max}, &found};
    TSR_TRY(check_list(error, &job, 0));
    TSR_TRY(check_list(error, &job, 1));

    TSR_TRY(context->device ? context->device->minmax(context, &job)
                            : tsr_minmax_on_cpu(context, &job));

    report_total(of_min, found.totals[0]);
    report_total(of_max, found.totals[1]);
    if (found.keys.min > found.keys.max) {
        *extremes = (tsr_extremes){(double)NAN, (double)NAN};
        return TSR_FAIL(error, TSR_NO_VALUE, "source has no value: every pixel is masked or NaN");
    }
    *extremes = (tsr_extremes){value_of_key(found.keys.min, job.type),
                               value_of_key(found.keys.max, job.type)};
    return TSR_OK;
}
