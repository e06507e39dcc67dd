/* Help, wrong usage, failures, and the reports on the machine. */
#include "tests/cli/support/shell.h"

#include <generated/commands.h>
#include <stdlib.h>
#include <string.h>

static void every_command_has_help_with_an_example(void **state)
{
    (void)state;
#define NAME_OF(name) #name,
    static const char *const names[] = {FOR_EACH_COMMAND(NAME_OF)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char example[64];
        snprintf(example, sizeof example, "Example:\n  tarsier %s ", names[i]);
        assert_contains(run_ok("tarsier --help"), names[i]);
        assert_contains(run_ok("tarsier %s --help", names[i]), example);
    }
    assert_contains(run_ok("tarsier help corners"), "(default harris)");
    assert_contains(run_ok("tarsier corners --max 7 -h"), "(default 1000)");
    assert_contains(run_ok("tarsier calibrate -h"), "(default 9x6)");
    assert_string_equal(
        run_ok("tarsier tags -h | grep -oE '^[A-Z].*ptions:|^  --(family|serve|gain)'"),
        "Options:\n  --family\nCommon options:\n  --serve\nCamera options:\n  --gain\n");
    char of_headers[32];
    (void)snprintf(of_headers, sizeof of_headers, "%d.%d.%d", TSR_VERSION_MAJOR, TSR_VERSION_MINOR,
                   TSR_VERSION_PATCH);
    assert_string_equal(tsr_version(), of_headers);
    assert_contains(run_ok("tarsier --version"), of_headers);
}

static void wrong_usage_is_status_2(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"tarsier", "no command"},
        {"tarsier cornres", "no command 'cornres'"},
        {"tarsier corners", "needs an input"},
        {"tarsier info scene", "takes no input"},
        {"tarsier corners scene --blok 3", "no option --blok"},
        {"tarsier corners scene -x", "no option -x"},
        {"tarsier corners scene --b 3", "--block or --border"},
        {"tarsier sobel scene --mask a.png", "no option --mask"},
        {"tarsier corners scene --block", "--block needs a value"},
        {"tarsier corners scene -o ''", "--output needs a value"},
        {"tarsier corners scene --json=1", "takes no value"},
        {"tarsier corners scene --block 4", "block is 4; it must be 3, 5 or 7"},
        {"tarsier corners scene --block 3.5", "whole number"},
        {"tarsier corners scene --block 4294967299", "whole number"},
        {"tarsier corners scene --k nan", "finite number"},
        {"tarsier corners scene --k 0,04", "finite number"},
        {"tarsier corners scene --max -1", "--max is -1"},
        {"tarsier corners scene --repeat 0", "--repeat is 0"},
        {"tarsier corners scene --fps 0", "--fps is '0'"},
        {"tarsier corners scene --size 0x4", "--size is '0x4'"},
        {"tarsier corners scene --size 64", "WxH"},
        {"tarsier corners scene --border wrap", "reflect|replicate|constant"},
        {"tarsier sobel scene --border-value 9", "needs --border constant"},
        {"tarsier corners scene --score shi-tomasi --k 0.1", "--k does not apply"},
        {"tarsier corners scene --roi 1,2,3", "X,Y,W,H"},
        {"tarsier corners scene --roi 600,0,41,9", "outside scene, which is 640x480"},
        {"tarsier corners scene -o a.bmp", "must end in .png"},
        {"tarsier corners scene -o a.png --frames 2", "holds one picture"},
        {"tarsier corners scene scene -o a.png", "holds one picture"},
        {"tarsier corners scene -o - --json", "both need standard output"},
        {"tarsier bench --only nothing", "no operation"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_line_fails(cases[i][0], 2, cases[i][1]);
    assert_int_equal(count_files("a.*") + count_files(".tarsier*"), 0);
}

static void a_failure_is_status_1_and_keeps_the_older_output(void **state)
{
    (void)state;
    save_picture("dots.png", four_dots());
    save_picture("floats.npy", image_flat(2, 2, TSR_F32, 1));
    write_literal("old.png", "old");
    static const char *const cases[][2] = {
        {"tarsier corners none.png -o old.png", "none.png: cannot read: No such file"},
        {"tarsier corners 'two\nlines.png'", "two?lines.png"},
        {"head -c 60 dots.png >cut.png; tarsier corners cut.png -o old.png", "cut short"},
        {"echo ftypmp42 >clip.mp4; tarsier corners clip.mp4", "not a PNG, JPEG"},
        {"tarsier corners dots.png --max-pixels 1000", "limit of 1000 pixels"},
        {"tarsier corners dots.png --mask floats.npy", "is 2x2, but dots.png is 32x32"},
        {"tarsier corners dots.png -o none/a.png", "none/a.png: cannot write"},
        {WITH_SMALL_DISK(1) "tarsier corners scene -o old.png", "File too large"},
        {"tarsier corners dots.png --json -o old.png >/dev/full", "No space left"},
        {"tarsier corners dots.png -o old.png >&-", "cannot write to standard output"},
        {"tarsier corners - <&-", "standard input: cannot read"},
        {"tarsier corners -", "standard input: the video is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_line_fails(cases[i][0], 1, cases[i][1]);
    assert_file_holds("old.png", "old");
    assert_int_equal(count_files(".tarsier*"), 0);
}

static void a_device_alone_means_opencl(void **state)
{
    (void)state;
    const shell_result *result = finish_line(start_line("tarsier corners scene --device 99"));
    assert_int_not_equal(result->status, 0);
    assert_non_null(strcasestr(result->err, "opencl"));
}

static void info_lists_paths_and_sources(void **state)
{
    (void)state;
    assert_contains(run_ok("tarsier info --backend scalar"), "scene");
    assert_int_equal(run_json("tarsier info --json"), 1);
    assert_json("/0/devices/0/backend", "\"scalar\"");
    assert_contains(json_at("/0/cameras"), "\"name\":\"scene\"");
    assert_contains(json_at("/0/hardware"), "\"cores\":");
}

static void selftest_and_bench_report_each_operation(void **state)
{
    (void)state;
    tsr_device_info best = TSR_DEVICE_INFO_INIT;
    bool has_neon = tsr_describe_device(TSR_BACKEND_NEON, 0, &best) == TSR_OK;
    run_json("tarsier selftest --json --backend %s", has_neon ? "neon" : "scalar");
    assert_json("/0/passed", "true");
    assert_contains(json_at("/0/results"), "\"operation\":\"corners harris\"");
    assert_null(strstr(json_at("/0/results"), "unsupported"));

    run_json("tarsier bench --json --backend scalar --size 32x24 --repeat 2 --only 'Sobel 5'");
    assert_json("/0/results/0/operation", "\"sobel 5\"");
    assert_string_not_equal(json_at("/0/results/0/time_ms"), "absent");
    assert_json("/0/results/1", "absent");
    assert_contains(run_ok("tarsier bench --backend scalar --size 9x7 --repeat 1"), "sobel 7");
}

static void a_wish_that_a_source_ignores_is_named(void **state)
{
    (void)state;
    save_picture("dots.png", four_dots());
    assert_line_fails("tarsier corners dots.png --size 16x16", 0, "dots.png has no size to set");
    assert_line_fails("tarsier corners dots.png --gain 2", 0, "has no gain to set");
    assert_line_fails("tarsier corners scene --size 9x9 --exposure 5", 0, "has no exposure to set");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(wrong_usage_is_status_2),
        cmocka_unit_test(a_failure_is_status_1_and_keeps_the_older_output),
        cmocka_unit_test(a_device_alone_means_opencl),
        cmocka_unit_test(info_lists_paths_and_sources),
        cmocka_unit_test(selftest_and_bench_report_each_operation),
        cmocka_unit_test(a_wish_that_a_source_ignores_is_named),
    };
    /* An empty folder of drivers: some that may be installed do not survive a sanitizer. */
    setenv("OCL_ICD_VENDORS", ".", 1);
    return run_in_scratch_folder(tests);
}
