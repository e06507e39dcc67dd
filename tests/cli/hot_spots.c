/* The thermal alarm, on a room that warms up. */
#include "tests/cli/support/shell.h"

/* A gentle slope with a stuck pixel, and `rise` more in a patch of 5x3. */
static void save_frame(const char *path, int32_t room, int32_t rise)
{
    const tsr_image frame = image_create(80, 60, TSR_GRAY16);
    for (int32_t y = 0; y < 60; y++) {
        for (int32_t x = 0; x < 80; x++) {
            const bool is_hot = x >= 50 && x < 55 && y >= 20 && y < 23;
            image_set(&frame, x, y, room + (is_hot ? rise : (x + 1) / 20 * 10 - 20));
        }
    }
    image_set(&frame, 7, 7, 60000);
    save_picture(path, frame);
}

static int save_frames(void **state)
{
    (void)state;
    save_frame("0.png", 29300, 1500);
    save_frame("1.png", 29300, 400);
    save_frame("2.png", 30300, 0);
    return 0;
}

static void only_a_spot_raises_the_alarm(void **state)
{
    (void)state;
    assert_string_equal(run_ok("tarsier convert %%d.png -o - | hot_spots -"),
                        "frame 0: ALARM; +1500 at 52.0,21.0\nframe 1: clear\nframe 2: clear\n");
    assert_string_equal(run_ok("hot_spots 1.png 400"), "frame 0: ALARM; +400 at 52.0,21.0\n");
}

static void the_video_shows_a_bright_spot_in_a_cyan_box(void **state)
{
    (void)state;
    run_ok("hot_spots %%d.png 500 seen.y4m && tarsier convert seen.y4m -o seen%%d.png");
    assert_int_equal(count_files("seen?.png"), 3);
    tsr_image seen = load_picture("seen0.png");
    assert_true(image_get(&seen, 3 * 52 + 1, 21) > 230 && image_get(&seen, 3 * 30 + 1, 40) < 30);
    assert_true(image_get(&seen, 3 * 52 + 1, 17) > image_get(&seen, 3 * 52, 17) + 80);
    tsr_image_free(&seen);
    write_literal("older.y4m", "older");
    assert_line_fails("hot_spots 0.png 500 older.y4m", 1, "exists");
    assert_file_holds("older.y4m", "older");
}

static void refuses_eight_bits_and_wrong_arguments(void **state)
{
    (void)state;
    save_picture("plain.png", four_dots());
    assert_line_fails("hot_spots plain.png", 1, "16-bit grey");
    assert_line_fails("hot_spots 0.png warm", 1, "usage");
    assert_line_fails("hot_spots missing.png", 1, "missing.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(only_a_spot_raises_the_alarm, save_frames),
        cmocka_unit_test_setup(the_video_shows_a_bright_spot_in_a_cyan_box, save_frames),
        cmocka_unit_test(refuses_eight_bits_and_wrong_arguments),
    };
    return run_in_scratch_folder(tests);
}
