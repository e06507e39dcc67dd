#include "board/cli/edges.h"

#include <math.h>

static tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
static int32_t most = 100;

static const cli_option options[] = {
    {"votes", "N", "the least edge pixels on a line", .integer = &params.min_votes, .least = 1,
     .most = INT32_MAX, .slider = {1, 500, 1}},
    {"max", "N", "keep the strongest; 0 keeps all", .integer = &most, .most = INT32_MAX,
     .slider = {0, 200, 1}},
    {"min-distance", "D",
     "list every peak that is this far from stronger ones, not one for each edge",
     .real = &params.min_distance, .most = INT32_MAX},
    {0},
};

/* Without the digits that only the rounding of radians put there. */
static float degrees_of(const tsr_line *line)
{
    return (float)(round((double)line->theta / (double)TSR_DEGREE * 1e4) / 1e4 + 0.0);
}

static void put_line(json_object *list, const void *item)
{
    const tsr_line *line = item;
    json_object *entry = json_put_object(list, NULL);
    json_put_float(entry, "rho", line->rho);
    json_put_float(entry, "theta", degrees_of(line));
    json_put_integer(entry, "votes", line->votes);
}

static void report(cli_job *job, const tsr_line *lines, tsr_count count)
{
    summarize(job, "%zu line%s%s", count.stored, count.stored == 1 ? "" : "s",
              count.more ? " (more exist; see --max)" : "");
    if (count.stored > 0)
        summarize(job, ", the best at rho %g, theta %g with %u votes", (double)lines[0].rho,
                  (double)degrees_of(&lines[0]), lines[0].votes);
    if (!job->result)
        return;
    json_put_bool(job->result, "truncated", count.more);
    json_put_entries(job->result, "lines", lines, count.stored, sizeof *lines, put_line);
}

/* Near the picture's middle, and staggered, so that the numbers of close lines stay apart. */
static void number_line(const tsr_image *canvas, label_layout *layout, const tsr_line *line,
                        size_t index)
{
    const float c = (float)cos((double)line->theta), s = (float)sin((double)line->theta);
    const float x = (float)canvas->width / 2, y = (float)canvas->height / 2;
    const float across = line->rho - x * c - y * s, along = ((float)index - 4) * fminf(x, y) / 8;
    draw_rank(canvas, layout, x + across * c + along * s, y + across * s - along * c, index);
}

/* The strongest are the warmest, and are drawn last, on top. */
static void draw(cli_job *job, const tsr_line *lines, size_t count)
{
    static const uint32_t colors[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN};
    const tsr_image *canvas = job_overlay(job);
    const float reach = (float)(canvas->width + canvas->height);
    for (size_t i = count; i-- > 0;) {
        const float c = (float)cos((double)lines[i].theta);
        const float s = (float)sin((double)lines[i].theta);
        const float x = lines[i].rho * c;
        const float y = lines[i].rho * s;
        draw_line(canvas, x + reach * s, y - reach * c, x - reach * s, y + reach * c,
                  ramp_color(colors, COUNT_OF(colors), (float)i / (float)count));
    }
    label_layout layout = {0};
    for (size_t i = 0; i < count; i++)
        number_line(canvas, &layout, &lines[i], i);
    job_write(job, canvas, 1);
}

static void move_into_frame(tsr_line *line, tsr_window region)
{
    const double theta = (double)degrees_of(line) * M_PI / 180;
    const double shift = region.x0 * cos(theta) + region.y0 * sin(theta);
    line->rho += (float)(round(shift * 1e4) / 1e4);
}

static tsr_status search(tsr_context *context, const tsr_image *edges, void *list, size_t capacity,
                         tsr_count *count)
{
    return tsr_hough_lines(context, edges, &params, list, capacity, count);
}

static void process(cli_job *job)
{
    const tsr_image edges = job_edges(job);
    tsr_hough_lines_params voting = job_voting(job);
    voting.min_votes = params.min_votes;
    voting.min_distance = params.min_distance;
    params = voting;

    tsr_count count;
    tsr_line *lines = job_search(job, &edges, search, sizeof *lines, most, &count);
    for (size_t i = 0; i < count.stored; i++)
        move_into_frame(&lines[i], job->region);
    report(job, lines, count);
    if (job->draws)
        draw(job, lines, count.stored);
}

const cli_command lines_command = {
    .name = "lines",
    .summary = "Find straight lines across the picture",
    .example = "photo.png --guided --max 20 -o lines.png",
    .output = "the picture with the lines, and the best numbered",
    .takes = TAKES_FRAMES | TAKES_BORDER | TAKES_MASK,
    .is_gray_work = true,
    .default_border = TSR_BORDER_REPLICATE,
    .options = {options, voting_options, canny_options},
    .process = process,
};
