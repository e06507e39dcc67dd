#include "board/cli/command.h"

static tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
static tsr_flow_params flow = TSR_FLOW_DEFAULTS;
static int32_t most = 300;
static tsr_tracker *tracker;

static bool parse_grid(const char *text)
{
    return parse_size_option(text, &params.grid_columns, &params.grid_rows);
}

static const cli_option options[] = {
    {"max", "N", "the most tracks at a time", .integer = &most, .least = 1, .most = TSR_MAX_TRACKS},
    {"grid", "CxR", "new tracks go to the emptiest of these cells; 8x6 if not given",
     .parse = parse_grid},
    {"min-distance", "D", "the least distance from a new track to any other",
     .real = &params.min_distance},
    {"quality", "Q", "a new track's score must be above this share of the best",
     .real = &params.quality},
    {"threshold", "T", "and above this", .real = &params.threshold},
    {"min-tracks", "N", "look for new corners only when fewer tracks are left; 0 for always",
     .integer = &params.min_tracks},
    {"margin", "N", "a new track's least distance from the edge", .integer = &params.margin},
    {"window", "N", "the side of the square that is followed: odd, 5 to 63",
     .integer = &flow.window},
    {"levels", "N", "of the pyramid; each doubles the motion that can be followed",
     .integer = &flow.levels},
    {"iterations", "N", "the most steps on each level", .integer = &flow.iterations},
    {"epsilon", "D", "a step shorter than this is the last", .real = &flow.epsilon},
    {"min-eigenvalue", "E", "the least texture in a window, as OpenCV's minEigThreshold",
     .real = &flow.min_eigenvalue},
    {"min-correlation", "C", "how alike a track's windows in two frames must be, -1 to 1",
     .real = &flow.min_correlation},
    {"max-round-trip", "D", "followed back, a track must end this near its start; 0 for no check",
     .real = &flow.max_round_trip},
    {0},
};

static void put_track(json_object *list, const void *item)
{
    const tsr_track *track = item;
    json_object *entry = json_put_object(list, NULL);
    json_put_integer(entry, "id", (int64_t)track->id);
    json_put_float(entry, "x", track->x);
    json_put_float(entry, "y", track->y);
    json_put_integer(entry, "age", track->age);
}

static void report(cli_job *job, const tsr_track *tracks, tsr_count count)
{
    size_t fresh = 0;
    for (size_t i = 0; i < count.stored; i++)
        fresh += tracks[i].age == 0;
    summarize(job, "%zu track%s, %zu new", count.stored, count.stored == 1 ? "" : "s", fresh);
    if (fresh < count.stored)
        summarize(job, ", the oldest of age %u", tracks[0].age);
    if (!job->result)
        return;
    json_put_bool(job->result, "truncated", count.more);
    json_put_entries(job->result, "tracks", tracks, count.stored, sizeof *tracks, put_track);
}

static void draw(cli_job *job, const tsr_track *tracks, size_t count)
{
    static const uint32_t colors[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN};
    const uint32_t ripe_age = 20;
    const tsr_image *canvas = job_overlay(job);
    for (const tsr_track *track = tracks; track < tracks + count; track++) {
        const float ripeness = track->age < ripe_age ? (float)track->age / (float)ripe_age : 1;
        const uint32_t color = ramp_color(colors, COUNT_OF(colors), ripeness);
        draw_line(canvas, track->previous_x, track->previous_y, track->x, track->y, color);
        draw_dot(canvas, track->x, track->y, color);
    }
    job_write(job, canvas, 1);
}

static void process(cli_job *job)
{
    tsr_context *context = job->context;
    const tsr_image gray = job_gray(job);
    params.flow = &flow;
    params.mask = job_mask(job);
    if (!tracker)
        check(context, tsr_tracker_create(context, most, &tracker));
    tsr_track *tracks = job_list((size_t)most, sizeof *tracks);
    tsr_count count = {0};
    while (timed_run(job))
        check(context,
              tsr_tracker_update(context, tracker, &gray, &params, tracks, (size_t)most, &count));

    for (tsr_track *track = tracks; track < tracks + count.stored; track++) {
        track->x += (float)job->region.x0;
        track->y += (float)job->region.y0;
        track->previous_x += (float)job->region.x0;
        track->previous_y += (float)job->region.y0;
    }
    report(job, tracks, count);
    if (job->output)
        draw(job, tracks, count.stored);
}

static void run(cli_job *job)
{
    run_frames(job);
    tsr_tracker_destroy(tracker);
}

/* There is no --repeat: each run would move the tracker on by a frame. */
const cli_command track_command = {
    .name = "track",
    .summary = "Follow corners from frame to frame",
    .example = "drive.y4m --max 200 --grid 8x6 -o tracks.y4m",
    .output = "the picture with each track's last step, from red when new to green",
    .takes = TAKES_BACKEND | TAKES_INPUT | TAKES_ROI | TAKES_MASK,
    .is_gray_work = true,
    .joins_inputs = true,
    .options = {options},
    .run = run,
    .process = process,
};
