#include "tests/support/files.h"

#include <math.h>

#define DEGREE (3.14159265358979323846 / 180)

typedef struct pixel {
    double x, y;
} pixel;

static const tsr_lens lenses[] = {
    {640, 480, TSR_LENS_PINHOLE, 500, 502, 320, 240, {-0.3, 0.12, 0.002, -0.001}, 0},
    {640, 480, TSR_LENS_PINHOLE, 707, 705, 308, 246, {-0.256, -0.008, 0, 0.003, 0.756}, 0.4},
    {640,
     480,
     TSR_LENS_PINHOLE,
     330,
     330,
     315,
     250,
     {0.6, 0.05, 1e-3, 0, 0.002, 0.8, 0.06, 0.001},
     0},
    {640, 480, TSR_LENS_PINHOLE, 400, 400, 320, 240, {0.35, 0.1}, 0},
    {640, 640, TSR_LENS_FISHEYE, 190, 190, 318.7, 319.5, {0.02, -0.004, 0.0005, -2e-5}, 0}};

static tsr_context *context;

static pixel naive_project(const tsr_lens *lens, tsr_vector3 p)
{
    const double *k = lens->distortion;
    double x = p.x / p.z, y = p.y / p.z;
    if (lens->model == TSR_LENS_FISHEYE) {
        const double t = atan2(hypot(p.x, p.y), p.z), around = atan2(p.y, p.x);
        const double radius =
            t + k[0] * pow(t, 3) + k[1] * pow(t, 5) + k[2] * pow(t, 7) + k[3] * pow(t, 9);
        x = radius * cos(around);
        y = radius * sin(around);
    } else {
        const double u = x, v = y, s = u * u + v * v;
        const double gain = (1 + k[0] * s + k[1] * s * s + k[4] * s * s * s) /
                            (1 + k[5] * s + k[6] * s * s + k[7] * s * s * s);
        x = u * gain + 2 * k[2] * u * v + k[3] * (s + 2 * u * u);
        y = v * gain + k[2] * (s + 2 * v * v) + 2 * k[3] * u * v;
    }
    return (pixel){lens->fx * x + lens->skew * y + lens->cx, lens->fy * y + lens->cy};
}

static pixel project(const tsr_lens *lens, tsr_vector3 point, const tsr_pose *pose)
{
    const tsr_project_params params = {sizeof params, pose};
    pixel seen = {0};
    uint8_t valid = 9;
    assert_ok(context, tsr_project(context, lens, &point, &params, TSR_POINTS(&seen, 1), &valid));
    assert_int_equal(valid, !isnan(seen.x));
    return seen;
}

static tsr_vector3 unproject(const tsr_lens *lens, pixel seen)
{
    tsr_vector3 ray;
    uint8_t valid = 9;
    assert_ok(context, tsr_unproject(context, lens, TSR_POINTS(&seen, 1), NULL, &ray, &valid));
    assert_int_equal(valid, !isnan(ray.z));
    return ray;
}

static void assert_near(pixel found, pixel expected, double distance)
{
    if (!(hypot(found.x - expected.x, found.y - expected.y) <= distance))
        fail_msg("%.9g,%.9g is not %.9g,%.9g", found.x, found.y, expected.x, expected.y);
}

static void every_pixel_has_a_ray_that_projects_back(void **state)
{
    (void)state;
    for (const tsr_lens *lens = lenses; lens < lenses + COUNT_OF(lenses); lens++) {
        for (int32_t row = 0; row <= 10; row++) {
            for (int32_t column = 0; column <= 10; column++) {
                const pixel seen = {lens->width * column / 10.0, lens->height * row / 10.0};
                const tsr_vector3 ray = unproject(lens, seen);
                assert_true(fabs(ray.x * ray.x + ray.y * ray.y + ray.z * ray.z - 1) < 1e-12);
                assert_near(naive_project(lens, ray), seen, 1e-6);
                assert_near(project(lens, ray, NULL), seen, 1e-6);
            }
        }
    }
    assert_true(unproject(&lenses[4], (pixel){0, 0}).z < -0.5); /* well past 90 degrees */
}

static void strong_barrel_distortion_is_inverted_to_the_end(void **state)
{
    (void)state;
    const tsr_lens lens = {.fx = 300, .fy = 300, .cx = 320, .cy = 240, .distortion = {-0.3, 0.1}};
    pixel point = {560, 240};
    assert_ok(context, tsr_undistort_points(context, &lens, TSR_POINTS(&point, 1), NULL,
                                            TSR_POINTS(&point, 1), NULL));
    assert_near(point, (pixel){1, 0}, 1e-9);
}

static void a_fisheye_is_inverted_near_90_degrees(void **state)
{
    (void)state;
    const tsr_lens lens = {.model = TSR_LENS_FISHEYE, 200, 200, .distortion = {0.1}};
    assert_true(fabs(acos(unproject(&lens, (pixel){0, 362.007}).z) / DEGREE - 85) < 1e-3);
}

static void what_a_model_cannot_reach_is_marked(void **state)
{
    (void)state;
    for (tsr_lens_model model = TSR_LENS_PINHOLE; model <= TSR_LENS_FISHEYE; model++) {
        const tsr_lens lens = {.model = model, 100, 100, .distortion = {-0.5}};
        assert_true(isnan(unproject(&lens, (pixel){60, 0}).x));
        assert_true(isnan(unproject(&lens, (pixel){54.5, 0}).x));
        assert_near(project(&lens, unproject(&lens, (pixel){54.4, 0}), NULL), (pixel){54.4, 0},
                    1e-3);
        assert_true(isnan(project(&lens, (tsr_vector3){1.2, 0, 1}, NULL).x)); /* past the fold */
        assert_true(isnan(project(&lens, (tsr_vector3){0, 0, -1}, NULL).x));
        assert_true(isnan(project(&lens, (tsr_vector3){0, 0, 0}, NULL).x));
        assert_true(isnan(unproject(&lens, (pixel){(double)NAN, 0}).x));
        assert_true(isnan(unproject(&lens, (pixel){HUGE_VAL, 0}).x));
    }
}

static void poses_and_pinholes_turn_the_right_way(void **state)
{
    (void)state;
    const tsr_pose pose = {{0, -1, 0, 1, 0, 0, 0, 0, 1}, {0.1, 0, 2}};
    const pixel seen = project(&lenses[0], (tsr_vector3){0.3, 0.5, 0}, &pose);
    assert_near(seen, naive_project(&lenses[0], (tsr_vector3){-0.4, 0.3, 2}), 1e-9);

    const tsr_pinhole pinhole = {0, 0, 100, 200, 10, 20, {0, -1, 0, 1, 0, 0, 0, 0, 1}};
    const tsr_undistort_points_params params = {sizeof params, &pinhole};
    tsr_position ideal = {0};
    assert_ok(context, tsr_undistort_points(context, &lenses[0], TSR_POINTS(&seen, 1), &params,
                                            TSR_POINTS(&ideal, 1), NULL));
    assert_near((pixel){(double)ideal.x, (double)ideal.y}, (pixel){-5, -20}, 1e-5);
}

static void a_scaled_lens_sees_the_same_view(void **state)
{
    (void)state;
    const tsr_vector3 ray = {0.3, -0.2, 1};
    const pixel seen = project(&lenses[1], ray, NULL);
    tsr_lens lens;
    tsr_error error;
    assert_int_equal(tsr_lens_scale(&lenses[1], 320, 240, &lens, &error), TSR_OK);
    assert_near(project(&lens, ray, NULL), (pixel){(seen.x - 0.5) / 2, (seen.y - 0.5) / 2}, 1e-9);
    assert_int_equal(tsr_lens_scale(&lens, 427, 320, &lens, &error), TSR_OK);
    assert_error(tsr_lens_scale(&lenses[1], 640, 360, &lens, &error), TSR_ERROR_INVALID, error,
                 "another shape");
    assert_error(tsr_lens_scale(&lenses[1], 480, 640, &lens, &error), TSR_ERROR_INVALID, error,
                 "another shape");

    const tsr_lens sizeless = {.fx = 600, .fy = 600, .cx = 324, .cy = 260};
    assert_int_equal(tsr_lens_scale(&sizeless, 640, 480, &lens, &error), TSR_OK);
    assert_true(lens.width == 640 && lens.fx == 600 && lens.cx == 324);
    assert_error(tsr_lens_scale(&sizeless, 1280, 960, &lens, &error), TSR_ERROR_INVALID, error,
                 "states no size");
}

/* How far inside the picture the view's outline stays. */
static double clearance(const tsr_lens *lens, const tsr_pinhole *view)
{
    const double right = lens->width - 1, bottom = lens->height - 1;
    double least = HUGE_VAL;
    for (int32_t i = 0; i <= 400; i++) {
        const double along = floor(i / 4.0) / 100, side = i % 2;
        const pixel at = i % 4 < 2 ? (pixel){along * right, side * bottom}
                                   : (pixel){side * right, along * bottom};
        const pixel seen = naive_project(
            lens, (tsr_vector3){(at.x - view->cx) / view->fx, (at.y - view->cy) / view->fy, 1});
        least = fmin(least, fmin(fmin(seen.x, right - seen.x), fmin(seen.y, bottom - seen.y)));
    }
    return least;
}

static void the_suggested_pinhole_is_the_widest_that_is_filled(void **state)
{
    (void)state;
    tsr_pinhole view;
    for (const tsr_lens *lens = lenses; lens->model == TSR_LENS_PINHOLE; lens++) {
        assert_ok(context, tsr_pinhole_from_lens(context, lens, NULL, &view));
        assert_true(fabs(clearance(lens, &view)) < 0.03);
    }
    assert_ok(context, tsr_pinhole_from_lens(context, &lenses[4], NULL, &view));
    assert_true(fabs(view.fx - 320 / tan(60 * DEGREE)) < 0.01);
    const tsr_pinhole_from_lens_params square = {sizeof square, .field_of_view = 90};
    assert_ok(context, tsr_pinhole_from_lens(context, &lenses[3], &square, &view));
    assert_true(fabs(view.fx - 320) < 1e-9);
    tsr_pinhole_from_lens_params kept = {sizeof kept, .keep_matrix = 1};
    assert_ok(context, tsr_pinhole_from_lens(context, &lenses[3], &kept, &view));
    assert_true(view.fx == lenses[3].fx && view.fy == lenses[3].fy && view.cy == lenses[3].cy);
    kept.field_of_view = 90;
    assert_int_equal(tsr_pinhole_from_lens(context, &lenses[3], &kept, &view), TSR_ERROR_INVALID);
    const tsr_lens ideal = {640, 480, .fx = 500, .fy = 510, .cx = 300, .cy = 250};
    assert_ok(context, tsr_pinhole_from_lens(context, &ideal, NULL, &view));
    assert_true(view.fx == 500 && view.fy == 510 && view.cx == 300 && view.width == 640);
}

static void wrong_arguments_are_refused(void **state)
{
    (void)state;
    tsr_error error;
    tsr_lens lens = lenses[4];
    lens.distortion[4] = 0.1;
    assert_error(tsr_lens_check(&lens, &error), TSR_ERROR_INVALID, error, "4 coefficients");
    lens.fy = 0;
    assert_error(tsr_lens_check(&lens, &error), TSR_ERROR_INVALID, error, "fy");
    lens.width = 0;
    assert_error(tsr_lens_check(&lens, &error), TSR_ERROR_INVALID, error, "size");
    lens.model = (tsr_lens_model)2;
    assert_error(tsr_lens_check(&lens, &error), TSR_ERROR_INVALID, error, "model");
    const tsr_pinhole mirror = {0, 0, 1, 1, 0, 0, {-1, 0, 0, 0, 1, 0, 0, 0, 1}};
    assert_error(tsr_pinhole_check(&mirror, &error), TSR_ERROR_INVALID, error, "rotation");
    const tsr_point whole[2] = {{1, 2}, {3, 4}};
    pixel results[2] = {0};
    assert_refused(context,
                   tsr_undistort_points(context, lenses, TSR_POINTS(whole, 2), NULL,
                                        TSR_POINTS(whole, 2), NULL),
                   "floats or doubles");
    assert_refused(context,
                   tsr_undistort_points(context, lenses, TSR_POINTS(whole, 2), NULL,
                                        TSR_POINTS(results, 1), NULL),
                   "has 1 points");
    assert_refused(context, tsr_unproject(context, lenses, TSR_POINTS(whole, 2), NULL, NULL, NULL),
                   "rays");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_has_a_ray_that_projects_back),
        cmocka_unit_test(strong_barrel_distortion_is_inverted_to_the_end),
        cmocka_unit_test(a_fisheye_is_inverted_near_90_degrees),
        cmocka_unit_test(what_a_model_cannot_reach_is_marked),
        cmocka_unit_test(poses_and_pinholes_turn_the_right_way),
        cmocka_unit_test(a_scaled_lens_sees_the_same_view),
        cmocka_unit_test(the_suggested_pinhole_is_the_widest_that_is_filled),
        cmocka_unit_test(wrong_arguments_are_refused),
    };
    const tsr_context_params params = {sizeof params, .threads = 1};
    if (tsr_context_create(&params, &context) != TSR_OK)
        return 1;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tsr_context_destroy(context);
    return failures;
}
