#include "tests/cli/support/shell.h"

#include <math.h>

static void levels_are_measured_in_a_region_and_under_a_mask(void **state)
{
    (void)state;
    write_literal("a.pgm", "P2 4 2 255 2 4 4 4 5 5 7 9");
    run_json("tarsier stats a.pgm --json");
    assert_json("/0/mean", "5");
    assert_json("/0/deviation", "2");
    assert_json("/0/median", "4.5");
    assert_json("/0/histogram/4", "3");
    assert_json("/0/histogram/255", "0");
    assert_json("/0/histogram/256", "absent");
    write_literal("mask.pgm", "P2 4 2 255 1 0 0 1 0 0 0 1");
    run_json("tarsier stats a.pgm --mask mask.pgm --roi 1,0,3,2 --json");
    assert_json("/0/pixels", "2");
    assert_json("/0/min", "4");
    assert_json("/0/max", "9");
    assert_contains(run_ok("tarsier stats a.pgm"), "mean 5, deviation 2, median 4.5");
}

static void colour_and_video_are_measured_in_full_range(void **state)
{
    (void)state;
    write_literal("a.ppm", "P3 1 1 255 200 100 0");
    run_json("tarsier stats a.ppm --json; tarsier stats a.ppm --channel red --json");
    assert_json("/0/mean", "119");
    assert_json("/1/mean", "200");
    write_literal("a.y4m", "YUV4MPEG2 W2 H2 F25:1 C420jpeg\nFRAME\n\20\20\353\353\200\200");
    run_json("tarsier stats a.y4m --json");
    assert_json("/0/histogram/0", "2");
    assert_json("/0/histogram/255", "2");
}

static void deep_pictures_keep_their_units(void **state)
{
    (void)state;
    save_picture("a.png", image_from(3, 1, TSR_GRAY16, (const double[]){29000, 29003, 30000}));
    run_json("tarsier stats a.png --json");
    assert_json("/0/median", "29003");
    assert_json("/0/histogram_start", "29000");
    assert_json("/0/bin_width", "4");
    assert_json("/0/histogram/0", "2");
    assert_json("/0/histogram/250", "1");

    save_picture("a.npy", image_from(4, 1, TSR_F32, (const double[]){(double)NAN, -2, 0.25, 1e9}));
    run_json("tarsier stats a.npy --json");
    assert_json("/0/pixels", "3");
    assert_json("/0/min", "-2");
    assert_json("/0/mean", "333333332.8");
    assert_json("/0/median", "0.25");
    run_json("tarsier stats a.npy --roi 0,0,1,1 --json -o plot.png");
    assert_json("/0/mean", "null");
}

/* The pixels above the axis in the bar of a level. */
static int32_t height_of_bar(const tsr_image *plot, int32_t level)
{
    const int32_t x = 73 + 3 * level, axis = 424;
    int32_t height = 0;
    while (image_get(plot, 3 * x, axis - 1 - height) > 128)
        height++;
    return height;
}

static void the_plot_has_a_bar_for_each_level(void **state)
{
    (void)state;
    write_literal("a.pgm", "P2 4 1 255 10 10 100 200");
    run_ok("tarsier stats a.pgm -o plot.png");
    tsr_image plot = load_picture("plot.png");
    assert_in_range(height_of_bar(&plot, 10), 300, 348);
    assert_in_range(height_of_bar(&plot, 10) + 1 - 2 * height_of_bar(&plot, 200), 0, 1);
    assert_int_equal(height_of_bar(&plot, 11), 0);
    tsr_image_free(&plot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_are_measured_in_a_region_and_under_a_mask),
        cmocka_unit_test(colour_and_video_are_measured_in_full_range),
        cmocka_unit_test(deep_pictures_keep_their_units),
        cmocka_unit_test(the_plot_has_a_bar_for_each_level),
    };
    return run_in_scratch_folder(tests);
}
