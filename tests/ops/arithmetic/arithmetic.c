#include "tests/support/images.h"

#include <math.h>
#include <stdlib.h>

typedef tsr_status operator_call(tsr_context *context, const tsr_image *a, const tsr_image *b,
                                 const tsr_arithmetic_params *params, const tsr_image *destination);

typedef struct operands {
    tsr_image a, b, result;
    int32_t samples; /* in a row */
    int32_t most;
} operands;

/* Noise, in a format and size that follow from the seed. */
static operands operands_create(int32_t seed)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_GRAY16, TSR_RGB, TSR_BGRA};
    static const int32_t channels[] = {1, 1, 3, 4};
    const tsr_format format = formats[seed % 4];
    const int32_t width = 1 + seed * 37 % 170, height = 1 + seed % 3;
    const operands made = {image_create(width, height, format), image_create(width, height, format),
                           image_create(width, height, format), width * channels[seed % 4],
                           format == TSR_GRAY16 ? 65535 : 255};
    random_state random = {(uint64_t)seed};
    image_fill_noise(&made.a, &random);
    image_fill_noise(&made.b, &random);
    return made;
}

static void operands_destroy(const operands *made)
{
    image_destroy(&made->result);
    image_destroy(&made->b);
    image_destroy(&made->a);
}

static tsr_status invert_b(tsr_context *context, const tsr_image *a, const tsr_image *b,
                           const tsr_arithmetic_params *params, const tsr_image *destination)
{
    (void)a;
    return tsr_bitwise_not(context, b, params, destination);
}

static operator_call *const operators[] = {
    tsr_absdiff, tsr_add, tsr_subtract, tsr_bitwise_and, tsr_bitwise_or, tsr_bitwise_xor, invert_b};

static int32_t naive_result(size_t which, int32_t a, int32_t b, int32_t most)
{
    const int32_t results[] = {
        abs(a - b), a + b > most ? most : a + b, a > b ? a - b : 0, a & b, a | b, a ^ b, most - b};
    return results[which];
}

static void each_operator_follows_its_formula_also_in_place(void **state)
{
    for (int32_t seed = 0; seed < 56; seed++) {
        const size_t which = (size_t)seed % COUNT_OF(operators);
        const operands of = operands_create(seed);
        assert_ok(*state, operators[which](*state, &of.a, &of.b, NULL, &of.result));
        for (int32_t y = 0; y < of.a.height; y++)
            for (int32_t x = 0; x < of.samples; x++)
                assert_int_equal(image_get(&of.result, x, y),
                                 naive_result(which, (int32_t)image_get(&of.a, x, y),
                                              (int32_t)image_get(&of.b, x, y), of.most));
        const tsr_image *in_place = seed < 28 ? &of.a : &of.b;
        assert_ok(*state, operators[which](*state, &of.a, &of.b, NULL, in_place));
        assert_images_equal(in_place, &of.result);
        operands_destroy(&of);
    }
}

static void check_blend(tsr_context *context, int32_t seed, float weight_a, float weight_b,
                        float offset_share)
{
    const operands of = operands_create(seed);
    const tsr_blend_params params = {sizeof params, weight_a, weight_b,
                                     offset_share * (float)of.most};
    assert_ok(context, tsr_blend(context, &of.a, &of.b, &params, &of.result));
    for (int32_t y = 0; y < of.a.height; y++)
        for (int32_t x = 0; x < of.samples; x++) {
            const double exact = image_get(&of.a, x, y) * (double)weight_a +
                                 image_get(&of.b, x, y) * (double)weight_b + (double)params.offset;
            assert_true(fabs(image_get(&of.result, x, y) - fmin(fmax(exact, 0), of.most)) <= 0.7);
        }
    assert_ok(reference_context(), tsr_blend(reference_context(), &of.a, &of.b, &params, &of.a));
    assert_images_equal(&of.a, &of.result);
    operands_destroy(&of);
}

static void a_blend_is_close_to_exact_with_any_weights(void **state)
{
    static const float cases[][3] = {{1, 0, 0},
                                     {0.7f, 0.3f, 0},
                                     {4, 4, 1},
                                     {4, 4, -1},
                                     {-4, -4, 1},
                                     {-4, -4, -1},
                                     {4, -4, 0.5f},
                                     {1e-30f, 1, 1e-30f},
                                     {1.5f, -0.5f, 0.013f},
                                     {-3.333f, 2.71f, 0.9f}};
    for (int32_t seed = 0; seed < 4 * (int32_t)COUNT_OF(cases); seed++)
        check_blend(*state, seed, cases[seed / 4][0], cases[seed / 4][1], cases[seed / 4][2]);
}

static void each_sample_is_looked_up(void **state)
{
    uint8_t table[256];
    for (size_t i = 0; i < sizeof table; i++)
        table[i] = (uint8_t)(i * 167 + 13);
    for (int32_t seed = 0; seed < 12; seed++) {
        const operands of = operands_create(seed);
        if (of.a.format == TSR_GRAY16) {
            assert_refused(*state, tsr_look_up(*state, &of.a, table, NULL, &of.result), "gray16");
        } else {
            assert_ok(*state, tsr_look_up(*state, &of.a, table, NULL, &of.result));
            for (int32_t y = 0; y < of.a.height; y++)
                for (int32_t x = 0; x < of.samples; x++)
                    assert_int_equal(image_get(&of.result, x, y),
                                     table[(size_t)image_get(&of.a, x, y)]);
            assert_ok(*state, tsr_look_up(*state, &of.a, table, NULL, &of.a));
            assert_images_equal(&of.a, &of.result);
        }
        operands_destroy(&of);
    }
}

/* The column of the pixel that decides on a byte of a plane's row. */
static int32_t column_of_byte(const tsr_image *image, int32_t plane, int32_t byte)
{
    if (plane > 0)
        return image->format == TSR_I420 ? 2 * byte : byte / 2 * 2;
    if (image->format != TSR_YUYV && image->format != TSR_UYVY)
        return byte / (int32_t)tsr_plane_row_bytes(image->format, 0, 1);
    const bool is_luma = byte % 2 == (image->format == TSR_UYVY);
    const int32_t column = is_luma ? byte / 2 : byte / 4 * 2;
    return column < image->width ? column : image->width - 1;
}

static void check_copied_plane(const tsr_image *source, const tsr_image *mask,
                               const tsr_image *result, int32_t plane)
{
    const int32_t bytes = (int32_t)tsr_plane_row_bytes(source->format, plane, source->width);
    for (int32_t y = 0; y < tsr_plane_rows(source->format, plane, source->height); y++) {
        const uint8_t *from = tsr_row(tsr_iterate_plane(source, plane), y);
        const uint8_t *to = tsr_row(tsr_iterate_plane(result, plane), y);
        for (int32_t i = 0; i < bytes; i++) {
            const bool is_set =
                image_get(mask, column_of_byte(source, plane, i), plane > 0 ? 2 * y : y) != 0;
            assert_int_equal(to[i], is_set ? from[i] : UNTOUCHED);
        }
    }
}

static void a_masked_copy_leaves_the_other_pixels_in_every_format(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_GRAY16, TSR_F32,  TSR_RGB, TSR_BGRA,
                                         TSR_NV12,  TSR_I420,   TSR_YUYV, TSR_UYVY};
    random_state random = {1};
    for (int32_t i = 0; i < 3 * (int32_t)COUNT_OF(formats); i++) {
        const int32_t width = 1 + i % 3 * 35, height = 5 + i % 3;
        const tsr_image source = image_create(width, height, formats[i / 3]);
        const tsr_image result = image_create(width, height, formats[i / 3]);
        const tsr_image mask = image_create(width, height, TSR_GRAY8);
        image_fill_noise(&source, &random);
        for (int32_t at = 0; at < width * height; at++)
            image_set(&mask, at % width, at / width, random_between(&random, 0, 1) << at % 8);
        assert_ok(*state, tsr_masked_copy(*state, &source, &mask, NULL, &result));
        for (int32_t plane = 0; plane < tsr_format_planes(source.format); plane++)
            check_copied_plane(&source, &mask, &result, plane);
        image_destroy(&mask);
        image_destroy(&result);
        image_destroy(&source);
    }
}

static void a_masked_copy_serves_rows_with_and_without_gaps(void **state)
{
    enum {
        WIDTH = 37,
        HEIGHT = 6,
        ROOM = (3 * WIDTH + 1) * HEIGHT
    };
    random_state random = {1};
    for (int32_t gaps = 0; gaps < 8; gaps++) {
        uint8_t from[ROOM], set[ROOM], to[ROOM];
        for (size_t i = 0; i < ROOM; i++) {
            from[i] = (uint8_t)random_bits(&random);
            set[i] = (uint8_t)random_between(&random, 0, 1);
            to[i] = UNTOUCHED;
        }
        const tsr_image source = tsr_image_wrap(from, WIDTH, HEIGHT, 3 * WIDTH + gaps % 2, TSR_RGB);
        const tsr_image mask = tsr_image_wrap(set, WIDTH, HEIGHT, WIDTH + gaps / 2 % 2, TSR_GRAY8);
        const tsr_image result = tsr_image_wrap(to, WIDTH, HEIGHT, 3 * WIDTH + gaps / 4, TSR_RGB);
        assert_ok(*state, tsr_masked_copy(*state, &source, &mask, NULL, &result));
        check_copied_plane(&source, &mask, &result, 0);
    }
}

static void images_that_differ_or_overlap_are_refused(void **state)
{
    tsr_context *context = *state;
    const tsr_image gray = image_flat(40, 30, TSR_GRAY8, 9);
    const tsr_image deep = image_flat(40, 30, TSR_GRAY16, 9);
    tsr_image top;
    tsr_image bottom;
    assert_int_equal(tsr_image_view(&gray, (tsr_window){0, 0, 40, 20}, &top, NULL), TSR_OK);
    assert_int_equal(tsr_image_view(&gray, (tsr_window){0, 10, 40, 30}, &bottom, NULL), TSR_OK);
    assert_refused(context, tsr_absdiff(context, &gray, &deep, NULL, &gray), "gray16");
    assert_refused(context, tsr_absdiff(context, &gray, &top, NULL, &gray), "size 40x20");
    assert_refused(context, tsr_absdiff(context, &top, &bottom, NULL, &top), "overlaps");
    image_destroy(&deep);
    image_destroy(&gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operator_follows_its_formula_also_in_place),
        cmocka_unit_test(a_blend_is_close_to_exact_with_any_weights),
        cmocka_unit_test(each_sample_is_looked_up),
        cmocka_unit_test(a_masked_copy_leaves_the_other_pixels_in_every_format),
        cmocka_unit_test(a_masked_copy_serves_rows_with_and_without_gaps),
        cmocka_unit_test(images_that_differ_or_overlap_are_refused),
    };
    return run_on_every_backend(tests);
}
