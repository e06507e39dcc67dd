/* Real footage: as a file, and through the ffmpeg program in both directions. */
#include "tests/cli/support/video.h"
#include "tests/support/data.h"

#define DECODE "ffmpeg -v error -i \"$TARSIER_TEST_DATA/lanes/solidWhiteRight.mp4\""

static void every_frame_of_a_video_gets_a_result(void **state)
{
    (void)state;
    assert_int_equal(run_json(DECODE " -f yuv4mpegpipe - | tarsier corners - --max 5 --json"), 221);
    assert_json("/220/frame", "220");
    assert_json("/220/width", "960");
    assert_json("/220/timestamp_ms", "8800.000000");
    assert_string_not_equal(json_at("/220/corners/4"), "absent");
}

static void a_file_gives_what_its_pipe_gives(void **state)
{
    (void)state;
    run_ok(
        DECODE
        " -frames:v 12 piped.y4m && tarsier blur piped.y4m -o x.y4m && tarsier blur "
        "\"$TARSIER_TEST_DATA/lanes/solidWhiteRight.mp4\" --frames 12 -o y.y4m && cmp x.y4m y.y4m");
}

static void other_chroma_layouts_give_the_same_corners(void **state)
{
    (void)state;
    run_ok(DECODE " -frames:v 1 a.y4m -frames:v 1 -pix_fmt yuv422p b.y4m"
                  " -frames:v 1 -pix_fmt yuv444p c.y4m");
    assert_int_equal(run_json("tarsier corners a.y4m b.y4m c.y4m --json"), 3);
    assert_string_equal(json_at("/1/corners"), json_at("/0/corners"));
    assert_string_equal(json_at("/2/corners"), json_at("/0/corners"));
}

static void ffmpeg_reads_annotated_video_of_odd_size(void **state)
{
    (void)state;
    run_ok("tarsier corners scene --size 65x49 --frames 4 -o - | ffmpeg -v error -i - 'f%%d.png'");
    assert_int_equal(count_files("f*.png"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_of_a_video_gets_a_result),
        cmocka_unit_test(a_file_gives_what_its_pipe_gives),
        cmocka_unit_test(other_chroma_layouts_give_the_same_corners),
        cmocka_unit_test(ffmpeg_reads_annotated_video_of_odd_size),
    };
    if (!has_test_data("lanes"))
        return skip_without_test_data("lanes");
    return run_with_ffmpeg_module(tests);
}
