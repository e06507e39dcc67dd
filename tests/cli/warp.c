#include "tests/cli/support/shell.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_warped(const char *options, int32_t width, const char *expected, size_t count)
{
    write_literal("in.pgm", "P2 3 2 255 10 20 30 40 50 60");
    run_ok("tarsier warp in.pgm -o out.pgm %s", options);
    tsr_image image = load_picture("out.pgm");
    assert_int_equal(image.width, width);
    assert_int_equal(image.width * image.height, count);
    assert_memory_equal(image.planes[0].data, expected, count);
    tsr_image_free(&image);
}

#define assert_warp(options, width, ...) \
    assert_warped(options, width, (const char[]){__VA_ARGS__}, sizeof(const char[]){__VA_ARGS__})

static void the_corners_become_the_outputs_corner_pixels(void **state)
{
    (void)state;
    assert_warp("--quad 0,0,2,0,2,1,0,1", 3, 10, 20, 30, 40, 50, 60);
    assert_warp("--quad 0,1,0,0,2,0,2,1", 2, 40, 10, 50, 20, 60, 30);
    assert_warp("--quad 0,0,1,0,1,1,0,1 --to 3x2", 3, 10, 15, 20, 40, 45, 50);
    assert_warp("--quad 0.6,0,1.6,0,1.6,1,0.6,1 --nearest", 2, 20, 30, 50, 60);
    assert_warp("--quad -1,0,0,0,0,1,-1,1 --border-value 7", 2, 7, 10, 7, 40);
    assert_warp("--quad -1,0,0,0,0,1,-1,1 --border replicate", 2, 10, 10, 40, 40);
    assert_warp("--quad 0,0,2,0,2,1,0,1 --roi 1,0,2,2", 3, 0, 20, 30, 0, 50, 60);
    assert_non_null(strstr(run_ok("tarsier warp in.pgm --quad 2,0,0,0,0,1,2,1"), "mirrored"));
}

static void the_homography_takes_the_frame_to_the_output(void **state)
{
    (void)state;
    static const double corners[4][4] = {
        {30, 10, 0, 0}, {120, 20, 99, 0}, {150, 110, 99, 49}, {5.5, 90, 0, 49}};
    assert_int_equal(
        run_json("tarsier warp scene --size 160x120 --frames 2 --json -o a.y4m --roi 2,2,150,110"
                 " --quad 30,10,120,20,150,110,5.5,90 --to 100x50"),
        2);
    double h[9];
    for (size_t i = 0; i < 9; i++) {
        char pointer[32];
        snprintf(pointer, sizeof pointer, "/1/homography/%zu", i);
        h[i] = strtod(json_at(pointer), NULL);
    }
    for (size_t i = 0; i < 4; i++) {
        const double x = corners[i][0], y = corners[i][1], w = h[6] * x + h[7] * y + h[8];
        assert_true(fabs((h[0] * x + h[1] * y + h[2]) / w - corners[i][2]) < 1e-6);
        assert_true(fabs((h[3] * x + h[4] * y + h[5]) / w - corners[i][3]) < 1e-6);
    }
    run_json("tarsier minmax a.y4m --json");
    assert_json("/1/width", "100");
    assert_json("/1/height", "50");
}

static void what_lies_outside_is_clear_in_a_picture_with_alpha(void **state)
{
    (void)state;
    write_literal("a.data", "\1\0\0\0\1\0\0\0\3\6\11\200");
    run_ok("tarsier warp a.data --quad 0,0,1,0,1,1,0,1 -o b.data");
    tsr_image image = load_picture("b.data");
    assert_memory_equal(image.planes[0].data, "\3\6\11\200\0\0\0\0", 8);
    tsr_image_free(&image);
}

/* Rules one pixel wide, on every fifth row, over a ramp. */
static void a_large_picture_shrinks_without_aliasing(void **state)
{
    (void)state;
    const tsr_image ruled = image_create(201, 201, TSR_GRAY8);
    for (int32_t y = 0; y < ruled.height; y++)
        for (int32_t x = 0; x < ruled.width; x++)
            image_set(&ruled, x, y, x + (y % 5 == 2 ? 50 : 0));
    save_picture("ruled.pgm", ruled);
    static const char *const quads[] = {"0,0,200,0,200,200,0,200", "0,200,0,0,200,0,200,200"};
    for (size_t turned = 0; turned < COUNT_OF(quads); turned++) {
        run_ok("tarsier warp ruled.pgm --quad %s --to 21x21 -o small.pgm", quads[turned]);
        tsr_image small = load_picture("small.pgm");
        for (int32_t y = 0; y < small.height; y++) {
            for (int32_t x = 0; x < small.width; x++) {
                const int32_t step = turned ? y : x;
                const double error = image_get(&small, x, y) - (10 * step + 10);
                assert_true(fabs(error) <= (step == 0 || step == 20 ? 6 : 2));
            }
        }
        tsr_image_free(&small);
    }
}

static void faults_are_named(void **state)
{
    (void)state;
#define WARP "tarsier warp scene --size 64x48 --frames 1 "
    assert_line_fails(WARP, 2, "needs --quad");
    assert_line_fails(WARP "--quad 0,0,9,0,9,9", 2, "--quad");
    assert_line_fails(WARP "--quad 0,0,9,0,0,9,9,9", 2, "crossed");
    assert_line_fails(WARP "--quad 0,0,9,0,2,2,0,9", 2, "dented");
    assert_line_fails(WARP "--quad 0,0,4,0,9,0,0,9", 2, "on a line");
    assert_line_fails(WARP "--quad 0,0,9,0,9,9,0,9 --to 1x5", 2, "--to");
    assert_line_fails(WARP "--quad 0,0,1e6,0,1e6,9,0,9", 2, "too large");
    assert_line_fails(WARP "--quad 0,0,9,0,9,9,0,9 --to 60000x60000", 2, "too large");
    assert_line_fails(WARP "--quad 0,0,9,0,9,9,0,9 --border-value 256", 2, "0 to 255");
    assert_line_fails(WARP "--quad 0,0,9,0,9,9,0,9 --border replicate --border-value 1", 2,
                      "constant");
    assert_line_fails(WARP "--quad 70,0,90,0,90,9,70,9", 1, "outside the frame of 64x48");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corners_become_the_outputs_corner_pixels),
        cmocka_unit_test(the_homography_takes_the_frame_to_the_output),
        cmocka_unit_test(what_lies_outside_is_clear_in_a_picture_with_alpha),
        cmocka_unit_test(a_large_picture_shrinks_without_aliasing),
        cmocka_unit_test(faults_are_named),
    };
    return run_in_scratch_folder(tests);
}
