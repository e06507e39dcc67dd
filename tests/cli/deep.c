/* Pictures of more than 8 bits: their scale, and the commands that keep their units. */
#include "tests/cli/support/shell.h"
#include "tests/io/makers.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

enum {
    WIDTH = 96,
    HEIGHT = 64
};

/* In levels of 8 bits: slightly noisy ground, a square of 120 and one of 255. */
static int32_t level_at(int32_t x, int32_t y)
{
    if (y >= 16 && y < 48 && x >= 10 && x < 40)
        return 120;
    return y >= 20 && y < 50 && x >= 55 && x < 85 ? 255 : (x * 7 + y * 13) % 3;
}

static tsr_image squares(tsr_format format, double black, double gain)
{
    const tsr_image image = image_create(WIDTH, HEIGHT, format);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            image_set(&image, x, y, black + gain * level_at(x, y));
    return image;
}

static void paint(const tsr_image *image, int32_t left, int32_t top, int32_t side, double value)
{
    for (int32_t i = 0; i < side * side; i++)
        image_set(image, left + i % side, top + i / side, value);
}

static double number_at(int line, const char *field)
{
    char pointer[64];
    snprintf(pointer, sizeof pointer, "/%d/%s", line, field);
    assert_string_not_equal(json_at(pointer), "absent");
    return strtod(json_at(pointer), NULL);
}

static void assert_reads_as_8_bits(const char *path, const char *scale)
{
    static const char *const commands[] = {"corners",          "canny", "segments --min-length 20",
                                           "lines --votes 20", "track", "sobel",
                                           "harris",           "blobs", "classify --classes 3"};
    save_picture("plain.png", squares(TSR_GRAY8, 0, 1));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        run_json("tarsier %s %s --json -o a.ppm && tarsier %s plain.png --json -o b.ppm && cmp "
                 "a.ppm b.ppm",
                 commands[i], path, commands[i]);
        assert_json("/0/scale", scale);
        assert_json("/1/scale", "absent");
    }
}

static void every_command_sees_the_stretched_picture(void **state)
{
    (void)state;
    save_picture("thermal.png", squares(TSR_GRAY16, 29500, 5));
    assert_reads_as_8_bits("thermal.png", "[29500,30775]");
    assert_contains(run_ok("tarsier corners thermal.png"), ": 8 corners");
    save_picture("s16.npy", squares(TSR_S16, -301, 2));
    assert_reads_as_8_bits("s16.npy", "[-301,209]");
    save_picture("s32.npy", squares(TSR_S32, 1e9, 1));
    assert_reads_as_8_bits("s32.npy", "[1000000000,1000000255]");
    save_picture("celsius.npy", squares(TSR_F32, 20, 0.0625));
    assert_reads_as_8_bits("celsius.npy", "[20,35.9375]");
}

static void twelve_bit_colour_is_stretched_and_has_its_own_units(void **state)
{
    (void)state;
    static uint16_t samples[3 * WIDTH * HEIGHT];
    for (int32_t i = 0; i < 3 * WIDTH * HEIGHT; i++)
        samples[i] = (uint16_t)(15 + 16 * level_at(i / 3 % WIDTH, i / 3 / WIDTH));
    write_png("raw.png", (png_kind){PNG_COLOR_TYPE_RGB, .bits = 16}, WIDTH, HEIGHT, samples);
    assert_reads_as_8_bits("raw.png", "[15,4095]");
    assert_contains(run_ok("cat raw.png | tarsier corners -"), "scale 15:4095");
    run_json("for r in 1000:2000 4000:4095,0:4095,4000:4095; do tarsier blobs raw.png --json "
             "--range $r; done;"
             "tarsier minmax raw.png --json");
    assert_json("/0/blobs/0/box", "[10,16,30,32]");
    assert_json("/1/blobs/0/box", "[55,20,30,30]");
    assert_json("/2/max", "4095");
}

static void hot_and_dead_pixels_do_not_count_but_a_small_object_does(void **state)
{
    (void)state;
    tsr_image image = squares(TSR_GRAY16, 29500, 5);
    paint(&image, 3, 3, 1, 65535);
    paint(&image, 90, 3, 2, 50000);
    paint(&image, 3, 60, 1, 0);
    paint(&image, 90, 60, 1, 17);
    save_picture("hot.png", image);
    image = squares(TSR_GRAY16, 29500, 1);
    paint(&image, 3, 3, 3, 33000);
    save_picture("small.png", image);
    run_json("tarsier canny hot.png small.png --json");
    assert_json("/0/scale", "[29500,30775]");
    assert_json("/1/scale", "[29500,33000]");
}

static void holes_in_depth_leave_the_readings_their_contrast(void **state)
{
    (void)state;
    for (int i = 0; i < 2; i++) {
        const tsr_image depth = squares(i ? TSR_F32 : TSR_GRAY16, 3000, -1);
        paint(&depth, 0, 0, 8, 0);
        paint(&depth, 88, 0, 8, i ? (double)NAN : 0);
        save_picture("depth.npy", depth);
        run_json("tarsier segments depth.npy --min-length 20 --votes 20 --json");
        assert_json("/0/scale", "[2660,3000]");
        assert_string_not_equal(json_at("/0/segments/7"), "absent");
    }
}

static void a_picture_that_uses_its_range_is_not_stretched(void **state)
{
    (void)state;
    save_picture("whole.png", squares(TSR_GRAY16, 5000, 200));
    save_picture("unit.npy", squares(TSR_F32, 0.1, 0.003));
    save_picture("flat.png", image_flat(8, 8, TSR_GRAY16, 700));
    write_literal("ten.pgm", "P2 2 1 1023 4 1000");
    run_json("tarsier canny whole.png unit.npy flat.png ten.pgm --json");
    assert_json("/0/scale", "[0,65535]");
    assert_json("/1/scale", "[0,1]");
    assert_json("/2/scale", "[0,65535]");
    assert_json("/3/scale", "[0,1023]");
}

static void the_scale_can_be_fixed_and_follows_the_region(void **state)
{
    (void)state;
    save_picture("thermal.png", squares(TSR_GRAY16, 29500, 5));
    run_json("tarsier corners thermal.png --scale 30200:30700 --json; tarsier corners thermal.png "
             "--roi 0,0,50,64 --json");
    assert_json("/0/scale", "[30200,30700]");
    assert_string_not_equal(json_at("/0/corners/3"), "absent");
    assert_json("/0/corners/4", "absent");
    assert_json("/1/scale", "[29500,30100]");
    assert_line_fails("tarsier corners thermal.png --scale 9:9", 2, "--scale is '9:9'");
    assert_line_fails("tarsier corners scene --frames 2 --scale 0:9", 0, "more than 8 bits");
}

/* The values jitter throughout. A hot object shows in frames 3 and 4, and from frame 10 on. */
static void a_stream_holds_its_scale_and_follows_a_lasting_change_gently(void **state)
{
    (void)state;
    enum {
        FRAMES = 50
    };
    for (int i = 0; i < FRAMES; i++) {
        const tsr_image frame = squares(TSR_GRAY16, 29500 + i % 3 * 20, 5);
        if (i == 3 || i == 4 || i >= 10)
            paint(&frame, 2, 2, 6, 32000);
        char path[32];
        snprintf(path, sizeof path, "s%d.pgm", i);
        save_picture(path, frame);
    }
    assert_int_equal(run_json("tarsier canny s%%d.pgm --json"), FRAMES);
    for (int i = 1; i < FRAMES; i++) {
        const double step = number_at(i, "scale/1") - number_at(i - 1, "scale/1");
        assert_true(step >= 0 && step <= (i < 18 ? 0 : 80));
    }
    assert_json("/49/scale/1", "32000");
    run_json("tarsier canny s0.pgm s1.pgm --json; tarsier canny s0.pgm s1.pgm --json -o v.y4m;"
             "tarsier track s0.pgm s1.pgm --json");
    assert_json("/1/scale", "[29520,30795]");
    assert_json("/3/scale", "[29500,30775]");
    assert_json("/5/scale", "[29500,30775]");
}

static void a_stream_recovers_from_a_blank_or_distant_start(void **state)
{
    (void)state;
    save_picture("b0.pgm", image_flat(WIDTH, HEIGHT, TSR_GRAY16, 0));
    save_picture("b1.pgm", squares(TSR_GRAY16, 1000, 5));
    save_picture("b2.pgm", squares(TSR_GRAY16, 29500, 5));
    run_json("tarsier canny b%%d.pgm --json");
    assert_json("/1/scale", "[1000,2275]");
    assert_json("/2/scale", "[29500,30775]");
}

static void blur_keeps_16_bits_where_the_output_can(void **state)
{
    (void)state;
    write_literal("a.pgm", "P2 3 1 65535 30000 30300 30003");
    run_json(
        "tarsier blur a.pgm --box 3x1 --border constant --border-value 30000 -o b.png --json &&"
        "tarsier blur a.pgm --box 1 --scale 30000:30510 -o c.png >/dev/null && tarsier blur a.pgm "
        "-o d.jpg --json");
    assert_json("/0/scale", "absent");
    assert_json("/1/scale", "[30000,30300]");
    tsr_image deep = load_picture("b.png"), narrow = load_picture("c.png");
    assert_memory_equal(deep.planes[0].data, ((const uint16_t[]){30100, 30101, 30101}), 6);
    assert_memory_equal(narrow.planes[0].data, ((const uint8_t[]){0, 150, 2}), 3);
    tsr_image_free(&deep);
    tsr_image_free(&narrow);
    run_json("tarsier blur a.pgm --box 1 -o - | tarsier minmax - --json");
    assert_json("/0/max", "30300");
}

static void ranges_and_extremes_are_in_the_file_s_units(void **state)
{
    (void)state;
    save_picture("thermal.png", squares(TSR_GRAY16, 29500, 5));
    save_picture("s32.npy", squares(TSR_S32, -70000, 1000));
    write_npy("f8.npy", "<f8", "(1, 4)", (const double[]){0.1, 0.3, 0.31, (double)NAN}, 32);
    run_json("tarsier blobs thermal.png --range 30500:65535 --json; tarsier blobs f8.npy --range "
             "0.1:0.3 --json;"
             "tarsier minmax s32.npy --json");
    assert_json("/0/blobs/0/box", "[55,20,30,30]");
    assert_json("/0/blobs/1", "absent");
    assert_json("/1/blobs/0/area", "2");
    assert_json("/2/max", "185000");
    assert_line_fails("tarsier blobs scene --range 30500:65535", 2, "from 0 to 255");
    save_picture("large.npy", squares(TSR_S32, 1e9, 1));
    assert_line_fails("tarsier minmax large.npy", 1, "integers to 16777216");
}

static void bool_and_int64_arrays_have_their_blob(void **state)
{
    (void)state;
    write_npy("bool.npy", "|b1", "(1, 4)", "\0\1\1\0", 4);
    write_npy("ones.npy", "<i8", "(1, 4)", (const int64_t[]){0, 1, 1, 0}, 32);
    write_npy("levels.npy", "<i8", "(1, 4)", (const int64_t[]){4, 250, 250, 120}, 32);
    run_json("tarsier blobs bool.npy ones.npy levels.npy --json");
    for (int i = 0; i < 3; i++)
        assert_true(number_at(i, "blobs/0/area") == 2);
}

static void arrays_keep_their_units_or_are_refused(void **state)
{
    (void)state;
    static const tsr_format formats[] = {TSR_S16, TSR_S32, TSR_F32};
    static const char *const lines[] = {"warp --quad -9,0,95,0,95,63,-9,63 --border-value 999",
                                        "undistort --lens lens.yaml", "convert --resize 50x40"};
    static const char *const nearest[] = {"--nearest", "--nearest", "--method nearest"};
    write_literal("lens.yaml",
                  "camera_matrix: {rows: 3, cols: 3, data: [90,0,48, 0,90,32, 0,0,1]}\n"
                  "distortion_coefficients: {rows: 1, cols: 5, data: [-0.1,0,0,0,0]}\n");
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(lines); i++) {
        const size_t line = i % COUNT_OF(lines);
        save_picture("in.npy", squares(formats[i / COUNT_OF(lines)], -300, 2));
        run_json("tarsier %s %s in.npy -o out.npy >/dev/null && tarsier minmax out.npy --json",
                 lines[line], nearest[line]);
        assert_true(number_at(0, "min") == -300);
        assert_true(number_at(0, "max") == (line == 0 ? 999 : 210));
        char mixing[128];
        snprintf(mixing, sizeof mixing, "tarsier %s in.npy -o out.npy", lines[line]);
        assert_line_fails(mixing, 2, "lose their units");
    }
    assert_line_fails("tarsier blur in.npy -o out.npy", 2, "lose their units");
    run_ok("tarsier blur in.npy --scale -300:210 -o out.npy && tarsier blur in.npy -o out.png");
    save_picture("unit.npy", squares(TSR_F32, 0.1, 0.003));
    run_ok("tarsier blur unit.npy -o out.npy");
}

static void a_pgm_of_10_bits_keeps_its_maximum(void **state)
{
    (void)state;
    write_literal("ten.pgm", "P2 2 1 1023 321 834");
    run_ok("tarsier convert ten.pgm --flip h -o out.pgm");
    assert_string_equal(run_ok("cat out.pgm"), "P5\n2 1\n1023\n\3B\1A");
    run_ok("tarsier blur ten.pgm --box 3 --border constant --border-value 9000 -o out.pgm");
    assert_string_equal(run_ok("head -n 3 out.pgm"), "P5\n2 1\n65535\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_sees_the_stretched_picture),
        cmocka_unit_test(twelve_bit_colour_is_stretched_and_has_its_own_units),
        cmocka_unit_test(hot_and_dead_pixels_do_not_count_but_a_small_object_does),
        cmocka_unit_test(holes_in_depth_leave_the_readings_their_contrast),
        cmocka_unit_test(a_picture_that_uses_its_range_is_not_stretched),
        cmocka_unit_test(the_scale_can_be_fixed_and_follows_the_region),
        cmocka_unit_test(a_stream_holds_its_scale_and_follows_a_lasting_change_gently),
        cmocka_unit_test(a_stream_recovers_from_a_blank_or_distant_start),
        cmocka_unit_test(blur_keeps_16_bits_where_the_output_can),
        cmocka_unit_test(ranges_and_extremes_are_in_the_file_s_units),
        cmocka_unit_test(a_pgm_of_10_bits_keeps_its_maximum),
        cmocka_unit_test(arrays_keep_their_units_or_are_refused),
        cmocka_unit_test(bool_and_int64_arrays_have_their_blob),
    };
    return run_in_scratch_folder(tests);
}
