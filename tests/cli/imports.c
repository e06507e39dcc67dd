/* On OpenCL the command imports frames that come in a dma-buf. See support/dma_frames.c. */
#include "tests/cli/support/shell.h"

#define WITH_IMPORT "EXTENSIONS='cl_arm_import_memory cl_arm_import_memory_dma_buf' "

static void imported_frames_give_the_results_of_the_cpu(void **state)
{
    (void)state;
    static const char *const commands[] = {"minmax", "blur --box 3", "classify --classes 2"};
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imported_frames_give_the_results_of_the_cpu),
        cmocka_unit_test(the_summary_says_which_way_frames_went),
    };
    if (!has_opencl())
        return skip_suite("there is no OpenCL device");
    return run_in_scratch_folder(tests);
}
