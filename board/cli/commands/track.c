#include "board/cli/command.h"
#include "board/cli/lenses.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NO_MODEL = TSR_FIT_ESSENTIAL + 1,
    TRAIL_STEPS = 12,
    RIPE_AGE = 20,
    LABEL_COLUMNS = 6,
    LABEL_ROWS = 4
};

typedef struct trail {
    uint64_t id;
    size_t count;
    tsr_position places[TRAIL_STEPS + 1]; /* the newest first */
} trail;

static tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
static tsr_flow_params flow = TSR_FLOW_DEFAULTS;
static tsr_fit_params fit = TSR_FIT_DEFAULTS;
static int32_t model = NO_MODEL;
static int32_t most = 300;

static tsr_tracker *tracker;
static tsr_track *tracks;
static tsr_vector3 *bearings; /* NULL without a lens */
static trail *trails;
static size_t trail_count;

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
    {"fit", "similarity|affine|homography|essential",
     "find this motion in each frame, and end the tracks that do not follow it", .choice = &model},
    {"fit-threshold", "D", "how many pixels they may be off; 0 for 3, or with essential 1",
     .real = &fit.threshold},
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
    if (!bearings)
        return;
    const tsr_vector3 bearing = bearings[track - tracks];
    if (isnan(bearing.x))
        json_put_null(entry, "bearing");
    else
        json_put_vector(entry, "bearing", bearing);
}

static void put_pose(json_object *object, const tsr_pose *pose)
{
    json_put_doubles(object, "rotation", pose->rotation, 9);
    json_put_vector(object, "translation", pose->translation);
}

/* A transform within the region, for coordinates in the whole frame. */
static void move_origin(double m[9], double x, double y)
{
    for (int i = 0; i < 3; i++)
        m[3 * i + 2] -= m[3 * i] * x + m[3 * i + 1] * y;
    for (int i = 0; i < 3; i++) {
        m[i] += x * m[6 + i];
        m[3 + i] += y * m[6 + i];
    }
    for (int i = 0; i < 9 && m[8] != 0; i++)
        m[i] /= m[8];
}

static void put_motion(const cli_job *job, tsr_fit_result motion)
{
    json_object *object = json_put_object(job->result, "motion");
    if (model != TSR_FIT_ESSENTIAL)
        move_origin(motion.matrix, job->region.x0, job->region.y0);
    json_put_doubles(object, "matrix", motion.matrix, 9);
    json_put_integer(object, "inliers", motion.inliers);
    json_put_double(object, "error", motion.error);
    if (model != TSR_FIT_ESSENTIAL)
        return;
    put_pose(object, &motion.pose);
    if (motion.has_direction)
        json_put_vector(object, "direction", motion.direction);
    else
        json_put_null(object, "direction");
    json_put_bool(object, "planar", motion.is_planar);
    if (motion.is_ambiguous)
        put_pose(json_put_object(object, "alternative"), &motion.alternative);
}

/* For people: how the camera moved, or the middle of the region. */
static void summarize_motion(cli_job *job, const tsr_fit_result *motion)
{
    const double *m = motion->matrix, *r = motion->pose.rotation, degrees = 180 / M_PI;
    if (model == TSR_FIT_ESSENTIAL) {
        const tsr_vector3 way = motion->direction;
        summarize(job, "; turned %.2f°", acos(fmin((r[0] + r[4] + r[8] - 1) / 2, 1)) * degrees);
        if (motion->has_direction)
            summarize(job, ", towards %.2f, %.2f, %.2f", way.x, way.y, way.z);
        return;
    }
    const double x = (tsr_window_width(job->region) - 1) / 2.0;
    const double y = (tsr_window_height(job->region) - 1) / 2.0, w = m[6] * x + m[7] * y + m[8];
    summarize(job, "; moved by %.1f, %.1f", (m[0] * x + m[1] * y + m[2]) / w - x,
              (m[3] * x + m[4] * y + m[5]) / w - y);
    if (model == TSR_FIT_SIMILARITY)
        summarize(job, ", turned %.2f°, scaled by %.3f", atan2(m[3], m[0]) * degrees,
                  hypot(m[0], m[3]));
}

static void report(cli_job *job, tsr_count count, const tsr_fit_result *motion)
{
    size_t fresh = 0;
    for (size_t i = 0; i < count.stored; i++)
        fresh += tracks[i].age == 0;
    summarize(job, "%zu track%s, %zu new", count.stored, count.stored == 1 ? "" : "s", fresh);
    if (fresh < count.stored)
        summarize(job, ", the oldest of age %u", tracks[0].age);
    if (motion)
        summarize_motion(job, motion);
    else if (params.fit)
        summarize(job, "; no motion found");
    if (!job->result)
        return;
    if (motion)
        put_motion(job, *motion);
    else if (params.fit)
        json_put_null(job->result, "motion");
    json_put_bool(job->result, "truncated", count.more);
    json_put_entries(job->result, "tracks", tracks, count.stored, sizeof *tracks, put_track);
}

/* Both lists are in the order of their ids, so a trail never moves to a later place. */
static void extend_trails(size_t count)
{
    for (size_t i = 0, old = 0; i < count; i++) {
        while (old < trail_count && trails[old].id < tracks[i].id)
            old++;
        trail extended = {tracks[i].id, 1, {{tracks[i].x, tracks[i].y}}};
        if (old < trail_count && trails[old].id == tracks[i].id) {
            extended.count = trails[old].count + (trails[old].count <= TRAIL_STEPS);
            memcpy(extended.places + 1, trails[old].places, TRAIL_STEPS * sizeof(tsr_position));
        }
        trails[i] = extended;
    }
    trail_count = count;
}

static uint32_t color_of(const tsr_track *track)
{
    static const uint32_t colors[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN};
    return ramp_color(colors, COUNT_OF(colors), fminf((float)track->age / RIPE_AGE, 1));
}

/* Every id would hide the picture, so only the oldest track of each cell shows its own. */
static void draw_ids(const tsr_image *canvas, size_t count)
{
    bool is_taken[LABEL_ROWS][LABEL_COLUMNS] = {{false}};
    const float gap = 3 * mark_scale(canvas);
    for (const tsr_track *track = tracks; track < tracks + count; track++) {
        bool *cell = &is_taken[(int32_t)track->y * LABEL_ROWS / canvas->height]
                              [(int32_t)track->x * LABEL_COLUMNS / canvas->width];
        if (!*cell)
            draw_label(canvas, track->x + gap, track->y - gap, color_of(track), "%" PRIu64,
                       track->id);
        *cell = true;
    }
}

/* Where the camera is heading, or coming from if it backs away. */
static void draw_heading(const cli_job *job, const tsr_image *canvas, const tsr_pose *pose)
{
    const tsr_vector3 t = pose->translation, ahead = t.z > 0 ? t : (tsr_vector3){-t.x, -t.y, -t.z};
    tsr_position place = {0};
    check(job->context,
          tsr_project(job->context, job_lens(job), &ahead, NULL, TSR_POINTS(&place, 1), NULL));
    draw_ring(canvas, place.x, place.y, 12, COLOR_BLUE);
    draw_dot(canvas, place.x, place.y, COLOR_BLUE);
}

/* The motion gets a line of its own, to fit small frames. */
static void draw_caption(const tsr_image *canvas, const char *summary)
{
    const char *rest = strstr(summary, "; ");
    if (rest)
        draw_label(canvas, 0, 0, COLOR_WHITE, "%.*s\n%s", (int)(rest - summary), summary, rest + 2);
    else
        draw_label(canvas, 0, 0, COLOR_WHITE, "%s", summary);
}

static void draw(cli_job *job, size_t count, const tsr_fit_result *motion)
{
    const tsr_image *canvas = job_overlay(job);
    for (size_t i = 0; i < count; i++) {
        draw_path(canvas, TSR_POINTS(trails[i].places, trails[i].count), color_of(&tracks[i]));
        draw_dot(canvas, tracks[i].x, tracks[i].y, color_of(&tracks[i]));
    }
    draw_ids(canvas, count);
    if (motion && motion->has_direction)
        draw_heading(job, canvas, &motion->pose);
    draw_caption(canvas, job->summary);
    job_write(job, canvas, 1);
}

static void process(cli_job *job)
{
    tsr_context *context = job->context;
    const tsr_image gray = job_gray(job);
    params.mask = job_mask(job);
    fit.lens = job_region_lens(job);
    if (!tracker)
        check(context, tsr_tracker_create(context, most, &tracker));
    tsr_count count = {0};
    while (timed_run(job))
        check(context,
              tsr_tracker_update(context, tracker, &gray, &params, tracks, (size_t)most, &count));
    if (bearings)
        check(context, tsr_unproject(context, fit.lens, TSR_POINTS(tracks, count.stored), NULL,
                                     bearings, NULL));

    for (tsr_track *track = tracks; track < tracks + count.stored; track++) {
        track->x += (float)job->region.x0;
        track->y += (float)job->region.y0;
    }
    extend_trails(count.stored);
    report(job, count, tsr_tracker_motion(tracker));
    if (job->output)
        draw(job, count.stored, tsr_tracker_motion(tracker));
}

static void run(cli_job *job)
{
    if (model == NO_MODEL && option_given("fit-threshold"))
        fail_usage("--fit-threshold needs --fit");
    if (model == TSR_FIT_ESSENTIAL && !option_given("lens"))
        fail_usage("--fit essential needs --lens; `tarsier calibrate` makes that file");
    params.flow = &flow;
    if (model != NO_MODEL) {
        fit.model = (tsr_fit_model)model;
        params.fit = &fit;
    }
    if (load_lens(job))
        bearings = check_memory(calloc((size_t)most, sizeof *bearings));
    tracks = check_memory(calloc((size_t)most, sizeof *tracks));
    trails = check_memory(calloc((size_t)most, sizeof *trails));
    run_frames(job);
    tsr_tracker_destroy(tracker);
    free(bearings);
    free(tracks);
    free(trails);
}

/* There is no --repeat: each run would move the tracker on by a frame. */
const cli_command track_command = {
    .name = "track",
    .summary = "Follow corners from frame to frame",
    .example = "drive.mp4 --lens lens.yaml --fit essential -o seen.mp4",
    .output = "the picture with trails, from red when new to green, some ids, and the motion",
    .takes = TAKES_BACKEND | TAKES_INPUT | TAKES_ROI | TAKES_MASK,
    .is_gray_work = true,
    .joins_inputs = true,
    .options = {options, lens_options},
    .run = run,
    .process = process,
};
