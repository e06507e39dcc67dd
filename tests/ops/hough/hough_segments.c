#include "tests/support/strokes.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROOM = 2000
};

static tsr_segment segments[ROOM];
static tsr_segment expected[ROOM];

static size_t find(tsr_context *context, const tsr_image *edges,
                   const tsr_hough_segments_params *params, tsr_segment *list)
{
    tsr_count count;
    assert_ok(context, tsr_hough_segments(context, edges, params, list, ROOM, &count));
    assert_false(count.more);
    return count.stored;
}

static bool has_ends(tsr_segment s, const int32_t ends[4], double tolerance)
{
    return fmax(hypot(s.x0 - ends[0], s.y0 - ends[1]), hypot(s.x1 - ends[2], s.y1 - ends[3])) <=
               tolerance ||
           fmax(hypot(s.x1 - ends[0], s.y1 - ends[1]), hypot(s.x0 - ends[2], s.y0 - ends[3])) <=
               tolerance;
}

static void assert_found_alone(tsr_context *context, int32_t width, int32_t height,
                               const int32_t ends[4], const tsr_hough_segments_params *params)
{
    const tsr_image edges = image_flat(width, height, TSR_GRAY8, 0);
    draw_stroke(&edges, ends[0], ends[1], ends[2], ends[3]);
    const size_t count = find(context, &edges, params, segments);
    if (count != 1 || !has_ends(segments[0], ends, 1))
        fail_msg("(%d, %d) to (%d, %d) gave %zu, the first (%d, %d) to (%d, %d)", ends[0], ends[1],
                 ends[2], ends[3], count, segments[0].x0, segments[0].y0, segments[0].x1,
                 segments[0].y1);
    image_destroy(&edges);
}

static void finds_a_line_through_each_pair_of_sides(void **state)
{
    static const int32_t ends[][4] = {{0, 20, 159, 90},   {30, 0, 120, 119},  {0, 70, 90, 0},
                                      {60, 0, 159, 80},   {0, 40, 100, 119},  {159, 30, 50, 119},
                                      {0, 0, 159, 0},     {0, 119, 159, 119}, {0, 0, 0, 119},
                                      {159, 0, 159, 119}, {0, 0, 159, 119},   {159, 0, 40, 119}};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        assert_found_alone(*state, 160, 120, ends[i], NULL);
}

static void one_drawn_segment_gives_one_result_at_any_angle_and_steps(void **state)
{
    random_state random = {1};
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = 15;
    for (int32_t i = 0; i < 60; i++) {
        const double angle = i * 0.0531;
        const double radius = random_between(&random, 20, 90);
        const int32_t dx = (int32_t)(radius * cos(angle));
        const int32_t dy = (int32_t)(radius * sin(angle));
        const int32_t ends[4] = {100 - dx, 95 - dy, 100 + dx, 95 + dy};
        params.rho_step = i % 2 ? 1 : random_float(&random, 0.7f, 6);
        params.theta_step = (i % 2 ? 1 : random_float(&random, 1, 4)) * TSR_DEGREE;
        assert_found_alone(*state, 200, 190, ends, &params);
    }
}

static void follows_a_line_along_the_longest_sides(void **state)
{
    static const int32_t ends[][4] = {{0, 1, TSR_MAX_SIDE - 1, 1}, {1, 5, 1, TSR_MAX_SIDE - 1}};
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.theta_step = 90 * TSR_DEGREE;
    assert_found_alone(*state, TSR_MAX_SIDE, 3, ends[0], &params);
    assert_found_alone(*state, 3, TSR_MAX_SIDE, ends[1], &params);
}

static void bridges_just_the_largest_gap(void **state)
{
    static const int32_t gaps[] = {0, 1, 10, 50};
    for (size_t i = 0; i < 2 * COUNT_OF(gaps); i++) {
        const int32_t gap = gaps[i / 2];
        const int32_t missing = gap + (int32_t)(i % 2);
        const tsr_image edges = image_flat(150, 20, TSR_GRAY8, 0);
        draw_stroke(&edges, 3, 9, 47, 9);
        draw_stroke(&edges, 48 + missing, 9, 87 + missing, 9);
        tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
        params.max_gap = (float)gap;
        assert_int_equal(find(*state, &edges, &params, segments), 1 + i % 2);
        assert_true(has_ends(segments[0], (int32_t[]){3, 9, i % 2 ? 47 : 87 + missing, 9}, 0));
        assert_int_equal(segments[0].votes, i % 2 ? 45 : 85);
        image_destroy(&edges);
    }
}

static void a_dotted_line_is_whole_and_a_stray_point_stays_out(void **state)
{
    const tsr_image edges = image_flat(200, 100, TSR_GRAY8, 0);
    for (int32_t x = 10; x <= 190; x += 4)
        image_set(&edges, x, 10, 255);
    draw_stroke(&edges, 10, 80, 120, 80);
    image_set(&edges, 127, 80, 255);
    assert_int_equal(find(*state, &edges, NULL, segments), 2);
    assert_true(has_ends(segments[0], (int32_t[]){10, 80, 120, 80}, 0));
    assert_true(has_ends(segments[1], (int32_t[]){10, 10, 190, 10}, 0));
    image_destroy(&edges);
}

static void length_is_euclidean(void **state)
{
    const tsr_image edges = image_flat(64, 64, TSR_GRAY8, 0);
    draw_stroke(&edges, 10, 10, 40, 50);
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = 20;
    params.min_length = 50;
    assert_int_equal(find(*state, &edges, &params, segments), 1);
    params.min_length = 50.1f;
    assert_int_equal(find(*state, &edges, &params, segments), 0);
    image_destroy(&edges);
}

static void neighbours_merge_below_min_distance_and_crossings_never(void **state)
{
    const tsr_image edges = image_flat(120, 120, TSR_GRAY8, 0);
    for (int32_t y = 20; y < 23; y++)
        draw_stroke(&edges, 10, y, 110, y);
    draw_stroke(&edges, 10, 60, 110, 60);
    draw_stroke(&edges, 10, 64, 110, 64);
    draw_stroke(&edges, 60, 5, 60, 115);
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    assert_int_equal(find(*state, &edges, &params, segments), 4);
    params.min_distance = 5;
    assert_int_equal(find(*state, &edges, &params, segments), 3);
    image_destroy(&edges);
}

static void heeds_the_mask_and_the_range_of_angles(void **state)
{
    const tsr_image edges = image_flat(120, 90, TSR_GRAY8, 0);
    const tsr_image mask = image_flat(120, 90, TSR_GRAY8, 1);
    draw_stroke(&edges, 5, 20, 115, 20);
    draw_stroke(&edges, 5, 50, 115, 60);
    for (int32_t x = 0; x < 30; x++)
        image_set(&mask, x, 20, 0);
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = 10;
    params.min_theta = 70 * TSR_DEGREE;
    params.max_theta = 92 * TSR_DEGREE;
    params.mask = &mask;
    assert_int_equal(find(*state, &edges, &params, segments), 1);
    assert_true(has_ends(segments[0], (int32_t[]){30, 20, 115, 20}, 0));
    image_destroy(&mask);
    image_destroy(&edges);
}

static void check_list(tsr_context *context, const tsr_image *edges,
                       const tsr_hough_segments_params *params)
{
    const size_t total = find(reference_context(), edges, params, expected);
    for (size_t i = 0; i < total; i++) {
        const tsr_segment s = expected[i];
        assert_true(window_holds(tsr_image_window(edges), s.x0, s.y0));
        assert_true(window_holds(tsr_image_window(edges), s.x1, s.y1));
        assert_true(s.y0 < s.y1 || (s.y0 == s.y1 && s.x0 < s.x1));
        assert_true(i == 0 || s.votes <= expected[i - 1].votes);
    }
    for (size_t part = 0; part <= 2; part++) {
        const size_t room = total * part / 2;
        tsr_count count;
        assert_ok(context,
                  tsr_hough_segments(context, edges, params, room ? segments : NULL, room, &count));
        assert_int_equal(count.stored, room);
        assert_int_equal(count.more, room < total);
        assert_memory_equal(segments, expected, room * sizeof *segments);
    }
}

static void a_short_array_holds_the_best_at_any_size_and_clutter(void **state)
{
    random_state random = {2};
    for (int32_t width = 1; width <= 100; width += width < 18 ? 1 : 27) {
        const tsr_image edges = image_flat(width, 1 + width * 7 % 61, TSR_GRAY8, 0);
        scatter_points(&edges, random_float(&random, 0.1f, 3), &random);
        tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
        params.min_votes = 1;
        params.theta_step = 5 * TSR_DEGREE;
        params.min_length = (float)(width % 4 * 3);
        params.max_gap = width % 3 ? 2 : 1e30f;
        check_list(*state, &edges, &params);
        image_destroy(&edges);
    }
}

static void a_long_line_is_found_through_a_solid_area_that_is_too_short(void **state)
{
    const tsr_image edges = image_flat(200, 70, TSR_GRAY8, 0);
    for (int32_t y = 10; y < 60; y++)
        draw_stroke(&edges, 70, y, 130, y);
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_length = 150;
    assert_int_equal(find(*state, &edges, &params, segments), 0);
    draw_stroke(&edges, 5, 35, 195, 35);
    assert_int_equal(find(*state, &edges, &params, segments), 1);
    assert_true(has_ends(segments[0], (int32_t[]){5, 35, 195, 35}, 1));
    image_destroy(&edges);
}

/* A parabola about the image's centre, one pixel thick. */
static void draw_bow(const tsr_image *edges, int32_t length, double bow, double angle)
{
    const bool steep = fabs(sin(angle)) > fabs(cos(angle));
    long previous = -1;
    for (int32_t i = -8 * length; i <= 8 * length; i++) {
        const double along = i / 16.0;
        const double across = bow * (1 - 4 * along * along / (length * length));
        const long x = lround(edges->width / 2.0 + along * cos(angle) - across * sin(angle));
        const long y = lround(edges->height / 2.0 + along * sin(angle) + across * cos(angle));
        if ((steep ? y : x) != previous)
            image_set(edges, (int32_t)x, (int32_t)y, 255);
        previous = steep ? y : x;
    }
}

static bool lies_along(tsr_segment s, int32_t x, int32_t y)
{
    const double dx = s.x1 - s.x0;
    const double dy = s.y1 - s.y0;
    const double length = hypot(dx, dy);
    const double along = ((x - s.x0) * dx + (y - s.y0) * dy) / length;
    return along >= 0 && along <= length && fabs((x - s.x0) * dy - (y - s.y0) * dx) <= 2.5 * length;
}

/* Two segments may overlap a little where they meet. */
static void assert_covered_once(const tsr_image *edges, size_t count)
{
    int32_t lost = 0;
    int32_t shared = 0;
    for (int32_t y = 0; y < edges->height; y++) {
        for (int32_t x = 0; x < edges->width; x++) {
            if (image_get(edges, x, y) == 0)
                continue;
            int32_t owners = 0;
            for (size_t i = 0; i < count; i++)
                owners += lies_along(segments[i], x, y);
            lost += owners == 0;
            shared += owners > 1;
        }
    }
    assert_in_range(lost, 0, 30);
    assert_in_range(shared, 0, 20 * (count - 1));
}

/* As many edges as Canny finds in plain noise. */
static void very_dense_clutter_hides_no_line_and_gives_few_others(void **state)
{
    static const int32_t lines[][4] = {{10, 20, 230, 60}, {30, 170, 200, 90}, {120, 70, 20, 130}};
    random_state random = {5};
    const tsr_image edges = image_flat(240, 180, TSR_GRAY8, 0);
    for (int32_t y = 0; y < edges.height; y++)
        for (int32_t x = 0; x < edges.width; x++)
            image_set(&edges, x, y, random_between(&random, 0, 99) < 35 ? 255 : 0);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        draw_stroke(&edges, lines[i][0], lines[i][1], lines[i][2], lines[i][3]);
    const size_t count = find(*state, &edges, NULL, segments);
    size_t found = 0;
    for (size_t i = 0; i < count * COUNT_OF(lines); i++)
        found += has_ends(segments[i % count], lines[i / count], 20);
    assert_int_equal(found, COUNT_OF(lines));
    assert_in_range(count, found, 30);
    image_destroy(&edges);
}

static void pieces_cover_a_bowed_edge_once(void **state)
{
    static const int32_t lengths[] = {100, 170, 401, 700};
    random_state random = {4};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        for (int32_t bow = 2; bow <= 12; bow += 2) {
            const tsr_image edges = image_flat(lengths[i] + 30, lengths[i] + 30, TSR_GRAY8, 0);
            draw_bow(&edges, lengths[i], bow,
                     bow == 6 ? 0 : (double)random_float(&random, 0, 6.3f));
            const size_t count = find(*state, &edges, NULL, segments);
            assert_covered_once(&edges, count);
            assert_int_equal(find(reference_context(), &edges, NULL, expected), count);
            assert_memory_equal(segments, expected, count * sizeof *segments);
            image_destroy(&edges);
        }
    }
}

static void by_default_a_diagonal_of_min_length_is_found(void **state)
{
    assert_found_alone(*state, 64, 64, (int32_t[]){10, 10, 32, 32}, NULL);
}

static void gradients_find_the_sides_of_a_box(void **state)
{
    const tsr_image picture = image_flat(100, 90, TSR_GRAY8, 0);
    const tsr_image dx = image_create(100, 90, TSR_S16);
    const tsr_image dy = image_create(100, 90, TSR_S16);
    for (int32_t y = 20; y < 70; y++)
        draw_stroke(&picture, 15, y, 85, y);
    assert_ok(*state, tsr_sobel(*state, &picture, NULL, &dx, &dy));
    assert_ok(*state, tsr_canny(*state, &picture, NULL, &picture));
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.dx = &dx;
    params.dy = &dy;
    assert_int_equal(find(*state, &picture, &params, segments), 4);
    params.dx = &dy;
    params.dy = &dx;
    assert_int_equal(find(*state, &picture, &params, segments), 0);
    image_destroy(&dy);
    image_destroy(&dx);
    image_destroy(&picture);
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image edges = image_flat(8, 8, TSR_GRAY8, 1);
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    tsr_count count;
    params.min_votes = 0;
    assert_refused(context, tsr_hough_segments(context, &edges, &params, NULL, 0, &count),
                   "min_votes is 0");
    params.max_gap = NAN;
    assert_refused(context, tsr_hough_segments(context, &edges, &params, NULL, 0, &count),
                   "max_gap is nan");
    params.min_length = -1;
    assert_refused(context, tsr_hough_segments(context, &edges, &params, NULL, 0, &count),
                   "min_length is -1");
    params.min_distance = 0;
    assert_refused(context, tsr_hough_segments(context, &edges, &params, NULL, 0, &count),
                   "min_distance is 0");
    assert_refused(context, tsr_hough_segments(context, &edges, NULL, NULL, 1, &count),
                   "segments is NULL");
    assert_int_equal(tsr_hough_segments(NULL, &edges, NULL, NULL, 0, &count), TSR_ERROR_INVALID);
    image_destroy(&edges);
}

static void makes_no_heap_call_after_an_empty_first_frame(void **state)
{
    random_state random = {3};
    const tsr_image edges = image_flat(90, 60, TSR_GRAY8, 0);
    assert_int_equal(find(*state, &edges, NULL, segments), 0);
    const size_t calls = heap_calls();
    scatter_points(&edges, 1, &random);
    assert_true(find(*state, &edges, NULL, segments) > 0);
    assert_int_equal(heap_calls(), calls);
    image_destroy(&edges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_line_through_each_pair_of_sides),
        cmocka_unit_test(one_drawn_segment_gives_one_result_at_any_angle_and_steps),
        cmocka_unit_test(follows_a_line_along_the_longest_sides),
        cmocka_unit_test(bridges_just_the_largest_gap),
        cmocka_unit_test(a_dotted_line_is_whole_and_a_stray_point_stays_out),
        cmocka_unit_test(length_is_euclidean),
        cmocka_unit_test(neighbours_merge_below_min_distance_and_crossings_never),
        cmocka_unit_test(heeds_the_mask_and_the_range_of_angles),
        cmocka_unit_test(a_short_array_holds_the_best_at_any_size_and_clutter),
        cmocka_unit_test(a_long_line_is_found_through_a_solid_area_that_is_too_short),
        cmocka_unit_test(very_dense_clutter_hides_no_line_and_gives_few_others),
        cmocka_unit_test(pieces_cover_a_bowed_edge_once),
        cmocka_unit_test(by_default_a_diagonal_of_min_length_is_found),
        cmocka_unit_test(gradients_find_the_sides_of_a_box),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_an_empty_first_frame),
    };
    return run_on_every_backend(tests);
}
