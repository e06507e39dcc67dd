/* Reading and writing each type of image file. */
#include "tests/support/files.h"
#include "tests/support/samples.h"

#include <stdlib.h>
#include <string.h>
#include <tarsier/io.h>
#include <unistd.h>

#include <jpeglib.h>

#define LITERAL(text) text, sizeof(text) - 1
#define NPY(type, order, shape) \
    "\x93NUMPY\1\0\x38\0{'descr':'" type "','fortran_order':" order ",'shape':" shape "}\n"

static tsr_error error;

static tsr_image load(const char *path)
{
    tsr_image image = {0};
    if (tsr_image_load(path, NULL, &image, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return image;
}

static void save_noise(const char *path, tsr_format format, bool check)
{
    random_state random = {format};
    tsr_image image = image_create(13, 7, format);
    image_fill_noise(&image, &random);
    assert_int_equal(tsr_image_save(path, &image, &error), TSR_OK);
    tsr_image loaded = load(path);
    if (check)
        assert_images_equal(&loaded, &image);
    tsr_image_free(&loaded);
    image_destroy(&image);
}

static void lossless_files_keep_every_bit(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        tsr_format formats[8];
    } cases[] = {
        {"a.PNG", {TSR_GRAY8, TSR_GRAY16, TSR_RGB, TSR_RGBA}},
        {"a.pgm", {TSR_GRAY8, TSR_GRAY16}},
        {"a.ppm", {TSR_RGB}},
        {"a.pnm", {TSR_GRAY8, TSR_GRAY16, TSR_RGB}},
        {"a.npy", {TSR_GRAY8, TSR_GRAY16, TSR_S16, TSR_S32, TSR_F32, TSR_RGB, TSR_RGBA}},
        {"a.Data", {TSR_RGBA}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (const tsr_format *format = cases[i].formats; *format; format++)
            save_noise(cases[i].path, *format, true);
}

static void channels_are_put_in_the_file_s_order(void **state)
{
    (void)state;
    uint8_t pixel[] = {1, 2, 3, 4};
    tsr_image image = tsr_image_wrap(pixel, 1, 1, 0, TSR_BGRA);
    assert_int_equal(tsr_image_save("a.ppm", &image, &error), TSR_OK);
    assert_file_holds("a.ppm", "P6\n1 1\n255\n\3\2\1");
    image.format = TSR_GRAY8;
    assert_int_equal(tsr_image_save("a.data", &image, &error), TSR_OK);
    char *bytes = read_file("a.data", NULL);
    assert_memory_equal(bytes, "\1\0\0\0\1\0\0\0\1\1\1\xff", 12);
    free(bytes);
}

static void unscaled_keeps_small_values_and_still_narrows_deep_color(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"P3 1 1 3 1 2 3", "\1\2\3"},
                                           {"P5 3 1 3\n\1\2\3", "\1\2\3"},
                                           {"P3 1 1 65535 256 514 65535", "\1\2\xff"}};
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.unscaled = true;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_image image;
        assert_int_equal(
            tsr_image_decode(cases[i][0], strlen(cases[i][0]), &params, &image, &error), TSR_OK);
        assert_memory_equal(image.planes[0].data, cases[i][1], 3);
        tsr_image_free(&image);
    }
}

static void files_of_other_programs_are_read(void **state)
{
    (void)state;
    static const struct {
        const char *bytes;
        size_t count;
        tsr_format format;
        int32_t width, height;
        double samples[6];
    } cases[] = {
        {LITERAL("P5 #a\r\n#b\n2#c\n 1\n255\n\n#"), TSR_GRAY8, 2, 1, {'\n', '#'}},
        {LITERAL("P5 2 1 1023 \3\xff\0\1"), TSR_GRAY16, 2, 1, {1023, 1}},
        {LITERAL("P2\r\n3 1\r\n15\r\n0 1 15"), TSR_GRAY8, 3, 1, {0, 17, 255}},
        {LITERAL("P2 3 1 999 1 2 3"), TSR_GRAY16, 3, 1, {1, 2, 3}},
        {LITERAL("P3 1 1 255 1 2 3\n"), TSR_RGB, 1, 1, {1, 2, 3}},
        {LITERAL("P6 1 1 65535 \xff\xff\1\1\0\0"), TSR_RGB, 1, 1, {255, 1, 0}},
        {LITERAL("P1 3 1 01 0"), TSR_GRAY8, 3, 1, {255, 0, 255}},
        {LITERAL("P4 2 2 \x80\x40"), TSR_GRAY8, 2, 2, {0, 255, 255, 0}},
        {LITERAL(NPY(">i2", "False", "(1, 2)   ") "\xff\xfe\1\0"), TSR_S16, 2, 1, {-2, 256}},
        {LITERAL(NPY("|u1", "True ", "(2, 3)   ") "\1\4\2\5\3\6"),
         TSR_GRAY8,
         3,
         2,
         {1, 2, 3, 4, 5, 6}},
        {LITERAL(NPY("|b1", "False", "(2,)     ") "\1\0"), TSR_GRAY8, 2, 1, {255, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_image image = {0};
        if (tsr_image_decode(cases[i].bytes, cases[i].count, NULL, &image, &error) != TSR_OK)
            fail_msg("case %zu: %s", i, error.text);
        assert_int_equal(image.format, cases[i].format);
        assert_int_equal(image.width, cases[i].width);
        assert_int_equal(image.height, cases[i].height);
        int32_t row = image.width * (image.format == TSR_RGB ? 3 : 1);
        for (int32_t n = 0; n < row * image.height; n++)
            assert_true(image_get(&image, n % row, n / row) == cases[i].samples[n]);
        tsr_image_free(&image);
    }
}

static void bad_files_are_refused_by_cause(void **state)
{
    (void)state;
    static const struct {
        const char *path, *bytes;
        size_t count;
        const char *cause;
    } cases[] = {
        {"a.png", LITERAL(""), "a.png: the file is empty"},
        {"a.png", LITERAL("hello"), "not a PNG, JPEG"},
        {"a.pgm", LITERAL("P5 16000 16000 255 abc"), "promises 16000x16000"},
        {"a.pgm", LITERAL("P5 20000 20000 255 abc"), "limit of 268435456 pixels"},
        {"a.pgm", LITERAL("P5 65536 1 255 abc"), "1 to 65535"},
        {"a.pgm", LITERAL("P5 99999999999999999999999 1 255 a"), "no valid number"},
        {"a.pgm", LITERAL("P5 -1 1 255 a"), "no valid number"},
        {"a.pgm", LITERAL("P5 1 1 0 a"), "the maximum is 0"},
        {"a.pgm", LITERAL("P2 1 1 9 10"), "above the maximum"},
        {"a.data", LITERAL("\xff\xff\xff\xff\1\0\0\0abcd"), "the size is -1x1"},
        {"a.data", LITERAL("\0\x20\0\0\0\x20\0\0abcd"), "promises 8192x8192"},
        {"a.npy", LITERAL(NPY("<c8", "False", "(1, 1)   ") "12345678"), "type is c8"},
        {"a.npy", LITERAL(NPY("|u1", "False", "(1, 1, 2)") "12"), "shape must be"},
        {"a.npy", LITERAL(NPY("|u1", "False", "(999,999)") "12"), "promises 999x999"},
        {"a.npy", LITERAL(NPY("|u1", "False", "(-1, 1)  ") "12"), "no valid shape"},
        {"a.npy", LITERAL("\x93NUMPY\2\0\xff\xff\xff\xff"), "no valid length"},
        {"a.png",
         LITERAL("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x3e\x80\0\0\x3e\x80\x08\0\0\0\0\x64\x15\x80\x02"
                 "\0\0\0\0IDAT"),
         "promises 16000x16000"},
    };
    tsr_image image = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(cases[i].path, cases[i].bytes, cases[i].count);
        assert_true(tsr_image_load(cases[i].path, NULL, &image, &error) < 0);
        assert_contains(error.text, cases[i].cause);
        assert_null(image.planes[0].data);
    }
    assert_error(tsr_image_load("none", NULL, &image, &error), TSR_ERROR_IO, error, "No such file");
    assert_error(tsr_image_load(".", NULL, &image, &error), TSR_ERROR_IO, error, "directory");
    assert_int_equal(tsr_image_load(NULL, NULL, &image, NULL), TSR_ERROR_INVALID);
}

static void a_file_cut_anywhere_or_past_the_limit_is_refused(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.png", "a.jpg", "a.ppm", "a.npy", "a.data"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        save_noise(paths[i], TSR_RGB, false);
        size_t count = 0;
        char *bytes = read_file(paths[i], &count);
        tsr_load_params params = TSR_LOAD_DEFAULTS;
        params.type = tsr_file_type_of(paths[i]);
        tsr_image image = {0};
        const size_t needed =
            params.type == TSR_FILE_JPEG ? count - 2 : count; /* less its end mark */
        for (size_t kept = 1; kept < needed; kept++)
            assert_int_equal(tsr_image_decode(bytes, kept, &params, &image, NULL),
                             TSR_ERROR_FORMAT);
        params.max_pixels = 0;
        assert_int_equal(tsr_image_decode(bytes, count, &params, &image, NULL), TSR_OK);
        tsr_image_free(&image);
        params.max_pixels = 13 * 7 - 1;
        assert_error(tsr_image_decode(bytes, count, &params, &image, &error), TSR_ERROR_FORMAT,
                     error, "limit of 90 pixels");
        free(bytes);
    }
}

/* The mark of the end is sought block by block, and may lie across two. */
static void bytes_after_the_end_are_ignored(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.png", "a.jpg"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        save_noise(paths[i], TSR_RGB, false);
        tsr_image expected = load(paths[i]);
        size_t count = 0;
        free(read_file(paths[i], &count));
        for (size_t extra = 4080; extra < 4100; extra++) {
            assert_int_equal(truncate(paths[i], (off_t)(count + extra)), 0);
            tsr_image image = load(paths[i]);
            assert_images_equal(&image, &expected);
            tsr_image_free(&image);
        }
        tsr_image_free(&expected);
    }
}

static void write_progressive_ramp(const char *path)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    FILE *file = fopen(path, "wb");
    jpeg_create_compress(&codec);
    jpeg_stdio_dest(&codec, file);
    codec.image_width = codec.image_height = 32;
    codec.input_components = 1;
    codec.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&codec);
    jpeg_simple_progression(&codec);
    jpeg_start_compress(&codec, TRUE);
    for (int y = 0; y < 32; y++) {
        JSAMPLE samples[32];
        JSAMPROW row = memset(samples, 4 * y, sizeof samples);
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    fclose(file);
}

static void progressive_grey_jpeg_is_read_and_its_header_doubted(void **state)
{
    (void)state;
    write_progressive_ramp("a.jpg");
    tsr_image image = load("a.jpg");
    assert_int_equal(image.format, TSR_GRAY8);
    for (int y = 1; y < 32; y++)
        assert_in_range(image_get(&image, y, y), 4 * y - 2, 4 * y + 2);
    tsr_image_free(&image);

    size_t count = 0;
    char *bytes = read_file("a.jpg", &count);
    char *frame_header = memmem(bytes, count, "\xff\xc2", 2);
    memset(frame_header + 5, 0x30, 4);
    assert_error(tsr_image_decode(bytes, count, NULL, &image, &error), TSR_ERROR_FORMAT, error,
                 "promises 12336x12336");
    free(bytes);
}

static void a_pipe_is_read_like_a_file(void **state)
{
    (void)state;
    int ends[2];
    char path[32];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], LITERAL("P2 2 1 255 7 9")), 14);
    close(ends[1]);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    tsr_image image = load(path);
    assert_memory_equal(image.planes[0].data, "\7\11", 2);
    tsr_image_free(&image);
    close(ends[0]);
}

static void several_images_make_one_array(void **state)
{
    (void)state;
    int16_t values[] = {1, 2, 3, 4, 5, 6};
    const tsr_image layers[] = {tsr_image_wrap(values, 3, 1, 0, TSR_S16),
                                tsr_image_wrap(values + 3, 3, 1, 0, TSR_S16)};
    char bytes[256] = "";
    FILE *stream = fmemopen(bytes, sizeof bytes, "w");
    assert_int_equal(tsr_image_write(stream, TSR_FILE_PNG, layers, 2, NULL), TSR_ERROR_UNSUPPORTED);
    assert_int_equal(tsr_image_write(stream, TSR_FILE_NPY, layers, 2, NULL), TSR_OK);
    fclose(stream);
    assert_memory_equal(bytes, "\x93NUMPY\1\0\x76\0", 10);
    assert_contains(bytes + 10, "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 1, 3), }");
    assert_memory_equal(bytes + 128, values, sizeof values);
}

static void a_deep_pgm_states_its_white_if_all_samples_keep_to_it(void **state)
{
    (void)state;
    static const struct {
        int32_t white;
        uint16_t last;
        const char *header;
    } cases[] = {{1023, 1023, "P5\n1 2\n1023\n"},
                 {1023, 1024, "P5\n1 2\n65535\n"},
                 {256, 9, "P5\n1 2\n256\n"},
                 {255, 9, "P5\n1 2\n65535\n"}};
    uint16_t values[2] = {7};
    const tsr_image image = tsr_image_wrap(values, 1, 2, 0, TSR_GRAY16);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        values[1] = cases[i].last;
        char bytes[32] = "";
        FILE *stream = fmemopen(bytes, sizeof bytes, "w");
        assert_int_equal(tsr_image_write_pgm(stream, &image, cases[i].white, NULL), TSR_OK);
        fclose(stream);
        assert_string_equal(bytes, cases[i].header); /* the first sample starts with a 0 */
        const uint8_t samples[] = {0, 7, (uint8_t)(values[1] >> 8), (uint8_t)values[1]};
        assert_memory_equal(bytes + strlen(bytes), samples, sizeof samples);
    }
    assert_int_equal(tsr_image_write_pgm(stdout, &image, 65536, &error), TSR_ERROR_INVALID);
    assert_contains(error.text, "gray16_white is 65536");
}

/* A saturated orange, whose numbers differ well between the colour spaces. */
static void yuv_is_saved_in_its_true_colors(void **state)
{
    (void)state;
    static const tsr_format formats[] = {TSR_NV12, TSR_NV21, TSR_I420, TSR_YUYV, TSR_UYVY};
    static const char *const paths[] = {"a.jpg", "a.png", "a.ppm", "a.npy", "a.pgm"};
    static const uint8_t yuv[][3] = {
        {138, 70, 178}, {142, 62, 185}, {132, 76, 176}, {135, 69, 182}};
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(paths); i++) {
        tsr_image image = image_create(19, 7, formats[i / 5]);
        image.color_space = (tsr_color_space)(i % 4);
        for (int32_t k = 0; k < 3 * 19 * 7; k++)
            *sample_at(&image, k % 3, k / 3 % 19, k / 3 / 19) = yuv[i % 4][k % 3];
        assert_int_equal(tsr_image_save(paths[i % 5], &image, &error), TSR_OK);
        tsr_image loaded = load(paths[i % 5]);
        assert_int_equal(loaded.format, i % 5 == 4 ? TSR_GRAY8 : TSR_RGB);
        for (int32_t k = 0; k < 3 * 19 * 7; k++) {
            const int level = i % 5 < 4 ? (int[]){221, 121, 25}[k % 3] : i % 4 < 2 ? 142 : 135;
            assert_in_range(*sample_at(&loaded, k % 3, k / 3 % 19, k / 3 / 19), level - 3,
                            level + 3);
        }
        tsr_image_free(&loaded);
        image_destroy(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_files_keep_every_bit),
        cmocka_unit_test(channels_are_put_in_the_file_s_order),
        cmocka_unit_test(unscaled_keeps_small_values_and_still_narrows_deep_color),
        cmocka_unit_test(files_of_other_programs_are_read),
        cmocka_unit_test(bad_files_are_refused_by_cause),
        cmocka_unit_test(a_file_cut_anywhere_or_past_the_limit_is_refused),
        cmocka_unit_test(bytes_after_the_end_are_ignored),
        cmocka_unit_test(progressive_grey_jpeg_is_read_and_its_header_doubted),
        cmocka_unit_test(a_pipe_is_read_like_a_file),
        cmocka_unit_test(several_images_make_one_array),
        cmocka_unit_test(a_deep_pgm_states_its_white_if_all_samples_keep_to_it),
        cmocka_unit_test(yuv_is_saved_in_its_true_colors),
    };
    return run_in_scratch_folder(tests);
}
