/* Calibration from the corners of known lenses, with noise, and from rendered pictures. */
#include "tests/support/boards.h"
#include "tests/support/images.h"

#include <math.h>
#include <string.h>

enum {
    COLUMNS = 7,
    ROWS = 4,
    CORNERS = COLUMNS * ROWS,
    MOST_VIEWS = 14
};

static const tsr_lens usual = {
    640, 480, TSR_LENS_PINHOLE, 600, 602, 328, 233, {-0.2, 0.08, 0.001, -0.002}, 0};
static const tsr_lens fisheye = {640, 480, TSR_LENS_FISHEYE, 140, 140, 315, 244, {0.02, -0.004}, 0};

static tsr_context *context;
static tsr_position corners[MOST_VIEWS][CORNERS];
static board_scene scenes[MOST_VIEWS];
static tsr_calibration result;
static tsr_calibration_view views[MOST_VIEWS];

static void see(const tsr_lens *lens, size_t view, float noise, random_state *random)
{
    board_corners(context, lens, &scenes[view], 0, corners[view]);
    for (size_t i = 0; i < CORNERS; i++) {
        corners[view][i].x += noise * board_noise(random);
        corners[view][i].y += noise * board_noise(random);
    }
}

static void see_varied_views(const tsr_lens *lens, size_t count, uint64_t seed)
{
    random_state random = {seed};
    for (size_t view = 0; view < count; view++) {
        scenes[view] = board_in_view(context, lens, COLUMNS, ROWS, 45, 0.4, &random);
        see(lens, view, 0.1f, &random);
    }
}

static tsr_status calibrate(const tsr_lens *lens, size_t count)
{
    const tsr_calibrate_params params = {sizeof params, COLUMNS, ROWS, lens->model, 0.5};
    return tsr_calibrate(context, TSR_POINTS(corners[0], count * CORNERS), lens->width,
                         lens->height, &params, &result, views);
}

static void assert_near(double value, double truth, double most)
{
    if (!(fabs(value - truth) <= most))
        fail_msg("%g is more than %g from %g", value, most, truth);
}

static void assert_lens_within_four_sigmas(const tsr_lens *truth)
{
    assert_near(result.lens.fx, truth->fx, 4 * result.uncertainty.fx);
    assert_near(result.lens.fy, truth->fy, 4 * result.uncertainty.fy);
    assert_near(result.lens.cx, truth->cx, 4 * result.uncertainty.cx);
    assert_near(result.lens.cy, truth->cy, 4 * result.uncertainty.cy);
    for (size_t i = 0; i < TSR_LENS_COEFFICIENTS; i++)
        assert_near(result.lens.distortion[i], truth->distortion[i],
                    4 * result.uncertainty.distortion[i]);
}

static void any_lens_is_found_without_a_guess(void **state)
{
    (void)state;
    const tsr_lens lenses[] = {usual,
                               fisheye, /* whose boards reach past 90 degrees */
                               {640, 480, TSR_LENS_PINHOLE, 330, 330, 320, 240, {-0.28, 0.07}, 0},
                               {640, 480, TSR_LENS_PINHOLE, 4000, 4000, 320, 240, {0.5}, 0},
                               {640, 480, TSR_LENS_PINHOLE, 500, 500, 190, 320, {-0.1}, 0},
                               {720, 480, TSR_LENS_PINHOLE, 660, 590, 360, 240, {0}, 0},
                               {3000, 4000, TSR_LENS_FISHEYE, 1300, 1300, 1480, 2030, {-0.03}, 0}};
    for (size_t i = 0; i < COUNT_OF(lenses); i++) {
        see_varied_views(&lenses[i], 10, i + 1);
        assert_ok(context, calibrate(&lenses[i], 10));
        assert_int_equal(result.used_views, 10);
        assert_near(result.rms, 0.13, 0.02);
        assert_true(result.uncertainty.fx < 0.015 * lenses[i].fx);
        assert_lens_within_four_sigmas(&lenses[i]);
    }
}

static void poses_and_errors_are_those_of_the_views(void **state)
{
    (void)state;
    see_varied_views(&usual, 8, 11);
    assert_ok(context, calibrate(&usual, 8));
    for (size_t view = 0; view < 8; view++) {
        const tsr_vector3 place = views[view].pose.translation;
        assert_near(place.z, 0.5 * scenes[view].pose.translation.z, 0.01 * place.z);
        board_scene found = scenes[view];
        found.pose = views[view].pose;
        found.pose.translation = (tsr_vector3){2 * place.x, 2 * place.y, 2 * place.z};
        tsr_position expected[CORNERS];
        board_corners(context, &result.lens, &found, 0, expected);
        double sum = 0;
        for (size_t i = 0; i < CORNERS; i++) {
            const float dx = expected[i].x - corners[view][i].x;
            const float dy = expected[i].y - corners[view][i].y;
            sum += (double)(dx * dx + dy * dy);
        }
        assert_near(views[view].rms, sqrt(sum / CORNERS), 1e-4);
    }
}

/* The errors, each over its stated deviation, have an RMS near 1. */
static void the_uncertainty_is_honest(void **state)
{
    (void)state;
    enum {
        TRIALS = 16
    };
    double sum = 0;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        const tsr_lens *lens = trial % 2 ? &fisheye : &usual;
        const size_t count = trial % 4 < 2 ? 5 : 8;
        see_varied_views(lens, count, 100 + trial);
        assert_ok(context, calibrate(lens, count));
        const double errors[] = {(result.lens.fx - lens->fx) / result.uncertainty.fx,
                                 (result.lens.cx - lens->cx) / result.uncertainty.cx,
                                 (result.lens.cy - lens->cy) / result.uncertainty.cy};
        for (size_t i = 0; i < COUNT_OF(errors); i++)
            sum += errors[i] * errors[i] / 3;
    }
    assert_near(sqrt(sum / TRIALS), 1, 0.35);
}

static void bad_views_are_left_out(void **state)
{
    (void)state;
    random_state random = {2};
    see_varied_views(&usual, MOST_VIEWS, 21);
    for (size_t i = 0; i < CORNERS; i++)
        corners[0][i] = corners[1][i * 5 % CORNERS]; /* out of order */
    see(&usual, 3, 1, &random);                      /* blurred */
    corners[5][9].x += 5;                            /* one wrong corner */
    memset(corners[12], 0, sizeof corners[12]);
    assert_ok(context, calibrate(&usual, MOST_VIEWS));
    for (size_t view = 0; view < MOST_VIEWS; view++)
        assert_int_equal(views[view].is_used, view != 0 && view != 3 && view != 5 && view != 12);
    assert_int_equal(result.used_views, MOST_VIEWS - 4);
    assert_true(views[5].rms > 0.7 && isinf(views[12].rms));
    assert_lens_within_four_sigmas(&usual);
}

static void see_parallel_views(const tsr_lens *lens, double tilt, float noise)
{
    random_state random = {9};
    for (int32_t view = 0; view < 12; view++) {
        const int32_t row = view / 4;
        const tsr_vector3 place = {1.5 * (view % 4 - 1.5), 1.5 * (row - 1),
                                   lens->fx / (35 + 3 * (view % 5))};
        scenes[view] = board_at(COLUMNS, ROWS, place, 25 * view, tilt, 0);
        see(lens, (size_t)view, noise, &random);
    }
}

static void boards_that_all_face_one_way_are_refused(void **state)
{
    (void)state;
    const tsr_lens ideal = {640, 480, .fx = 600, .fy = 600, .cx = 319.5, .cy = 239.5};
    const struct {
        const tsr_lens *lens;
        double tilt;
        float noise;
    } cases[] = {{&usual, 0, 0.1f},
                 {&usual, 0, 0.6f},
                 {&ideal, 0, 0},
                 {&ideal, 30, 0.1f},
                 {&fisheye, 0, 0.1f}};
    result.rms = -1;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        see_parallel_views(cases[i].lens, cases[i].tilt, cases[i].noise);
        assert_fails(context, calibrate(cases[i].lens, 12), TSR_NO_VALUE, "tilt the board");
    }
    assert_true(result.rms == -1);
}

static void too_few_views_and_the_wrong_model_are_refused(void **state)
{
    (void)state;
    see_varied_views(&fisheye, 8, 4);
    assert_fails(context, calibrate(&fisheye, 2), TSR_NO_VALUE, "at least 3 views");
    assert_fails(context, calibrate(&usual, 8), TSR_NO_VALUE, "pinhole lens");
    see_varied_views(&usual, 8, 4);
    tsr_calibrate_params swapped = TSR_CALIBRATE_DEFAULTS;
    swapped.columns = ROWS, swapped.rows = COLUMNS;
    assert_fails(context,
                 tsr_calibrate(context, TSR_POINTS(corners[0], (size_t)8 * CORNERS), 640, 480,
                               &swapped, &result, NULL),
                 TSR_NO_VALUE, "not swapped");
    memset(corners, 0, sizeof corners);
    assert_fails(context, calibrate(&usual, 8), TSR_NO_VALUE, "only 0 of the 8 views");
}

static void wrong_arguments_are_named(void **state)
{
    (void)state;
    corners[1][3].y = NAN;
    assert_refused(context, calibrate(&usual, 4), "corners");
    const tsr_points some = TSR_POINTS(corners[0], 55);
    assert_refused(context, tsr_calibrate(context, some, 64, 48, NULL, &result, NULL), "has 54");
    assert_refused(context, tsr_calibrate(context, some, 0, 48, NULL, &result, NULL), "width");
    assert_refused(context, tsr_calibrate(context, some, 64, 48, NULL, NULL, NULL), "calibration");
    assert_refused(context, calibrate(&usual, TSR_MAX_CALIBRATION_VIEWS + 1), "the most is 1000");
}

static void boards_in_the_middle_give_a_lens_for_the_whole_picture(void **state)
{
    (void)state;
    size_t simpler = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        random_state random = {seed};
        for (int32_t view = 0; view < 5; view++) {
            scenes[view] = board_at(COLUMNS, ROWS, (tsr_vector3){view % 2, view % 3 - 1, 13},
                                    40 * view, 18 * (view - 2), view % 2 ? 30 : -30);
            see(&usual, (size_t)view, 0.2f, &random);
        }
        assert_ok(context, calibrate(&usual, 5));
        const tsr_position far = {0, 479};
        tsr_vector3 ray;
        assert_ok(context,
                  tsr_unproject(context, &result.lens, TSR_POINTS(&far, 1), NULL, &ray, NULL));
        assert_true(ray.z > 0 && result.reach < 0.65);
        simpler += result.lens.distortion[4] == 0 && result.uncertainty.distortion[4] == 0;
    }
    assert_true(simpler > 0);
}

static void rendered_boards_give_the_focal_length(void **state)
{
    (void)state;
    const tsr_lens *const lenses[] = {&usual, &fisheye};
    const tsr_image image = image_create(320, 240, TSR_GRAY8);
    for (size_t i = 0; i < COUNT_OF(lenses); i++) {
        tsr_lens lens;
        assert_int_equal(tsr_lens_scale(lenses[i], 320, 240, &lens, NULL), TSR_OK);
        const board_camera camera = board_camera_create(context, lens);
        const tsr_chessboard_params board = {sizeof board, COLUMNS, ROWS};
        random_state random = {31};
        for (size_t view = 0; view < 12; view++) {
            board_scene scene = board_in_view(context, &lens, COLUMNS, ROWS, 40, 0.4, &random);
            scene.blur = 0.8f, scene.noise = 3;
            board_render(context, &camera, &scene, &random, &image);
            tsr_count count;
            assert_ok(context, tsr_chessboard(context, &image, &board, corners[view], CORNERS,
                                              &count, NULL));
            assert_int_equal(count.stored, CORNERS);
        }
        assert_ok(context, calibrate(&lens, 12));
        assert_near(result.lens.fx, lens.fx, 0.003 * lens.fx);
        assert_near(result.lens.fy, lens.fy, 0.003 * lens.fy);
        assert_lens_within_four_sigmas(&lens);
        board_camera_destroy(&camera);
    }
    image_destroy(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_lens_is_found_without_a_guess),
        cmocka_unit_test(poses_and_errors_are_those_of_the_views),
        cmocka_unit_test(the_uncertainty_is_honest),
        cmocka_unit_test(bad_views_are_left_out),
        cmocka_unit_test(boards_that_all_face_one_way_are_refused),
        cmocka_unit_test(too_few_views_and_the_wrong_model_are_refused),
        cmocka_unit_test(wrong_arguments_are_named),
        cmocka_unit_test(boards_in_the_middle_give_a_lens_for_the_whole_picture),
        cmocka_unit_test(rendered_boards_give_the_focal_length),
    };
    context = one_thread_context();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tsr_context_destroy(context);
    return failures;
}
