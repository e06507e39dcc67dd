/* On OpenCL the command imports frames that come in a dma-buf (see support/dma_frames.c), and runs
 * each stage where it can. */
#include "tests/cli/support/shell.h"

#include <string.h>

#define WITH_IMPORT "EXTENSIONS='cl_arm_import_memory cl_arm_import_memory_dma_buf' "

static void imported_frames_give_the_results_of_the_cpu(void **state)
{
    (void)state;
    static const char *const commands[] = {"minmax",
                                           "blur --box 3",
                                           "classify --classes 2",
                                           "blobs --open 3",
                                           "motion",
                                           "corners --score fast --subpixel",
                                           "convert --resize 30x20 --rotate 90",
                                           "threshold --adaptive 7",
                                           "warp --quad 3,3,40,5,45,38,2,30 --to 32x24"};
    run_ok("tarsier blur scene --size 64x48 --frames 3 -o a.y4m");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        run_json(
            WITH_IMPORT
            "tarsier_with_dma_frames %s a.y4m --roi 1,1,50,40 --backend opencl --json -o gpu.y4m &&"
            "tarsier %s a.y4m --roi 1,1,50,40 --json -o cpu.y4m && cmp gpu.y4m cpu.y4m",
            commands[i], commands[i]);
        assert_json("/2/imported", "true");
        assert_json("/5/imported", "absent");
    }
}

static void the_summary_says_which_way_frames_went(void **state)
{
    (void)state;
    const char *line =
        "tarsier_with_dma_frames minmax scene --size 64x48 --frames 2 --backend opencl";
    assert_contains(run_ok(WITH_IMPORT "%s", line), "imported without a copy");
    assert_contains(run_ok("%s", line), "copied to the device");
}

static void the_stages_that_stay_on_the_cpu_are_named(void **state)
{
    (void)state;
    const char *scene = "scene --size 64x48 --frames 2 --backend opencl";
    assert_contains(run_ok("tarsier motion %s", scene), "; on the CPU: components, ids\n");
    run_json("tarsier blobs %s --shapes --json", scene);
    assert_json("/0/backend", "\"opencl\"");
    assert_json("/0/on_cpu/2", "\"contours\"");
    run_json("tarsier stats %s --json", scene);
    assert_json("/0/on_cpu", "absent");
    const char *text = run_ok("tarsier tags %s 2>&1", scene);
    assert_contains(text, "no stage of tags runs on OpenCL; using the CPU");
    assert_null(strstr(text, "on opencl"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imported_frames_give_the_results_of_the_cpu),
        cmocka_unit_test(the_summary_says_which_way_frames_went),
        cmocka_unit_test(the_stages_that_stay_on_the_cpu_are_named),
    };
    if (!has_opencl())
        return skip_suite("there is no OpenCL device");
    return run_in_scratch_folder(tests);
}
