/* Training. The sums are whole numbers below 2^48, so they are exact in any order. */
#include "core/backend/kernels.h"
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/color/classify_model.h"
#include "core/ops/color/convert_rows.h"

typedef struct moments {
    int64_t count;
    int64_t sums[3];
    int64_t products[3][3]; /* the lower triangle */
} moments;

typedef struct training {
    int32_t classes;     /* as asked for; 0 leaves it to the labels */
    int32_t label_limit; /* every label is below it */
    moments of[TSR_MAX_CLASSES];
} training;

static void add_color(moments *class, const uint8_t rgb[3])
{
    class->count++;
    for (int32_t i = 0; i < 3; i++) {
        class->sums[i] += rgb[i];
        for (int32_t j = 0; j <= i; j++)
            class->products[i][j] += rgb[i] * rgb[j];
    }
}

/* The sums are first moved to the whole part of the mean, so that nothing large cancels. */
static tsr_class statistics_of(const moments *class)
{
    const int64_t n = class->count;
    const int64_t *sums = class->sums;
    tsr_class result = {.samples = (uint32_t)n};
    for (int32_t i = 0; i < 3; i++) {
        result.mean[i] = (double)sums[i] / (double)n;
        for (int32_t j = 0; j <= i && n > 1; j++) {
            const int64_t rest_i = sums[i] % n, rest_j = sums[j] % n;
            const int64_t moved =
                class->products[i][j] - sums[i] / n * sums[j] - sums[j] / n * rest_i;
            const double scatter = (double)moved - (double)rest_i * (double)rest_j / (double)n;
            result.covariance[i][j] = result.covariance[j][i] = scatter / (double)(n - 1);
        }
    }
    return result;
}

static tsr_status check_on_host(tsr_context *context, const char *name, const tsr_image *image)
{
    if (!image->memory)
        return TSR_OK;
    return TSR_FAIL(&context->error, TSR_ERROR_UNSUPPORTED,
                    "%s is a device image; training needs it mapped to the host", name);
}

static tsr_status begin_training(tsr_context *context, const tsr_image *source,
                                 const tsr_train_params *params, tsr_model **model, training *state)
{
    TSR_TRY(tsr_begin_model(context, model));
    tsr_train_params checked = TSR_TRAIN_DEFAULTS;
    TSR_TRY(tsr_read_params(&context->error, params, &checked, sizeof checked));
    if (checked.classes != 0)
        TSR_TRY(tsr_check_int(&context->error, "classes", checked.classes, 1, TSR_MAX_CLASSES));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_RGB_FORMATS | TSR_YUV_FORMATS));
    *state = (training){.classes = checked.classes,
                        .label_limit = checked.classes ? checked.classes : TSR_MAX_CLASSES};
    return check_on_host(context, "source", source);
}

static tsr_status finish_training(tsr_context *context, const training *state, tsr_model **model)
{
    int32_t count = state->label_limit;
    while (state->classes == 0 && count > 1 && state->of[count - 1].count == 0)
        count--;
    tsr_class classes[TSR_MAX_CLASSES];
    for (int32_t i = 0; i < count; i++) {
        if (state->of[i].count == 0)
            return TSR_FAIL(&context->error, TSR_ERROR_INVALID, "class %d has no samples", i);
        classes[i] = statistics_of(&state->of[i]);
    }
    return tsr_model_create(context, classes, count, model);
}

static tsr_status add_sample(tsr_context *context, const tsr_image *source, tsr_sample sample,
                             size_t index, training *state)
{
    if (sample.label < 0 || sample.label >= state->label_limit)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "sample %zu has the class %d; it must be 0 to %d", index, sample.label,
                        state->label_limit - 1);
    moments *class = &state->of[sample.label];
    if (sample.x < 0 || sample.x >= source->width || sample.y < 0 || sample.y >= source->height)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "sample %lld of class %d is at (%d, %d), outside the %dx%d image",
                        (long long)class->count, sample.label, sample.x, sample.y, source->width,
                        source->height);

    /* A view of a YUV image must start where a chroma sample does. */
    const int32_t odd_x = sample.x & 1, odd_y = sample.y & 1;
    const tsr_window around = {sample.x - odd_x, sample.y - odd_y, sample.x + 1, sample.y + 1};
    tsr_image view;
    TSR_TRY(tsr_image_view(source, around, &view, &context->error));
    const tsr_convert_rows rows = tsr_prepare_convert_rows(context->kernels, &view, TSR_RGB);
    uint8_t colors[2 * 3];
    tsr_convert_row(&rows, odd_y, colors, (size_t)view.width);
    add_color(class, colors + 3 * odd_x);
    return TSR_OK;
}

tsr_status tsr_train(tsr_context *context, const tsr_image *source, const tsr_sample *samples,
                     size_t sample_count, const tsr_train_params *params, tsr_model **model)
{
    training state;
    TSR_TRY(begin_training(context, source, params, model, &state));
    if (sample_count > INT32_MAX)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "sample_count is %zu; it must be at most %d", sample_count, INT32_MAX);
    if (sample_count > 0)
        TSR_TRY(tsr_check_pointer(&context->error, "samples", samples));
    for (size_t i = 0; i < sample_count; i++)
        TSR_TRY(add_sample(context, source, samples[i], i, &state));
    return finish_training(context, &state, model);
}

static tsr_status add_labelled_row(tsr_error *error, const uint8_t *colors, const tsr_image *labels,
                                   int32_t y, training *state)
{
    /* A label is read once, so that another thread cannot change it after its check. */
    const volatile uint8_t *row = tsr_row(tsr_iterate(labels), y);
    for (int32_t x = 0; x < labels->width; x++) {
        const uint8_t label = row[x];
        if (label < state->label_limit)
            add_color(&state->of[label], colors + 3 * x);
        else if (label != TSR_UNKNOWN)
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "labels has the class %d at (%d, %d); it must be 0 to %d, or %d for "
                            "none",
                            label, x, y, state->label_limit - 1, TSR_UNKNOWN);
    }
    return TSR_OK;
}

tsr_status tsr_train_from_labels(tsr_context *context, const tsr_image *source,
                                 const tsr_image *labels, const tsr_train_params *params,
                                 tsr_model **model)
{
    training state;
    TSR_TRY(begin_training(context, source, params, model, &state));
    TSR_TRY(tsr_check_companion(context, "labels", labels, TSR_FORMAT_BIT(TSR_GRAY8), source));
    TSR_TRY(check_on_host(context, "labels", labels));

    tsr_arena arena = {0};
    tsr_take_convert_rows(&arena, context->kernels, source, TSR_RGB);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    const tsr_convert_rows rows = tsr_take_convert_rows(&arena, context->kernels, source, TSR_RGB);
    for (int32_t y = 0; y < source->height; y++)
        TSR_TRY(add_labelled_row(&context->error, tsr_converted_row(&rows, y), labels, y, &state));
    return finish_training(context, &state, model);
}
