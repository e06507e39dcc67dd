#include "tests/cli/support/shell.h"

#include <stdlib.h>
#include <string.h>

static void assert_picture(const char *path, int32_t width, tsr_format format, const void *pixels,
                           size_t bytes)
{
    tsr_image image = load_picture(path);
    assert_int_equal(image.width, width);
    assert_int_equal(image.format, format);
    assert_int_equal(tsr_image_bytes(width, image.height, format), bytes);
    assert_memory_equal(image.planes[0].data, pixels, bytes);
    tsr_image_free(&image);
}

static void steps_act_in_the_order_given(void **state)
{
    (void)state;
    static const struct {
        const char *options, *pixels;
        int32_t width;
    } cases[] = {{"", "acegik", 3},
                 {"--rotate 90", "gaicke", 2},
                 {"--rotate 180", "kigeca", 3},
                 {"--rotate 270", "ekciag", 2},
                 {"--flip h", "ecakig", 3},
                 {"--flip v", "gikace", 3},
                 {"--rotate 90 --flip h", "agciek", 2},
                 {"--flip h --rotate 90", "keicga", 2},
                 {"--rotate 270 --flip v", "agciek", 2},
                 {"--resize 3x1", "dfh", 3},
                 {"--resize 3x1 --rotate 90", "dfh", 1},
                 {"--rotate 90 --resize 2x1", "ic", 2},
                 {"--resize 1x1 --method nearest", "i", 1},
                 {"--roi 1,0,2,2 --rotate 90", "icke", 2}};
    write_literal("in.pgm", "P5 3 2 255 acegik");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_json("tarsier convert in.pgm -o out.png --json %s", cases[i].options);
        assert_int_equal(strtol(json_at("/0/output_width"), NULL, 10), cases[i].width);
        assert_picture("out.png", cases[i].width, TSR_GRAY8, cases[i].pixels,
                       strlen(cases[i].pixels));
    }
}

static void sixteen_bits_stay_where_the_output_holds_them(void **state)
{
    (void)state;
    write_literal("deep.pgm", "P2 4 1 65535 7000 7002 7100 7202");
    run_ok("tarsier convert deep.pgm --resize 2x1 --flip h -o out.png");
    assert_picture("out.png", 2, TSR_GRAY16, (const uint16_t[]){7151, 7001}, 4);
    run_ok("tarsier convert deep.pgm --scale 7000:7255 -o out.png");
    assert_picture("out.png", 4, TSR_GRAY8, (const uint8_t[]){0, 2, 100, 202}, 4);
    run_json("tarsier convert deep.pgm -o out.jpg --json");
    assert_json("/0/scale/0", "7000");
    write_literal("deep.ppm", "P3 2 1 65535  1 2 3  4 5 6");
    run_ok("tarsier convert deep.ppm --flip h --scale 0:255 -o out.png");
    assert_picture("out.png", 2, TSR_RGB, "\4\5\6\1\2\3", 6);
}

static void alpha_stays_and_turns_with_its_pixels(void **state)
{
    (void)state;
    write_literal("a.data", "\2\0\0\0\1\0\0\0abc\1def\377");
    run_ok("tarsier convert a.data --rotate 270 -o a.png");
    assert_picture("a.png", 1, TSR_RGBA, "def\377abc\1", 8);
    run_ok("tarsier convert a.png --gray -o gray.png");
    assert_picture("gray.png", 1, TSR_GRAY8, "e\200", 2);
}

/* These samples are no colours of RGB, so a trip through it would change them. */
static void video_is_turned_without_a_trip_through_rgb(void **state)
{
    (void)state;
    write_literal("in.y4m", "YUV4MPEG2 W4 H2 F12:1 XMATRIX=BT709\nFRAME\n\1\2\3\4\5\6\7\10!~+z");
    run_ok("tarsier convert in.y4m --rotate 180 -o out.y4m");
    char *text = read_file("out.y4m", NULL);
    assert_contains(text, "F12:1");
    assert_contains(text, "XMATRIX=BT709");
    assert_contains(text, "FRAME\n\10\7\6\5\4\3\2\1~!z+");
    free(text);
    run_json("tarsier convert scene --size 64x48 --frames 3 --rotate 90 --resize 15x21 -o - |"
             "tarsier convert - --json");
    assert_json("/2/width", "15");
    assert_json("/2/height", "21");
}

static void equalising_spreads_the_brightness_and_keeps_the_colour(void **state)
{
    (void)state;
    write_literal("dim.ppm", "P3 4 1 255  50 50 50  60 55 50  50 60 70  70 70 70");
    run_ok("tarsier convert dim.ppm --gray --equalize -o out.png");
    assert_picture("out.png", 4, TSR_GRAY8, (const uint8_t[]){0, 85, 170, 255}, 4);
    run_ok("tarsier convert dim.ppm --equalize -o out.png");
    assert_picture("out.png", 4, TSR_RGB,
                   (const uint8_t[]){0, 0, 0, 89, 84, 79, 162, 172, 182, 255, 255, 255}, 12);
    write_literal("dim.y4m", "YUV4MPEG2 W2 H2\nFRAME\nabcdxy");
    assert_contains(run_ok("tarsier convert dim.y4m --equalize -o -"), "FRAME\n\20Y\242\353xy");
}

static void clahe_is_the_librarys(void **state)
{
    (void)state;
    run_ok("tarsier convert scene --size 96x64 --frames 1 --gray -o in.png &&"
           "tarsier convert in.png --clahe --clip-limit 3 -o out.png");
    tsr_image source = load_picture("in.png"), result = load_picture("out.png");
    tsr_clahe_params params = TSR_CLAHE_DEFAULTS;
    params.clip_limit = 3;
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    assert_ok(context, tsr_clahe(context, &source, &params, &source));
    assert_images_equal(&result, &source);
    tsr_context_destroy(context);
    tsr_image_free(&result);
    tsr_image_free(&source);
}

static void wrong_options_are_refused_at_once(void **state)
{
    (void)state;
    assert_line_fails("tarsier convert scene --rotate 45", 2, "--rotate is '45'");
    assert_line_fails("tarsier convert scene --resize 0x9", 2, "--resize is '0x9'");
    assert_line_fails("tarsier convert scene --resize 60000x60000", 2, "--max-pixels");
    assert_line_fails("tarsier convert scene --method area", 2, "--method needs --resize");
    assert_line_fails("tarsier convert scene --clip-limit 2", 2, "needs --clahe");
    assert_line_fails("tarsier convert scene --equalize --clahe", 2, "cannot be used together");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_act_in_the_order_given),
        cmocka_unit_test(sixteen_bits_stay_where_the_output_holds_them),
        cmocka_unit_test(alpha_stays_and_turns_with_its_pixels),
        cmocka_unit_test(video_is_turned_without_a_trip_through_rgb),
        cmocka_unit_test(equalising_spreads_the_brightness_and_keeps_the_colour),
        cmocka_unit_test(clahe_is_the_librarys),
        cmocka_unit_test(wrong_options_are_refused_at_once),
    };
    return run_in_scratch_folder(tests);
}
