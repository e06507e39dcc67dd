#include "board/common/numbers.h"
#include "board/common/trails.h"
#include "board/gstreamer/element.h"

#include <float.h>
#include <math.h>

enum {
    NO_MODEL = TSR_FIT_ESSENTIAL + 1
};

typedef struct track_settings {
    common_settings common;
    tsr_tracker_params params;
    tsr_flow_params flow;
    tsr_fit_params fit;
    int32_t model, most;
    shared_text *grid;
} track_settings;

typedef struct track_state {
    trail_list trails;
    tsr_fit_params fit;
    tsr_lens region_lens;
} track_state;

static const track_settings defaults = {COMMON_DEFAULTS,
                                        TSR_TRACKER_DEFAULTS,
                                        TSR_FLOW_DEFAULTS,
                                        TSR_FIT_DEFAULTS,
                                        NO_MODEL,
                                        300,
                                        NULL};

static const GEnumValue models[] = {
    {TSR_FIT_SIMILARITY, "A shift, a turn and a scale", "similarity"},
    {TSR_FIT_AFFINE, "Also a stretch", "affine"},
    {TSR_FIT_HOMOGRAPHY, "A plane in perspective, or a camera that only turns", "homography"},
    {TSR_FIT_ESSENTIAL, "A camera that moves through a still scene; needs lens", "essential"},
    {NO_MODEL, "No fit", "none"},
    {0},
};

#define ANY_FLOAT ((double)FLT_MAX)

static const property properties[] = {
    {"max", "The most tracks at a time; a change starts afresh",
     FIELD(INTEGER, track_settings, most), .least = 1, .most = TSR_MAX_TRACKS},
    {"grid", "CxR: new tracks go to the emptiest of these cells", FIELD(TEXT, track_settings, grid),
     .usual = "8x6"},
    {"min-distance", "The least distance from a new track to any other",
     FIELD(FLOAT, track_settings, params.min_distance), .most = ANY_FLOAT},
    {"quality", "A new track's score must be above this share of the best",
     FIELD(FLOAT, track_settings, params.quality), .most = 1},
    {"threshold", "A new track's score must be above this",
     FIELD(FLOAT, track_settings, params.threshold), .most = ANY_FLOAT},
    {"min-tracks", "Look for new corners only when fewer tracks are left; 0 for always",
     FIELD(INTEGER, track_settings, params.min_tracks), .most = INT32_MAX},
    {"margin", "A new track's least distance from the edge",
     FIELD(INTEGER, track_settings, params.margin), .least = 3, .most = TSR_MAX_SIDE},
    {"window", "The side of the square that is followed: odd",
     FIELD(INTEGER, track_settings, flow.window), .least = 5, .most = 63},
    {"levels", "Of the pyramid; each doubles the motion that can be followed",
     FIELD(INTEGER, track_settings, flow.levels), .least = 1, .most = TSR_MAX_LEVELS},
    {"iterations", "The most steps on each level", FIELD(INTEGER, track_settings, flow.iterations),
     .least = 1, .most = 100},
    {"epsilon", "A step shorter than this is the last", FIELD(FLOAT, track_settings, flow.epsilon),
     .most = 1},
    {"min-eigenvalue", "The least texture in a window, as OpenCV's minEigThreshold",
     FIELD(FLOAT, track_settings, flow.min_eigenvalue), .most = ANY_FLOAT},
    {"min-correlation", "How alike a track's windows in two frames must be",
     FIELD(FLOAT, track_settings, flow.min_correlation), .least = -1, .most = 1},
    {"max-round-trip", "Followed back, a track must end this near its start; 0 for no check",
     FIELD(FLOAT, track_settings, flow.max_round_trip), .most = ANY_FLOAT},
    {"fit", "Find this motion in each frame, and end the tracks that do not follow it",
     FIELD(CHOICE, track_settings, model), .choices = models},
    {"fit-threshold", "How many pixels they may be off; 0 for 3, or with essential 1",
     FIELD(FLOAT, track_settings, fit.threshold), .most = ANY_FLOAT},
    {0},
};

static tsr_tracker_params params_with_grid(const track_settings *settings)
{
    tsr_tracker_params params = settings->params;
    if (!parse_size_option(settings->grid->text, &params.grid_columns, &params.grid_rows) ||
        MAX(params.grid_columns, params.grid_rows) > TSR_MAX_GRID)
        fail_usage("grid is '%s'; it must be CxR, each 1 to %d", settings->grid->text,
                   TSR_MAX_GRID);
    return params;
}

static void check_settings(frame_job *job)
{
    const track_settings *settings = job->settings;
    params_with_grid(settings);
    if (settings->flow.window % 2 == 0)
        fail_usage("window is %d; it must be odd", settings->flow.window);
    if (settings->model == NO_MODEL && settings->fit.threshold > 0)
        fail_usage("fit-threshold needs fit");
    if (settings->model == TSR_FIT_ESSENTIAL && !settings->common.lens)
        fail_usage("fit=essential needs lens; tarsier calibrate makes that file");
}

static const tsr_fit_params *choose_fit(frame_job *job, const tsr_lens *lens)
{
    const track_settings *settings = job->settings;
    track_state *state = job->state;
    if (settings->model == NO_MODEL)
        return NULL;
    state->fit = settings->fit;
    state->fit.model = (tsr_fit_model)settings->model;
    if (lens) {
        state->region_lens = lens_of_region(*lens, job->region);
        state->fit.lens = &state->region_lens;
    }
    return &state->fit;
}

static void process(frame_job *job)
{
    const track_settings *settings = job->settings;
    trail_list *trails = &((track_state *)job->state)->trails;
    const tsr_lens *lens = job_lens(job);
    tsr_tracker_params params = params_with_grid(settings);
    params.flow = &settings->flow;
    params.fit = choose_fit(job, lens);
    params.mask = job_mask(job);
    const tsr_image gray = job_gray(job);
    reserve_trails(job->context, trails, settings->most);
    if (job->is_new_scene)
        end_trails(trails);
    follow_corners(job->context, trails, &gray, &params);
    extend_trails(job->context, trails, lens, job->region);
    put_trails(job->result, trails);
}

static void draw(const frame_job *job, const tsr_image *canvas)
{
    draw_trails(canvas, &((const track_state *)job->state)->trails);
}

/* The square that is followed. */
static tsr_window box_of(const frame_job *job, size_t index)
{
    const tsr_track *track = &((const track_state *)job->state)->trails.trails[index].track;
    const int32_t half = ((const track_settings *)job->settings)->flow.window / 2;
    const int32_t x = (int32_t)lrintf(track->x), y = (int32_t)lrintf(track->y);
    return (tsr_window){x - half, y - half, x + half + 1, y + half + 1};
}

static void free_state(void *state)
{
    free_trails(&((track_state *)state)->trails);
}

const element_kind track_element = {
    .name = "tarsiertrack",
    .type_name = "GstTarsierTrack",
    .title = "Corner tracker",
    .summary = "Follows corners from frame to frame, and finds the camera's motion",
    .properties = {properties, search_properties, mask_properties, lens_properties},
    .defaults = &defaults,
    .settings_bytes = sizeof defaults,
    .state_bytes = sizeof(track_state),
    .check = check_settings,
    .process = process,
    .draw = draw,
    .free_state = free_state,
    .list = "tracks",
    .region_type = "track",
    .box_of = box_of,
};
