#include "tests/support/sampling.h"

#include <math.h>

/* Its numbers are multiples of 1/256, which floats hold exactly, between pixels too. */
static void shear(const void *matrix, double point[2])
{
    const double *m = matrix;
    const double x = point[0], y = point[1];
    point[0] = m[0] * x + m[1] * y + m[2];
    point[1] = m[3] * x + m[4] * y + m[5];
}

static void look_up(const void *coordinates, double point[2])
{
    const tsr_image *planes = coordinates;
    const int32_t x = (int32_t)point[0], y = (int32_t)point[1];
    for (size_t i = 0; i < 2; i++)
        point[i] = image_get(&planes[i], x, y);
}

static tsr_map *map_of(tsr_context *context, const sampling *how, int32_t width, int32_t height,
                       const tsr_image *source)
{
    const tsr_image planes[] = {image_create(width, height, TSR_F32),
                                image_create(width, height, TSR_F32)};
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t x = i % width, y = i / width;
        double point[2] = {x, y};
        how->move(how->geometry, point);
        image_set(&planes[0], x, y, point[0]);
        image_set(&planes[1], x, y, point[1]);
    }
    const tsr_map_params params = {sizeof params, how->interpolation};
    tsr_map *map = NULL;
    assert_ok(context, tsr_map_create(context, &planes[0], &planes[1], source->width,
                                      source->height, &params, &map));
    image_destroy(&planes[0]);
    image_destroy(&planes[1]);
    return map;
}

/* Destroys the map. */
static void check_remap(tsr_context *context, const tsr_image *source, tsr_map *map,
                        const sampling *how)
{
    const tsr_window window = tsr_map_window(map);
    const tsr_remap_params params = {sizeof params, how->border, how->color};
    const tsr_image result = image_create(window.x1, window.y1, source->format);
    if (tsr_context_backend(context) == TSR_BACKEND_OPENCL) /* the device first gets the map */
        assert_ok(context, tsr_remap(context, source, map, NULL, &result));
    const size_t calls = heap_calls();
    assert_ok(context, tsr_remap(context, source, map, &params, &result));
    assert_int_equal(heap_calls(), calls);
    assert_sampled(source, how, &result);
    image_destroy(&result);
    tsr_map_destroy(map);
}

static tsr_image noise(int32_t width, int32_t height, int32_t format_index, random_state *random)
{
    const tsr_image image =
        image_create(width, height, sampled_formats[format_index % SAMPLED_FORMAT_COUNT]);
    image_fill_noise(&image, random);
    return image;
}

/* Gentle ones are served from patches, and steep ones pixel by pixel. */
static void smooth_maps_follow_the_formula(void **state)
{
    random_state random = {1};
    for (int32_t i = 0; i < 12 * SAMPLED_FORMAT_COUNT; i++) {
        const tsr_image source =
            noise(random_between(&random, 1, 80), random_between(&random, 1, 30), i, &random);
        const int32_t reach = i % 2 ? 40 : 300, spans[6] = {reach, reach, 1500, reach, reach, 1500};
        double matrix[6];
        for (size_t k = 0; k < 6; k++)
            matrix[k] = (k % 4 == 0) + random_between(&random, -spans[k], spans[k]) / 256.0;
        sampling how = {.move = shear, matrix};
        choose_sampling(&how, source.format, &random);
        const int32_t width = random_between(&random, 2, 70),
                      height = random_between(&random, 2, 9);
        check_remap(*state, &source, map_of(*state, &how, width, height, &source), &how);
        image_destroy(&source);
    }
}

static void scattered_and_missing_places_follow_the_formula(void **state)
{
    static const double wild[] = {(double)NAN, HUGE_VAL, -1e30, 1e30, -1, -0.5, 23.5, 24, 65536};
    static const int32_t without_chroma[] = {0, 1, 3, 5};
    random_state random = {2};
    const tsr_image planes[] = {image_create(50, 5, TSR_F32), image_create(50, 5, TSR_F32)};
    for (int32_t i = 0; i < 12; i++) {
        const tsr_image source = noise(24, 24, without_chroma[i % 4], &random);
        for (int32_t k = 0; k < 2 * 250; k++) {
            const bool is_wild = random_between(&random, 0, 11) < i / 4 * 5;
            image_set(&planes[k / 250], k % 50, k / 50 % 5,
                      is_wild ? wild[random_between(&random, 0, COUNT_OF(wild) - 1)]
                              : (double)random_float(&random, 0, 21.4f));
        }
        sampling how = {.move = look_up, planes};
        choose_sampling(&how, source.format, &random);
        check_remap(*state, &source, map_of(*state, &how, 50, 5, &source), &how);
        image_destroy(&source);
    }
    image_destroy(&planes[0]);
    image_destroy(&planes[1]);
}

static void the_identity_is_an_exact_copy(void **state)
{
    random_state random = {3};
    const sampling how = {.move = shear, (const double[]){1, 0, 0, 0, 1, 0}};
    for (int32_t i = 0; i < 2 * SAMPLED_FORMAT_COUNT; i++) {
        const tsr_image source = noise(i % 2 ? 1 : 49, i % 3 ? 9 : 1, i, &random);
        const tsr_image copy = image_create(source.width, source.height, source.format);
        tsr_map *map = map_of(*state, &how, source.width, source.height, &source);
        assert_ok(*state, tsr_remap(*state, &source, map, NULL, &copy));
        assert_images_equal(&copy, &source);
        tsr_map_destroy(map);
        image_destroy(&source);
        image_destroy(&copy);
    }
}

static void places_past_32767_are_reached(void **state)
{
    const tsr_image source = image_create(40000, 2, TSR_GRAY8),
                    result = image_create(32, 2, TSR_GRAY8);
    for (int32_t i = 0; i < 2 * 40000; i++)
        image_set(&source, i % 40000, i / 40000, i % 40000 % 251);
    const sampling how = {.move = shear, (const double[]){1, 0, 39000, 0, 0.25, 0}};
    tsr_map *map = map_of(*state, &how, 32, 2, &source);
    assert_ok(*state, tsr_remap(*state, &source, map, NULL, &result));
    assert_true(image_get(&result, 0, 0) == 95 && image_get(&result, 31, 1) == 126);
    assert_true(tsr_map_at(map, 31, 1).x == 39031 && tsr_map_at(map, 31, 1).y == 0.25f);
    assert_true(isnan(tsr_map_at(map, 32, 0).x) && isnan(tsr_map_at(NULL, 0, 0).x));
    tsr_map_destroy(map);
    image_destroy(&source);
    image_destroy(&result);
}

static const tsr_lens barrel = {
    70, 40, .fx = 50, .fy = 52, .cx = 35.5, .cy = 19, .distortion = {-0.3}};
static const tsr_pinhole turned = {
    75, 21, 30, 31, 52, 11, {0.96, 0, 0.28, 0, 1, 0, -0.28, 0, 0.96}};

/* r - 0.3 r^3 folds back at r^2 = 1 / 0.9. */
static void through_barrel(const void *geometry, double point[2])
{
    (void)geometry;
    const double u = (point[0] - 52) / 30, v = (point[1] - 11) / 31, z = 0.28 * u + 0.96;
    const double x = (0.96 * u - 0.28) / z, y = v / z, square = x * x + y * y;
    const double gain = square < 1 / 0.9 ? 1 - 0.3 * square : (double)NAN;
    point[0] = 50 * x * gain + 35.5;
    point[1] = 52 * y * gain + 19;
}

static void a_lens_map_follows_the_lens_up_to_its_fold(void **state)
{
    random_state random = {4};
    for (int32_t i = 0; i < 5; i++) {
        const tsr_image source = noise(70, 40, i, &random);
        sampling how = {through_barrel, .tolerance = 1e-9};
        choose_sampling(&how, source.format, &random);
        const tsr_map_params params = {sizeof params, how.interpolation};
        tsr_map *map = NULL;
        assert_ok(*state, tsr_map_from_lens(*state, &barrel, &turned, &params, &map));
        assert_true(isnan(tsr_map_at(map, 0, 10).x) && !isnan(tsr_map_at(map, 50, 10).x));
        check_remap(*state, &source, map, &how);
        image_destroy(&source);
    }
}

static void wrong_arguments_are_refused(void **state)
{
    tsr_context *context = *state;
    const tsr_image source = image_flat(70, 40, TSR_GRAY8, 0),
                    result = image_create(70, 40, TSR_GRAY8);
    const tsr_image small = image_flat(75, 21, TSR_GRAY8, 0), x = image_flat(2, 2, TSR_F32, 0);
    tsr_map *map = NULL;
    assert_ok(context, tsr_map_from_lens(context, &barrel, &turned, NULL, &map));
    assert_refused(context, tsr_remap(context, &source, map, NULL, &result),
                   "destination has the size 70x40, but the map is for 75x21");
    assert_refused(context, tsr_remap(context, &small, map, NULL, &result), "source has the size");
    assert_refused(context, tsr_remap(context, &source, NULL, NULL, &result), "map");
    assert_true(image_is_untouched_at(&result, 0, 0));
    tsr_map_destroy(map);
    const tsr_lens sizeless = {.fx = 50, .fy = 50};
    assert_refused(context, tsr_map_from_lens(context, &sizeless, &turned, NULL, &map), "no size");
    assert_null(map);
    assert_refused(context, tsr_map_create(context, &x, &x, 0, 5, NULL, &map), "source_width");
    assert_refused(context, tsr_map_create(context, &x, &small, 5, 5, NULL, &map), "y");
    image_destroy(&source);
    image_destroy(&result);
    image_destroy(&small);
    image_destroy(&x);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_maps_follow_the_formula),
        cmocka_unit_test(scattered_and_missing_places_follow_the_formula),
        cmocka_unit_test(the_identity_is_an_exact_copy),
        cmocka_unit_test(places_past_32767_are_reached),
        cmocka_unit_test(a_lens_map_follows_the_lens_up_to_its_fold),
        cmocka_unit_test(wrong_arguments_are_refused),
    };
    return run_on_every_backend(tests);
}
