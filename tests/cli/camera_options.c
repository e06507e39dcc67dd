/* The options of cameras, as far as a file can show them. */
#include "tests/cli/support/shell.h"

#include <stdio.h>

static void any_input_can_be_flipped(void **state)
{
    (void)state;
    write_literal("a.pgm", "P2 2 2 255 1 2 3 4");
    static const char *const cases[][2] = {
        {"none", "\1\2\3\4"}, {"h", "\2\1\4\3"}, {"v", "\3\4\1\2"}, {"hv", "\4\3\2\1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok("tarsier blur a.pgm --box 1 --flip %s -o b.pgm", cases[i][0]);
        tsr_image flipped = load_picture("b.pgm");
        assert_memory_equal(flipped.planes[0].data, cases[i][1], 4);
        tsr_image_free(&flipped);
    }
}

static void a_setting_that_the_source_lacks_is_named(void **state)
{
    (void)state;
    const char *printed = run_ok("tarsier corners scene --frames 1 --focus infinity "
                                 "--white-balance lock --sensor-mode 1640x1232:10 2>&1");
    assert_contains(printed, "has no focus to set");
    assert_contains(printed, "has no white balance to set");
    assert_contains(printed, "has no sensor mode to set");
}

static void wrong_values_are_refused(void **state)
{
    (void)state;
    static const char *const options[] = {
        "--focus 0",         "--focus -1",          "--white-balance 5",     "--white-balance 1e30",
        "--sensor-mode 640", "--sensor-mode 0x480", "--sensor-mode 64x48:0", "--flip x"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        char line[100];
        snprintf(line, sizeof line, "tarsier corners scene %s", options[i]);
        assert_line_fails(line, 2, "it must be");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_input_can_be_flipped),
        cmocka_unit_test(a_setting_that_the_source_lacks_is_named),
        cmocka_unit_test(wrong_values_are_refused),
    };
    return run_in_scratch_folder(tests);
}
