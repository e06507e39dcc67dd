/* Willem van Schaik's PngSuite, and one photo stored in each of EXIF's eight orientations. */
#include "tests/support/files.h"

#include <glob.h>
#include <stdlib.h>
#include <tarsier/io.h>
#include <unistd.h>

static tsr_image load(const char *path)
{
    tsr_image image = {0};
    tsr_error error;
    if (tsr_image_load(path, NULL, &image, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return image;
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
        sum +=
            digest(image.planes[0].data, tsr_image_bytes(image.width, image.height, image.format));
        tsr_image_free(&image);
    }
    globfree(&files);
    assert_int_equal(sum, UINT64_C(0x6e8ae67f380bf235));
}

/* The photos differ in the digit that each shows, and in JPEG's rounding. */
static void every_orientation_comes_upright(void **state)
{
    (void)state;
    tsr_image upright = load("exif/Portrait_1.jpg");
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
        cmocka_unit_test(every_orientation_comes_upright),
    };
    const char *data = getenv("TARSIER_TEST_DATA");
    if (!data || chdir(data) != 0)
        return skip_suite("TARSIER_TEST_DATA names no folder");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
