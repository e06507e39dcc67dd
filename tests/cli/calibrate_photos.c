/* calibrate, on photos of boards. The references are fits to OpenCV 5's corners. */
#include "tests/cli/support/shell.h"
#include "tests/support/data.h"

#include <math.h>
#include <stdlib.h>

#define CALIBRATE(set) "tarsier calibrate \"$TARSIER_TEST_DATA\"/boards/" set "/*.jpg --board 4x6 "

static void assert_near(const char *pointer, double reference, double most)
{
    if (!(fabs(strtod(json_at(pointer), NULL) - reference) <= most))
        fail_msg("%s is %s, not %g", pointer, json_at(pointer), reference);
}

static void a_compact_camera_is_calibrated(void **state)
{
    (void)state;
    run_json(CALIBRATE("sony") "--json");
    assert_json("/0/views", "13");
    assert_near("/0/rms", 0, 1.05 * 0.157);
    assert_near("/0/fx", 707, 3.5);
    assert_near("/0/cx", 308, 2);
    assert_near("/0/cy", 246, 2);
}

static void a_fisheye_is_calibrated(void **state)
{
    (void)state;
    run_json(CALIBRATE("fisheye") "--fisheye -o lens.yaml --json");
    assert_json("/0/views", "26");
    assert_json("/0/distortion/4", "absent");
    assert_near("/0/rms", 0, 1.05 * 0.21);
    assert_near("/0/fx", 189.9, 0.5);
    assert_near("/0/cx", 318.7, 0.5);
    assert_near("/0/cy", 319.5, 0.5);
    assert_contains(run_ok("cat lens.yaml"), "distortion_model: equidistant");
    assert_line_fails(CALIBRATE("fisheye"), 1, "add --fisheye");
}

static void too_few_views_ask_for_more_and_not_for_a_fisheye(void **state)
{
    (void)state;
    assert_line_fails("tarsier calibrate \"$TARSIER_TEST_DATA\"/boards/sony/frame0[123].jpg "
                      "--board 4x6",
                      1, "bring it closer\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compact_camera_is_calibrated), cmocka_unit_test(a_fisheye_is_calibrated),
        cmocka_unit_test(too_few_views_ask_for_more_and_not_for_a_fisheye)};
    if (!has_test_data("boards"))
        return skip_without_test_data("boards");
    return run_in_scratch_folder(tests);
}
