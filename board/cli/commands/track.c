#include "board/cli/command.h"
#include "board/cli/lenses.h"
#include "board/common/trails.h"

enum {
    NO_MODEL = TSR_FIT_ESSENTIAL + 1
};

static tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
static tsr_flow_params flow = TSR_FLOW_DEFAULTS;
static tsr_fit_params fit = TSR_FIT_DEFAULTS;
static int32_t model = NO_MODEL;
static int32_t most = 300;

static trail_list trails;

static bool parse_grid(const char *text)
{
    return parse_size_option(text, &params.grid_columns, &params.grid_rows);
}

static const cli_option options[] = {
    {"max", "N", "the most tracks at a time", .integer = &most, .least = 1, .most = TSR_MAX_TRACKS,
     .slider = {1, 1000, 1}},
    {"grid", "CxR", "new tracks go to the emptiest of these cells; 8x6 if not given",
     .parse = parse_grid, PARSED_INTO(params)},
    {"min-distance", "D", "the least distance from a new track to any other",
     .real = &params.min_distance, .slider = {0, 100, 1}},
    {"quality", "Q", "a new track's score must be above this share of the best",
     .real = &params.quality, .slider = {0, 0.3, 0.001}},
    {"threshold", "T", "and above this", .real = &params.threshold},
    {"min-tracks", "N", "look for new corners only when fewer tracks are left; 0 for always",
     .integer = &params.min_tracks},
    {"margin", "N", "a new track's least distance from the edge", .integer = &params.margin},
    {"window", "N", "the side of the square that is followed: odd, 5 to 63",
     .integer = &flow.window, .slider = {5, 63, 2}},
    {"levels", "N", "of the pyramid; each doubles the motion that can be followed",
     .integer = &flow.levels},
    {"iterations", "N", "the most steps on each level", .integer = &flow.iterations},
    {"epsilon", "D", "a step shorter than this is the last", .real = &flow.epsilon},
    {"min-eigenvalue", "E", "the least texture in a window, as OpenCV's minEigThreshold",
     .real = &flow.min_eigenvalue},
    {"min-correlation", "C", "how alike a track's windows in two frames must be, -1 to 1",
     .real = &flow.min_correlation, .slider = {-1, 1, 0.01}},
    {"max-round-trip", "D", "followed back, a track must end this near its start; 0 for no check",
     .real = &flow.max_round_trip},
    {"fit", "similarity|affine|homography|essential",
     "find this motion in each frame, and end the tracks that do not follow it", .choice = &model},
    {"fit-threshold", "D", "how many pixels they may be off; 0 for 3, or with essential 1",
     .real = &fit.threshold},
    {0},
};

static void draw(cli_job *job)
{
    const tsr_image *canvas = job_overlay(job);
    draw_trails(canvas, &trails);
    job_write(job, canvas, 1);
}

static void process(cli_job *job)
{
    static cli_framing framing;
    const tsr_image gray = job_gray(job);
    params.mask = job_mask(job);
    fit.lens = job_region_lens(job);
    if (job->frame_index == 0)
        free_trails(&trails);
    reserve_trails(job->context, &trails, most);
    if (is_reframed(job, &framing))
        end_trails(&trails);
    while (timed_run(job))
        follow_corners(job->context, &trails, &gray, &params);
    extend_trails(job->context, &trails, job_lens(job), job->region);
    summarize(job, "%s", summarize_trails(&trails).text);
    if (job->result)
        put_trails(job->result, &trails);
    if (job->draws)
        draw(job);
}

static void configure(cli_job *job)
{
    (void)job;
    if (model == NO_MODEL && option_given("fit-threshold"))
        fail_usage("--fit-threshold needs --fit");
    if (model == TSR_FIT_ESSENTIAL && !option_given("lens"))
        fail_usage("--fit essential needs --lens; `tarsier calibrate` makes that file");
    params.flow = &flow;
    params.fit = model == NO_MODEL ? NULL : &fit;
    fit.model = (tsr_fit_model)model;
}

static void run(cli_job *job)
{
    load_lens(job);
    run_frames(job);
    free_trails(&trails);
}

/* There is no --repeat: each run would move the tracker on by a frame. */
const cli_command track_command = {
    .name = "track",
    .summary = "Follow corners from frame to frame",
    .example = "drive.mp4 --lens lens.yaml --fit essential -o seen.mp4",
    .output = "the picture with trails, from red when new to green, some ids, and the motion",
    .takes = TAKES_BACKEND | TAKES_INPUT | TAKES_ROI | TAKES_MASK,
    .is_cpu_work = true,
    .is_gray_work = true,
    .joins_inputs = true,
    .options = {options, lens_options},
    .configure = configure,
    .run = run,
    .process = process,
};
