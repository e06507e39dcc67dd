#include "tests/support/images.h"

#include <math.h>

typedef struct scene {
    int32_t width, height;
    tsr_position corners[4];
    int32_t ground, paper, noise;
    bool is_blank;
    double hidden; /* the share of each side that things lie across */
} scene;

static const scene scenes[] = {
    {161, 120, {{50, 15}, {110, 20}, {130, 107}, {25, 100}}, 70, 220, 20, false, 0},
    {160, 121, {{20, 40}, {95, 5}, {135, 75}, {55, 115}}, 150, 200, 4, false, 0},
    {160, 120, {{60, 5}, {125, 35}, {85, 112}, {15, 75}}, 15, 45, 3, false, 0},
    {160, 120, {{30, -3}, {140, 20}, {130, 105}, {20, 100}}, 60, 200, 2, false, 0},   /* a corner is
                                                                                         cut */
    {720, 130, {{300, 15}, {520, 25}, {500, 115}, {280, 100}}, 90, 210, 8, false, 0}, /* it is
                                                                                         shrunk */
};

static int32_t level_at(const scene *view, double u, double v)
{
    const bool is_bitten = (fabs(u - 0.5) < view->hidden / 2 && fabs(v - 0.5) > 0.42) ||
                           (fabs(v - 0.5) < view->hidden / 2 && fabs(u - 0.5) > 0.42);
    if (u < 0 || u > 1 || v < 0 || v > 1 || is_bitten)
        return view->ground;
    const bool is_print = fabs(u - 0.5) < 0.3 && fabs(v - 0.5) < 0.3 && fmod(v, 0.1) < 0.03;
    return is_print && !view->is_blank ? view->paper / 6 : view->paper;
}

static tsr_image render(const scene *view)
{
    static const tsr_point unit[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    double m[9];
    assert_int_equal(
        tsr_homography_from_quad(TSR_POINTS(view->corners, 4), TSR_POINTS(unit, 4), m, NULL),
        TSR_OK);
    random_state random = {1};
    const tsr_image photo = image_create(view->width, view->height, TSR_GRAY8);
    for (int32_t y = 0; y < photo.height; y++) {
        for (int32_t x = 0; x < photo.width; x++) {
            const double w = m[6] * x + m[7] * y + m[8];
            const int32_t level =
                level_at(view, (m[0] * x + m[1] * y + m[2]) / w, (m[3] * x + m[4] * y + m[5]) / w);
            image_set(&photo, x, y, level + random_between(&random, -view->noise, view->noise));
        }
    }
    return photo;
}

static void assert_found(const tsr_page *page, const scene *view)
{
    assert_int_equal(page->is_found, 1);
    for (size_t i = 0; i < 4; i++)
        if (hypotf(page->corners[i].x - view->corners[i].x,
                   page->corners[i].y - view->corners[i].y) > 3)
            fail_msg("corner %zu is at %g, %g, not %g, %g", i, (double)page->corners[i].x,
                     (double)page->corners[i].y, (double)view->corners[i].x,
                     (double)view->corners[i].y);
}

static void corners_come_clockwise_with_the_same_bits_and_no_allocation(void **state)
{
    for (const scene *view = scenes; view < scenes + COUNT_OF(scenes); view++) {
        tsr_image photo = render(view);
        tsr_page page, again;
        assert_ok(*state, tsr_find_page(*state, &photo, NULL, &page));
        assert_found(&page, view);
        assert_true(page.score > 0.85f && page.score <= 1);
        const size_t calls = heap_calls();
        assert_ok(*state, tsr_find_page(*state, &photo, NULL, &again));
        assert_int_equal(heap_calls(), calls);
        assert_memory_equal(&page, &again, sizeof page);
        assert_ok(reference_context(), tsr_find_page(reference_context(), &photo, NULL, &again));
        assert_memory_equal(&page, &again, sizeof page);
        image_destroy(&photo);
    }
}

static void the_score_is_the_share_that_shows(void **state)
{
    const scene view = {160,  140, {{20, 12}, {140, 16}, {144, 128}, {16, 124}}, 60, 200, 2,
                        true, 0.3};
    tsr_image photo = render(&view);
    tsr_page page;
    assert_ok(*state, tsr_find_page(*state, &photo, NULL, &page));
    assert_float_equal(page.score, 0.7f, 0.05f);
    assert_memory_equal(&page, &((tsr_page){.score = page.score}), sizeof page);
    const tsr_find_page_params lenient = {sizeof lenient, page.score};
    assert_ok(*state, tsr_find_page(*state, &photo, &lenient, &page));
    assert_found(&page, &view);
    image_destroy(&photo);
}

static void a_dark_quad_and_thin_pictures_hold_no_page(void **state)
{
    scene dark = scenes[0];
    dark.ground = 200;
    dark.paper = 60;
    dark.noise = 2;
    tsr_image photos[] = {render(&dark), image_create(1, 1, TSR_GRAY8),
                          image_create(2000, 1, TSR_GRAY8), image_create(3, 700, TSR_GRAY8)};
    for (size_t i = 0; i < COUNT_OF(photos); i++) {
        if (i > 0)
            image_fill_noise(&photos[i], &(random_state){i});
        tsr_page page = {.score = 1, .is_found = 1};
        assert_ok(*state, tsr_find_page(*state, &photos[i], NULL, &page));
        assert_memory_equal(&page, &(tsr_page){0}, sizeof page);
        assert_refused(*state, tsr_find_page(*state, &photos[i], NULL, NULL), "page is NULL");
        image_destroy(&photos[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_come_clockwise_with_the_same_bits_and_no_allocation),
        cmocka_unit_test(the_score_is_the_share_that_shows),
        cmocka_unit_test(a_dark_quad_and_thin_pictures_hold_no_page),
    };
    return run_on_every_backend(tests);
}
