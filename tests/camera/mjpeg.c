/* The decoder of webcams' frames. */
#include "platform/camera/mjpeg.h"
#include "tests/camera/frames.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* This needs stdio.h first. */
#include <jpeglib.h>

enum {
    WIDTH = 45, /* neither is a whole number of blocks, or even */
    HEIGHT = 27
};

static const tsr_format formats[] = {TSR_GRAY8, TSR_I420, TSR_RGB};

typedef struct jpeg_frame {
    unsigned char *bytes;
    unsigned long count;
} jpeg_frame;

/* Ramps of Y, U and V, each in a direction of its own. */
static int sample_of(int plane, int x, int y)
{
    const int values[] = {60 + 2 * x + y, 90 + 3 * y, 190 - 3 * x};
    return values[plane];
}

/* Chroma has one sample for `across` by `down` pixels; there is none if they are 0. */
static jpeg_frame encode(int across, int down)
{
    jpeg_frame frame = {0};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&codec);
    jpeg_mem_dest(&codec, &frame.bytes, &frame.count);
    codec.image_width = WIDTH;
    codec.image_height = HEIGHT;
    codec.input_components = 3;
    codec.in_color_space = JCS_YCbCr;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, 100, TRUE);
    codec.comp_info[0].h_samp_factor = across;
    codec.comp_info[0].v_samp_factor = down;
    if (!across)
        jpeg_set_colorspace(&codec, JCS_GRAYSCALE);
    jpeg_start_compress(&codec, TRUE);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t row[3 * WIDTH];
        for (int i = 0; i < 3 * WIDTH; i++)
            row[i] = (uint8_t)sample_of(i % 3, i / 3, y);
        jpeg_write_scanlines(&codec, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    return frame;
}

static tsr_image blank(tsr_format format, int32_t width)
{
    tsr_image image;
    assert_int_equal(tsr_image_allocate(width, HEIGHT, format, &image, NULL), TSR_OK);
    return image;
}

static void assert_chroma(const tsr_image *image, int plane, bool is_grey, int tolerance)
{
    for (int y = 0; y < HEIGHT; y += 2) {
        const uint8_t *row =
            (uint8_t *)image->planes[plane].data + y / 2 * image->planes[plane].stride;
        for (int x = 0; x < WIDTH; x += 2) {
            const int right = (sample_of(plane, x, y) + sample_of(plane, x + 1, y + 1)) / 2;
            assert_true(is_grey ? row[x / 2] == 128 : abs(row[x / 2] - right) <= tolerance);
        }
    }
}

static void every_sampling_gives_its_own_luma_and_chroma(void **state)
{
    (void)state;
    static const int samplings[][2] = {{2, 1}, {2, 2}, {1, 1}, {1, 2}, {4, 1}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(samplings); i++) {
        jpeg_frame frame = encode(samplings[i][0], samplings[i][1]);
        tsr_image gray = blank(TSR_GRAY8, WIDTH), yuv = blank(TSR_I420, WIDTH);
        assert_true(tsr_decode_mjpeg(frame.bytes, frame.count, &gray));
        assert_true(tsr_decode_mjpeg(frame.bytes, frame.count, &yuv));
        const uint8_t *luma = gray.planes[0].data;
        assert_memory_equal(luma, yuv.planes[0].data, WIDTH * HEIGHT);
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            assert_true(abs(luma[at] - sample_of(0, at % WIDTH, at / WIDTH)) <= 1);
        for (int plane = 1; plane < 3; plane++)
            assert_chroma(&yuv, plane, !samplings[i][0], samplings[i][0] == 4 ? 5 : 3);
        tsr_image_free(&gray);
        tsr_image_free(&yuv);
        free(frame.bytes);
    }
}

static void colour_is_that_of_the_same_bytes_in_a_file(void **state)
{
    (void)state;
    jpeg_frame frame = encode(2, 1);
    tsr_image rgb = blank(TSR_RGB, WIDTH), file;
    assert_true(tsr_decode_mjpeg(frame.bytes, frame.count, &rgb));
    assert_int_equal(tsr_image_decode(frame.bytes, frame.count, NULL, &file, NULL), TSR_OK);
    assert_memory_equal(rgb.planes[0].data, file.planes[0].data, 3 * WIDTH * HEIGHT);
    tsr_image_free(&rgb);
    tsr_image_free(&file);
    free(frame.bytes);
}

static void a_frame_may_lack_its_end_mark_but_no_pixel(void **state)
{
    (void)state;
    jpeg_frame frame = encode(2, 1);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        tsr_image image = blank(formats[i], WIDTH), narrow = blank(formats[i], WIDTH - 1);
        for (size_t count = 0; count <= frame.count; count++)
            assert_int_equal(tsr_decode_mjpeg(frame.bytes, count, &image),
                             count >= frame.count - 2);
        assert_false(tsr_decode_mjpeg(frame.bytes, frame.count, &narrow));
        frame.bytes[frame.count - 1] = 0x55; /* a stray marker in its place */
        assert_true(tsr_decode_mjpeg(frame.bytes, frame.count, &image));
        tsr_image_free(&image);
        tsr_image_free(&narrow);
    }
    free(frame.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sampling_gives_its_own_luma_and_chroma),
        cmocka_unit_test(colour_is_that_of_the_same_bytes_in_a_file),
        cmocka_unit_test(a_frame_may_lack_its_end_mark_but_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
