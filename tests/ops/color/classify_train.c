#include "tests/support/images.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 21,
    HEIGHT = 7,
    CLASSES = 2
};

/* The textbook's two passes. */
static void check_statistics(const tsr_class *actual, const tsr_image *rgb,
                             const tsr_sample *samples, size_t count, int32_t label)
{
    double n = 0, mean[3] = {0}, scatter[3][3] = {{0}};
    for (size_t s = 0; s < count; s++)
        n += samples[s].label == label;
    for (const tsr_sample *s = samples; s < samples + count; s++)
        for (int32_t i = 0; i < 3 && s->label == label; i++)
            mean[i] += image_get(rgb, 3 * s->x + i, s->y) / n;
    for (const tsr_sample *s = samples; s < samples + count; s++)
        for (int32_t i = 0; i < 9 && s->label == label; i++)
            scatter[i / 3][i % 3] += (image_get(rgb, 3 * s->x + i / 3, s->y) - mean[i / 3]) *
                                     (image_get(rgb, 3 * s->x + i % 3, s->y) - mean[i % 3]);
    assert_true(actual->samples == n && !actual->is_regularized);
    for (int32_t i = 0; i < 9; i++) {
        assert_true(fabs(actual->mean[i / 3] - mean[i / 3]) < 1e-10);
        assert_true(fabs(actual->covariance[i / 3][i % 3] - scatter[i / 3][i % 3] / (n - 1)) <
                    1e-9);
    }
}

static void check_training_on(tsr_context *context, tsr_format format, random_state *random)
{
    const tsr_image source = image_create(WIDTH, HEIGHT, format);
    const tsr_image rgb = image_create(WIDTH, HEIGHT, TSR_RGB);
    const tsr_image labels = image_flat(WIDTH, HEIGHT, TSR_GRAY8, TSR_UNKNOWN);
    image_fill_noise(&source, random);
    assert_ok(context, tsr_convert(context, &source, &rgb));
    tsr_sample samples[WIDTH * HEIGHT];
    size_t count = 0;
    for (int32_t i = WIDTH * HEIGHT - 1; i >= 0; i -= random_between(random, 1, 2)) {
        samples[count] = (tsr_sample){i % WIDTH, i / WIDTH, random_between(random, 0, CLASSES - 1)};
        image_set(&labels, i % WIDTH, i / WIDTH, samples[count++].label);
    }
    tsr_model *from_points = NULL, *from_labels = NULL;
    assert_ok(context, tsr_train(context, &source, samples, count, NULL, &from_points));
    assert_ok(context, tsr_train_from_labels(context, &source, &labels, NULL, &from_labels));
    assert_int_equal(tsr_model_class_count(from_points), CLASSES);
    assert_null(tsr_model_class(from_points, CLASSES));
    for (int32_t label = 0; label < CLASSES; label++)
        check_statistics(tsr_model_class(from_points, label), &rgb, samples, count, label);
    assert_int_equal(tsr_model_checksum(from_points), tsr_model_checksum(from_labels));
    tsr_model_destroy(from_labels);
    tsr_model_destroy(from_points);
    image_destroy(&labels);
    image_destroy(&rgb);
    image_destroy(&source);
}

static void points_and_labels_give_the_textbook_statistics(void **state)
{
    random_state random = {1};
    check_training_on(*state, TSR_BGRA, &random);
    check_training_on(*state, TSR_NV12, &random);
    check_training_on(*state, TSR_YUYV, &random);
}

static void singular_classes_are_regularized_and_tight_ones_are_not(void **state)
{
    /* Four times white; four greys; a single pixel; the least spread that four pixels can have. */
    uint8_t pixels[][3] = {{255, 255, 255}, {255, 255, 255}, {255, 255, 255}, {255, 255, 255},
                           {10, 10, 10},    {20, 20, 20},    {30, 30, 30},    {40, 40, 40},
                           {0, 200, 0},     {200, 0, 0},     {201, 0, 0},     {200, 1, 0},
                           {200, 0, 1},     {25, 25, 25}};
    uint8_t given[] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3, 3, TSR_UNKNOWN};
    const tsr_image source = tsr_image_wrap(pixels, 14, 1, 0, TSR_RGB);
    const tsr_image labels = tsr_image_wrap(given, 14, 1, 0, TSR_GRAY8);
    tsr_model *model = NULL;
    assert_ok(*state, tsr_train_from_labels(*state, &source, &labels, NULL, &model));
    for (int32_t label = 0; label < 4; label++)
        assert_int_equal(tsr_model_class(model, label)->is_regularized, label < 3);
    assert_true(tsr_model_class(model, 0)->covariance[1][1] == 1.0 / 12);
    assert_true(tsr_model_class(model, 3)->covariance[1][1] == 0.25);

    uint8_t found[14];
    const tsr_image result = tsr_image_wrap(found, 14, 1, 0, TSR_GRAY8);
    assert_ok(*state, tsr_classify(*state, &source, model, NULL, &result));
    assert_memory_equal(found, given, 13);
    assert_int_equal(found[13], 1);
    tsr_model_destroy(model);
}

static void refuses_bad_samples_by_class_and_sample(void **state)
{
    tsr_context *context = *state;
    const tsr_image source = image_create(8, 6, TSR_RGB);
    tsr_sample samples[] = {{0, 0, 0}, {1, 1, 2}, {7, 5, 2}};
    tsr_train_params params = TSR_TRAIN_DEFAULTS;
    tsr_model *model = (tsr_model *)context;
    assert_refused(context, tsr_train(context, &source, samples, 3, NULL, &model),
                   "class 1 has no samples");
    assert_null(model);
    assert_refused(context, tsr_train(context, &source, NULL, 0, NULL, &model), "class 0 has no");
    assert_refused(context, tsr_train(context, &source, NULL, 1, NULL, &model), "samples is NULL");
    assert_refused(context, tsr_train(context, &source, samples, 3, NULL, NULL), "model is NULL");
    params.classes = 33;
    assert_refused(context, tsr_train(context, &source, samples, 3, &params, &model),
                   "classes is 33; it must be 1 to 32");
    params.classes = 2;
    assert_refused(context, tsr_train(context, &source, samples, 1, &params, &model),
                   "class 1 has no samples");
    assert_refused(context, tsr_train(context, &source, samples, 3, &params, &model),
                   "sample 1 has the class 2");
    samples[2].x = 8;
    assert_refused(context, tsr_train(context, &source, samples, 3, NULL, &model),
                   "sample 1 of class 2 is at (8, 5), outside the 8x6 image");

    const tsr_image labels = image_flat(8, 6, TSR_GRAY8, 0);
    image_set(&labels, 3, 4, 32);
    assert_refused(context, tsr_train_from_labels(context, &source, &labels, NULL, &model),
                   "class 32 at (3, 4)");
    image_destroy(&labels);
    image_destroy(&source);
}

static void refuses_statistics_that_are_none(void **state)
{
    tsr_context *context = *state;
    tsr_model *model = NULL;
    tsr_class class = {{1, 2, 256}, {{1, 2, 0}, {0, 1, 0}, {0, 0, 1}}, 0, false};
    assert_refused(context, tsr_model_create(context, &class, 33, &model), "classes is 33");
    assert_refused(context, tsr_model_create(context, &class, 1, &model), "mean of 256");
    class.mean[2] = 3;
    assert_refused(context, tsr_model_create(context, &class, 1, &model), "not symmetric");
    class.covariance[1][0] = 2;
    assert_refused(context, tsr_model_create(context, &class, 1, &model), "negative variance");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_and_labels_give_the_textbook_statistics),
        cmocka_unit_test(singular_classes_are_regularized_and_tight_ones_are_not),
        cmocka_unit_test(refuses_bad_samples_by_class_and_sample),
        cmocka_unit_test(refuses_statistics_that_are_none),
    };
    return run_on_every_backend(tests);
}
