#include "tests/cli/support/shell.h"

#include <math.h>

static void sixteen_bits_keep_their_values_and_places(void **state)
{
    (void)state;
    const double values[] = {300, 65535, 7, 7, 7, 1000};
    save_picture("deep.png", image_from(3, 2, TSR_GRAY16, values));
    run_json("tarsier minmax deep.png --json");
    assert_json("/0/min", "7");
    assert_json("/0/max", "65535");
    assert_json("/0/min_count", "absent");

    run_json("tarsier minmax deep.png --locations 2 --json");
    assert_json("/0/min_count", "3");
    assert_json("/0/max_count", "1");
    assert_json("/0/min_locations", "[[2,0],[0,1]]");
    assert_json("/0/max_locations", "[[1,0]]");
    assert_json("/0/truncated", "true");

    run_json("tarsier minmax deep.png --locations 2000000000 --roi 1,1,2,1 --json");
    assert_json("/0/max_locations", "[[2,1]]");
    assert_json("/0/truncated", "false");
    assert_contains(run_ok("tarsier minmax deep.png --locations 0"), "min 7 in 3 pixels, max");
}

static void infinity_and_no_value_stay_valid_json(void **state)
{
    (void)state;
    const double values[] = {(double)NAN, -HUGE_VAL, 0.1, HUGE_VAL};
    save_picture("a.npy", image_from(4, 1, TSR_F32, values));
    run_json("tarsier minmax a.npy --json -o a.png");
    assert_json("/0/min", "-1e999");
    assert_json("/0/max", "1e999");
    write_literal("mask.pgm", "P2 4 1 255 1 0 1 0");
    run_json("tarsier minmax a.npy --mask mask.pgm --json");
    assert_json("/0/max", "0.1");
    run_json("tarsier minmax a.npy --roi 0,0,1,1 --locations 1 --json -o a.png");
    assert_json("/0/min", "null");
    assert_json("/0/min_count", "0");
    assert_contains(run_ok("tarsier minmax a.npy --roi 0,0,1,1"), "no value");
}

static void the_overlay_marks_extremes_unasked(void **state)
{
    (void)state;
    tsr_image image = image_flat(40, 20, TSR_S16, 0);
    image_set(&image, 8, 10, -5);
    image_set(&image, 28, 10, 5);
    save_picture("a.npy", image);
    run_ok("tarsier minmax a.npy -o a.png");
    tsr_image overlay = load_picture("a.png");
    assert_true(image_get(&overlay, 3 * 14 + 2, 10) == 255); /* blue, 6 from the least */
    assert_true(image_get(&overlay, 3 * 37, 10) == 255);     /* yellow, 9 from the greatest */
    assert_in_range(image_get(&overlay, 0, 0), 127, 128);
    tsr_image_free(&overlay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_bits_keep_their_values_and_places),
        cmocka_unit_test(infinity_and_no_value_stay_valid_json),
        cmocka_unit_test(the_overlay_marks_extremes_unasked),
    };
    return run_in_scratch_folder(tests);
}
