#include "board/cli/lenses.h"

#include <string.h>

static const char *path;
static tsr_lens_load_params params = TSR_LENS_LOAD_DEFAULTS;
static lens_file file;

const cli_option lens_options[] = {
    {"lens", "FILE", "the camera's calibration: YAML of ROS, OpenCV or Kalibr", .text = &path},
    {"lens-camera", "N", "which camera of a stereo file", .integer = &params.camera, .most = 255,
     .is_fixed = true},
    {0},
};

bool load_lens(const cli_job *job)
{
    if (!path) {
        if (option_given("lens-camera"))
            fail_usage("--lens-camera needs --lens");
        return false;
    }
    const bool is_piped = strcmp(path, "-") == 0;
    for (int i = 0; is_piped && i < job->input_count; i++)
        if (strcmp(job->inputs[i], "-") == 0)
            fail_usage("the input and --lens cannot both come from standard input");
    tsr_error error;
    file.path = path;
    check_error(
        tsr_lens_load(is_piped ? "/dev/stdin" : path, &params, &file.lens, &file.details, &error),
        &error);
    return true;
}

const tsr_lens *job_lens(const cli_job *job)
{
    static tsr_lens lens;
    if (!path)
        return NULL;
    lens = lens_of_frame(&file, &job->image, job->input);
    return &lens;
}

const tsr_lens *job_region_lens(const cli_job *job)
{
    static tsr_lens lens;
    if (!path)
        return NULL;
    lens = lens_of_region(*job_lens(job), job->region);
    return &lens;
}

bool job_rectified_view(const cli_job *job, tsr_pinhole *pinhole)
{
    return rectified_view(&file, job_lens(job), pinhole);
}
