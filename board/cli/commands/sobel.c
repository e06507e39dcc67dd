#include "board/cli/command.h"

static tsr_sobel_params params = TSR_SOBEL_DEFAULTS;

static const cli_option options[] = {
    {"gradient", "N", "the Sobel kernel's side: 3, 5 or 7", .integer = &params.gradient,
     .slider = {3, 7, 2}},
    {0},
};

static void process(cli_job *job)
{
    static tsr_image gradients[2];
    static tsr_image canvas;
    const tsr_image gray = job_gray(job);
    for (int i = 0; i < 2; i++)
        reserve_image(&gradients[i], gray.width, gray.height,
                      params.gradient == 7 ? TSR_S32 : TSR_S16);
    params.border = job->border;
    params.border_value = job->border_value;
    while (timed_run(job))
        check(job->context, tsr_sobel(job->context, &gray, &params, &gradients[0], &gradients[1]));

    summarize(job, "Sobel %d gradients", params.gradient);
    if (job->output && job_output_type(job) == TSR_FILE_NPY)
        job_save(job, gradients, 2);
    if (job->draws) {
        reserve_image(&canvas, gray.width, gray.height, TSR_RGB);
        check(job->cpu_context,
              tsr_color_gradients(job->cpu_context, &gradients[0], &gradients[1], NULL, &canvas));
        job_write(job, &canvas, 1);
    }
}

const cli_command sobel_command = {
    .name = "sobel",
    .summary = "Compute the gradients in x and y",
    .example = "photo.png --gradient 5 -o gradients.npy",
    .output = "dx and dy as .npy, or a picture with direction as hue",
    .is_filter = true,
    .takes = TAKES_FRAMES | TAKES_BORDER,
    .is_gray_work = true,
    .options = {options},
    .process = process,
};
