#include "tests/support/images.h"

/* Casts a ray to the right, with cross products in the place of division. */
static bool naive_inside(const tsr_point *vertices, size_t count, int64_t x, int64_t y)
{
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const tsr_point a = vertices[i], b = vertices[(i + 1) % count];
        const int64_t cross = (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
        if (cross == 0 && (a.x - x) * (b.x - x) + (a.y - y) * (b.y - y) <= 0)
            return true;
        if ((a.y < y) != (b.y < y) && (cross > 0) == (b.y > a.y))
            inside = !inside;
    }
    return inside;
}

static void equals_the_definition_for_any_outline(void **state)
{
    random_state random = {1};
    size_t inside_count = 0;
    for (int32_t width = 1; width <= 130; width++) {
        const tsr_image mask = image_flat(width, random_between(&random, 1, 12), TSR_GRAY8, 7);
        const int32_t beyond = width % 10 == 5 ? TSR_MAX_VERTEX_COORDINATE - 130 : 3;
        tsr_point vertices[9];
        const size_t count = (size_t)random_between(&random, 3, 9);
        for (size_t i = 0; i < count; i++) {
            vertices[i].x = random_between(&random, -beyond, width + beyond);
            vertices[i].y = random_between(&random, -beyond, mask.height + beyond);
        }
        const tsr_polygon_mask_params params = {sizeof params, width % 3 ? 200 : TSR_KEEP_PIXELS,
                                                width % 3 == 1 ? TSR_KEEP_PIXELS : 9};
        assert_ok(*state, tsr_polygon_mask(*state, vertices, count, &params, &mask));
        for (int32_t i = 0; i < width * mask.height; i++) {
            const bool inside = naive_inside(vertices, count, i % width, i / width);
            const int32_t value = inside ? params.inside : params.outside;
            assert_int_equal((int)image_get(&mask, i % width, i / width), value < 0 ? 7 : value);
            inside_count += inside;
        }
        image_destroy(&mask);
    }
    assert_true(inside_count > 5000);
}

static void the_corner_pixels_enclose_the_widest_image(void **state)
{
    const int32_t right = TSR_MAX_SIDE - 1;
    const tsr_point corners[] = {{0, 0}, {right, 0}, {right, 2}, {0, 2}};
    const tsr_image mask = image_create(TSR_MAX_SIDE, 4, TSR_GRAY8);
    assert_ok(*state, tsr_polygon_mask(*state, corners, 3, NULL, &mask));
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_polygon_mask(*state, corners, 4, NULL, &mask));
    assert_int_equal(heap_calls(), calls);
    for (int32_t y = 0; y < 4; y++)
        for (int32_t x = 0; x <= right; x += right / 14)
            assert_true(image_get(&mask, x, y) == (y < 3 ? 255 : 0));
    image_destroy(&mask);
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image mask = image_create(8, 8, TSR_GRAY8);
    const tsr_point vertices[] = {{0, 0}, {5, 0}, {0, 5}, {INT32_MIN, 0}};
    const tsr_polygon_mask_params params = {sizeof params, 256, 0};
    assert_refused(*state, tsr_polygon_mask(*state, NULL, 3, NULL, &mask), "vertices is NULL");
    assert_refused(*state, tsr_polygon_mask(*state, vertices, 2, NULL, &mask), "vertex_count is 2");
    assert_refused(*state, tsr_polygon_mask(*state, vertices, 4, NULL, &mask), "vertex 3 is");
    assert_refused(*state, tsr_polygon_mask(*state, vertices, 3, &params, &mask), "inside is 256");
    assert_true(image_is_untouched_at(&mask, 0, 0));
    image_destroy(&mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_definition_for_any_outline),
        cmocka_unit_test(the_corner_pixels_enclose_the_widest_image),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
