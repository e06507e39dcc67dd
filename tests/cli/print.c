/* print. */
#include "tests/cli/support/shell.h"
#include "tests/support/boards.h"

#include <math.h>

static void a_printed_board_is_found_upright(void **state)
{
    (void)state;
    run_json("tarsier print --board 9x6 --square 0.005 -o board.png --json");
    assert_json("/0/square", "0.005");
    tsr_image picture = load_picture("board.png");
    tsr_context *context = one_thread_context();
    tsr_position corners[54];
    tsr_count count;
    assert_ok(context, tsr_chessboard(context, &picture, NULL, corners, 54, &count, NULL));
    assert_int_equal(count.stored, 54);
    assert_true(fabsf(corners[0].x - 39.5f) < 0.02f && fabsf(corners[0].y - 39.5f) < 0.02f);
    assert_true(fabsf(corners[53].x - 199.5f) < 0.02f && fabsf(corners[53].y - 139.5f) < 0.02f);
    tsr_context_destroy(context);
    tsr_image_free(&picture);
}

static void an_svg_has_its_true_size(void **state)
{
    (void)state;
    const char *svg = run_ok("tarsier print --board 4x3 --square 0.025");
    assert_contains(svg, "width=\"175mm\" height=\"158mm\" viewBox=\"0 0 175 158\"");
    assert_contains(svg, "scale(25)\" d=\"M1 1h1v1h-1zM3 1h1v1h-1zM5 1h1v1h-1z\nM2 2");
    assert_contains(run_ok("tarsier print --board 9x6 -o a.svg"),
                    "--square 0.02, when printed at 240 x 188 mm");
    assert_contains(run_ok("tarsier print --tag 3 --tag-size 0.08"), "scale(10)");
}

static void wrong_requests_are_named(void **state)
{
    (void)state;
    assert_line_fails("tarsier print", 2, "--board or --tag");
    assert_line_fails("tarsier print --board 2x6", 2, "3 to 60");
    assert_line_fails("tarsier print --board 9x6 --tag 1", 2, "--tag");
    assert_line_fails("tarsier print --tag 587", 2, "0 to 586");
    assert_line_fails("tarsier print --tag 1 -o a.pdf", 2, "a.pdf");
    assert_line_fails("tarsier print --tag 1 -o nowhere/a.svg", 1, "nowhere");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_printed_board_is_found_upright),
                                       cmocka_unit_test(an_svg_has_its_true_size),
                                       cmocka_unit_test(wrong_requests_are_named)};
    return run_in_scratch_folder(tests);
}
