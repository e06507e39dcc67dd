#include "board/cli/edges.h"

static tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
static int32_t most = 1000;

static const cli_option options[] = {
    {"votes", "N", "the least edge pixels on a segment's whole line", .integer = &params.min_votes,
     .least = 1, .most = INT32_MAX, .slider = {1, 500, 1}},
    {"min-length", "L", "the least distance between the ends", .real = &params.min_length,
     .slider = {0, 300, 1}},
    {"max-gap", "G", "the longest gap that is bridged", .real = &params.max_gap,
     .slider = {0, 100, 1}},
    {"max", "N", "keep the strongest; 0 keeps all", .integer = &most, .most = INT32_MAX},
    {"min-distance", "D", "drop a segment that runs nearer than this beside others",
     .real = &params.min_distance, .least = 1, .most = 100},
    {0},
};

static void put_segment(json_object *list, const void *item)
{
    const tsr_segment *segment = item;
    json_object *entry = json_put_object(list, NULL);
    json_put_integer(entry, "x0", segment->x0);
    json_put_integer(entry, "y0", segment->y0);
    json_put_integer(entry, "x1", segment->x1);
    json_put_integer(entry, "y1", segment->y1);
    json_put_integer(entry, "votes", segment->votes);
}

static void report(cli_job *job, const tsr_segment *segments, tsr_count count)
{
    summarize(job, "%zu segment%s%s", count.stored, count.stored == 1 ? "" : "s",
              count.more ? " (more exist; see --max)" : "");
    if (count.stored > 0)
        summarize(job, ", the best from (%d, %d) to (%d, %d)", segments[0].x0, segments[0].y0,
                  segments[0].x1, segments[0].y1);
    if (!job->result)
        return;
    json_put_bool(job->result, "truncated", count.more);
    json_put_entries(job->result, "segments", segments, count.stored, sizeof *segments,
                     put_segment);
}

/* The strongest are the warmest, and are drawn last, on top. */
static void draw(cli_job *job, const tsr_segment *segments, size_t count)
{
    static const uint32_t colors[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN};
    const tsr_image *canvas = job_overlay(job);
    for (size_t i = count; i-- > 0;) {
        const tsr_segment *s = &segments[i];
        draw_line(canvas, (float)s->x0, (float)s->y0, (float)s->x1, (float)s->y1,
                  ramp_color(colors, COUNT_OF(colors), (float)i / (float)count));
    }
    label_layout layout = {0};
    for (size_t i = 0; i < count; i++)
        draw_rank(canvas, &layout, (float)(segments[i].x0 + segments[i].x1) / 2,
                  (float)(segments[i].y0 + segments[i].y1) / 2, i);
    job_write(job, canvas, 1);
}

static void take_voting(tsr_hough_lines_params voting)
{
    params.rho_step = voting.rho_step;
    params.theta_step = voting.theta_step;
    params.min_theta = voting.min_theta;
    params.max_theta = voting.max_theta;
    params.max_deviation = voting.max_deviation;
    params.mask = voting.mask;
    params.dx = voting.dx;
    params.dy = voting.dy;
}

static tsr_status search(tsr_context *context, const tsr_image *edges, void *list, size_t capacity,
                         tsr_count *count)
{
    return tsr_hough_segments(context, edges, &params, list, capacity, count);
}

static void process(cli_job *job)
{
    const tsr_image edges = job_edges(job);
    take_voting(job_voting(job));

    tsr_count count;
    tsr_segment *segments = job_search(job, &edges, search, sizeof *segments, most, &count);
    for (size_t i = 0; i < count.stored; i++) {
        segments[i].x0 += job->region.x0;
        segments[i].y0 += job->region.y0;
        segments[i].x1 += job->region.x0;
        segments[i].y1 += job->region.y0;
    }
    report(job, segments, count);
    if (job->draws)
        draw(job, segments, count.stored);
}

const cli_command segments_command = {
    .name = "segments",
    .summary = "Find straight pieces of edges, with their ends",
    .example = "road.jpg --min-length 40 --max-gap 20 -o lanes.png",
    .output = "the picture with the segments, and the best numbered",
    .takes = TAKES_FRAMES | TAKES_BORDER | TAKES_MASK,
    .is_gray_work = true,
    .default_border = TSR_BORDER_REPLICATE,
    .options = {options, voting_options, canny_options},
    .process = process,
};
