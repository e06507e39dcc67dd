#include "tests/vm/support/pictures.h"

#include "tests/support/test.h"

#include <jpeglib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char camera_list[] = "/usr/share/libcamera/pipeline/virtual/virtual.yaml";

static uint8_t *row_of(const tsr_image *image, int64_t y)
{
    return (uint8_t *)image->planes[0].data + y * image->planes[0].stride;
}

static tsr_image draw_boxes(int number, int width, int height)
{
    tsr_image image;
    assert_int_equal(tsr_image_allocate(width, height, TSR_RGB, &image, NULL), TSR_OK);
    random_state random = {(uint64_t)number + 1};
    for (int box = 0; box < 40; box++) {
        int left = random_between(&random, 0, width - 40);
        int top = random_between(&random, 0, height - 40);
        int side = random_between(&random, 10, 40);
        uint32_t color = random_bits(&random);
        for (int y = top; y < top + side; y++)
            for (int x = left; x < left + side; x++)
                memcpy(row_of(&image, y) + 3 * x, &color, 3);
    }
    return image;
}

jpeg_bytes encode_picture(int number, int width, int height)
{
    tsr_image image = draw_boxes(number, width, height);
    jpeg_bytes jpeg = {0};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&codec);
    jpeg_mem_dest(&codec, &jpeg.bytes, &jpeg.count);
    codec.image_width = (JDIMENSION)width;
    codec.image_height = (JDIMENSION)height;
    codec.input_components = 3;
    codec.in_color_space = JCS_RGB;
    jpeg_set_defaults(&codec);
    jpeg_start_compress(&codec, TRUE);
    for (int y = 0; y < height; y++)
        jpeg_write_scanlines(&codec, &(JSAMPROW){row_of(&image, y)}, 1);
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    tsr_image_free(&image);
    return jpeg;
}

jpeg_bytes without_huffman_tables(jpeg_bytes jpeg)
{
    enum {
        HUFFMAN_TABLE = 0xc4,
        START_OF_SCAN = 0xda
    };
    unsigned long before = jpeg.count;
    for (size_t at = 2; jpeg.bytes[at + 1] != START_OF_SCAN;) {
        size_t length = 2 + jpeg.bytes[at + 2] * 256u + jpeg.bytes[at + 3];
        if (jpeg.bytes[at + 1] == HUFFMAN_TABLE) {
            jpeg.count -= length;
            memmove(jpeg.bytes + at, jpeg.bytes + at + length, jpeg.count - at);
        } else {
            at += length;
        }
    }
    assert_true(jpeg.count < before);
    return jpeg;
}

tsr_image decode_picture(jpeg_bytes jpeg, tsr_format format)
{
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct codec = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&codec);
    jpeg_mem_src(&codec, jpeg.bytes, jpeg.count);
    jpeg_read_header(&codec, TRUE);
    if (format == TSR_GRAY8) {
        codec.out_color_space = JCS_GRAYSCALE;
        codec.dct_method = JDCT_IFAST;
    }
    jpeg_start_decompress(&codec);
    tsr_image image;
    assert_int_equal(tsr_image_allocate((int32_t)codec.output_width, (int32_t)codec.output_height,
                                        format, &image, NULL),
                     TSR_OK);
    for (int y = 0; y < image.height; y++)
        jpeg_read_scanlines(&codec, &(JSAMPROW){row_of(&image, y)}, 1);
    jpeg_destroy_decompress(&codec);
    free(jpeg.bytes);
    return image;
}

tsr_image to_rgb(const tsr_image *image)
{
    tsr_context *context = NULL;
    tsr_image rgb;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    assert_int_equal(tsr_image_allocate(image->width, image->height, TSR_RGB, &rgb, NULL), TSR_OK);
    assert_ok(context, tsr_convert(context, image, &rgb));
    tsr_context_destroy(context);
    return rgb;
}

bool same_pixels(const tsr_image *a, const tsr_image *b)
{
    bool same = a->width == b->width && a->height == b->height && a->format == b->format;
    for (int y = 0; same && y < a->height; y++)
        same = memcmp(row_of(a, y), row_of(b, y), tsr_plane_row_bytes(a->format, 0, a->width)) == 0;
    return same;
}

void follow_pictures(unsigned *places, int picture, uint64_t dropped)
{
    enum {
        CYCLE = VIRTUAL_PICTURES * VIRTUAL_REPEATS
    };
    const unsigned before = *places ? *places : 1u << (CYCLE - 1);
    *places = 0;
    for (unsigned from = 0; from < CYCLE; from++) {
        for (unsigned step = 1; (before >> from & 1) && step <= dropped + 1; step++) {
            const unsigned place = (from + step) % CYCLE;
            if ((int)place / VIRTUAL_REPEATS == picture)
                *places |= 1u << place;
        }
    }
    assert_int_not_equal(*places, 0);
}

int add_virtual_cameras(void **state)
{
    (void)state;
    static const char cameras[] = "Pictures:\n"
                                  "  model: Known pictures\n"
                                  "  supported_formats:\n"
                                  "  - {width: 320, height: 240, frame_rates: [5, 60]}\n"
                                  "  frames: {path: /tmp/pictures}\n"
                                  "Bars:\n"
                                  "  model: Bars\n"
                                  "  supported_formats:\n"
                                  "  - {width: 400, height: 300}\n"
                                  "  test_pattern: bars\n";
    mkdir("/tmp/pictures", 0755);
    for (int number = 0; number < VIRTUAL_PICTURES; number++) {
        char path[64];
        assert_true(tsr_numbered_path("/tmp/pictures/%d.jpg", (uint64_t)number, path, sizeof path));
        jpeg_bytes jpeg = encode_picture(number, VIRTUAL_WIDTH, VIRTUAL_HEIGHT);
        assert_int_equal(tsr_file_save(path, jpeg.bytes, jpeg.count, NULL), TSR_OK);
        free(jpeg.bytes);
    }
    return tsr_file_save(camera_list, cameras, strlen(cameras), NULL);
}

int remove_virtual_cameras(void **state)
{
    (void)state;
    return remove(camera_list);
}
