/* corners, harris and sobel; and through them, what all commands do with a picture. */
#include "tests/cli/support/shell.h"

#include <stdlib.h>
#include <string.h>

static void assert_best_corner(const char *x, const char *y)
{
    assert_json("/0/corners/0/x", x);
    assert_json("/0/corners/0/y", y);
}

static void the_line_has_the_common_fields(void **state)
{
    (void)state;
    save_picture("dots.png", four_dots());
    assert_int_equal(run_json("tarsier corners dots.png --max 2 --json --backend SCALAR"), 1);
    assert_json("/0/frame", "0");
    assert_json("/0/width", "32");
    assert_json("/0/height", "32");
    assert_json("/0/backend", "\"scalar\"");
    assert_true(strtod(json_at("/0/time_ms"), NULL) > 0);
    assert_json("/0/truncated", "true");
    assert_best_corner("8", "8");
    assert_json("/0/corners/1/x", "22");
    assert_json("/0/corners/2", "absent");
    assert_contains(run_ok("tarsier corners dots.png --repeat 3"), "4 corners, the best at (8, 8)");
    assert_contains(run_ok("tarsier corners dots.png --max 0 --score shi-tomasi"), "4 corners,");
    assert_contains(run_ok("tarsier corners dots.png --score fast"), "4 corners,");
    assert_contains(run_ok("tarsier corners dots.png --threshold 1"), "0 corners");
}

static void every_kind_of_input_gives_the_same_corners(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.pgm", "a.ppm", "a.npy", "a.data", "a.JPG"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        save_picture(paths[i], four_dots());
        assert_contains(run_ok("tarsier corners %s", paths[i]), ": 4 corners");
    }
    tsr_image deep = image_flat(32, 32, TSR_GRAY16, 255);
    image_set(&deep, 5, 9, 0xff00);
    save_picture("deep.png", deep);
    assert_int_equal(run_json("tarsier corners deep.png a.ppm a.npy --frames 2 --json"), 2);
    assert_best_corner("5", "9");
    assert_json("/1/frame", "1");
    assert_json("/1/input", "\"a.ppm\"");
    assert_contains(run_ok("mkfifo p.png; cat deep.png >p.png & tarsier corners p.png"),
                    "best at (5, 9)");
}

static void a_region_and_a_mask_keep_the_frame_s_coordinates(void **state)
{
    (void)state;
    save_picture("dots.png", four_dots());
    run_json("tarsier corners dots.png --roi 15,13,17,19 --json");
    assert_best_corner("22", "22");
    assert_json("/0/corners/1", "absent");
    assert_json("/0/roi", "[15,13,17,19]");

    tsr_image mask = image_flat(32, 32, TSR_GRAY16, 0);
    image_set(&mask, 8, 22, 1);
    save_picture("mask.png", mask);
    run_json("tarsier corners dots.png --mask mask.png --roi 3,1,29,31 --json");
    assert_best_corner("8", "22");
    assert_json("/0/corners/1", "absent");
}

static void odd_file_names_stay_valid_json(void **state)
{
    (void)state;
    save_picture("\"q\\\n\xc3\xa9\xff\xed\xa0\x80%s.png", four_dots());
    run_json("tarsier corners *q*.png --json");
    assert_json("/0/input", "\"\\\"q\\\\\\n\u00e9\ufffd\ufffd\ufffd\ufffd%s.png\"");
}

static void the_overlay_rings_each_corner(void **state)
{
    (void)state;
    save_picture("dots.png", four_dots());
    run_ok("tarsier corners dots.png --max 1 -o ring.PNG && tarsier corners dots.png -o ring.pgm");
    tsr_image overlay = load_picture("ring.PNG");
    assert_int_equal(overlay.format, TSR_RGB);
    assert_true(image_get(&overlay, 3 * 12, 8) > image_get(&overlay, 3 * 12 + 1, 8) + 100);
    assert_true(image_get(&overlay, 3 * 8 + 1, 8) == 255 && image_get(&overlay, 3 * 26, 22) == 0);
    tsr_image_free(&overlay);
    run_ok("tarsier corners dots.png --max 1 -o /dev/stdout | cmp - ring.PNG");
}

static void harris_writes_the_library_s_scores(void **state)
{
    (void)state;
    tsr_image dots = four_dots();
    tsr_image expected = image_create(32, 32, TSR_F32);
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    params.block = 7;
    params.gradient = 5;
    params.k = 0.06f;
    params.threshold = 0;
    params.border = TSR_BORDER_CONSTANT;
    params.border_value = 90;
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    assert_ok(context, tsr_harris(context, &dots, &params, &expected));
    tsr_context_destroy(context);
    save_picture("dots.png", dots);
    run_ok("tarsier harris dots.png --block 7 --gradient 5 --k 0.06 --threshold 0 "
           "--border constant --border-value 90 -o scores.npy");
    tsr_image scores = load_picture("scores.npy");
    assert_images_equal(&scores, &expected);
    tsr_image_free(&scores);
    image_destroy(&expected);

    run_ok("tarsier harris dots.png -o heat.png");
    tsr_image heat = load_picture("heat.png");
    assert_true(image_get(&heat, 3 * 8, 8) == 255 && image_get(&heat, 0, 0) == 0);
    tsr_image_free(&heat);
}

static void sobel_writes_dx_then_dy(void **state)
{
    (void)state;
    write_literal("step.pgm", "P2 2 1 255 0 255");
    run_ok("tarsier sobel step.pgm --gradient 7 --border replicate -o gradients.npy");
    char *bytes = read_file("gradients.npy", NULL);
    const int32_t expected[] = {163200, 163200, 0, 0};
    assert_contains(bytes + 10, "'<i4', 'fortran_order': False, 'shape': (2, 1, 2)");
    assert_memory_equal(bytes + 128, expected, sizeof expected);
    free(bytes);

    run_ok("tarsier sobel step.pgm --border replicate -o hue.png");
    tsr_image hue = load_picture("hue.png");
    assert_true(image_get(&hue, 0, 0) == 255 && image_get(&hue, 1, 0) < 100);
    tsr_image_free(&hue);
}

/* The four corners are so close that their white plates would lie on each other. */
static void numbers_do_not_cover_each_other(void **state)
{
    (void)state;
    const tsr_image image = image_flat(160, 120, TSR_GRAY8, 0);
    for (int32_t i = 0; i < 4; i++)
        image_set(&image, 80 + i % 2 * 7, 60 + i / 2 * 7, 150 - 10 * i);
    save_picture("close.png", image);
    long white[2];
    for (int i = 0; i < 2; i++) {
        run_ok("tarsier corners close.png --max %d -o out.png", i + 1);
        run_json("tarsier threshold out.png --value 250 --json");
        white[i] = strtol(json_at("/0/marked"), NULL, 10);
    }
    assert_true(white[0] > 50 && white[1] > white[0] * 17 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_line_has_the_common_fields),
        cmocka_unit_test(every_kind_of_input_gives_the_same_corners),
        cmocka_unit_test(a_region_and_a_mask_keep_the_frame_s_coordinates),
        cmocka_unit_test(odd_file_names_stay_valid_json),
        cmocka_unit_test(the_overlay_rings_each_corner),
        cmocka_unit_test(numbers_do_not_cover_each_other),
        cmocka_unit_test(harris_writes_the_library_s_scores),
        cmocka_unit_test(sobel_writes_dx_then_dy),
    };
    return run_in_scratch_folder(tests);
}
