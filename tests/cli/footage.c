/* Real footage, from a video file to a video file. */
#include "tests/cli/support/video.h"
#include "tests/support/data.h"

#define WALKERS "motion/walkers.mp4"

static void footage_is_tracked_from_mp4_to_mp4(void **state)
{
    (void)state;
    assert_int_equal(
        run_json("tarsier track \"$TARSIER_TEST_DATA/" WALKERS "\" -o seen.mp4 --json"), 150);
    assert_json("/149/timestamp_ms", "14900.000000");
    assert_string_equal(probe("seen.mp4", "codec_name,width,height,duration,nb_read_frames"),
                        "h264,640,480,15.000000,150\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(footage_is_tracked_from_mp4_to_mp4)};
    if (!has_test_data(WALKERS))
        return skip_without_test_data(WALKERS);
    return run_with_ffmpeg_module(tests);
}
