#include "core/base/points.h"
#include "tests/support/test.h"

#include <math.h>
#include <string.h>

static void assert_point(tsr_points points, size_t index, double x, double y)
{
    assert_int_equal(tsr_check_finite_points(NULL, "points", points), TSR_OK);
    const tsr_xy point = tsr_point_at(points, index);
    assert_true(point.x == x && point.y == y);
}

static void every_list_of_results_is_viewed_as_it_is(void **state)
{
    (void)state;
    const tsr_point pixels[] = {{1, 2}, {-3, 4}};
    const tsr_corner corners[] = {{0, 0, 0}, {1.5f, 2.5f, 9}};
    const tsr_blob blobs[] = {{.x = 0}, {.x = 0.1, .y = 0.2}};
    const tsr_track tracks[] = {{.id = 1}, {.x = 5, .y = 6, .previous_x = 7, .previous_y = 8}};
    assert_point(TSR_POINTS(pixels, 2), 1, -3, 4);
    assert_point(TSR_POINTS(corners, 2), 1, 1.5, 2.5);
    assert_point(TSR_POINTS(blobs, 2), 1, 0.1, 0.2);
    assert_point(TSR_POINTS(tracks, 2), 1, 5, 6);
    assert_point(TSR_POINTS_AT(tracks, previous_x, 2), 1, 7, 8);
}

static void writing_a_point_leaves_the_rest_of_its_item(void **state)
{
    (void)state;
    tsr_corner corners[] = {{1, 2, 3}, {4, 5, 6}};
    tsr_set_point(TSR_POINTS(corners, 2), 0, (tsr_xy){7, 8});
    const tsr_corner expected[] = {{7, 8, 3}, {4, 5, 6}};
    assert_memory_equal(corners, expected, sizeof expected);
    tsr_blob blob = {.xx = 3};
    tsr_set_point(TSR_POINTS(&blob, 1), 0, (tsr_xy){0.1, 0.2});
    assert_true(blob.x == 0.1 && blob.y == 0.2 && blob.xx == 3);
}

static void assert_unsound(tsr_points points, const char *words)
{
    assert_int_equal(tsr_check_finite_points(NULL, "list", points), TSR_ERROR_INVALID);
    assert_non_null(strstr(tsr_error_text(), words));
}

static void unsound_lists_are_refused(void **state)
{
    (void)state;
    const tsr_position places[] = {{1, 2}, {3, NAN}};
    assert_unsound(TSR_POINTS(places, 2), "point 1 of list is not finite");
    assert_unsound(TSR_POINTS(places, SIZE_MAX), "more points");
    assert_unsound(tsr_points_wrap(NULL, 1, 8, TSR_COORDINATES_FLOAT), "list is NULL");
    assert_unsound(tsr_points_wrap(places, 1, 8, TSR_COORDINATES_DOUBLE), "stride of 8");
    assert_unsound(tsr_points_wrap(places, 1, 8, (tsr_coordinates)3), "unknown type");
    assert_int_equal(tsr_check_finite_points(NULL, "list", (tsr_points){0}), TSR_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_list_of_results_is_viewed_as_it_is),
        cmocka_unit_test(writing_a_point_leaves_the_rest_of_its_item),
        cmocka_unit_test(unsound_lists_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
