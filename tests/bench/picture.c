#include "tests/bench/picture.h"

#include <string.h>
#include <tarsier/camera.h>
#include <tarsier/iterator.h>

#include "platform/common/errors.h"
#include "tests/support/test.h"

static tsr_status make_filled(int32_t width, int32_t height, bool with_noise, tsr_image *image,
                              tsr_error *error)
{
    tsr_status status = tsr_image_allocate(width, height, TSR_RGB, image, error);
    if (status != TSR_OK)
        return status;
    random_state random = {1};
    uint8_t *bytes = image->planes[0].data;
    size_t count = tsr_image_bytes(width, height, TSR_RGB);
    for (size_t i = 0; i < count; i++)
        bytes[i] = with_noise ? (uint8_t)random_bits(&random) : 128;
    return TSR_OK;
}

static tsr_status draw_scene(int32_t width, int32_t height, tsr_image *image, tsr_error *error)
{
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.width = width;
    params.height = height;
    tsr_camera *scene;
    const tsr_frame *frame;
    tsr_status status = tsr_camera_open("scene", &params, &scene, error);
    if (status == TSR_OK)
        status = tsr_camera_acquire(scene, TSR_WAIT_FOREVER, &frame, error);
    if (status == TSR_OK)
        status = tsr_image_allocate(width, height, TSR_RGB, image, error);
    for (int32_t y = 0; status == TSR_OK && y < height; y++) {
        memcpy(tsr_row(tsr_iterate(image), y), tsr_row(tsr_iterate(&frame->image), y),
               tsr_plane_row_bytes(TSR_RGB, 0, width));
    }
    tsr_camera_close(scene);
    return status;
}

static tsr_status make_source(const char *name, int32_t width, int32_t height, tsr_image *source,
                              tsr_error *error)
{
    if (strcmp(name, "scene") == 0)
        return draw_scene(width, height, source, error);
    if (strcmp(name, "flat") == 0 || strcmp(name, "noise") == 0)
        return make_filled(width, height, strcmp(name, "noise") == 0, source, error);

    tsr_status status = tsr_image_load(name, NULL, source, error);
    tsr_format format = source->format;
    if (status == TSR_OK && format != TSR_GRAY8 && format != TSR_RGB && format != TSR_RGBA)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "%s is not an 8-bit picture", name);
    return status;
}

/* The grey is OpenCV's, so that figures can be set beside those measured with it elsewhere. */
static void tile(const tsr_image *source, const test_picture *picture)
{
    size_t pixel_bytes = tsr_plane_row_bytes(source->format, 0, 1);
    size_t channel_step = pixel_bytes == 1 ? 0 : 1;
    for (int32_t y = 0; y < picture->rgb.height; y++) {
        const uint8_t *row = tsr_row(tsr_iterate(source), y % source->height);
        uint8_t *rgb = tsr_row(tsr_iterate(&picture->rgb), y);
        uint8_t *gray = tsr_row(tsr_iterate(&picture->gray), y);
        for (int32_t x = 0; x < picture->rgb.width; x++, rgb += 3) {
            const uint8_t *pixel = row + (size_t)(x % source->width) * pixel_bytes;
            for (size_t channel = 0; channel < 3; channel++)
                rgb[channel] = pixel[channel * channel_step];
            gray[x] = (uint8_t)((9798 * rgb[0] + 19235 * rgb[1] + 3735 * rgb[2] + 16384) >> 15);
        }
    }
}

bool test_picture_load(const char *name, int32_t width, int32_t height, test_picture *picture,
                       tsr_error *error)
{
    tsr_image source = {0};
    *picture = (test_picture){0};
    bool loaded = make_source(name, width, height, &source, error) == TSR_OK;
    if (width == 0) {
        width = source.width;
        height = source.height;
    }
    loaded = loaded && tsr_image_allocate(width, height, TSR_RGB, &picture->rgb, error) == TSR_OK &&
             tsr_image_allocate(width, height, TSR_GRAY8, &picture->gray, error) == TSR_OK;
    if (loaded)
        tile(&source, picture);
    else
        test_picture_free(picture);
    tsr_image_free(&source);
    return loaded;
}

void test_picture_free(test_picture *picture)
{
    tsr_image_free(&picture->rgb);
    tsr_image_free(&picture->gray);
}
