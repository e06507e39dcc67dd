/* No output destroys what the run reads. */
#include "tests/cli/support/shell.h"

#define FINGERPRINT "find . -type f ! -name .out ! -name .err ! -name before | sort | xargs cksum"

static void make_files(void)
{
    run_ok(
        "rm -rf ./*; mkdir s 'o[d]*'; b='tarsier blur scene --size 64x48 --frames';"
        "$b 3 -o v.y4m && $b 3 -o s/%%d.pgm && $b 1 -o p.png && cp p.png m.png &&"
        "cp s/0.pgm 'o[d]*/a0071.pgm' && cp v.y4m video.png && tarsier train p.png -o model.png &&"
        "echo 1 >kernel.png && echo 1 2 1 1 9 9 >samples.png && ln -s v.y4m soft.y4m &&"
        "echo P2 2 1 4095 9 900 >deep.pgm && echo P3 1 1 4095 9 90 900 >deep.ppm &&"
        "ln v.y4m hard.y4m && ln -s s folder && ln -s p.png picture.y4m && " FINGERPRINT
        " >before");
}

static void each_way_to_the_same_file_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"tarsier blur v.y4m -o v.y4m", "the output v.y4m would destroy the input v.y4m"},
        {"tarsier blur v.y4m -o ./s/../v.y4m", "the input v.y4m"},
        {"tarsier blur v.y4m -o soft.y4m", "the input v.y4m"},
        {"tarsier blur soft.y4m -o v.y4m", "the input soft.y4m"},
        {"tarsier blur v.y4m -o hard.y4m", "the input v.y4m"},
        {"tarsier blur - -o v.y4m <v.y4m", "the file on standard input"},
        {"tarsier blur /dev/stdin -o v.y4m <v.y4m", "the input /dev/stdin"},
        {"tarsier blur v.y4m -o - >>v.y4m", "the input v.y4m"},
        {"tarsier blur p.png -o p.png >>p.png", "the input p.png"},
        {"tarsier blur p.png -o picture.y4m", "the input p.png"},
        {"tarsier blur video.png --frames 1 -o video.png", "the input video.png"},
        {"tarsier blur m.png p.png --frames 1 -o p.png", "the input p.png"},
        {"tarsier train p.png -o p.png", "the input p.png"},
        {"tarsier stats p.png -o p.png", "the input p.png"},
        {"tarsier corners p.png -o p.png", "the input p.png"},
        {"tarsier tags p.png -o p.png", "the input p.png"},
        {"tarsier convert deep.pgm --equalize -o deep.pgm", "more than its 8 bits"},
        {"tarsier blur deep.ppm -o deep.ppm", "more than its 8 bits"},
        {"tarsier blur s/%d.pgm -o s/%d.pgm", "the input s/%d.pgm"},
        {"tarsier blur s/%d.pgm -o folder/%01d.pgm", "the input s/%d.pgm"},
        {"tarsier blur s/%d.pgm --frames 1 -o s/2.pgm", "the input s/%d.pgm"},
        {"tarsier blur s/1.pgm s/2.pgm -o s/%d.pgm",
         "output s/1.pgm would destroy the input s/1.pgm"},
        {"tarsier corners v.y4m --mask 'o[d]*/a0071.pgm' -o 'o[d]*/a%03d1.pgm'", "--mask"},
        {"tarsier corners p.png --mask m.png -o m.png", "the file of --mask, m.png"},
        {"tarsier threshold p.png --mask p.png -o p.png", "--mask"},
        {"tarsier blur p.png --kernel kernel.png -o kernel.png", "--kernel"},
        {"tarsier blur p.png --kernel - -o kernel.png <kernel.png", "--kernel"},
        {"tarsier classify p.png --model model.png -o model.png", "--model"},
        {"tarsier blobs p.png --model model.png -o model.png", "--model"},
        {"tarsier train p.png --samples samples.png -o samples.png", "--samples"},
        {"tarsier train p.png --labels s/0.pgm -o s/0.pgm", "--labels"}};
    make_files();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_line_fails(cases[i][0], 2, cases[i][1]);
    run_ok(FINGERPRINT " | cmp before -");
}

static void one_picture_is_filtered_onto_itself(void **state)
{
    (void)state;
    make_files();
    run_ok("tarsier blur p.png -o once.png && tarsier blur p.png -o p.png && cmp p.png once.png");
    run_ok("tarsier blur - -o m.png <m.png && cmp m.png once.png");
    run_ok("tarsier convert deep.pgm --rotate 90 -o deep.pgm && tarsier threshold m.png -o m.png");
    run_ok("tarsier blur deep.ppm --scale 0:4095 -o deep.ppm");
}

static void neighbours_of_an_input_are_written(void **state)
{
    (void)state;
    make_files();
    run_ok("tarsier blur s/%%d.pgm -o s/%%02d.pgm && tarsier blur s/%%d.pgm -o s/%%02d.pgm");
    run_ok("tarsier blur s/2.pgm -o s/%%d.pgm && tarsier blur s/2.pgm s/2.pgm -o s/%%d.pgm");
    run_ok("tarsier corners v.y4m --frames 2 --mask s/2.pgm -o s/%%d.pgm");
    assert_int_equal(count_files("s/*"), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_to_the_same_file_is_refused),
        cmocka_unit_test(one_picture_is_filtered_onto_itself),
        cmocka_unit_test(neighbours_of_an_input_are_written),
    };
    return run_in_scratch_folder(tests);
}
