#include "tests/support/strokes.h"

#include <math.h>

enum {
    ROOM = 20000
};

static tsr_line lines[ROOM];
static tsr_line expected[ROOM];

/* For a list of every peak. */
static tsr_hough_lines_params with_votes(int32_t min_votes)
{
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = min_votes;
    params.min_distance = 0;
    return params;
}

static size_t find(tsr_context *context, const tsr_image *edges,
                   const tsr_hough_lines_params *params, tsr_line *list)
{
    tsr_count count;
    assert_ok(context, tsr_hough_lines(context, edges, params, list, ROOM, &count));
    assert_false(count.more);
    return count.stored;
}

static void assert_line(tsr_line line, float rho, float degrees, uint32_t votes)
{
    assert_true(line.rho == rho);
    assert_true(fabsf(line.theta / TSR_DEGREE - degrees) < 1e-4f);
    assert_int_equal(line.votes, votes);
}

static void a_column_at_the_seam_is_one_line(void **state)
{
    /* The short column has as many votes at 178 and 179 degrees as at 0. */
    static const int32_t lengths[] = {32, 12};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const tsr_image edges = image_flat(32, 32, TSR_GRAY8, 0);
        draw_stroke(&edges, 10, 0, 10, lengths[i] - 1);
        const tsr_hough_lines_params params = with_votes(i ? 12 : 25);
        assert_int_equal(find(*state, &edges, &params, lines), 1);
        assert_line(lines[0], 10, 0, (uint32_t)lengths[i]);
        image_destroy(&edges);
    }
}

static void a_range_includes_both_ends_and_votes_just_enough(void **state)
{
    static const float ranges[][2] = {{80, 100}, {90, 100}, {80, 90}, {90, 90}, {1, 181}};
    const tsr_image edges = image_flat(64, 64, TSR_GRAY8, 0);
    draw_stroke(&edges, 0, 20, 63, 20);
    tsr_hough_lines_params params = with_votes(64);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        params.min_theta = ranges[i][0] * TSR_DEGREE;
        params.max_theta = ranges[i][1] * TSR_DEGREE;
        assert_int_equal(find(*state, &edges, &params, lines), 1);
        assert_line(lines[0], 20, 90, 64);
    }
    params.min_theta = -100 * TSR_DEGREE;
    params.max_theta = -80 * TSR_DEGREE;
    assert_int_equal(find(*state, &edges, &params, lines), 1);
    assert_line(lines[0], -20, -90, 64);
    params.min_votes = 65;
    assert_int_equal(find(*state, &edges, &params, lines), 0);
    image_destroy(&edges);
}

static void a_short_array_holds_the_strongest(void **state)
{
    const tsr_image edges = image_flat(64, 64, TSR_GRAY8, 0);
    draw_stroke(&edges, 0, 10, 39, 10);
    draw_stroke(&edges, 0, 30, 59, 30);
    draw_stroke(&edges, 0, 50, 49, 50);
    const tsr_hough_lines_params params = with_votes(35);
    for (size_t room = 0; room <= 3; room++) {
        tsr_count count;
        assert_ok(*state,
                  tsr_hough_lines(*state, &edges, &params, room ? lines : NULL, room, &count));
        assert_int_equal(count.stored, room);
        assert_int_equal(count.more, room < 3);
        for (size_t i = 0; i < room; i++)
            assert_int_equal(lines[i].votes, 60 - 10 * i);
    }
    image_destroy(&edges);
}

/* 1 if a pixel votes for the line, 0 if not, and 0.5 if it is too near a limit to tell. */
static double naive_vote(const tsr_hough_lines_params *params, tsr_line line, int32_t x, int32_t y)
{
    const double c = cos((double)line.theta);
    const double s = sin((double)line.theta);
    const double to_rim = 0.5 - fabs(x * c + y * s - (double)line.rho) / (double)params->rho_step;
    double to_limit = 1;
    if (to_rim < -1e-3 || (params->mask && image_get(params->mask, x, y) == 0))
        return 0;
    if (params->dx) {
        const double gx = image_get(params->dx, x, y);
        const double gy = image_get(params->dy, x, y);
        if (gx == 0 && gy == 0)
            return 0;
        to_limit =
            (double)params->max_deviation - atan2(fabs(gx * s - gy * c), fabs(gx * c + gy * s));
    }
    if (to_limit < -0.008)
        return 0;
    return to_rim < 1e-3 || to_limit < 0.008 ? 0.5 : 1;
}

static void check_votes(const tsr_image *edges, const tsr_hough_lines_params *params, tsr_line line)
{
    double least = 0;
    double most = 0;
    for (int32_t y = 0; y < edges->height; y++) {
        for (int32_t x = 0; x < edges->width; x++) {
            const double vote = image_get(edges, x, y) != 0 ? naive_vote(params, line, x, y) : 0;
            least += floor(vote);
            most += ceil(vote);
        }
    }
    assert_in_range(line.votes, (uint32_t)least, (uint32_t)most);
}

static void check_list(tsr_context *context, const tsr_image *edges,
                       const tsr_hough_lines_params *params)
{
    const size_t count = find(context, edges, params, lines);
    assert_true(count > 0);
    assert_int_equal(count, find(reference_context(), edges, params, expected));
    assert_memory_equal(lines, expected, count * sizeof *lines);
    for (size_t i = 1; i < count; i++) {
        const tsr_line a = lines[i - 1];
        const tsr_line b = lines[i];
        assert_true(
            a.votes > b.votes ||
            (a.votes == b.votes && (a.theta < b.theta || (a.theta == b.theta && a.rho < b.rho))));
    }
    for (size_t i = 0; i < count; i += 1 + count / 4)
        check_votes(edges, params, lines[i]);
}

static void votes_equal_the_formula_with_any_steps_mask_and_gradients(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 300; width += width < 66 ? 1 : 117) {
        const int32_t height = 8 + width % 5;
        const tsr_image edges = image_flat(width, height, TSR_GRAY8, 0);
        const tsr_image mask = image_flat(width, height, TSR_GRAY8, 0);
        const tsr_image dx = image_create(width, height, TSR_S16);
        const tsr_image dy = image_create(width, height, TSR_S16);
        scatter_points(&edges, 0.6f, &random);
        scatter_points(&mask, 1.5f, &random);
        image_fill_noise(&dx, &random);
        image_fill_noise(&dy, &random);
        image_set(&dx, 0, 0, 0);
        image_set(&dy, 0, 0, 0);
        tsr_hough_lines_params params = with_votes(1);
        params.rho_step = random_float(&random, 0.4f, 3);
        params.theta_step = random_float(&random, 2, 9) * TSR_DEGREE;
        params.max_deviation = (width % 10 ? random_float(&random, 5, 90) : 90) * TSR_DEGREE;
        params.mask = width % 3 ? NULL : &mask;
        params.dx = width % 2 ? NULL : &dx;
        params.dy = width % 2 ? NULL : &dy;
        check_list(*state, &edges, &params);
        image_destroy(&dy);
        image_destroy(&dx);
        image_destroy(&mask);
        image_destroy(&edges);
    }
}

/* The last has more patches than are listed at a time. */
static void crowded_points_vote_as_single_ones_do(void **state)
{
    static const struct {
        int32_t width, height;
        float rho_step, degrees;
    } cases[] = {{131, 117, 1, 9}, {128, 96, 1.7f, 15}, {123, 99, 200, 7}, {811, 701, 1, 45}};
    random_state random = {3};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tsr_image edges = image_flat(cases[i].width, cases[i].height, TSR_GRAY8, 0);
        const tsr_image slopes = image_flat(cases[i].width, cases[i].height, TSR_S16, 1);
        scatter_points(&edges, 0.8f, &random);
        tsr_hough_lines_params params = with_votes(1);
        params.rho_step = cases[i].rho_step;
        params.theta_step = cases[i].degrees * TSR_DEGREE;
        const size_t count = find(*state, &edges, &params, lines);
        /* With gradients, points always vote one by one. */
        params.dx = params.dy = &slopes;
        params.max_deviation = 90 * TSR_DEGREE;
        assert_true(count > 0);
        assert_int_equal(find(reference_context(), &edges, &params, expected), count);
        assert_memory_equal(lines, expected, count * sizeof *lines);
        image_destroy(&slopes);
        image_destroy(&edges);
    }
}

static void lists_17000_lines(void **state)
{
    random_state random = {2};
    const tsr_image edges = image_flat(600, 500, TSR_GRAY8, 0);
    scatter_points(&edges, 0.005f, &random);
    const tsr_hough_lines_params params = with_votes(3);
    assert_true(find(*state, &edges, &params, lines) > 17000);
    image_destroy(&edges);
}

/* More points than are listed at a time, and more votes in a bin than 16 bits hold. */
static void counts_every_pixel_of_the_longest_sides(void **state)
{
    for (int32_t tall = 0; tall < 2; tall++) {
        const tsr_image edges =
            image_flat(tall ? 3 : TSR_MAX_SIDE, tall ? TSR_MAX_SIDE : 3, TSR_GRAY8, 1);
        tsr_hough_lines_params params = with_votes(100);
        params.rho_step = 8;
        params.theta_step = 90 * TSR_DEGREE;
        assert_int_equal(find(*state, &edges, &params, lines), 1);
        assert_line(lines[0], 0, tall ? 0 : 90, 3 * TSR_MAX_SIDE);
        image_destroy(&edges);
    }
    const tsr_image edges = image_flat(TSR_MAX_SIDE, 5, TSR_GRAY8, 0);
    draw_stroke(&edges, TSR_MAX_SIDE - 1, 0, TSR_MAX_SIDE - 1, 4);
    tsr_hough_lines_params params = with_votes(5);
    params.theta_step = 45 * TSR_DEGREE;
    assert_int_equal(find(*state, &edges, &params, lines), 1);
    assert_line(lines[0], TSR_MAX_SIDE - 1, 0, 5);
    image_destroy(&edges);
}

static void min_distance_leaves_one_of_a_bundle(void **state)
{
    const tsr_image edges = image_flat(200, 300, TSR_GRAY8, 0);
    draw_stroke(&edges, 50, 0, 53, 299); /* between two angles, at the seam */
    draw_stroke(&edges, 153, 0, 150, 299);
    tsr_hough_lines_params params = with_votes(50);
    assert_true(find(*state, &edges, &params, lines) > 2);
    params.min_distance = 12;
    assert_int_equal(find(*state, &edges, &params, lines), 2);
    assert_true(fabsf(fabsf(lines[0].rho) - fabsf(lines[1].rho)) > 90);
    image_destroy(&edges);
}

/* The greater distance from `other` of the two points where a line crosses the image's border. */
static double naive_separation(tsr_line line, tsr_line other, const tsr_image *edges)
{
    const double normal[2] = {cos((double)line.theta), sin((double)line.theta)};
    const double far[2] = {edges->width - 0.5, edges->height - 0.5};
    double separation = 0;
    for (int32_t side = 0; side < 4; side++) {
        const int32_t fixed = side / 2;
        double point[2];
        point[fixed] = side % 2 ? far[fixed] : -0.5;
        point[!fixed] = ((double)line.rho - point[fixed] * normal[fixed]) / normal[!fixed];
        if (point[!fixed] >= -0.5 && point[!fixed] <= far[!fixed])
            separation =
                fmax(separation, fabs(point[0] * cos((double)other.theta) +
                                      point[1] * sin((double)other.theta) - (double)other.rho));
    }
    return separation;
}

static void min_distance_equals_a_comparison_with_every_listed_line(void **state)
{
    static const float cases[][2] = {{2, 180}, {7, 180}, {7, 170}, {40, 60}, {1e30f, 180}};
    random_state random = {4};
    const tsr_image edges = image_flat(70, 50, TSR_GRAY8, 0);
    scatter_points(&edges, 0.05f, &random);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_hough_lines_params params = with_votes(3);
        params.min_theta = 0.3f * TSR_DEGREE;
        params.max_theta = cases[i][1] * TSR_DEGREE;
        const size_t peaks = find(*state, &edges, &params, expected);
        size_t kept = 0;
        for (size_t peak = 0; peak < peaks; peak++) {
            size_t j = 0;
            while (j < kept && naive_separation(expected[peak], expected[j], &edges) >=
                                   (double)cases[i][0] - 1e-3)
                j++;
            if (j == kept)
                expected[kept++] = expected[peak];
        }
        params.min_distance = cases[i][0];
        assert_in_range(kept, 1, peaks - 1);
        assert_int_equal(find(*state, &edges, &params, lines), kept);
        assert_memory_equal(lines, expected, kept * sizeof *lines);
    }
    image_destroy(&edges);
}

/* Whether a line passes within five pixels of a point, at about that angle. */
static bool passes(tsr_line line, double x, double y, double theta)
{
    const double own = (double)line.theta;
    return fabs(sin(own - theta)) < 0.1 && fabs(x * cos(own) + y * sin(own) - (double)line.rho) < 5;
}

/* Five lines each way, as a lens shows them: both edges of each, bowed outwards. */
static void by_default_each_line_of_a_grid_comes_once(void **state)
{
    random_state random = {5};
    for (int32_t turn = 0; turn < 8; turn++) {
        const tsr_image edges = image_flat(450, 440, TSR_GRAY8, 0);
        scatter_points(&edges, 0.01f * (float)turn, &random);
        for (int32_t i = 0; i < 10; i++) {
            const double theta = turn * 0.2 + i % 2 * M_PI / 2;
            const int32_t place = i / 2 - 2;
            for (int32_t step = 0; step < 1200; step++) {
                const double along = (step - 600) / 4.0;
                const double across = place * (60 - along * along / 22500) + step % 2 * 3 - 1.5;
                image_set(&edges, (int32_t)lround(225 + across * cos(theta) - along * sin(theta)),
                          (int32_t)lround(220 + across * sin(theta) + along * cos(theta)), 255);
            }
        }
        assert_int_equal(find(*state, &edges, NULL, lines), 10);
        assert_int_equal(find(reference_context(), &edges, NULL, expected), 10);
        assert_memory_equal(lines, expected, 10 * sizeof *lines);
        for (int32_t i = 0; i < 10; i++) {
            const double theta = turn * 0.2 + i % 2 * M_PI / 2;
            const int32_t across = (i / 2 - 2) * 60;
            int32_t matches = 0;
            for (size_t j = 0; j < 10; j++)
                matches +=
                    passes(lines[j], 225 + across * cos(theta), 220 + across * sin(theta), theta);
            assert_int_equal(matches, 1);
        }
        image_destroy(&edges);
    }
}

static void by_default_texture_gives_no_line_and_hides_none(void **state)
{
    random_state random = {6};
    const tsr_image edges = image_flat(400, 300, TSR_GRAY8, 0);
    scatter_points(&edges, 0.3f, &random);
    assert_int_equal(find(*state, &edges, NULL, lines), 0);
    draw_stroke(&edges, 0, 100, 399, 100);
    assert_int_equal(find(*state, &edges, NULL, lines), 1);
    assert_line(lines[0], 100, 90, 400);
    image_destroy(&edges);
}

static void by_default_close_dotted_thick_and_converging_lines_stay(void **state)
{
    const tsr_image edges = image_flat(640, 480, TSR_GRAY8, 0);
    for (int32_t y = 10; y < 110; y += 10)
        draw_stroke(&edges, 0, y, 639, y);
    for (int32_t x = 0; x < 640; x += 5)
        image_set(&edges, x, 200, 255);
    for (int32_t y = 280; y < 295; y++)
        draw_stroke(&edges, 0, y, 639, y);
    draw_stroke(&edges, 0, 420, 639, 420);
    draw_stroke(&edges, 0, 392, 639, 448);
    assert_int_equal(find(*state, &edges, NULL, lines), 10 + 1 + 1 + 2);
    image_destroy(&edges);
}

static void steps_too_fine_for_a_small_board_are_refused_before_any_allocation(void **state)
{
    const tsr_image edges = image_flat(640, 480, TSR_GRAY8, 0);
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    tsr_hough_segments_params for_segments = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.rho_step = for_segments.rho_step = 0.01f;
    params.theta_step = for_segments.theta_step = 0.8f * TSR_DEGREE;
    tsr_count count;
    const size_t calls = heap_calls();
    assert_refused(*state, tsr_hough_lines(*state, &edges, &params, NULL, 0, &count),
                   "the limit is 33554432");
    assert_refused(*state, tsr_hough_segments(*state, &edges, &for_segments, NULL, 0, &count),
                   "the limit is 33554432");
    assert_int_equal(heap_calls(), calls);
    image_destroy(&edges);
}

#define assert_param_refused(field, value, words)                                                  \
    do {                                                                                           \
        tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;                                  \
        params.field = (value);                                                                    \
        assert_refused(*state, tsr_hough_lines(*state, &edges, &params, lines, 1, &count), words); \
    } while (0)

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image edges = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image gradient = image_flat(8, 8, TSR_S16, 1);
    tsr_count count = {7, true};
    assert_param_refused(min_votes, 0, "min_votes is 0");
    assert_param_refused(rho_step, 0, "rho_step is 0");
    assert_param_refused(theta_step, NAN, "theta_step is nan");
    assert_param_refused(theta_step, 0, "theta_step is 0");
    assert_param_refused(min_theta, INFINITY, "min_theta is inf");
    assert_param_refused(max_theta, -1, "max_theta - min_theta is -1");
    assert_param_refused(max_theta, 4, "max_theta - min_theta is 4");
    assert_param_refused(min_distance, -2, "min_distance is -2");
    assert_param_refused(max_deviation, 2, "max_deviation is 2");
    assert_param_refused(mask, &gradient, "mask has the format s16");
    assert_param_refused(dx, &gradient, "dy is NULL");
    assert_param_refused(dx, &edges, "dx has the format gray8");
    tsr_hough_lines_params fine = TSR_HOUGH_LINES_DEFAULTS;
    fine.rho_step = 0.01f;
    fine.theta_step = 0.001f * TSR_DEGREE;
    assert_refused(*state, tsr_hough_lines(*state, &edges, &fine, lines, 1, &count),
                   "rho_step and theta_step make");
    assert_refused(*state, tsr_hough_lines(*state, &edges, NULL, NULL, 1, &count), "lines is NULL");
    assert_int_equal(tsr_hough_lines(NULL, &edges, NULL, lines, 1, &count), TSR_ERROR_INVALID);
    assert_int_equal(count.stored, 7);
    image_destroy(&gradient);
    image_destroy(&edges);
}

static void makes_no_heap_call_after_an_empty_first_frame(void **state)
{
    random_state random = {3};
    const tsr_image edges = image_flat(90, 60, TSR_GRAY8, 0);
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = 1;
    assert_int_equal(find(*state, &edges, &params, lines), 0);
    const size_t calls = heap_calls();
    scatter_points(&edges, 0.02f, &random);
    draw_stroke(&edges, 0, 5, 89, 50);
    assert_true(find(*state, &edges, &params, lines) > 0);
    assert_int_equal(heap_calls(), calls);
    image_destroy(&edges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_at_the_seam_is_one_line),
        cmocka_unit_test(a_range_includes_both_ends_and_votes_just_enough),
        cmocka_unit_test(a_short_array_holds_the_strongest),
        cmocka_unit_test(votes_equal_the_formula_with_any_steps_mask_and_gradients),
        cmocka_unit_test(crowded_points_vote_as_single_ones_do),
        cmocka_unit_test(lists_17000_lines),
        cmocka_unit_test(counts_every_pixel_of_the_longest_sides),
        cmocka_unit_test(min_distance_leaves_one_of_a_bundle),
        cmocka_unit_test(min_distance_equals_a_comparison_with_every_listed_line),
        cmocka_unit_test(by_default_each_line_of_a_grid_comes_once),
        cmocka_unit_test(by_default_texture_gives_no_line_and_hides_none),
        cmocka_unit_test(by_default_close_dotted_thick_and_converging_lines_stay),
        cmocka_unit_test(steps_too_fine_for_a_small_board_are_refused_before_any_allocation),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_an_empty_first_frame),
    };
    return run_on_every_backend(tests);
}
