/* The calls that all sources share, and image files as a source. */
#include "tests/camera/frames.h"

#include <math.h>

static void expect_pixel(tsr_camera *camera, uint64_t sequence, const char *path, int value)
{
    const tsr_frame *frame = take_frame(camera);
    assert_int_equal(frame->sequence, sequence);
    assert_int_equal(frame->dropped, 0);
    assert_int_equal(frame->dma_buf[0].descriptor, -1);
    assert_string_equal(frame->path, path);
    assert_int_equal(*(uint8_t *)frame->image.planes[0].data, value);
    assert_no_frame(camera, TSR_ERROR_INVALID, "release it first");
    tsr_camera_release(camera, frame);
}

static void a_picture_is_one_frame_whatever_its_name(void **state)
{
    (void)state;
    write_literal("100%d.pgm", "P2 1 1 255 7");
    tsr_camera *camera = open_source("100%d.pgm", NULL);
    assert_true(tsr_camera_granted(camera)->is_still);
    assert_int_equal(tsr_camera_granted(camera)->format, TSR_GRAY8);
    expect_pixel(camera, 0, "100%d.pgm", 7);
    assert_no_frame(camera, TSR_END, "");
    tsr_camera_close(camera);
}

static void a_sequence_runs_to_the_first_missing_number(void **state)
{
    (void)state;
    write_literal("s01.pgm", "P2 1 1 255 1");
    write_literal("s02.pgm", "P2 2 1 255 2 2");
    write_literal("s04.pgm", "P2 1 1");
    tsr_camera *camera = open_source("s%02d.pgm", NULL);
    assert_false(tsr_camera_granted(camera)->is_still);
    expect_pixel(camera, 0, "s01.pgm", 1);
    expect_pixel(camera, 1, "s02.pgm", 2);
    assert_int_equal(tsr_camera_granted(camera)->width, 2);
    assert_no_frame(camera, TSR_END, "");
    write_literal("s03.pgm", "P2 1 1");
    assert_no_frame(camera, TSR_ERROR_FORMAT, "s03.pgm: the file is cut short");
    tsr_camera_close(camera);
}

static void wrong_names_and_wishes_are_refused(void **state)
{
    (void)state;
    assert_not_opened("none.png", NULL, TSR_ERROR_IO, "none.png: cannot read: No such file");
    assert_not_opened("none%d.png", NULL, TSR_ERROR_IO, "numbered 0 or 1");
    assert_not_opened("", NULL, TSR_ERROR_INVALID, "no name");
    const tsr_camera_params defaults = TSR_CAMERA_DEFAULTS;
    tsr_camera_params params[] = {defaults, defaults, defaults, defaults,
                                  defaults, defaults, defaults};
    params[0].size = 0;
    params[1].width = 10;
    params[2].fps = (double)NAN;
    params[3].exposure_us = -1;
    params[4].gain = 0.5f;
    params[5].format = (tsr_format)99;
    params[6].open_timeout_ms = -2;
    static const char *const causes[] = {"size",   "10x0",           "fps", "exposure_us", "gain",
                                         "format", "open_timeout_ms"};
    for (size_t i = 0; i < COUNT_OF(params); i++)
        assert_not_opened("scene", &params[i], TSR_ERROR_INVALID, causes[i]);
}

static void the_list_ends_with_the_scene(void **state)
{
    (void)state;
    tsr_camera_info info = TSR_CAMERA_INFO_INIT;
    int32_t count = 0;
    while (tsr_describe_camera(count, &info) == TSR_OK)
        count++;
    assert_int_equal(tsr_describe_camera(count, &info), TSR_END);
    assert_string_equal(info.name, "scene");

    struct {
        tsr_camera_info known;
        int32_t added;
    } newer = {{.size = sizeof newer}, 7};
    assert_int_equal(tsr_describe_camera(count - 1, &newer.known), TSR_OK);
    assert_true(newer.known.size == sizeof newer && newer.added == 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_is_one_frame_whatever_its_name),
        cmocka_unit_test(a_sequence_runs_to_the_first_missing_number),
        cmocka_unit_test(wrong_names_and_wishes_are_refused),
        cmocka_unit_test(the_list_ends_with_the_scene),
    };
    return run_in_scratch_folder(tests);
}
