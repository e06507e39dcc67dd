#include "board/cli/edges.h"

static void process(cli_job *job)
{
    static tsr_image edges;
    const tsr_image gray = job_gray(job);
    reserve_image(&edges, gray.width, gray.height, TSR_GRAY8);
    find_edges(job, &gray, &edges);
    size_t count = 0;
    for (int32_t y = 0; y < edges.height; y++) {
        const uint8_t *row = tsr_row(tsr_iterate(&edges), y);
        for (int32_t x = 0; x < edges.width; x++)
            count += row[x] != 0;
    }
    summarize(job, "%zu edge pixel%s", count, count == 1 ? "" : "s");
    if (job->output)
        job_write(job, &edges, 1);
}

const cli_command canny_command = {
    .name = "canny",
    .summary = "Find thin edges",
    .example = "photo.png --low 40 --high 120 -o edges.png",
    .output = "the edges, white on black",
    .takes = TAKES_FRAMES | TAKES_BORDER,
    .is_gray_work = true,
    .default_border = TSR_BORDER_REPLICATE,
    .options = {canny_options},
    .process = process,
};
