#include "tests/support/images.h"
#include "tests/support/models.h"

#include <math.h>
#include <string.h>

/* Made once, by the first context, which they outlive. */
static tsr_model *models[MODEL_KINDS];

static const tsr_model *model_of(tsr_context *context, model_kind kind)
{
    static const int32_t classes[] = {8, 32, 5, 9, 32};
    random_state random = {kind};
    if (!models[kind])
        models[kind] = model_random(context, kind, classes[kind], &random);
    return models[kind];
}

static tsr_image run_classify(tsr_context *context, const tsr_image *source, const tsr_model *model,
                              float reject)
{
    tsr_classify_params params = TSR_CLASSIFY_DEFAULTS;
    params.reject = reject;
    const tsr_image labels = image_create(source->width, source->height, TSR_GRAY8);
    assert_ok(context, tsr_classify(context, source, model, &params, &labels));
    return labels;
}

static tsr_image converted(const tsr_image *source, tsr_format format)
{
    const tsr_image result = image_create(source->width, source->height, format);
    assert_ok(reference_context(), tsr_convert(reference_context(), source, &result));
    return result;
}

/* Colours around the classes' means, where the close calls are, and some from anywhere. */
static tsr_image colors_near(const tsr_model *model, int32_t width, int32_t height,
                             random_state *random)
{
    const tsr_image image = image_create(width, height, TSR_RGB);
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t label = random_between(random, 0, tsr_model_class_count(model) - 1);
        const int32_t spread = 1 << random_between(random, 0, 7);
        for (int32_t c = 0; c < 3; c++) {
            const double value =
                tsr_model_class(model, label)->mean[c] + random_between(random, -spread, spread);
            image_set(&image, i % width * 3 + c, i / width, floor(fmin(fmax(value, 0), 255)));
        }
    }
    return image;
}

static void color_at(const tsr_image *rgb, int32_t x, int32_t y, double color[3])
{
    for (int32_t c = 0; c < 3; c++)
        color[c] = image_get(rgb, 3 * x + c, y);
}

static void check_against_formula(const tsr_model *model, const tsr_image *rgb,
                                  const tsr_image *labels)
{
    const int32_t count = tsr_model_class_count(model);
    naive_class classes[TSR_MAX_CLASSES];
    for (int32_t i = 0; i < count; i++)
        classes[i] = naive_class_of(tsr_model_class(model, i));
    for (int32_t i = 0; i < rgb->width * rgb->height; i++) {
        double color[3];
        color_at(rgb, i % rgb->width, i / rgb->width, color);
        const double label = image_get(labels, i % rgb->width, i / rgb->width);
        double least = HUGE_VAL, chosen = HUGE_VAL;
        for (int32_t k = 0; k < count; k++) {
            const double cost =
                naive_squared_distance(&classes[k], color) + classes[k].log_determinant;
            least = fmin(least, cost);
            chosen = k == label ? cost : chosen;
        }
        assert_true(is_as_good_as(chosen, least));
    }
}

static void agrees_with_the_formula_and_scalar_at_every_width(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 65; width++) {
        const tsr_model *model = model_of(*state, (model_kind)(width % MODEL_KINDS));
        const tsr_image source = colors_near(model, width, 1 + width % 3, &random);
        const tsr_image labels = run_classify(*state, &source, model, 0);
        const tsr_image expected = run_classify(reference_context(), &source, model, 0);
        check_against_formula(model, &source, &labels);
        assert_images_equal(&labels, &expected);
        image_destroy(&expected);
        image_destroy(&labels);
        image_destroy(&source);
    }
}

static void every_format_gets_the_labels_of_its_rgb(void **state)
{
    random_state random = {2};
    const tsr_model *model = model_of(*state, MODEL_BROAD);
    for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++) {
        if (tsr_format_has_one_channel(format))
            continue;
        tsr_image source = image_create(format % 2 ? 275 : 13, 5, format);
        source.color_space = (tsr_color_space)(format % 4);
        image_fill_noise(&source, &random);
        const tsr_image rgb = converted(&source, TSR_RGB);
        const tsr_image labels = run_classify(*state, &source, model, 3);
        const tsr_image expected = run_classify(reference_context(), &rgb, model, 3);
        assert_images_equal(&labels, &expected);
        image_destroy(&expected);
        image_destroy(&labels);
        image_destroy(&rgb);
        image_destroy(&source);
    }
}

static void labels_go_into_alpha_and_leave_the_colors(void **state)
{
    random_state random = {3};
    const tsr_model *model = model_of(*state, MODEL_BROAD);
    for (int32_t i = 0; i < 4; i++) {
        const tsr_image frame = image_create(37, 9, i % 2 ? TSR_BGRA : TSR_RGBA);
        image_fill_noise(&frame, &random);
        const tsr_image other = colors_near(model, 37, 9, &random);
        const tsr_image *source = i < 2 ? &frame : &other;
        const tsr_image labels = run_classify(reference_context(), source, model, 0);
        const tsr_image expected = converted(&frame, frame.format);
        for (int32_t p = 0; p < 37 * 9; p++)
            image_set(&expected, p % 37 * 4 + 3, p / 37, image_get(&labels, p % 37, p / 37));
        assert_ok(*state, tsr_classify(*state, source, model, NULL, &frame));
        assert_images_equal(&frame, &expected);
        image_destroy(&expected);
        image_destroy(&labels);
        image_destroy(&other);
        image_destroy(&frame);
    }
}

static void rejects_by_the_distance_to_the_chosen_class(void **state)
{
    random_state random = {4};
    const tsr_model *model = model_of(*state, MODEL_MIXED);
    const tsr_image source = colors_near(model, 500, 1, &random);
    const tsr_image chosen = run_classify(*state, &source, model, 0);
    const tsr_image kept = run_classify(*state, &source, model, 2.5f);
    int32_t unknown = 0;
    for (int32_t x = 0; x < source.width; x++) {
        const int32_t label = (int32_t)image_get(&chosen, x, 0);
        const naive_class class = naive_class_of(tsr_model_class(model, label));
        double color[3];
        color_at(&source, x, 0, color);
        const double excess = naive_squared_distance(&class, color) - 2.5 * 2.5;
        if (fabs(excess) > 1e-3)
            assert_int_equal(image_get(&kept, x, 0), excess > 0 ? TSR_UNKNOWN : label);
        unknown += excess > 0;
    }
    assert_in_range(unknown, 50, 450);
    image_destroy(&kept);
    image_destroy(&chosen);
    image_destroy(&source);
}

static void a_tie_goes_to_the_lowest_and_the_distance_itself_is_kept(void **state)
{
    const tsr_class right = {{102, 100, 100}, {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}}, 9, false};
    tsr_class classes[] = {right, right, right};
    classes[1].mean[0] = 98;
    tsr_model *model = NULL;
    assert_ok(*state, tsr_model_create(*state, classes, 3, &model));
    uint8_t pixels[20][3];
    memset(pixels, 100, sizeof pixels);
    for (int32_t x = 0; x < 20; x++)
        pixels[x][0] = (uint8_t)(90 + x);
    const tsr_image source = tsr_image_wrap(pixels, 20, 1, 0, TSR_RGB);
    const tsr_image labels = run_classify(*state, &source, model, 2);
    for (int32_t red = 90; red < 110; red++)
        assert_int_equal(image_get(&labels, red - 90, 0),
                         red < 94 || red > 106 ? TSR_UNKNOWN : red < 100);
    image_destroy(&labels);
    tsr_model_destroy(model);
}

static void takes_the_longest_sides(void **state)
{
    const tsr_model *model = model_of(*state, MODEL_BROAD);
    random_state random = {5};
    for (int32_t tall = 0; tall < 2; tall++) {
        const tsr_image source =
            image_create(tall ? 1 : TSR_MAX_SIDE, tall ? TSR_MAX_SIDE : 1, TSR_RGB);
        image_fill_noise(&source, &random);
        const tsr_image labels = run_classify(*state, &source, model, 0);
        const tsr_window end = {tall ? 0 : source.width - 40, tall ? source.height - 40 : 0,
                                source.width, source.height};
        tsr_image source_end, labels_end;
        assert_int_equal(tsr_image_view(&source, end, &source_end, NULL), TSR_OK);
        assert_int_equal(tsr_image_view(&labels, end, &labels_end, NULL), TSR_OK);
        check_against_formula(model, &source_end, &labels_end);
        image_destroy(&labels);
        image_destroy(&source);
    }
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_model *model = model_of(context, MODEL_BROAD);
    const tsr_image source = image_create(8, 8, TSR_RGBA);
    const tsr_image labels = image_create(8, 8, TSR_GRAY8);
    tsr_classify_params params = TSR_CLASSIFY_DEFAULTS;
    params.reject = NAN;
    assert_refused(context, tsr_classify(context, &source, model, &params, &labels), "reject is");
    params.reject = -1;
    assert_refused(context, tsr_classify(context, &source, model, &params, &labels), "reject is");
    assert_refused(context, tsr_classify(context, &source, NULL, NULL, &labels), "model is NULL");
    assert_refused(context, tsr_classify(context, &labels, model, NULL, &labels),
                   "source has the format gray8");
    tsr_image other = source;
    other.format = TSR_GRAY8;
    assert_refused(context, tsr_classify(context, &source, model, NULL, &other), "labels overlaps");
    other.width = 7;
    assert_refused(context, tsr_classify(context, &source, model, NULL, &other), "size 7x8");
    assert_int_equal(tsr_classify(NULL, &source, model, NULL, &labels), TSR_ERROR_INVALID);
    assert_true(image_is_untouched_at(&labels, 0, 0));
    image_destroy(&labels);
    image_destroy(&source);
}

static void makes_no_heap_call_after_the_first_frame(void **state)
{
    random_state random = {6};
    const tsr_model *model = model_of(*state, MODEL_BROAD);
    const tsr_image source = image_create(90, 40, TSR_NV12);
    const tsr_image labels = run_classify(*state, &source, model, 0);
    const size_t calls = heap_calls();
    image_fill_noise(&source, &random);
    assert_ok(*state, tsr_classify(*state, &source, model, NULL, &labels));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&labels);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_formula_and_scalar_at_every_width),
        cmocka_unit_test(every_format_gets_the_labels_of_its_rgb),
        cmocka_unit_test(labels_go_into_alpha_and_leave_the_colors),
        cmocka_unit_test(rejects_by_the_distance_to_the_chosen_class),
        cmocka_unit_test(a_tie_goes_to_the_lowest_and_the_distance_itself_is_kept),
        cmocka_unit_test(takes_the_longest_sides),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
    };
    const int result = run_on_every_backend(tests);
    for (size_t i = 0; i < MODEL_KINDS; i++)
        tsr_model_destroy(models[i]);
    return result;
}
