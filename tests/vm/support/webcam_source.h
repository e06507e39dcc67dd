/* What the suites of the webcam share, which run once for each way to it. */
#ifndef TARSIER_TESTS_VM_SUPPORT_WEBCAM_SOURCE_H
#define TARSIER_TESTS_VM_SUPPORT_WEBCAM_SOURCE_H

#include "tests/vm/support/board.h"
#include "tests/vm/support/pictures.h"
#include "tests/vm/support/usb_camera.h"

#define webcam_test(name) cmocka_unit_test_setup(name, mend_webcam)

static const char *source;

static inline tsr_camera_params wish_for(int32_t width, tsr_format format)
{
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.width = width;
    params.height = width * 3 / 4;
    params.format = format;
    return params;
}

static inline tsr_camera *open_webcam(int32_t width, tsr_format format)
{
    tsr_camera_params params = wish_for(width, format);
    return open_source(source, &params);
}

static inline void assert_right_picture(const tsr_image *image)
{
    if (image->format == TSR_RGB) {
        tsr_image known = decode_picture(encode_picture(0, 320, 240), TSR_RGB);
        assert_true(same_pixels(image, &known));
        tsr_image_free(&known);
        return;
    }
    assert_int_equal(image->format, TSR_YUYV);
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = tsr_row(tsr_iterate(image), y);
        for (int x = 0; x < image->width; x++)
            assert_int_equal(row[2 * x], webcam_luma(x, y));
    }
}

#endif
