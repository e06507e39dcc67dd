/* Each input as a samples file, and as a job. */
#include "board/cli/samples.h"
#include "tests/fuzz/text.h"

static void check_and_free(cli_samples *samples)
{
    REQUIRE(samples->classes >= 1 && samples->classes <= TSR_MAX_CLASSES);
    int32_t label = -1;
    for (size_t i = 0; i < samples->count; i++) {
        REQUIRE(samples->points[i].label == label || samples->points[i].label == label + 1);
        label = samples->points[i].label;
    }
    REQUIRE(label == samples->classes - 1);
    check_samples_fit(samples, &(tsr_image){.width = 100, .height = 100});
    free_samples(samples);
}

static void read_as_samples(void)
{
    cli_samples samples = {0};
    load_samples("-", &samples);
    check_and_free(&samples);
}

static void read_as_job(void)
{
    text_file text;
    open_text(&text, "-");
    for (int i = 0; i < 2; i++) {
        char path[PATH_MAX];
        read_image_path(&text, "a path", path);
        REQUIRE(path[0]);
    }
    cli_samples samples = {0};
    read_samples(&text, &samples);
    close_text(&text);
    check_and_free(&samples);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    read_text_with(read_as_samples, bytes, count);
    read_text_with(read_as_job, bytes, count);
    return 0;
}
