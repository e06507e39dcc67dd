/* The saved form of models. version-1.model, and the numbers here that describe it, are a promise
 * to everyone who has saved a model: a later release adds files and never changes these. */
#include "core/backend/jobs/classify.h"
#include "tests/support/images.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SAVED_CHECKSUM UINT64_C(0x1B65DFA5447DEF82)
#define SAVED_TERMS_HASH UINT64_C(0x3B94D7A50F9D161E)
#define SAVED_LABELS_HASH UINT64_C(0xAF5B8B2D875C4D8B)

enum {
    SAVED_BYTES = 664,
    VERSION_AT = 8,
    FIRST_FLAGS_AT = 20,
    FIRST_MEAN_AT = 24
};

typedef struct saved_model {
    uint8_t bytes[SAVED_BYTES + 1];
} saved_model;

static saved_model read_saved(void)
{
    saved_model saved = {{0}};
    FILE *file = fopen(SAVED_MODELS "/version-1.model", "rb");
    assert_non_null(file);
    assert_int_equal(fread(saved.bytes, 1, sizeof saved.bytes, file), SAVED_BYTES);
    fclose(file);
    return saved;
}

static uint64_t fnv_1a(const void *bytes, size_t size)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(1099511628211);
    return hash;
}

/* Every fifth level of each channel, from black to white. */
static uint64_t hash_of_labels(tsr_context *context, const tsr_model *model)
{
    enum {
        STEPS = 52,
        PIXELS = STEPS * STEPS * STEPS
    };
    static uint8_t colors[PIXELS][3], labels[PIXELS];
    for (int32_t i = 0; i < PIXELS; i++) {
        colors[i][0] = (uint8_t)(i / STEPS / STEPS * 5);
        colors[i][1] = (uint8_t)(i / STEPS % STEPS * 5);
        colors[i][2] = (uint8_t)(i % STEPS * 5);
    }
    const tsr_image source = tsr_image_wrap(colors, STEPS * STEPS, STEPS, 0, TSR_RGB);
    const tsr_image destination = tsr_image_wrap(labels, STEPS * STEPS, STEPS, 0, TSR_GRAY8);
    assert_ok(context, tsr_classify(context, &source, model, NULL, &destination));
    return fnv_1a(labels, sizeof labels);
}

static void version_1_gives_the_same_labels_and_saves_back(void **state)
{
    const saved_model saved = read_saved();
    tsr_model *model = NULL;
    assert_ok(*state, tsr_model_decode(*state, saved.bytes, SAVED_BYTES, &model));
    assert_int_equal(tsr_model_class_count(model), 8);
    assert_int_equal(tsr_model_checksum(model), SAVED_CHECKSUM);
    const tsr_class *first = tsr_model_class(model, 0);
    assert_true(first->samples == 400 && !first->is_regularized && first->mean[2] == 31.125);
    assert_true(first->covariance[1][1] == 90.75 && first->covariance[0][2] == 40.5);
    assert_true(tsr_model_class(model, 1)->is_regularized);

    /* Equal terms give equal labels for the colours between those below, too. */
    assert_int_equal(fnv_1a(model->classifier.terms, 8 * sizeof(tsr_class_terms)),
                     SAVED_TERMS_HASH);
    assert_int_equal(hash_of_labels(*state, model), SAVED_LABELS_HASH);

    uint8_t again[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    assert_int_equal(tsr_model_encode(model, NULL, 0, &size, NULL), TSR_ERROR_INVALID);
    assert_int_equal(size, SAVED_BYTES);
    assert_int_equal(tsr_model_encode(model, again, size, &size, NULL), TSR_OK);
    assert_memory_equal(again, saved.bytes, SAVED_BYTES);
    tsr_model_destroy(model);
}

static void assert_load_fails(tsr_context *context, const saved_model *saved, size_t size,
                              tsr_status status, const char *words)
{
    tsr_model *model = (tsr_model *)context;
    assert_fails(context, tsr_model_decode(context, saved->bytes, size, &model), status, words);
    assert_null(model);
}

static void refuses_every_wrong_length(void **state)
{
    const saved_model saved = read_saved();
    for (size_t size = 0; size < SAVED_BYTES; size++)
        assert_load_fails(*state, &saved, size, TSR_ERROR_FORMAT,
                          size < VERSION_AT ? "not a model" : "cut short");
    assert_load_fails(*state, &saved, SAVED_BYTES + 1, TSR_ERROR_FORMAT, "goes on after");
}

static void refuses_every_changed_byte(void **state)
{
    saved_model saved = read_saved();
    for (size_t i = 0; i < SAVED_BYTES; i++) {
        const uint8_t flip = (uint8_t)(1 << i % 8);
        const bool newer = i > VERSION_AT && i < VERSION_AT + 4;
        saved.bytes[i] ^= flip;
        assert_load_fails(*state, &saved, SAVED_BYTES,
                          newer ? TSR_ERROR_UNSUPPORTED : TSR_ERROR_FORMAT, "model");
        saved.bytes[i] ^= flip;
    }
    saved.bytes[VERSION_AT] = 2;
    assert_load_fails(*state, &saved, SAVED_BYTES, TSR_ERROR_UNSUPPORTED, "newer format version 2");
}

static void assert_patch_is_refused(tsr_context *context, size_t at, double value,
                                    const char *words)
{
    saved_model saved = read_saved();
    memcpy(saved.bytes + at, &value, sizeof value);
    const uint64_t checksum = fnv_1a(saved.bytes, SAVED_BYTES - sizeof checksum);
    memcpy(saved.bytes + SAVED_BYTES - sizeof checksum, &checksum, sizeof checksum);
    assert_load_fails(context, &saved, SAVED_BYTES, TSR_ERROR_FORMAT, words);
}

static void refuses_nonsense_under_a_right_checksum(void **state)
{
    const size_t first_variance_at = FIRST_MEAN_AT + 3 * sizeof(double);
    assert_patch_is_refused(*state, FIRST_FLAGS_AT, 0.1, "class 0 has unknown flags");
    assert_patch_is_refused(*state, FIRST_MEAN_AT, (double)NAN, "damaged: class 0 has a mean");
    assert_patch_is_refused(*state, first_variance_at, HUGE_VAL, "class 0 has a covariance of inf");
    assert_patch_is_refused(*state, first_variance_at, -1, "negative variance");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_gives_the_same_labels_and_saves_back),
        cmocka_unit_test(refuses_every_wrong_length),
        cmocka_unit_test(refuses_every_changed_byte),
        cmocka_unit_test(refuses_nonsense_under_a_right_checksum),
    };
    return run_on_every_backend(tests);
}
