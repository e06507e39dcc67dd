#include "tests/kernels/harness.h"

#include "core/backend/jobs/classify.h"
#include "tests/support/models.h"

#include <string.h>

/* Made once, since its table takes a moment. */
static const tsr_classifier *mixed_classifier(void)
{
    static tsr_classifier classifier;
    if (classifier.candidates[0] == 0) {
        random_state random = {1};
        tsr_context *context = NULL;
        assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
        tsr_model *model = model_random(context, MODEL_MIXED, TSR_MAX_CLASSES, &random);
        classifier = model->classifier;
        tsr_model_destroy(model);
        tsr_context_destroy(context);
    }
    assert_true(classifier.thin_classes != 0 && classifier.thin_classes != UINT32_MAX);
    return &classifier;
}

static void label(kernel_trial *trial)
{
    const tsr_color_order order = {(uint8_t)(3 + trial->variant % 2), trial->variant / 2 % 2};
    /* Colours near the middle meet the tight classes; a narrow range has single candidates. */
    const int32_t low = random_between(&trial->random, 0, 2) * 62;
    const int32_t high = random_between(&trial->random, 0, 2) ? 255 - low : low + 2;
    const uint8_t *pixels = trial_integers(trial, trial->count * order.channels, 1, low, high);
    const float *costs = trial_floats(trial, TSR_MAX_CLASSES, 10, 50);
    uint32_t limits[TSR_MAX_CLASSES];
    memcpy(limits, costs, sizeof limits);
    uint8_t *labels = trial_output(trial, trial->count, 1);
    trial->kernels->classify->label(mixed_classifier(), trial->variant == 4 ? limits : NULL, pixels,
                                    order, labels, trial->count);
}

static void set_alpha(kernel_trial *trial)
{
    const uint8_t *labels = trial_bytes(trial, trial->count);
    uint8_t *pixels = trial_bytes(trial, 4 * trial->count);
    trial->kernels->classify->set_alpha(labels, pixels, trial->count);
}

const kernel_case classify_cases[] = {
    {"classify label", label, 5},
    {"classify set_alpha", set_alpha, 1},
    {0},
};
