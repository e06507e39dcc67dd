#include "board/cli/lenses.h"

#include <string.h>

static const char *path;
static tsr_lens_load_params params = TSR_LENS_LOAD_DEFAULTS;
static tsr_lens stored;
static tsr_lens_details details;

const cli_option lens_options[] = {
    {"lens", "FILE", "the camera's calibration: YAML of ROS, OpenCV or Kalibr", .text = &path},
    {"lens-camera", "N", "which camera of a stereo file", .integer = &params.camera, .most = 255},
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
    check_error(tsr_lens_load(is_piped ? "/dev/stdin" : path, &params, &stored, &details, &error),
                &error);
    return true;
}

static tsr_lens scaled_to_frame(const cli_job *job, const tsr_lens *lens)
{
    tsr_lens scaled;
    if (tsr_lens_scale(lens, job->image.width, job->image.height, &scaled, NULL) != TSR_OK)
        fail("%s does not fit %s: %s", path, job->input, tsr_error_text());
    return scaled;
}

const tsr_lens *job_lens(const cli_job *job)
{
    static tsr_lens lens;
    if (!path)
        return NULL;
    lens = scaled_to_frame(job, &stored);
    return &lens;
}

const tsr_lens *job_region_lens(const cli_job *job)
{
    static tsr_lens lens;
    if (!path)
        return NULL;
    lens = *job_lens(job);
    lens.width = tsr_window_width(job->region);
    lens.height = tsr_window_height(job->region);
    lens.cx -= job->region.x0;
    lens.cy -= job->region.y0;
    return &lens;
}

bool job_rectified_view(const cli_job *job, tsr_pinhole *pinhole)
{
    const tsr_pinhole *view = &details.rectified;
    const double *r = view->rotation;
    const bool is_plain = view->fx == stored.fx && view->fy == stored.fy && view->cx == stored.cx &&
                          view->cy == stored.cy && r[0] + r[4] + r[8] == 3 && details.tx == 0 &&
                          details.ty == 0;
    if (view->fx == 0 || is_plain)
        return false;
    const tsr_lens *frame = job_lens(job);
    const tsr_lens *sized = stored.width ? &stored : frame;
    const tsr_lens ideal = {sized->width,   sized->height,  .fx = view->fx,
                            .fy = view->fy, .cx = view->cx, .cy = view->cy};
    const tsr_lens scaled = scaled_to_frame(job, &ideal);
    *pinhole =
        (tsr_pinhole){frame->width, frame->height, scaled.fx, scaled.fy, scaled.cx, scaled.cy, {0}};
    memcpy(pinhole->rotation, r, sizeof pinhole->rotation);
    return true;
}
