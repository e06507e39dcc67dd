#include "board/cli/edges.h"

static void process(cli_job *job)
{
    static tsr_image edges;
    const tsr_image gray = job_gray(job);
    reserve_image(&edges, gray.width, gray.height, TSR_GRAY8);
    find_edges(job, &gray, &edges);
    uint32_t halves[2];
    check(job->cpu_context, tsr_histogram(job->cpu_context, &edges, NULL, halves, 2));
    const size_t count = halves[1];
    summarize(job, "%zu edge pixel%s", count, count == 1 ? "" : "s");
    if (job->draws)
        job_write(job, &edges, 1);
}

const cli_command canny_command = {
    .name = "canny",
    .summary = "Find thin edges",
    .example = "photo.png --low 40 --high 120 -o edges.png",
    .output = "the edges, white on black",
    .is_filter = true,
    .takes = TAKES_FRAMES | TAKES_BORDER,
    .is_gray_work = true,
    .default_border = TSR_BORDER_REPLICATE,
    .options = {canny_options},
    .process = process,
};
