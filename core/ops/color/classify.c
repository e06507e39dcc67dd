#include "core/backend/jobs/classify.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/color.h"
#include "core/base/stripes.h"
#include "core/ops/color/convert_rows.h"

#include <string.h>

enum {
    PIXEL_COST = 30
};

#define LABEL_FORMATS \
    (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_RGBA) | TSR_FORMAT_BIT(TSR_BGRA))

typedef struct buffers {
    tsr_convert_rows colors;
    tsr_color_order order;
    uint8_t *labels; /* on their way to alpha */
} buffers;

static buffers take_buffers(const tsr_classify_job *job, tsr_arena *arena)
{
    const tsr_image *source = job->source;
    const tsr_format format =
        tsr_format_is_in(source->format, TSR_RGB_FORMATS) ? source->format : TSR_RGBA;
    buffers result = {
        .colors = tsr_take_convert_rows(arena, job->context->kernels, source, format),
        .order = {tsr_layout_of(format)->planes[0].group_bytes, tsr_has_blue_first(format)}};
    result.labels = tsr_take(arena, (uint64_t)source->width, 1);
    return result;
}

static void classify_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_classify_job *job = argument;
    const tsr_classify_kernels *kernels = job->context->kernels->classify;
    const buffers rows = take_buffers(job, &stripe->scratch);
    const size_t width = (size_t)job->source->width;
    const bool to_alpha = job->labels->format != TSR_GRAY8;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint8_t *destination = tsr_row(tsr_iterate(job->labels), y);
        kernels->label(&job->model->classifier, job->rejects ? job->limits : NULL,
                       tsr_converted_row(&rows.colors, y), rows.order,
                       to_alpha ? rows.labels : destination, width);
        if (to_alpha)
            kernels->set_alpha(rows.labels, destination, width);
    }
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_classify_job *job)
{
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(job->source), 0, PIXEL_COST);
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, classify_stripe, job);
}

/* The highest key that a class gives a pixel at the distance `reject`. */
static uint32_t limit_of(const tsr_class_terms *terms, float reject)
{
    const float cost = terms->offset + reject * reject;
    uint32_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits | TSR_KEY_LABEL_BITS;
}

tsr_status tsr_classify(tsr_context *context, const tsr_image *source, const tsr_model *model,
                        const tsr_classify_params *params, const tsr_image *labels)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_classify_params checked = TSR_CLASSIFY_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &checked, sizeof checked));
    TSR_TRY(tsr_check_float(error, "reject", checked.reject, 0, 1e6f));
    TSR_TRY(tsr_check_pointer(error, "model", model));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_RGB_FORMATS | TSR_YUV_FORMATS));
    TSR_TRY(tsr_check_companion(context, "labels", labels, LABEL_FORMATS, source));
    TSR_TRY(tsr_check_same_or_disjoint(error, "labels", labels, "the source", source));

    tsr_classify_job job = {context, source, labels, model, checked.reject > 0, {0}};
    for (int32_t i = 0; i < TSR_MAX_CLASSES; i++)
        job.limits[i] =
            job.rejects ? limit_of(&model->classifier.terms[i], checked.reject) : UINT32_MAX;
    return context->device ? context->device->classify(context, &job) : run_on_cpu(context, &job);
}
