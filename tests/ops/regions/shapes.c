/* Shapes have no kernels and no threads, so one context serves. */
#include "tests/support/test.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST = 24,
    LONG = 20000
};

static tsr_context *context;
static tsr_point long_list[LONG], long_result[LONG];

#define assert_near(actual, expected, tolerance) \
    assert_true(fabs((actual) - (expected)) <= (tolerance))

static size_t hull_of(const tsr_point *points, size_t count, tsr_point *hull)
{
    tsr_count found;
    assert_ok(context, tsr_convex_hull(context, TSR_POINTS(points, count), NULL,
                                       TSR_POINTS(hull, count), &found));
    assert_false(found.more);
    return found.stored;
}

static size_t corners_of(const tsr_point *points, size_t count, float tolerance, bool closed,
                         tsr_point *corners)
{
    const tsr_simplify_params params = {sizeof params, tolerance, closed};
    tsr_count found;
    assert_ok(context, tsr_simplify(context, TSR_POINTS(points, count), &params,
                                    TSR_POINTS(corners, count), &found));
    assert_false(found.more);
    return found.stored;
}

static tsr_rotated_box box_of(tsr_points points)
{
    tsr_rotated_box box;
    assert_ok(context, tsr_enclosing_box(context, points, NULL, &box));
    return box;
}

static tsr_disc circle_of(tsr_points points)
{
    tsr_disc circle;
    assert_ok(context, tsr_enclosing_circle(context, points, NULL, &circle));
    return circle;
}

static tsr_shape_measures measures_of(tsr_points points, bool closed)
{
    const tsr_measure_shape_params params = {sizeof params, closed};
    tsr_shape_measures measures;
    assert_ok(context, tsr_measure_shape(context, points, &params, &measures));
    return measures;
}

static int64_t turn(tsr_point a, tsr_point b, tsr_point c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

static bool is_same(tsr_point a, tsr_point b)
{
    return a.x == b.x && a.y == b.y;
}

/* In a small range, points often repeat or lie on one line. */
static size_t random_points(random_state *random, tsr_point *points)
{
    const int32_t range = 1 << random_between(random, 0, 9);
    const size_t count = (size_t)random_between(random, 1, MOST);
    for (size_t i = 0; i < count; i++)
        points[i] = (tsr_point){random_between(random, 0, range), random_between(random, 0, range)};
    return count;
}

static void check_hull(const tsr_point *points, size_t count)
{
    tsr_point hull[MOST] = {{0}};
    const size_t corners = hull_of(points, count, hull);
    for (size_t i = 0; i < corners; i++) {
        const tsr_point a = hull[i], b = hull[(i + 1) % corners];
        assert_true(corners < 3 || turn(a, b, hull[(i + 2) % corners]) > 0);
        bool is_given = false;
        for (size_t j = 0; j < count; j++) {
            is_given |= is_same(points[j], a);
            assert_true(turn(a, b, points[j]) >= 0 && hull[0].x <= points[j].x);
        }
        assert_true(is_given);
    }
}

static double box_area_along(const tsr_point *points, size_t count, double angle)
{
    double low[2] = {DBL_MAX, DBL_MAX}, high[2] = {-DBL_MAX, -DBL_MAX};
    const double c = cos(angle), s = sin(angle);
    for (size_t i = 0; i < 2 * count; i++) {
        const tsr_point p = points[i / 2];
        const double along = i % 2 ? p.x * c + p.y * s : p.y * c - p.x * s;
        low[i % 2] = fmin(low[i % 2], along);
        high[i % 2] = fmax(high[i % 2], along);
    }
    return (high[0] - low[0]) * (high[1] - low[1]);
}

static void check_box(const tsr_point *points, size_t count)
{
    const tsr_rotated_box box = box_of(TSR_POINTS(points, count));
    const double c = cos(box.degrees * M_PI / 180), s = sin(box.degrees * M_PI / 180);
    assert_true(box.width >= box.height && box.degrees > -90 && box.degrees <= 90);
    double least = DBL_MAX;
    for (size_t i = 0; i < count; i++) {
        const double dx = points[i].x - box.x, dy = points[i].y - box.y;
        assert_true(fabs(dx * c + dy * s) <= box.width / 2 + 1e-9);
        assert_true(fabs(dy * c - dx * s) <= box.height / 2 + 1e-9);
        for (size_t j = 0; j <= i; j++)
            least = fmin(
                least, box_area_along(points, count,
                                      atan2(points[j].y - points[i].y, points[j].x - points[i].x)));
    }
    assert_near(box.width * box.height, least, 1e-6);
    for (size_t i = 0; i < 4; i++) {
        const double along = (i == 1 || i == 2 ? box.width : -box.width) / 2;
        const double across = (i >= 2 ? box.height : -box.height) / 2;
        assert_near(box.corners[i].x, box.x + along * c - across * s, 1e-9);
        assert_near(box.corners[i].y, box.y + along * s + across * c, 1e-9);
    }
}

/* A circle around the points is the least if those on it leave no gap of more than half a turn. */
static void check_circle(const tsr_point *points, size_t count)
{
    const tsr_disc circle = circle_of(TSR_POINTS(points, count));
    double angles[MOST];
    size_t touching = 0;
    for (size_t i = 0; i < count; i++) {
        const double dx = points[i].x - circle.x, dy = points[i].y - circle.y;
        assert_true(hypot(dx, dy) <= circle.radius + 1e-9);
        if (hypot(dx, dy) >= circle.radius - 1e-9)
            angles[touching++] = atan2(dy, dx);
    }
    assert_true(touching > 0);
    for (size_t i = 0; circle.radius > 0 && i < touching; i++) {
        double gap = 2 * M_PI;
        for (size_t j = 0; j < touching; j++)
            if (angles[j] != angles[i])
                gap = fmin(gap, fmod(angles[j] - angles[i] + 2 * M_PI, 2 * M_PI));
        assert_true(gap <= M_PI + 1e-6);
    }
}

static double distance_to_segment(tsr_point p, tsr_point a, tsr_point b)
{
    const double dx = b.x - a.x, dy = b.y - a.y;
    const double share = ((p.x - a.x) * dx + (p.y - a.y) * dy) / fmax(dx * dx + dy * dy, 1);
    const double t = fmin(fmax(share, 0), 1);
    return hypot(a.x + t * dx - p.x, a.y + t * dy - p.y);
}

static void check_corners(const tsr_point *points, size_t count, float tolerance, bool closed)
{
    tsr_point corners[MOST] = {{0}};
    const size_t kept = corners_of(points, count, tolerance, closed, corners);
    if (!closed)
        assert_true(is_same(corners[0], points[0]) &&
                    is_same(corners[kept - 1], points[count - 1]));
    size_t matched = 0;
    for (size_t i = 0; i < 2 * count && matched < kept; i++)
        matched += is_same(points[i % count], corners[matched]);
    assert_int_equal(matched, kept);
    for (size_t i = 0; i < count; i++) {
        double least = DBL_MAX;
        for (size_t j = 0; j < kept; j++) {
            const size_t next = j + 1 < kept ? j + 1 : closed ? 0 : j;
            least = fmin(least, distance_to_segment(points[i], corners[j], corners[next]));
        }
        assert_true(least <= (double)tolerance + 1e-9);
    }
}

static void results_meet_their_definitions(void **state)
{
    (void)state;
    random_state random = {1};
    for (int trial = 0; trial < 600; trial++) {
        tsr_point points[MOST] = {{0}};
        const size_t count = random_points(&random, points);
        check_hull(points, count);
        check_box(points, count);
        check_circle(points, count);
        check_corners(points, count, (float)(trial % 5 * (trial % 7)), trial % 2 == 0);
    }
}

static void a_triangle_has_its_measures_also_far_away(void **state)
{
    (void)state;
    const int32_t far = INT32_MAX - 9;
    const tsr_point points[] = {{far, far}, {far + 3, far}, {far + 3, far + 4}};
    const tsr_position reversed[] = {{3, 4}, {3, 0}, {0, 0}};
    const tsr_shape_measures closed = measures_of(TSR_POINTS(points, 3), true);
    assert_true(closed.area == 6 && closed.signed_area == 6 && closed.perimeter == 12);
    assert_near(closed.x, far + 2.0, 1e-6);
    assert_near(closed.y, far + 4.0 / 3, 1e-6);
    const tsr_shape_measures open = measures_of(TSR_POINTS(reversed, 3), false);
    assert_true(open.area == 6 && open.signed_area == -6 && open.perimeter == 7);
    assert_true(circle_of(TSR_POINTS(points, 3)).radius == 2.5);
}

static void points_on_one_line_have_a_flat_box(void **state)
{
    (void)state;
    const tsr_point points[] = {{0, 0}, {3, 4}, {6, 8}, {30, 40}};
    const tsr_rotated_box box = box_of(TSR_POINTS(points, 4));
    assert_true(box.x == 15 && box.y == 20 && box.width == 50 && box.height == 0);
    assert_near(box.degrees, 53.130102354156, 1e-9);
    const tsr_shape_measures measures = measures_of(TSR_POINTS(points, 4), true);
    assert_true(measures.area == 0 && measures.perimeter == 100 && measures.y == 13);
}

static void loops_that_nearly_cancel_keep_the_centroid_among_the_points(void **state)
{
    (void)state;
    const tsr_position bow_tie[] = {{0, 0}, {10, 4}, {10, 0}, {0, 4.001f}};
    const tsr_shape_measures measures = measures_of(TSR_POINTS(bow_tie, 4), true);
    assert_near(measures.x, 5, 1e-3);
    assert_near(measures.y, 2, 1e-3);
}

static void no_point_and_one_point_have_results(void **state)
{
    (void)state;
    const tsr_point points[] = {{7, 9}, {7, 9}, {7, 9}};
    tsr_point result[3];
    for (size_t count = 0; count <= 3; count++) {
        const double x = count > 0 ? 7 : 0;
        const tsr_rotated_box box = box_of(TSR_POINTS(points, count));
        const tsr_disc circle = circle_of(TSR_POINTS(points, count));
        assert_true(box.x == x && box.corners[2].x == x && box.width == 0 && box.degrees == 0);
        assert_true(circle.x == x && circle.radius == 0);
        assert_true(measures_of(TSR_POINTS(points, count), true).x == x);
        assert_int_equal(hull_of(points, count, result), count > 0);
        assert_int_equal(corners_of(points, count, 0, true, result), count > 0);
    }
}

static void huge_coordinates_are_exact_or_refused(void **state)
{
    (void)state;
    /* Twice this triangle's area is 1, the difference of two products near 2^64. */
    const tsr_point sliver[] = {
        {INT32_MIN, INT32_MIN}, {INT32_MAX - 1, INT32_MAX - 2}, {INT32_MAX, INT32_MAX - 1}};
    tsr_point hull[3] = {{0}};
    assert_int_equal(hull_of(sliver, 3, hull), 3);
    const tsr_position wide[] = {{-FLT_MAX, 0}, {FLT_MAX, 0}, {0, FLT_MAX / 2}};
    assert_near(circle_of(TSR_POINTS(wide, 3)).radius / (double)FLT_MAX, 1, 1e-12);
    assert_near(box_of(TSR_POINTS(wide, 3)).height / (double)FLT_MAX, 0.5, 1e-12);
    tsr_disc point = {1e60, 0, 0}, circle;
    assert_refused(context, tsr_enclosing_circle(context, TSR_POINTS(&point, 1), NULL, &circle),
                   "beyond");
    point.x = (double)NAN;
    assert_refused(context, tsr_enclosing_circle(context, TSR_POINTS(&point, 1), NULL, &circle),
                   "finite");
}

static void a_drawn_hexagon_has_six_corners_from_any_start(void **state)
{
    (void)state;
    const tsr_point hexagon[] = {{0, 50}, {30, 0}, {90, 0}, {120, 50}, {90, 100}, {30, 100}};
    for (size_t start = 0; start < 60; start++) {
        tsr_point path[60], corners[60];
        for (size_t i = 0; i < 60; i++) {
            const tsr_point a = hexagon[i / 10], b = hexagon[(i / 10 + 1) % 6];
            const int32_t step = (int32_t)i % 10, bump = step == 5 ? (a.y < 50 ? -1 : 1) : 0;
            path[(i + start) % 60] =
                (tsr_point){a.x + (b.x - a.x) * step / 10, a.y + (b.y - a.y) * step / 10 + bump};
        }
        assert_int_equal(corners_of(path, 60, 2, true, corners), 6);
    }
}

/* Each split of the plain method would take one point off this zigzag. */
static void a_long_zigzag_keeps_every_point(void **state)
{
    (void)state;
    for (int32_t i = 0; i < LONG / 4; i++)
        long_list[i] = (tsr_point){9 * i, i % 2 ? i + 9 : -i - 9};
    assert_int_equal(corners_of(long_list, LONG / 4, 1, false, long_result), LONG / 4);
    assert_memory_equal(long_result, long_list, LONG / 4 * sizeof *long_list);
}

static void only_a_hull_with_very_many_corners_allocates(void **state)
{
    (void)state;
    random_state random = {2};
    for (int32_t i = 0; i < LONG; i++)
        long_list[i] = (tsr_point){random_between(&random, 1, 98), random_between(&random, 1, 98)};
    const tsr_point square[] = {{0, 0}, {99, 0}, {99, 99}, {0, 99}};
    for (size_t i = 0; i < 4; i++)
        long_list[i * 6000] = square[i];
    hull_of(long_list, 1, long_result);
    const size_t calls = heap_calls();
    assert_int_equal(hull_of(long_list, LONG, long_list), 4);
    assert_memory_equal(long_list, square, sizeof square);
    assert_int_equal(heap_calls(), calls);

    for (int32_t i = 0; i < LONG; i++)
        long_list[i] = (tsr_point){i, i * i};
    assert_int_equal(hull_of(long_list, LONG, long_result), LONG);
    assert_memory_equal(long_result, long_list, sizeof long_list);
}

static void lists_that_cannot_take_the_result_are_cut_or_refused(void **state)
{
    (void)state;
    tsr_position square[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}};
    const tsr_points points = TSR_POINTS(square, 4);
    tsr_disc room[2] = {{0}};
    tsr_count count;
    assert_ok(context, tsr_convex_hull(context, points, NULL, TSR_POINTS(room, 2), &count));
    assert_true(count.stored == 2 && count.more && room[1].x == 9);
    assert_refused(context,
                   tsr_convex_hull(context, points, NULL, TSR_POINTS(long_result, 4), &count),
                   "integers");
    assert_refused(context, tsr_simplify(context, points, NULL, points, &count), "overlaps");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_meet_their_definitions),
        cmocka_unit_test(a_triangle_has_its_measures_also_far_away),
        cmocka_unit_test(points_on_one_line_have_a_flat_box),
        cmocka_unit_test(loops_that_nearly_cancel_keep_the_centroid_among_the_points),
        cmocka_unit_test(no_point_and_one_point_have_results),
        cmocka_unit_test(huge_coordinates_are_exact_or_refused),
        cmocka_unit_test(a_drawn_hexagon_has_six_corners_from_any_start),
        cmocka_unit_test(a_long_zigzag_keeps_every_point),
        cmocka_unit_test(only_a_hull_with_very_many_corners_allocates),
        cmocka_unit_test(lists_that_cannot_take_the_result_are_cut_or_refused),
    };
    if (tsr_context_create(NULL, &context) != TSR_OK)
        return 1;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tsr_context_destroy(context);
    return failures;
}
