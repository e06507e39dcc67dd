/* What follows a picture's last row: odd endings of JPEG, and further pictures. */
#include "tests/io/makers.h"
#include "tests/support/images.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/io.h>

#include <jpeglib.h>

#define LITERAL(text) text, sizeof(text) - 1

typedef enum jpeg_kind {
    BASELINE,
    RESTARTS,
    PROGRESSIVE,
    SCAN_FOR_EACH_CHANNEL,
    KIND_COUNT
} jpeg_kind;

typedef struct content {
    uint8_t bytes[16384];
    size_t count;
} content;

static tsr_error error;

static void append(content *file, const void *bytes, size_t count)
{
    assert_true(file->count + count <= sizeof file->bytes);
    memcpy(file->bytes + file->count, bytes, count);
    file->count += count;
}

/* With `attachments`, the header says that more pictures belong to this one, as a phone's does. */
static content make_jpeg(jpeg_kind kind, bool attachments)
{
    static const jpeg_scan_info scans[] = {
        {1, {0}, 0, 63, 0, 0}, {1, {1}, 0, 63, 0, 0}, {1, {2}, 0, 63, 0, 0}};
    content file;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = file.bytes;
    unsigned long count = sizeof file.bytes;
    jpeg_create_compress(&codec);
    jpeg_mem_dest(&codec, &bytes, &count);
    codec.image_width = codec.image_height = 32;
    codec.input_components = 3;
    codec.in_color_space = JCS_RGB;
    jpeg_set_defaults(&codec);
    codec.restart_in_rows = kind == RESTARTS;
    if (kind == PROGRESSIVE)
        jpeg_simple_progression(&codec);
    if (kind == SCAN_FOR_EACH_CHANNEL) {
        codec.scan_info = scans;
        codec.num_scans = 3;
    }
    jpeg_start_compress(&codec, TRUE);
    if (attachments)
        jpeg_write_marker(&codec, JPEG_APP0 + 2, (const JOCTET *)"MPF\0II*", 8);
    random_state random = {3};
    for (int y = 0; y < 32; y++) {
        JSAMPLE samples[3 * 32];
        for (size_t i = 0; i < sizeof samples; i++)
            samples[i] = (JSAMPLE)random_bits(&random);
        jpeg_write_scanlines(&codec, &(JSAMPROW){samples}, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    file.count = count;
    return file;
}

/* Gives the status, and for TSR_OK sets a digest of the pixels. */
static tsr_status decode(const content *file, uint64_t *pixels)
{
    tsr_image image = {0};
    const tsr_status status = tsr_image_decode(file->bytes, file->count, NULL, &image, &error);
    *pixels = status == TSR_OK ? image_digest(&image) : 0;
    tsr_image_free(&image);
    return status;
}

static const uint8_t zeros[5000];

static void a_jpeg_with_all_its_rows_is_read_however_it_ends(void **state)
{
    (void)state;
    const struct {
        const void *bytes;
        size_t count;
    } endings[] = {{LITERAL("")},
                   {LITERAL("\xff")},
                   {LITERAL("\xff\x3c\xff\xd9")},
                   {LITERAL("\xff\xd3\xff\xd9")},
                   {LITERAL("\xff\xd9 and more")},
                   {zeros, 3},
                   {zeros, sizeof zeros}};
    for (jpeg_kind kind = 0; kind < KIND_COUNT; kind++) {
        const content whole = make_jpeg(kind, false);
        uint64_t expected = 0, actual = 0;
        assert_int_equal(decode(&whole, &expected), TSR_OK);
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            content file = whole;
            file.count -= 2;
            append(&file, endings[i].bytes, endings[i].count);
            if (decode(&file, &actual) != TSR_OK || actual != expected)
                fail_msg("kind %d, ending %zu: %s", kind, i, error.text);
        }
    }
}

static void a_jpeg_that_lacks_anything_is_refused_also_when_padded(void **state)
{
    (void)state;
    for (jpeg_kind kind = 0; kind < KIND_COUNT; kind++) {
        const content whole = make_jpeg(kind, false);
        for (size_t kept = 3; kept < whole.count - 2; kept++) {
            content file = whole;
            uint64_t pixels = 0;
            file.count = kept;
            assert_int_equal(decode(&file, &pixels), TSR_ERROR_FORMAT);
            append(&file, zeros, sizeof zeros);
            assert_int_equal(decode(&file, &pixels), TSR_ERROR_FORMAT);
        }
    }
}

static void assert_several(const content *file)
{
    uint64_t pixels = 0;
    assert_error(decode(file, &pixels), TSR_ERROR_UNSUPPORTED, error, "several pictures");
}

static void motion_jpeg_is_refused_but_a_photo_with_attachments_is_read(void **state)
{
    (void)state;
    for (jpeg_kind kind = 0; kind < KIND_COUNT; kind++) {
        const content frame = make_jpeg(kind, false);
        for (int variant = 0; variant < 4; variant++) {
            content file = frame;
            file.count -= variant & 1 ? 2 : 0;
            append(&file, zeros, variant & 2 ? 100 : 0);
            append(&file, frame.bytes, frame.count);
            assert_several(&file);
        }
        content photo = make_jpeg(kind, true);
        uint64_t pixels = 0;
        append(&photo, frame.bytes, frame.count);
        assert_int_equal(decode(&photo, &pixels), TSR_OK);
    }
}

static content content_of(const char *path, int copies)
{
    content file = {.count = 0};
    size_t count = 0;
    char *bytes = read_file(path, &count);
    for (int i = 0; i < copies; i++)
        append(&file, bytes, count);
    free(bytes);
    return file;
}

static void animations_and_joined_files_are_refused(void **state)
{
    (void)state;
    write_png("one.png", (png_kind){PNG_COLOR_TYPE_GRAY, .bits = 8, .frames = 1}, 1, 1,
              (const uint16_t[]){7});
    write_literal("binary.ppm", "P6 1 1 255\nabc");
    write_literal("plain.pgm", "P2 1 1 255\n7\n\n");
    write_npy("a.npy", "|u1", "(1, 1)", "a", 1);
    static const char *const paths[] = {"one.png", "binary.ppm", "plain.pgm", "a.npy"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const content once = content_of(paths[i], 1), twice = content_of(paths[i], 2);
        uint64_t pixels = 0;
        assert_int_equal(decode(&once, &pixels), TSR_OK);
        assert_several(&twice);
    }
    write_png("two.png", (png_kind){PNG_COLOR_TYPE_GRAY, .bits = 8, .frames = 2}, 1, 1,
              (const uint16_t[]){7});
    const content animation = content_of("two.png", 1);
    assert_several(&animation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jpeg_with_all_its_rows_is_read_however_it_ends),
        cmocka_unit_test(a_jpeg_that_lacks_anything_is_refused_also_when_padded),
        cmocka_unit_test(motion_jpeg_is_refused_but_a_photo_with_attachments_is_read),
        cmocka_unit_test(animations_and_joined_files_are_refused),
    };
    return run_in_scratch_folder(tests);
}
