#include "tests/support/images.h"

#include <math.h>

enum {
    WIDTH = 270, /* both more than a tile */
    HEIGHT = 37
};

static const tsr_color white = {255, 255, 255, 255};

static tsr_image black_canvas(void)
{
    return image_flat(WIDTH, HEIGHT, TSR_GRAY8, 0);
}

static tsr_position any_place(random_state *random)
{
    const float x = random_float(random, -30, WIDTH + 30);
    return (tsr_position){x, random_float(random, -20, HEIGHT + 20)};
}

static double distance_to(tsr_position from, tsr_position to, double x, double y)
{
    const double dx = (double)to.x - (double)from.x, dy = (double)to.y - (double)from.y;
    x -= (double)from.x;
    y -= (double)from.y;
    const double along = fmin(fmax((x * dx + y * dy) / fmax(dx * dx + dy * dy, 1e-9), 0), 1);
    return hypot(x - along * dx, y - along * dy);
}

static bool is_inside(const tsr_position *corners, size_t count, double x, double y)
{
    bool is_odd = false;
    for (size_t i = 0; i < count; i++) {
        const double x0 = (double)corners[i].x, x1 = (double)corners[(i + 1) % count].x;
        const double y0 = (double)corners[i].y, y1 = (double)corners[(i + 1) % count].y;
        is_odd ^= (y0 > y) != (y1 > y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0);
    }
    return is_odd;
}

static void assert_coverage(const tsr_image *image, int32_t x, int32_t y, double distance,
                            const tsr_draw_params *style, double ink)
{
    const double coverage = fmin(fmax((double)style->thickness / 2 + 0.5 - distance, 0), 1);
    if (fabs(image_get(image, x, y) - ink * coverage) > 1.5)
        fail_msg("(%d, %d) is %g, not %g", x, y, image_get(image, x, y), ink * coverage);
}

/* They are half transparent, so painting a crossing twice would show. */
static void paths_cover_pixels_by_their_distance(void **state)
{
    random_state random = {1};
    for (size_t kind = 0; kind < 4; kind++) {
        tsr_position corners[5];
        for (size_t i = 0; i < 5; i++)
            corners[i] = any_place(&random);
        const tsr_draw_params style = {sizeof style, random_float(&random, 1, 9), 0, kind == 3};
        const tsr_image image = black_canvas();
        assert_ok(*state,
                  (kind == 0   ? tsr_draw_points
                   : kind == 1 ? tsr_draw_polyline
                               : tsr_draw_polygon)(*state, &image, TSR_POINTS(corners, 5),
                                                   (tsr_color){255, 255, 255, 128}, &style));
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const int32_t x = i % WIDTH, y = i / WIDTH;
            double distance = kind == 3 && is_inside(corners, 5, x, y) ? 0 : 1e9;
            for (size_t c = 0; c < (kind == 1 ? 4 : 5); c++)
                distance =
                    fmin(distance, distance_to(corners[c], corners[(c + (kind > 0)) % 5], x, y));
            assert_coverage(&image, x, y, distance, &style, 128);
        }
        image_destroy(&image);
    }
}

static void circles_do_too(void **state)
{
    for (int32_t filled = 0; filled < 2; filled++) {
        const tsr_draw_params style = {sizeof style, 2.5f, 0, filled};
        const tsr_image image = black_canvas();
        assert_ok(*state, tsr_draw_circle(*state, &image, (tsr_position){250.25f, 9.5f}, 24, white,
                                          &style));
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const int32_t x = i % WIDTH, y = i / WIDTH;
            const double beyond = hypot(x - 250.25, y - 9.5) - 24;
            assert_coverage(&image, x, y, filled ? beyond : fabs(beyond), &style, 255);
        }
        image_destroy(&image);
    }
}

static void a_box_covers_exactly_its_pixels(void **state)
{
    const tsr_window box = {-1, 3, 261, 36}, hollow = {1, 5, 259, 34};
    for (int32_t filled = 0; filled < 2; filled++) {
        const tsr_draw_params style = {sizeof style, 2, 0, filled};
        const tsr_image image = black_canvas();
        const size_t calls = heap_calls();
        assert_ok(*state, tsr_draw_box(*state, &image, box, white, &style));
        assert_int_equal(heap_calls(), calls);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const int32_t x = i % WIDTH, y = i / WIDTH;
            const bool is_set = window_holds(box, x, y) && (filled || !window_holds(hollow, x, y));
            assert_int_equal(image_get(&image, x, y), is_set ? 255 : 0);
        }
        image_destroy(&image);
    }
}

static void far_ends_are_clipped_and_bad_ones_left_out(void **state)
{
    const tsr_image image = black_canvas(), expected = black_canvas();
    const tsr_position here = {9, 9}, nowhere = {NAN, 3}, endless = {INFINITY, 3};
    assert_ok(*state, tsr_draw_line(*state, &image, here, nowhere, white, NULL));
    assert_ok(*state, tsr_draw_line(*state, &image, endless, here, white, NULL));
    assert_ok(*state, tsr_draw_circle(*state, &image, here, -1, white, NULL));
    assert_ok(*state, tsr_draw_circle(*state, &image, here, 1e30f, white, NULL));
    assert_ok(*state, tsr_draw_text(*state, &image, "x", nowhere, white, NULL));
    assert_ok(*state, tsr_draw_box(*state, &image, (tsr_window){5, 5, 5, 9}, white, NULL));
    assert_ok(*state,
              tsr_draw_box(*state, &image, (tsr_window){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX},
                           white, NULL));
    assert_ok(*state, tsr_draw_line(*state, &image, (tsr_position){-1e9f, -1e9f},
                                    (tsr_position){1e9f, 1e9f}, white, NULL));
    assert_ok(*state, tsr_draw_line(*state, &expected, (tsr_position){-9, -9},
                                    (tsr_position){99, 99}, white, NULL));
    assert_images_equal(&image, &expected);
    assert_refused(*state,
                   tsr_draw_line(*state, &image, here, here, (tsr_color){0, 256, 0, 0}, NULL),
                   "color.green is 256");
    image_destroy(&expected);
    image_destroy(&image);
}

static void a_colour_looks_the_same_in_every_format(void **state)
{
    static const tsr_format formats[] = {TSR_RGB,  TSR_BGR,  TSR_RGBA, TSR_BGRA, TSR_NV12,
                                         TSR_NV21, TSR_I420, TSR_YUYV, TSR_UYVY};
    const tsr_draw_params filled = {sizeof filled, 1, 0, true};
    const tsr_window whole = {0, 0, 21, 15}, box = {4, 6, 21, 15};
    const tsr_image rgb = image_create(21, 15, TSR_RGB);
    for (size_t i = 0; i < 4 * COUNT_OF(formats); i++) {
        tsr_image image = image_create(21, 15, formats[i / 4]);
        image.color_space = (tsr_color_space)(i % 4);
        assert_ok(*state, tsr_draw_box(*state, &image, whole, tsr_color_hex(0x2050a0), &filled));
        assert_ok(*state, tsr_draw_box(*state, &image, box, tsr_color_hex(0xe08010), &filled));
        assert_ok(*state, tsr_convert(*state, &image, &rgb));
        for (int32_t s = 0; s < 21 * 15 * 3; s++) {
            const uint32_t color = window_holds(box, s / 3 % 21, s / 63) ? 0xe08010 : 0x2050a0;
            assert_true(fabs(image_get(&rgb, s % 63, s / 63) - (color >> (16 - s % 3 * 8) & 255)) <=
                        2);
        }
        image_destroy(&image);
    }
    image_destroy(&rgb);
}

static void a_rim_darkens_the_ground_beside_a_mark(void **state)
{
    const tsr_image image = image_flat(9, 9, TSR_GRAY8, 200);
    const tsr_draw_params style = {sizeof style, 1, 1, false};
    assert_ok(*state, tsr_draw_line(*state, &image, (tsr_position){0, 4}, (tsr_position){8, 4},
                                    white, &style));
    assert_int_equal(image_get(&image, 4, 4), 255);
    assert_in_range(image_get(&image, 4, 3), 50, 100);
    assert_int_equal(image_get(&image, 4, 2), 200);
    image_destroy(&image);
}

/* Gives the picture's digest. */
static uint64_t check_text(tsr_context *context, const char *text, int32_t *width, int32_t *height)
{
    const tsr_image image = image_flat(44, 48, TSR_GRAY8, 0);
    assert_ok(context, tsr_measure_text(context, text, NULL, width, height));
    assert_ok(context, tsr_draw_text(context, &image, text, (tsr_position){3, 2}, white, NULL));
    int32_t inked = 0;
    for (int32_t i = 0; i < 44 * 48; i++) {
        const bool has_ink = image_get(&image, i % 44, i / 44) > 0;
        assert_true(!has_ink ||
                    window_holds((tsr_window){3, 2, 3 + *width, 2 + *height}, i % 44, i / 44));
        inked += has_ink;
    }
    assert_true(inked > 0);
    const uint64_t digest = image_digest(&image);
    image_destroy(&image);
    return digest;
}

static void each_character_is_its_own_and_within_its_measure(void **state)
{
    uint64_t digests[128];
    int32_t width = 0, height = 0, widths[128];
    for (int32_t c = '!'; c <= '~'; c++) {
        digests[c] = check_text(*state, (char[]){(char)c, 0}, &widths[c], &height);
        for (int32_t other = '!'; other < c; other++)
            assert_true(digests[other] != digests[c]);
    }
    for (int32_t digit = '1'; digit <= '9'; digit++)
        assert_int_equal(widths[digit], widths['0']);
    const uint64_t unknown = check_text(*state, "\xe2\x82\xac", &width, &height);
    assert_true(check_text(*state, "\xff", &width, &height) == unknown);
    assert_true(check_text(*state, "\xc2\xb0", &width, &height) != unknown);
    const int32_t one_line = height;
    const uint64_t plain = check_text(*state, "W g\n8", &width, &height);
    assert_true(check_text(*state, "W\tg\r\n8", &width, &height) == plain);
    assert_in_range(height, 2 * one_line, 2 * one_line + 4);
    assert_ok(*state, tsr_measure_text(*state, "", NULL, &width, &height));
    assert_true(width == 0 && height == one_line);
}

static int create_context(void **state)
{
    tsr_context *context = NULL;
    const tsr_status status = tsr_context_create(NULL, &context);
    *state = context;
    return status;
}

static int destroy_context(void **state)
{
    tsr_context_destroy(*state);
    return 0;
}

/* Drawing has one path for all contexts. */
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_cover_pixels_by_their_distance),
        cmocka_unit_test(circles_do_too),
        cmocka_unit_test(a_box_covers_exactly_its_pixels),
        cmocka_unit_test(far_ends_are_clipped_and_bad_ones_left_out),
        cmocka_unit_test(a_colour_looks_the_same_in_every_format),
        cmocka_unit_test(a_rim_darkens_the_ground_beside_a_mark),
        cmocka_unit_test(each_character_is_its_own_and_within_its_measure),
    };
    return cmocka_run_group_tests(tests, create_context, destroy_context);
}
