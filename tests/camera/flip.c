/* Flips, which every source has, and changes to the settings of an open source. */
#include "platform/camera/flip.h"
#include "tests/camera/frames.h"

#include <math.h>
#include <string.h>

/* The bytes that say what colour one pixel has. */
static uint32_t pixel_at(const tsr_image *image, int32_t x, int32_t y)
{
    const uint8_t *row = tsr_row(tsr_iterate(image), y);
    uint8_t bytes[4] = {0};
    if (image->format == TSR_YUYV || image->format == TSR_UYVY) {
        const int luma = image->format == TSR_UYVY;
        bytes[0] = row[2 * x + luma];
        bytes[1] = row[x / 2 * 4 + 1 - luma];
        bytes[2] = row[x / 2 * 4 + 3 - luma];
    } else {
        const size_t size = tsr_plane_row_bytes(image->format, 0, 1);
        memcpy(bytes, row + (size_t)x * size, size);
    }
    for (int p = 1; p < tsr_format_planes(image->format); p++) {
        const size_t size = image->format == TSR_I420 ? 1 : 2;
        row = (const uint8_t *)image->planes[p].data + y / 2 * image->planes[p].stride;
        memcpy(bytes + p, row + (size_t)(x / 2) * size, size);
    }
    uint32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    return value;
}

/* An odd side shifts the chroma by half a sample, so there only the first byte is compared. */
static void check_flips(tsr_format format, int32_t width, int32_t height, uint32_t compared)
{
    random_state random = {(uint64_t)format};
    tsr_flipper flipper = {0};
    tsr_image source;
    assert_int_equal(tsr_image_allocate(width, height, format, &source, NULL), TSR_OK);
    for (int p = 0; p < tsr_format_planes(format); p++)
        for (ptrdiff_t i = 0; i < source.planes[p].stride * tsr_plane_rows(format, p, height); i++)
            ((uint8_t *)source.planes[p].data)[i] = (uint8_t)random_bits(&random);
    for (tsr_camera_flip flip = TSR_CAMERA_FLIP_H; flip <= TSR_CAMERA_FLIP_HV; flip++) {
        tsr_frame frame = {.image = source};
        assert_int_equal(tsr_flip_frame(&flipper, flip, &frame, NULL), TSR_OK);
        for (int32_t i = 0; i < width * height; i++) {
            const int32_t x = i % width, y = i / width;
            const uint32_t right = pixel_at(&source, flip & TSR_CAMERA_FLIP_H ? width - 1 - x : x,
                                            flip & TSR_CAMERA_FLIP_V ? height - 1 - y : y);
            assert_int_equal(pixel_at(&frame.image, x, y) & compared, right & compared);
        }
    }
    tsr_image_free(&source);
    tsr_flipper_free(&flipper);
}

static void every_format_is_flipped_pixel_by_pixel(void **state)
{
    (void)state;
    for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++) {
        check_flips(format, 70, 6, UINT32_MAX);
        check_flips(format, 37, 5, UINT8_MAX);
        check_flips(format, 1, 1, UINT32_MAX);
    }
}

static void a_flip_takes_effect_with_the_next_frame(void **state)
{
    (void)state;
    write_literal("f0.pgm", "P2 2 2 255 1 2 3 4");
    write_literal("f1.pgm", "P2 2 2 255 1 2 3 4");
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.flip = TSR_CAMERA_FLIP_H;
    tsr_camera *camera = open_source("f%d.pgm", &params);
    const tsr_frame *frame = take_frame(camera);
    params.flip = TSR_CAMERA_FLIP_HV;
    assert_int_equal(tsr_camera_adjust(camera, &params, NULL), TSR_OK);
    assert_memory_equal(frame->image.planes[0].data, "\2\1\4\3", 4);
    tsr_camera_release(camera, frame);
    assert_memory_equal(take_frame(camera)->image.planes[0].data, "\4\3\2\1", 4);
    assert_int_equal(tsr_camera_granted(camera)->flip, TSR_CAMERA_FLIP_HV);
    tsr_camera_close(camera);
}

static void wrong_settings_are_refused_and_change_nothing(void **state)
{
    (void)state;
    static const struct {
        tsr_camera_params params;
        const char *words;
    } cases[] = {{{.flip = 4}, "flip 4"},
                 {{.focus_m = -2}, "focus_m is -2"},
                 {{.focus_m = NAN}, "focus_m"},
                 {{.white_balance_k = -2}, "white_balance_k is -2"},
                 {{.sensor_bits = 10}, "needs a width and a height"},
                 {{.jpeg_format = TSR_NV12}, "jpeg_format"},
                 {{.width = 8, .height = 8, .flip = TSR_CAMERA_FLIP_V}, "cannot change"}};
    tsr_camera *camera = open_source("scene", NULL);
    tsr_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_camera_params params = cases[i].params;
        params.size = sizeof params;
        assert_error(tsr_camera_adjust(camera, &params, &error), TSR_ERROR_INVALID, error,
                     cases[i].words);
    }
    assert_int_equal(tsr_camera_granted(camera)->flip, TSR_CAMERA_FLIP_NONE);
    assert_error(tsr_camera_adjust(NULL, NULL, &error), TSR_ERROR_INVALID, error, "NULL");
    tsr_camera_close(camera);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_flipped_pixel_by_pixel),
        cmocka_unit_test(a_flip_takes_effect_with_the_next_frame),
        cmocka_unit_test(wrong_settings_are_refused_and_change_nothing),
    };
    return run_in_scratch_folder(tests);
}
