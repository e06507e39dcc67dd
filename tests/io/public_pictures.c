/* Willem van Schaik's PngSuite, and one photo stored in each of EXIF's eight orientations. */
#include "tests/support/data.h"
#include "tests/support/files.h"

#include <glob.h>
#include <stdlib.h>
#include <tarsier/io.h>
#include <tarsier/iterator.h>
#include <unistd.h>

static tsr_image load(const char *path)
{
    tsr_image image = {0};
    tsr_error error;
    if (tsr_image_load(path, NULL, &image, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return image;
}

static uint64_t digest_of_pixels(const tsr_image *image)
{
    return digest(image->planes[0].data,
                  tsr_image_bytes(image->width, image->height, image->format));
}

/* The recorded sum comes from a separate decoder that does not use libpng. */
static void every_kind_of_png_gives_its_stored_samples(void **state)
{
    (void)state;
    glob_t files;
    assert_int_equal(glob("pngsuite/*.png", 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 161);
    uint64_t sum = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        tsr_image image = load(files.gl_pathv[i]);
        sum += digest_of_pixels(&image);
        tsr_image_free(&image);
    }
    globfree(&files);
    assert_int_equal(sum, UINT64_C(0x6e8ae67f380bf235));
}

/* This takes in the kinds of damage of PngSuite's own corrupt files: the signature, the colour
 * type, the depth, the checksums and a missing IDAT. Only a chunk without pixels may be passed
 * over. */
static void no_changed_byte_gives_other_pixels(void **state)
{
    (void)state;
    static const char *const paths[] = {"pngsuite/basn0g01.png", "pngsuite/basi3p02.png",
                                        "pngsuite/oi4n0g16.png"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tsr_image whole = load(paths[i]);
        size_t count = 0, refused = 0;
        char *bytes = read_file(paths[i], &count);
        for (size_t changed = 0; changed < count; changed++) {
            tsr_image image = {0};
            bytes[changed] ^= 0x21;
            const tsr_status status = tsr_image_decode(bytes, count, NULL, &image, NULL);
            bytes[changed] ^= 0x21;
            if (status == TSR_OK)
                assert_int_equal(digest_of_pixels(&image), digest_of_pixels(&whole));
            else
                assert_int_equal(status, TSR_ERROR_FORMAT);
            refused += status != TSR_OK;
            tsr_image_free(&image);
        }
        assert_in_range(refused, count - 32, count);
        free(bytes);
        tsr_image_free(&whole);
    }
}

/* The mean colours of three squares of 64 pixels, as ffmpeg's own decoder gives them. */
static void assert_is_the_portrait(const tsr_image *image)
{
    static const struct {
        int32_t x, y, color[3];
    } squares[] = {
        {100, 100, {179, 188, 199}}, {600, 1500, {143, 153, 163}}, {1000, 900, {116, 133, 143}}};
    assert_true(image->width == 1200 && image->height == 1800 && image->format == TSR_RGB);
    for (size_t i = 0; i < 3 * COUNT_OF(squares); i++) {
        const int32_t left = squares[i / 3].x, top = squares[i / 3].y;
        int32_t sum = 0;
        for (int32_t y = top; y < top + 64; y++) {
            const uint8_t *channel = (uint8_t *)tsr_row(tsr_iterate(image), y) + i % 3;
            for (int32_t x = left; x < left + 64; x++)
                sum += channel[3 * x];
        }
        assert_in_range(abs(sum - squares[i / 3].color[i % 3] * 64 * 64), 0, 2 * 64 * 64);
    }
}

/* The photos differ in the digit that each shows, and in JPEG's rounding. */
static void every_orientation_comes_upright(void **state)
{
    (void)state;
    tsr_image upright = load("exif/Portrait_1.jpg");
    assert_is_the_portrait(&upright);
    for (int orientation = 2; orientation <= 8; orientation++) {
        char path[40];
        snprintf(path, sizeof path, "exif/Portrait_%d.jpg", orientation);
        tsr_image image = load(path);
        assert_int_equal(image.width, upright.width);
        assert_int_equal(image.height, upright.height);
        const uint8_t *actual = image.planes[0].data;
        const uint8_t *expected = upright.planes[0].data;
        size_t compared = 0;
        size_t unlike = 0;
        size_t bytes = tsr_image_bytes(image.width, image.height, image.format);
        for (size_t i = 0; i < bytes; i += 7, compared++)
            unlike += abs(actual[i] - expected[i]) > 24;
        assert_in_range(unlike, 0, compared / 100);
        tsr_image_free(&image);
    }
    tsr_image_free(&upright);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_its_stored_samples),
        cmocka_unit_test(no_changed_byte_gives_other_pixels),
        cmocka_unit_test(every_orientation_comes_upright),
    };
    if (!has_test_data("pngsuite"))
        return skip_without_test_data("pngsuite");
    if (!has_test_data("exif"))
        return skip_without_test_data("exif");
    const char *data = getenv("TARSIER_TEST_DATA");
    if (!data || chdir(data) != 0)
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
