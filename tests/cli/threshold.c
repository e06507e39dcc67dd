#include "tests/cli/support/shell.h"

#include <math.h>
#include <string.h>

/* `expected` has # for each marked pixel and a dot for each other, by rows. */
static void assert_marks(const char *arguments, const char *expected)
{
    run_json("tarsier threshold %s -o marks.png --json", arguments);
    tsr_image marks = load_picture("marks.png");
    assert_int_equal(marks.format, TSR_GRAY8);
    assert_int_equal(marks.width * marks.height, strlen(expected));
    for (int32_t i = 0; expected[i]; i++)
        assert_int_equal(image_get(&marks, i % marks.width, i / marks.width),
                         expected[i] == '#' ? 255 : 0);
    tsr_image_free(&marks);
}

static void otsu_chooses_unless_a_value_is_given(void **state)
{
    (void)state;
    write_literal("a.pgm", "P2 6 1 255 10 20 30 200 210 250");
    assert_marks("a.pgm", "...###");
    assert_json("/0/threshold", "30");
    assert_json("/0/marked", "3");
    assert_marks("a.pgm --invert", "###...");
    assert_marks("a.pgm --value 20", "..####");
    assert_marks("a.pgm --value 19.5", ".#####");
    assert_json("/0/threshold", "19.5");
    assert_marks("a.pgm --roi 3,0,3,1", "..#");
    write_literal("mask.pgm", "P2 6 1 255 0 0 0 1 1 0");
    assert_marks("a.pgm --mask mask.pgm", "....#.");
    assert_json("/0/threshold", "200");
    assert_marks("a.pgm --mask mask.pgm --invert", "...#..");
    assert_contains(run_ok("tarsier threshold a.pgm"), "threshold 30, 3 pixels marked (50.0%)");
}

static void the_adaptive_threshold_finds_ink_in_uneven_light(void **state)
{
    (void)state;
    write_literal("a.pgm", "P2 9 1 255 40 44 28 52 56 60 64 48 72");
    assert_marks("a.pgm --adaptive 3 --invert", "..#....#.");
    assert_json("/0/threshold", "null");
    assert_marks("a.pgm --adaptive 3 --offset -5", ".#.#..#.#");
}

static void deep_pictures_keep_their_units(void **state)
{
    (void)state;
    const double thermal[] = {29300, 29301, 29300, 29990, 29300, 30000};
    save_picture("a.png", image_from(6, 1, TSR_GRAY16, thermal));
    assert_marks("a.png", "...#.#");
    assert_json("/0/threshold", "29301");
    assert_marks("a.png --value 29300", ".#.#.#");
    assert_marks("a.png --adaptive 3 --offset -300", "...#..");
    assert_marks("a.png --scale 29990:30000 --value 128", ".....#");
    assert_json("/0/scale", "[29990,30000]");

    const double scores[] = {-3, (double)NAN, 0.1, HUGE_VAL, 7, 8};
    save_picture("a.npy", image_from(6, 1, TSR_F32, scores));
    assert_marks("a.npy", "...###");
    assert_marks("a.npy --value 0.1 --invert", "#.#...");
    save_picture("a.npy", image_from(3, 1, TSR_S16, (const double[]){-900, -800, -100}));
    assert_marks("a.npy", "..#");
    assert_json("/0/threshold", "-800");
}

static void wrong_options_are_refused(void **state)
{
    (void)state;
    write_literal("a.pgm", "P2 1 1 255 9");
    assert_line_fails("tarsier threshold a.pgm --value 256", 2, "must be 0 to 255");
    assert_line_fails("tarsier threshold a.pgm --value nan", 2, "--value");
    assert_line_fails("tarsier threshold a.pgm --adaptive 4", 2, "it must be odd");
    assert_line_fails("tarsier threshold a.pgm --adaptive 3 --offset 256", 2, "-255 to 255");
    assert_line_fails("tarsier threshold a.pgm --offset 1", 2, "needs --adaptive");
    assert_line_fails("tarsier threshold a.pgm --value 1 --adaptive 3", 2, "together");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(otsu_chooses_unless_a_value_is_given),
        cmocka_unit_test(the_adaptive_threshold_finds_ink_in_uneven_light),
        cmocka_unit_test(deep_pictures_keep_their_units),
        cmocka_unit_test(wrong_options_are_refused),
    };
    return run_in_scratch_folder(tests);
}
