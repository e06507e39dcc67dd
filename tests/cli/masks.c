/* Transparency, masks and labels. */
#include "tests/cli/support/shell.h"
#include "tests/io/makers.h"

#include <png.h>

enum {
    SIDE = 64
};

static bool in_square(int32_t i)
{
    return i % SIDE >= 16 && i % SIDE < 48 && i / SIDE >= 16 && i / SIDE < 48;
}

/* A black square on transparent ground, which is black or nearly so. */
static void write_logo(png_kind kind, int32_t channels)
{
    static uint16_t samples[4 * SIDE * SIDE];
    for (int32_t i = 0; i < channels * SIDE * SIDE; i++) {
        const bool is_cover = i % channels == channels - 1 && in_square(i / channels);
        samples[i] = (uint16_t)(kind.has_key ? !is_cover : is_cover * ((1 << kind.bits) - 1));
    }
    write_png("logo.png", kind, SIDE, SIDE, samples);
}

static void transparency_is_laid_over_mid_grey(void **state)
{
    (void)state;
    static const struct {
        png_kind kind;
        int32_t channels;
    } cases[] = {{{PNG_COLOR_TYPE_GA, .bits = 16}, 2},
                 {{PNG_COLOR_TYPE_RGBA, .bits = 16}, 4},
                 {{PNG_COLOR_TYPE_GRAY, .bits = 8, .has_key = true}, 1},
                 {{PNG_COLOR_TYPE_GA, .bits = 8}, 2},
                 {{PNG_COLOR_TYPE_RGBA, .bits = 8}, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_logo(cases[i].kind, cases[i].channels);
        assert_contains(run_ok("tarsier corners logo.png"), ": 4 corners");
        assert_contains(run_ok("cat logo.png | tarsier corners -"), ": 4 corners");
        run_json("tarsier blobs logo.png --range 0:10 --json; tarsier minmax logo.png --json");
        assert_json("/0/blobs/0/box", "[16,16,32,32]");
        assert_json("/1/max", cases[i].kind.bits == 16 ? "32896" : "128");
    }
    run_ok("tarsier blur logo.png --box 1 -o kept.png; tarsier blur logo.png --box 1 -o flat.ppm");
    tsr_image kept = load_picture("kept.png"), flat = load_picture("flat.ppm");
    assert_memory_equal(kept.planes[0].data, "\0\0\0\0", 4);
    assert_memory_equal(flat.planes[0].data, "\200\200\200", 3);
    tsr_image_free(&kept);
    tsr_image_free(&flat);
}

static tsr_image disc(tsr_format format, double level)
{
    const int32_t channels = format == TSR_RGB ? 3 : 1;
    const tsr_image image = image_create(SIDE, SIDE, format);
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t i = 0; i < channels * SIDE; i++) {
            const int32_t dx = i / channels - 31, dy = y - 30;
            image_set(&image, i, y, i % channels == 0 && dx * dx + dy * dy < 400 ? level : 0);
        }
    }
    return image;
}

static void a_jpeg_gives_the_mask_or_the_edges_that_were_drawn(void **state)
{
    (void)state;
    save_picture("white.png", image_flat(SIDE, SIDE, TSR_GRAY8, 255));
    save_picture("exact.png", disc(TSR_GRAY8, 1));
    save_picture("white.jpg", disc(TSR_GRAY8, 255));
    save_picture("dim.jpg", disc(TSR_GRAY8, 90));
    save_picture("red.jpg", disc(TSR_RGB, 255));
    run_json("cp white.jpg misnamed.png; for mask in exact.png white.jpg dim.jpg red.jpg "
             "misnamed.png; do "
             "tarsier blobs white.png --mask $mask --json; done; tarsier lines exact.png white.jpg "
             "--edges --votes 20 --json");
    for (char pointer[] = "/1/blobs"; pointer[1] < '5'; pointer[1]++)
        assert_string_equal(json_at(pointer), json_at("/0/blobs"));
    assert_string_equal(json_at("/5/lines"), json_at("/6/lines"));
}

static void a_mask_that_excludes_everything_is_an_error(void **state)
{
    (void)state;
    save_picture("disc.png", disc(TSR_GRAY8, 255));
    save_picture("black.jpg", disc(TSR_GRAY8, 3));
    write_logo((png_kind){PNG_COLOR_TYPE_RGBA, .bits = 8}, 4);
    assert_line_fails("tarsier corners disc.png --mask logo.png", 1, "excludes every pixel");
    assert_line_fails("tarsier minmax disc.png --mask black.jpg", 1, "excludes every pixel");
    assert_line_fails("tarsier blobs disc.png --mask disc.png --roi 0,0,5,5", 1, "pixel of --roi");
}

static void labels_keep_their_classes_or_are_refused(void **state)
{
    (void)state;
    write_literal("in.pgm", "P2 4 1 255 10 20 200 210");
    write_png("bits.png", (png_kind){PNG_COLOR_TYPE_GRAY, .bits = 1}, 4, 1,
              (const uint16_t[]){0, 0, 1, 1});
    write_npy("bool.npy", "|b1", "(1, 4)", "\0\0\1\1", 4);
    run_json(
        "for labels in bits.png bool.npy; do tarsier train in.pgm --labels $labels --json; done");
    assert_json("/0/classes/1/mean", "[205,205,205]");
    assert_json("/1/classes/1/mean", "[205,205,205]");
    save_picture("labels.jpg", image_flat(4, 1, TSR_GRAY8, 0));
    assert_line_fails("tarsier train in.pgm --labels labels.jpg", 1, "is a JPEG");
    write_literal("deep.ppm", "P3 4 1 999 0 0 0 0 0 0 1 1 1 1 1 1");
    assert_line_fails("tarsier classify in.pgm --labels deep.ppm", 1, "more than 8 bits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transparency_is_laid_over_mid_grey),
        cmocka_unit_test(a_jpeg_gives_the_mask_or_the_edges_that_were_drawn),
        cmocka_unit_test(a_mask_that_excludes_everything_is_an_error),
        cmocka_unit_test(labels_keep_their_classes_or_are_refused),
    };
    return run_in_scratch_folder(tests);
}
