#include "board/cli/command.h"
#include "board/cli/lenses.h"
#include "board/cli/sampling.h"

#include <string.h>

static bool keeps_matrix;
static tsr_pinhole_from_lens_params choice = TSR_PINHOLE_FROM_LENS_DEFAULTS;

static tsr_map *map;
static tsr_window mapped_frame; /* what `map` and `view` were made for */
static tsr_pinhole view;        /* of the whole frame */
static bool is_rectified;

static const cli_option options[] = {
    {"keep-matrix", NULL, "the output keeps the lens's fx, fy, cx and cy", .flag = &keeps_matrix},
    {"fov", "DEGREES", "the output's field of view across its longer side",
     .real = &choice.field_of_view, .least = 1, .most = 175},
    {0},
};

static void configure(cli_job *job)
{
    (void)job;
    forbid_together("keep-matrix", "fov");
    check_sampling_options();
    mapped_frame = (tsr_window){0};
}

static void run(cli_job *job)
{
    if (!load_lens(job))
        fail_usage("undistort needs --lens FILE, such as tarsier calibrate writes");
    run_frames(job);
    tsr_map_destroy(map);
}

static void choose_view(const cli_job *job)
{
    const tsr_lens *lens = job_lens(job);
    is_rectified = !keeps_matrix && !option_given("fov") && job_rectified_view(job, &view);
    choice.keep_matrix = keeps_matrix;
    if (!is_rectified)
        check(job->context, tsr_pinhole_from_lens(job->context, lens, &choice, &view));
}

static void prepare_map(const cli_job *job, tsr_interpolation interpolation)
{
    const tsr_window frame = tsr_image_window(&job->image);
    if (memcmp(&frame, &mapped_frame, sizeof frame) == 0)
        return;
    mapped_frame = frame;
    choose_view(job);
    const tsr_lens *lens = job_region_lens(job);
    tsr_pinhole part = view;
    part.width = lens->width;
    part.height = lens->height;
    part.cx -= job->region.x0;
    part.cy -= job->region.y0;
    const tsr_map_params params = {sizeof params, interpolation};
    tsr_map_destroy(map);
    map = NULL;
    check(job->context, tsr_map_from_lens(job->context, lens, &part, &params, &map));
}

static void report(cli_job *job)
{
    summarize(job, "%s to fx %.2f, fy %.2f, cx %.2f, cy %.2f",
              is_rectified ? "rectified" : "undistorted", view.fx, view.fy, view.cx, view.cy);
    if (!job->result)
        return;
    put_view(job->result, &view);
}

static void process(cli_job *job)
{
    const tsr_image source = job_sampled_source(job);
    const tsr_warp_params sampling = sampling_params(&source);
    const tsr_remap_params params = {sizeof params, sampling.border, sampling.border_color};
    prepare_map(job, sampling.interpolation);
    const tsr_image *result = sampled_result(&source, source.width, source.height);
    const tsr_image from = as_sampled(&source), to = as_sampled(result);
    while (timed_run(job))
        check(job->context, tsr_remap(job->context, &from, map, &params, &to));
    report(job);
    if (job->draws)
        job_write(job, result, 1);
}

const cli_command undistort_command = {
    .name = "undistort",
    .summary = "Undo a lens's distortion, or rectify one camera of a stereo pair",
    .example = "photo.jpg --lens lens.yaml -o straight.png",
    .output = "the picture or video",
    .is_filter = true,
    .takes = TAKES_FRAMES,
    .default_border = TSR_BORDER_CONSTANT,
    .options = {lens_options, options, sampling_options},
    .configure = configure,
    .run = run,
    .process = process,
};
