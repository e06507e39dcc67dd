/* Circles are judged by where they were drawn. */
#include "tests/support/images.h"

#include <math.h>

enum {
    MOST = 200,
    GROUND = 90
};

typedef struct disc {
    double x, y, radius;
} disc;

static tsr_circle found[MOST];

/* With a smooth edge. `squash` shortens the upright axis and lengthens the other by that share. */
static void paint_oval(const tsr_image *image, disc shape, double squash, double level)
{
    const double reach = shape.radius * (1 + squash) + 1;
    for (int32_t y = (int32_t)fmax(shape.y - reach, 0); y < image->height && y < shape.y + reach;
         y++)
        for (int32_t x = (int32_t)fmax(shape.x - reach, 0); x < image->width && x < shape.x + reach;
             x++) {
            const double dx = (x - shape.x) / (1 + squash), dy = (y - shape.y) / (1 - squash);
            const double cover = fmin(fmax(shape.radius + 0.5 - sqrt(dx * dx + dy * dy), 0), 1);
            const double old = image_get(image, x, y);
            image_set(image, x, y, round(old + cover * (level - old)));
        }
}

static void paint(const tsr_image *image, disc shape, double level)
{
    paint_oval(image, shape, 0, level);
}

/* A regular one, whose sides touch the disc. */
static void paint_polygon(const tsr_image *image, disc shape, int32_t sides, double turn)
{
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const double dx = x - shape.x, dy = y - shape.y, sector = 2 * M_PI / sides;
            const double reach = hypot(dx, dy) * cos(remainder(atan2(dy, dx) + turn, sector));
            const double cover = fmin(fmax(shape.radius + 0.5 - reach, 0), 1);
            image_set(image, x, y, round(GROUND + 100 * cover));
        }
    }
}

static void paint_box(const tsr_image *image, tsr_window box, double level)
{
    for (int32_t y = box.y0; y < box.y1; y++)
        for (int32_t x = box.x0; x < box.x1; x++)
            image_set(image, x, y, level);
}

/* Also checks that the scalar path on one thread gives the same bits, and the list's order. */
static size_t find(tsr_context *context, const tsr_image *image,
                   const tsr_hough_circles_params *params)
{
    static tsr_circle expected[MOST];
    tsr_count count, expected_count;
    assert_ok(context, tsr_hough_circles(context, image, params, found, MOST, &count));
    assert_ok(reference_context(), tsr_hough_circles(reference_context(), image, params, expected,
                                                     MOST, &expected_count));
    assert_false(count.more);
    assert_int_equal(count.stored, expected_count.stored);
    assert_memory_equal(found, expected, count.stored * sizeof *found);
    for (size_t i = 1; i < count.stored; i++)
        assert_true(found[i].score <= found[i - 1].score);
    return count.stored;
}

static const tsr_circle *assert_found(size_t count, disc shape, double tolerance)
{
    for (const tsr_circle *circle = found; circle < found + count; circle++)
        if (hypot((double)circle->x - shape.x, (double)circle->y - shape.y) <= tolerance &&
            fabs((double)circle->radius - shape.radius) <= tolerance)
            return circle;
    fail_msg("no circle at (%g, %g) with radius %g", shape.x, shape.y, shape.radius);
    return found;
}

static void a_circle_whose_votes_tie_is_one_circle(void **state)
{
    const disc shape = {50.5, 50.5, 20};
    const tsr_image image = image_flat(102, 102, TSR_GRAY8, 0);
    paint(&image, shape, 255);
    tsr_hough_circles_params params = TSR_HOUGH_CIRCLES_DEFAULTS;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(find(*state, &image, &params), 1);
        assert_found(1, shape, 0.05);
        params.min_radius = params.max_radius = 20;
    }
    image_destroy(&image);
}

static void light_and_dark_discs_of_any_radius_are_placed_closely(void **state)
{
    random_state random = {5};
    tsr_hough_circles_params params = TSR_HOUGH_CIRCLES_DEFAULTS;
    params.min_radius = TSR_MIN_CIRCLE_RADIUS;
    for (int32_t radius = 3; radius < 50; radius += 1 + radius / 3) {
        const int32_t side = 2 * radius + 13;
        const tsr_image image = image_flat(side + 5, side, TSR_GRAY8, GROUND);
        const disc shape = {side / 2.0 + (double)random_float(&random, -1, 1),
                            side / 2.0 + (double)random_float(&random, -1, 1),
                            radius + (double)random_float(&random, 0, 1)};
        const double step = radius % 2 ? 60 : -60;
        paint(&image, shape, GROUND + step);
        assert_int_equal(find(*state, &image, &params), 1);
        const tsr_circle *circle = assert_found(1, shape, radius < 8 ? 0.25 : 0.1);
        assert_true(circle->score > 0.9f && fabs((double)circle->contrast / step - 1) < 0.25);
        image_destroy(&image);
    }
}

static void rings_inside_rings_are_found(void **state)
{
    const tsr_image image = image_flat(110, 105, TSR_GRAY8, GROUND);
    for (int32_t i = 0; i < 5; i++)
        paint(&image, (disc){53.3, 51.8, 46 - 9 * i}, i % 2 ? GROUND : 200);
    assert_int_equal(find(*state, &image, NULL), 5);
    for (int32_t i = 0; i < 5; i++)
        assert_found(5, (disc){53.3, 51.8, 46 - 9 * i}, 0.15);
    paint(&image, (disc){53.3, 51.8, 46}, 200);
    paint(&image, (disc){66, 60, 17}, 20);
    assert_int_equal(find(*state, &image, NULL), 2);
    assert_found(2, (disc){66, 60, 17}, 0.1);
    image_destroy(&image);
}

static void a_line_is_one_circle_along_its_middle(void **state)
{
    const tsr_image image = image_flat(70, 70, TSR_GRAY8, 220);
    paint(&image, (disc){35.2, 34, 27}, 30);
    paint(&image, (disc){35.2, 34, 23}, 220);
    assert_int_equal(find(*state, &image, NULL), 1);
    assert_true(assert_found(1, (disc){35.2, 34, 25}, 0.1)->contrast < 0);
    tsr_hough_circles_params params = TSR_HOUGH_CIRCLES_DEFAULTS;
    params.max_line_width = 0;
    assert_int_equal(find(*state, &image, &params), 2);
    assert_found(2, (disc){35.2, 34, 23}, 0.2);
    image_destroy(&image);
}

static void discs_may_be_hidden_cut_off_or_fill_the_image(void **state)
{
    const tsr_image image = image_flat(130, 96, TSR_GRAY8, GROUND);
    const disc shapes[] = {{12, 40, 25}, {80, 45, 30}, {105, 60, 18}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        paint(&image, shapes[i], i == 2 ? 10 : 200);
    assert_int_equal(find(*state, &image, NULL), 3);
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_found(3, shapes[i], 0.2);
    paint_box(&image, tsr_image_window(&image), GROUND);
    paint(&image, (disc){64, 47.5, 47}, 200);
    assert_int_equal(find(*state, &image, NULL), 1);
    assert_found(1, (disc){64, 47.5, 47}, 0.1);
    image_destroy(&image);
}

static void boxes_noise_and_tiny_images_have_none(void **state)
{
    random_state random = {2};
    const tsr_image image = image_create(97, 71, TSR_GRAY8);
    image_fill_shapes(&image, &random);
    assert_int_equal(find(*state, &image, NULL), 0);
    image_fill_noise(&image, &random);
    assert_int_equal(find(*state, &image, NULL), 0);
    image_destroy(&image);
    for (int32_t side = 1; side < 14; side += 3) {
        const tsr_image thin = image_create(side, 14 - side, TSR_GRAY8);
        image_fill_noise(&thin, &random);
        assert_int_equal(find(*state, &thin, NULL), 0);
        image_destroy(&thin);
    }
}

static void a_nut_has_only_its_hole_and_an_octagon_nothing(void **state)
{
    for (int32_t radius = 12; radius < 45; radius += radius / 3) {
        const tsr_image image = image_create(3 * radius, 3 * radius, TSR_GRAY8);
        const disc shape = {1.5 * radius + 0.3, 1.5 * radius - 0.4, radius};
        const disc hole = {shape.x, shape.y, 0.7 * radius};
        paint_polygon(&image, shape, 8, radius);
        assert_int_equal(find(*state, &image, NULL), 0);
        paint_polygon(&image, shape, 6, radius);
        paint(&image, hole, GROUND);
        assert_int_equal(find(*state, &image, NULL), 1);
        assert_found(1, hole, 0.25);
        image_destroy(&image);
    }
}

static void each_limit_leaves_out_its_circle(void **state)
{
    const tsr_image image = image_flat(150, 56, TSR_GRAY8, GROUND);
    const tsr_image mask = image_flat(150, 56, TSR_GRAY8, 1);
    paint(&image, (disc){18, 28, 11}, GROUND + 20);
    paint_oval(&image, (disc){62, 28, 18}, 0.04, 200);
    paint(&image, (disc){120, 28, 24}, 200);
    paint_box(&image, (tsr_window){134, 0, 150, 56}, GROUND);
    image_set(&mask, 62, 28, 0);
    assert_int_equal(find(*state, &image, NULL), 3);
    const tsr_hough_circles_params usual = TSR_HOUGH_CIRCLES_DEFAULTS;
    tsr_hough_circles_params limits[] = {usual, usual, usual, usual, usual, usual};
    limits[0].min_radius = 13;
    limits[1].min_contrast = 30;
    limits[2].min_roundness = 0.96f;
    limits[3].mask = &mask;
    limits[4].max_radius = 22;
    limits[5].min_score = 0.7f;
    static const long columns[] = {18, 62, 120};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        assert_int_equal(find(*state, &image, &limits[i]), 2);
        assert_true(lroundf(found[0].x) != columns[i / 2] && lroundf(found[1].x) != columns[i / 2]);
    }
    image_destroy(&mask);
    image_destroy(&image);
}

static void a_crowd_allocates_nothing_and_a_short_list_holds_the_best(void **state)
{
    tsr_context *context = *state;
    const tsr_image image = image_flat(257, 53, TSR_GRAY8, GROUND);
    tsr_hough_circles_params params = TSR_HOUGH_CIRCLES_DEFAULTS;
    assert_int_equal(find(context, &image, &params), 0);
    for (int32_t row = 0; row < 3; row++)
        for (int32_t column = 0; column < 15; column++)
            paint(&image, (disc){9.2 + 17 * column, 9 + 17 * row, 8}, 200);
    const size_t calls = heap_calls();
    assert_int_equal(find(context, &image, &params), 45);
    assert_int_equal(heap_calls(), calls);
    tsr_circle best[2];
    tsr_count count;
    assert_ok(context, tsr_hough_circles(context, &image, &params, best, 2, &count));
    assert_true(count.stored == 2 && count.more);
    assert_memory_equal(best, found, sizeof best);
    params.max_radius = 3.5f;
    assert_refused(context, tsr_hough_circles(context, &image, &params, best, 2, &count),
                   "max_radius");
    image_destroy(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_whose_votes_tie_is_one_circle),
        cmocka_unit_test(light_and_dark_discs_of_any_radius_are_placed_closely),
        cmocka_unit_test(rings_inside_rings_are_found),
        cmocka_unit_test(a_line_is_one_circle_along_its_middle),
        cmocka_unit_test(discs_may_be_hidden_cut_off_or_fill_the_image),
        cmocka_unit_test(boxes_noise_and_tiny_images_have_none),
        cmocka_unit_test(a_nut_has_only_its_hole_and_an_octagon_nothing),
        cmocka_unit_test(each_limit_leaves_out_its_circle),
        cmocka_unit_test(a_crowd_allocates_nothing_and_a_short_list_holds_the_best),
    };
    return run_on_every_backend(tests);
}
