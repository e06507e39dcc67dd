#include "board/cli/command.h"

static tsr_harris_params params = TSR_HARRIS_DEFAULTS;

static const cli_option options[] = {
    {"block", "N", "the side of the square that is summed: 3, 5 or 7", .integer = &params.block,
     .slider = {3, 7, 2}},
    {"gradient", "N", "the Sobel kernel's side: 3, 5 or 7", .integer = &params.gradient,
     .slider = {3, 7, 2}},
    {"k", "K", "how much an edge counts against a corner", .real = &params.k,
     .slider = {0, 0.2, 0.005}},
    {"threshold", "T", "scores that are not above it become 0", .real = &params.threshold,
     .least = -1e38, .most = 1e38},
    {0},
};

static void process(cli_job *job)
{
    static tsr_image scores;
    static tsr_image canvas;
    const tsr_image gray = job_gray(job);
    reserve_image(&scores, gray.width, gray.height, TSR_F32);
    params.border = job->border;
    params.border_value = job->border_value;
    while (timed_run(job))
        check(job->context, tsr_harris(job->context, &gray, &params, &scores));

    summarize(job, "Harris scores, block %d, gradient %d", params.block, params.gradient);
    if (job->output && job_output_type(job) == TSR_FILE_NPY)
        job_save(job, &scores, 1);
    if (job->draws) {
        reserve_image(&canvas, gray.width, gray.height, TSR_RGB);
        check(job->cpu_context, tsr_color_scores(job->cpu_context, &scores, NULL, &canvas));
        job_write(job, &canvas, 1);
    }
}

const cli_command harris_command = {
    .name = "harris",
    .summary = "Compute the Harris score of every pixel",
    .example = "photo.png --block 5 -o heat.png",
    .output = "the scores as .npy, or a heat map",
    .is_filter = true,
    .takes = TAKES_FRAMES | TAKES_BORDER,
    .is_gray_work = true,
    .options = {options},
    .process = process,
};
