/* Video means what a file means, whatever its range and matrix. */
#include "tests/cli/support/shell.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 64,
    HEIGHT = 48
};

/* Grey shapes as a file, and as video in limited range. */
static void save_both(void)
{
    const tsr_image picture = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    image_fill_shapes(&picture, &(random_state){5});
    FILE *video = fopen("a.y4m", "wb");
    assert_non_null(video);
    fprintf(video, "YUV4MPEG2 W%d H%d F30:1 C420jpeg\nFRAME\n", WIDTH, HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        /* Four levels that both ranges hold exactly. */
        const int32_t step = (int32_t)image_get(&picture, i % WIDTH, i / WIDTH) / 64;
        fputc(16 + 73 * step, video);
        image_set(&picture, i % WIDTH, i / WIDTH, 85 * step);
    }
    for (int32_t i = 0; i < WIDTH * HEIGHT / 2; i++)
        fputc(128, video);
    assert_int_equal(fclose(video), 0);
    save_picture("a.png", picture);
}

static void every_command_gives_what_it_gives_for_the_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"minmax", "max"},
        {"minmax", "min"},
        {"corners --roi 1,3,61,44", "corners"},
        {"corners --score fast --threshold 80", "corners"},
        {"track", "tracks"},
        {"lines --low 300 --high 330 --votes 8", "lines"},
        {"blobs --range 240:255", "blobs"},
        {"blobs --range 0:10", "blobs"},
        {"blobs --yuv 240:255,0:255,0:255 --roi 1,1,63,47", "blobs"},
        {"blobs --hsv 0:179,0:255,240:255", "blobs"},
        {"classify --model m", "counts"}};
    save_both();
    run_ok("tarsier train a.png --classes 4 -o m");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        /* Two pictures are a stream too, in which blobs have ids. */
        run_json("for input in a.y4m 'a.png a.png'; do tarsier %s $input --frames 1 --json; done",
                 cases[i][0]);
        char pointer[32];
        snprintf(pointer, sizeof pointer, "/0/%s", cases[i][1]);
        const char *of_video = json_at(pointer);
        pointer[1] = '1';
        if (strcmp(of_video, "absent") == 0 || strcmp(of_video, json_at(pointer)) != 0)
            fail_msg("%s gives %s, not %s", cases[i][0], of_video, json_at(pointer));
    }
    run_ok("for c in 'canny --low 300 --high 330' sobel harris; do tarsier $c a.y4m --frames 1 -o "
           "v.npy &&"
           "tarsier $c a.png -o p.npy && cmp v.npy p.npy || exit 1; done");
}

static void assert_color(const char *header, const char *space, int red, int green, int blue)
{
    run_ok("printf 'YUV4MPEG2 W2 H2 C420 %s\\nFRAME\\n\\215\\215\\215\\215\\73\\275' |"
           "tarsier blur - --box 1 --frames 1 --color-space %s -o c.ppm",
           header, space);
    tsr_image image = load_picture("c.ppm");
    const uint8_t *pixel = image.planes[0].data;
    if (abs(pixel[0] - red) > 1 || abs(pixel[1] - green) > 1 || abs(pixel[2] - blue) > 1)
        fail_msg("%s gives (%d, %d, %d)", space, pixel[0], pixel[1], pixel[2]);
    tsr_image_free(&image);
}

/* Y, U and V are 141, 59 and 189: orange in limited BT.709. */
static void the_option_overrides_the_matrix_and_the_range(void **state)
{
    (void)state;
    assert_color("", "auto", 243, 123, 6);
    assert_color("", "bt709", 255, 128, 0);
    assert_color("", "bt601-full", 227, 121, 19);
    assert_color("XCOLORRANGE=FULL", "bt709", 237, 125, 13);
    assert_color("XCOLORRANGE=FULL", "bt601", 227, 121, 19);
    assert_color("XCOLORRANGE=FULL", "bt709-limited", 255, 128, 0);
    save_picture("dots.png", four_dots());
    assert_line_fails("tarsier corners dots.png --color-space bt709", 0, "is for YUV frames");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_gives_what_it_gives_for_the_file),
        cmocka_unit_test(the_option_overrides_the_matrix_and_the_range),
    };
    return run_in_scratch_folder(tests);
}
