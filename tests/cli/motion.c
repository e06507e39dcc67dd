/* The command motion, and the example that counts people. */
#include "tests/cli/support/shell.h"
#include "tests/support/data.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/video.h>

#define WALKERS "\"$TARSIER_TEST_DATA/motion/walkers.mp4\""

enum {
    WIDTH = 96,
    HEIGHT = 64,
    FRAMES = 100
};

/* At 10 frames a second, a box goes right in frames 20 to 35, and left in 80 to 95. The first pixel
 * is the frame's number. */
static void write_video(void)
{
    tsr_video *video = NULL;
    assert_int_equal(tsr_video_open("in.y4m", 10, &video, NULL), TSR_OK);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        const tsr_image image = image_flat(WIDTH, HEIGHT, TSR_GRAY8, 100);
        const int32_t step = frame < 50 ? frame - 20 : 95 - frame;
        for (int32_t i = 0; step >= 0 && step < 16 && i < 12 * 20; i++)
            image_set(&image, 5 + 5 * step + i % 12, 30 + i / 12, 220);
        image_set(&image, 0, 0, frame);
        assert_int_equal(tsr_video_write(video, &image, NULL), TSR_OK);
        image_destroy(&image);
    }
    assert_int_equal(tsr_video_commit(video, NULL), TSR_OK);
}

static void assert_clip_holds(const char *path, size_t first, size_t last)
{
    const size_t count = run_json("tarsier minmax %s --roi 0,0,1,1 --json", path);
    assert_int_equal(count, last - first + 1);
    for (size_t i = 0; i < count; i++) {
        char pointer[32];
        snprintf(pointer, sizeof pointer, "/%zu/min", i);
        assert_int_equal(strtol(json_at(pointer), NULL, 10), first + i);
    }
}

static void boxes_and_numbers_what_moves(void **state)
{
    (void)state;
    write_video();
    assert_int_equal(
        run_json("tarsier motion in.y4m --json -o seen.y4m --output-mask m%%d.pgm --frames 90"),
        90);
    assert_json("/0/blobs", "[]");
    assert_json("/21/blobs", "[]");
    assert_json("/22/blobs/0/box", "[15,30,12,20]");
    assert_json("/35/blobs/0/id", "1");
    assert_json("/36/blobs", "[]");
    assert_json("/85/blobs/0/id", "2");
    run_json("tarsier blobs m20.pgm --json");
    assert_json("/0/blobs/0/box", "[5,30,12,20]");
    run_json("tarsier blobs seen.y4m --hsv 0:179,100:255,100:255 --frames 23 --json");
    assert_json("/21/blobs", "[]");
    assert_string_not_equal(json_at("/22/blobs"), "[]");
}

static void a_line_counts_what_passes_between_its_ends(void **state)
{
    (void)state;
    write_video();
    run_json("tarsier motion in.y4m --json --line 48,0,48,63 -o seen.y4m");
    assert_json("/26/crossings", "{\"left\":0,\"right\":0}");
    assert_json("/35/crossings", "{\"left\":0,\"right\":1}");
    assert_json("/99/crossings", "{\"left\":1,\"right\":1}");
    run_json("tarsier minmax seen.y4m --roi 48,5,1,1 --frames 1 --json");
    assert_json("/0/min", "255");
    assert_contains(run_ok("tarsier motion in.y4m --line 60,63,40,0 --frames 50"),
                    "0 left, 1 right");
    assert_contains(run_ok("tarsier motion in.y4m --line 48,0,48,30"), "0 left, 0 right");
    assert_contains(run_ok("tarsier motion in.y4m in.y4m --line 48,0,48,63 | tail -1"),
                    "1 left, 1 right");
    run_ok("tarsier convert in.y4m --rotate 90 --frames 50 -o turned.y4m");
    assert_contains(run_ok("tarsier blobs turned.y4m --line 0,48,63,48"), "0 up, 1 down");
    assert_contains(run_ok("tarsier blobs turned.y4m --line 63,48,0,48"), "0 up, 1 down");
    assert_line_fails("tarsier motion in.y4m --line 5,5,5,5", 2, "--line is");
    assert_line_fails("tarsier motion in.y4m --line 320,0,320,479", 2, "lies outside");
    save_picture("one.png", four_dots());
    assert_line_fails("tarsier blobs one.png --line 5,0,5,9", 2, "needs a stream");
}

static void options_narrow_what_counts(void **state)
{
    (void)state;
    write_video();
    run_json("tarsier motion in.y4m --json --min-area 241");
    assert_json("/30/blobs", "[]");
    run_json("tarsier motion in.y4m --json --min-frames 1 --roi 40,10,50,50");
    assert_json("/24/blobs", "[]");
    assert_json("/27/blobs/0/box", "[40,30,12,20]");
    const tsr_image mask = image_flat(WIDTH, HEIGHT, TSR_GRAY8, 255);
    for (int32_t i = 0; i < WIDTH * 40; i++)
        image_set(&mask, i % WIDTH, i / WIDTH, 0);
    save_picture("low.png", mask);
    run_json("tarsier motion in.y4m --json --mask low.png");
    assert_json("/30/blobs/0/box", "[55,40,12,10]");
}

static void pictures_make_a_stream_and_each_video_starts_anew(void **state)
{
    (void)state;
    write_video();
    run_ok("tarsier blur in.y4m --box 1 --frames 21 -o f%%d.png");
    run_json("tarsier motion f0.png f20.png --json");
    assert_json("/1/blobs/0/box", "[5,30,12,20]");
    assert_contains(run_ok("tarsier motion f20.png"), "the first frame is the background");
    run_ok("tarsier blur f20.png --box 1 -o one.y4m");
    run_json("tarsier motion in.y4m one.y4m --min-frames 1 --json");
    assert_json("/100/blobs", "[]");
}

static void each_spell_gets_a_clip_and_older_clips_stay(void **state)
{
    (void)state;
    write_video();
    write_literal("e1.y4m", "older");
    run_json("tarsier motion in.y4m --events e%%d.y4m --json");
    assert_json("/21/clip", "absent");
    assert_json("/22/clip", "\"e0.y4m\"");
    assert_json("/90/clip", "\"e2.y4m\"");
    assert_file_holds("e1.y4m", "older");
    assert_int_equal(count_files("e*"), 3);
    assert_clip_holds("e0.y4m", 12, 55);
    assert_clip_holds("e2.y4m", 72, 99);
    assert_contains(run_ok("tarsier motion in.y4m --events l%%d.y4m --lead-in 9 --lead-out 0"),
                    "2 clips");
    assert_clip_holds("l0.y4m", 0, 35);
    assert_clip_holds("l1.y4m", 36, 95);
    run_ok("tarsier motion in.y4m --events none%%d.y4m --frames 20");
    assert_int_equal(count_files("none*"), 0);
}

static void a_failed_source_keeps_its_clip(void **state)
{
    (void)state;
    write_video();
    assert_line_fails("head -c 190000 in.y4m | tarsier motion - --events cut%d.y4m --lead-in 0", 1,
                      "");
    assert_clip_holds("cut0.y4m", 22, 29);
}

static void a_full_disk_keeps_the_clip(void **state)
{
    (void)state;
    write_video();
    assert_line_fails(WITH_SMALL_DISK(50) "tarsier motion in.y4m --events full%d.y4m --lead-in 0",
                      1, "File too large");
    assert_clip_holds("full0.y4m", 22, 25);
}

static void bad_options_are_refused_at_once(void **state)
{
    (void)state;
    assert_line_fails("tarsier motion scene --events clip.y4m", 2, "numbered videos");
    assert_line_fails("tarsier motion scene --events clip%d.png", 2, "numbered videos");
    assert_line_fails("tarsier motion scene --frames 1 --events absent/%d.y4m", 1, "absent");
    assert_line_fails("tarsier motion scene --lead-in 1", 2, "needs --events");
    assert_line_fails("tarsier motion scene --events c%d.y4m --lead-in 60", 2, "in memory");
    assert_line_fails("tarsier motion scene --close 4", 2, "odd");
    assert_line_fails("tarsier motion scene --rate 2", 2, "--rate");
    assert_line_fails("people_counter scene 100", 2, "usage");
}

static void the_counter_counts_each_direction(void **state)
{
    (void)state;
    write_video();
    assert_string_equal(run_ok("people_counter in.y4m"),
                        "frame 28: person 1 went right; 0 left, 1 right\n"
                        "frame 88: person 2 went left; 1 left, 1 right\n"
                        "in all: 1 left, 1 right\n");
    assert_string_equal(run_ok("people_counter in.y4m 97"), "in all: 0 left, 0 right\n");
}

/* Of the blob whose box holds the place and is no larger than two people; or 0. */
static long id_at(int32_t frame, int32_t x, int32_t y)
{
    for (int32_t i = 0;; i++) {
        char pointer[48];
        long box[4];
        for (int32_t part = 0; part < 4; part++) {
            snprintf(pointer, sizeof pointer, "/%d/blobs/%d/box/%d", frame, i, part);
            if (strcmp(json_at(pointer), "absent") == 0)
                return 0;
            box[part] = strtol(json_at(pointer), NULL, 10);
        }
        snprintf(pointer, sizeof pointer, "/%d/blobs/%d/id", frame, i);
        if (x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3] &&
            box[2] < 80 && box[3] < 120)
            return strtol(json_at(pointer), NULL, 10);
    }
}

/* The places are model-labelled, from the frames. */
static void walkers_keep_their_ids(void **state)
{
    (void)state;
    static const int32_t walks[][2][3] = {
        {{25, 567, 250}, {125, 490, 125}}, /* the first of a pair */
        {{50, 578, 250}, {125, 564, 125}},
        {{75, 230, 165}, {125, 472, 205}}, /* who passes through the group at the sign */
        {{100, 190, 62}, {125, 132, 75}}   /* far off */
    };
    assert_int_equal(run_json("tarsier motion " WALKERS " --json"), 150);
    long ids[COUNT_OF(walks)];
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        ids[i] = id_at(walks[i][0][0], walks[i][0][1], walks[i][0][2]);
        assert_in_range(ids[i], 1, 14);
        assert_int_equal(id_at(walks[i][1][0], walks[i][1][1], walks[i][1][2]), ids[i]);
        assert_true(i == 0 || ids[i] != ids[i - 1]);
    }
    assert_int_equal(id_at(47, 486, 220), ids[0]); /* the second of the pair, briefly apart */
    assert_int_equal(id_at(77, 410, 183), ids[0]);
    assert_int_equal(id_at(25, 222, 215), 0); /* where one stood in the first frame */
    assert_contains(run_ok("people_counter " WALKERS " 70"), "in all: 3 left, 2 right");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_and_numbers_what_moves),
        cmocka_unit_test(a_line_counts_what_passes_between_its_ends),
        cmocka_unit_test(options_narrow_what_counts),
        cmocka_unit_test(pictures_make_a_stream_and_each_video_starts_anew),
        cmocka_unit_test(each_spell_gets_a_clip_and_older_clips_stay),
        cmocka_unit_test(a_failed_source_keeps_its_clip),
        cmocka_unit_test(a_full_disk_keeps_the_clip),
        cmocka_unit_test(bad_options_are_refused_at_once),
        cmocka_unit_test(the_counter_counts_each_direction),
        cmocka_unit_test(walkers_keep_their_ids),
    };
    const bool has_video = has_test_data("motion/walkers.mp4");
    const int failures = _cmocka_run_group_tests("tests", tests, COUNT_OF(tests) - !has_video,
                                                 enter_scratch_folder, leave_scratch_folder);
    return failures || has_video ? failures : skip_without_test_data("motion/walkers.mp4");
}
