#include "board/common/trails.h"
#include "board/common/lens_views.h"
#include "board/common/marks.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RIPE_AGE = 20,
    LABEL_COLUMNS = 6,
    LABEL_ROWS = 4
};

void reserve_trails(tsr_context *context, trail_list *list, int32_t most)
{
    if (list->most == most)
        return;
    free_trails(list);
    check(context, tsr_tracker_create(context, most, &list->tracker));
    list->tracks = check_memory(calloc((size_t)most, sizeof *list->tracks));
    list->bearings = check_memory(calloc((size_t)most, sizeof *list->bearings));
    list->trails = check_memory(calloc((size_t)most, sizeof *list->trails));
    list->most = most;
}

void free_trails(trail_list *list)
{
    tsr_tracker_destroy(list->tracker);
    free(list->tracks);
    free(list->bearings);
    free(list->trails);
    *list = (trail_list){0};
}

void end_trails(trail_list *list)
{
    while (list->count.stored > 0)
        tsr_tracker_drop(list->tracker, list->tracks[--list->count.stored].id);
}

void follow_corners(tsr_context *context, trail_list *list, const tsr_image *gray,
                    const tsr_tracker_params *params)
{
    check(context, tsr_tracker_update(context, list->tracker, gray, params, list->tracks,
                                      (size_t)list->most, &list->count));
    list->fit = params->fit;
}

/* Both lists are in the order of their ids, so a trail never moves to a later place. */
void extend_trails(tsr_context *context, trail_list *list, const tsr_lens *lens, tsr_window region)
{
    if (lens) {
        const tsr_lens part = lens_of_region(*lens, region);
        check(context, tsr_unproject(context, &part, TSR_POINTS(list->tracks, list->count.stored),
                                     NULL, list->bearings, NULL));
    }
    const trail *old = list->trails, *end = old + list->trail_count;
    for (size_t i = 0; i < list->count.stored; i++) {
        tsr_track track = list->tracks[i];
        track.x += (float)region.x0;
        track.y += (float)region.y0;
        while (old < end && old->track.id < track.id)
            old++;
        trail extended = {track, lens ? &list->bearings[i] : NULL, 1, {{track.x, track.y}}};
        if (old < end && old->track.id == track.id) {
            extended.length = old->length + (old->length <= TRAIL_STEPS);
            memcpy(extended.places + 1, old->places, TRAIL_STEPS * sizeof(tsr_position));
        }
        list->trails[i] = extended;
    }
    list->trail_count = list->count.stored;
    list->lens = lens;
    list->region = region;
}

static void put_track(json_object *list, const void *item)
{
    const tsr_track *track = &((const trail *)item)->track;
    const tsr_vector3 *bearing = ((const trail *)item)->bearing;
    json_object *entry = json_put_object(list, NULL);
    json_put_integer(entry, "id", (int64_t)track->id);
    json_put_float(entry, "x", track->x);
    json_put_float(entry, "y", track->y);
    json_put_integer(entry, "age", track->age);
    if (bearing && isnan(bearing->x))
        json_put_null(entry, "bearing");
    else if (bearing)
        json_put_vector(entry, "bearing", *bearing);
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

static void put_motion(json_object *result, const trail_list *list, tsr_fit_result motion)
{
    const tsr_fit_model model = list->fit->model;
    json_object *object = json_put_object(result, "motion");
    if (model != TSR_FIT_ESSENTIAL)
        move_origin(motion.matrix, list->region.x0, list->region.y0);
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

void put_trails(json_object *result, const trail_list *list)
{
    const tsr_fit_result *motion = tsr_tracker_motion(list->tracker);
    if (motion)
        put_motion(result, list, *motion);
    else if (list->fit)
        json_put_null(result, "motion");
    json_put_bool(result, "truncated", list->count.more);
    json_put_entries(result, "tracks", list->trails, list->trail_count, sizeof(trail), put_track);
}

PRINTF_LIKE(2) static void append(trail_summary *summary, const char *format, ...)
{
    const size_t used = strlen(summary->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(summary->text + used, sizeof summary->text - used, format, arguments);
    va_end(arguments);
}

/* How the camera moved, or the middle of the region. */
static void summarize_motion(trail_summary *summary, const trail_list *list,
                             const tsr_fit_result *motion)
{
    const tsr_fit_model model = list->fit->model;
    const double *m = motion->matrix, *r = motion->pose.rotation, degrees = 180 / M_PI;
    if (model == TSR_FIT_ESSENTIAL) {
        const tsr_vector3 way = motion->direction;
        append(summary, "; turned %.2f°", acos(fmin((r[0] + r[4] + r[8] - 1) / 2, 1)) * degrees);
        if (motion->has_direction)
            append(summary, ", towards %.2f, %.2f, %.2f", way.x, way.y, way.z);
        return;
    }
    const double x = (tsr_window_width(list->region) - 1) / 2.0;
    const double y = (tsr_window_height(list->region) - 1) / 2.0, w = m[6] * x + m[7] * y + m[8];
    append(summary, "; moved by %.1f, %.1f", (m[0] * x + m[1] * y + m[2]) / w - x,
           (m[3] * x + m[4] * y + m[5]) / w - y);
    if (model == TSR_FIT_SIMILARITY)
        append(summary, ", turned %.2f°, scaled by %.3f", atan2(m[3], m[0]) * degrees,
               sqrt(m[0] * m[0] + m[3] * m[3]));
}

trail_summary summarize_trails(const trail_list *list)
{
    const tsr_fit_result *motion = tsr_tracker_motion(list->tracker);
    const size_t count = list->count.stored;
    trail_summary summary = {""};
    size_t fresh = 0;
    for (size_t i = 0; i < count; i++)
        fresh += list->tracks[i].age == 0;
    append(&summary, "%zu track%s, %zu new", count, count == 1 ? "" : "s", fresh);
    if (fresh < count)
        append(&summary, ", the oldest of age %u", list->tracks[0].age);
    if (motion)
        summarize_motion(&summary, list, motion);
    else if (list->fit)
        append(&summary, "; no motion found");
    return summary;
}

static uint32_t color_of(const tsr_track *track)
{
    static const uint32_t colors[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN};
    return ramp_color(colors, COUNT_OF(colors), fminf((float)track->age / RIPE_AGE, 1));
}

/* Every id would hide the picture, so only the oldest track of each cell shows its own. */
static void draw_ids(const tsr_image *canvas, const trail_list *list)
{
    bool is_taken[LABEL_ROWS][LABEL_COLUMNS] = {{false}};
    label_layout layout = {0};
    const float gap = 3 * mark_scale(canvas);
    for (size_t i = 0; i < list->trail_count; i++) {
        const tsr_track *track = &list->trails[i].track;
        bool *cell = &is_taken[(int32_t)track->y * LABEL_ROWS / canvas->height]
                              [(int32_t)track->x * LABEL_COLUMNS / canvas->width];
        if (!*cell)
            draw_number(canvas, &layout, track->x + gap, track->y - gap, color_of(track),
                        track->id);
        *cell = true;
    }
}

/* Where the camera is heading, or coming from if it backs away. */
static void draw_heading(const tsr_image *canvas, const tsr_lens *lens, const tsr_pose *pose)
{
    const tsr_vector3 t = pose->translation, ahead = t.z > 0 ? t : (tsr_vector3){-t.x, -t.y, -t.z};
    tsr_position place = {0};
    check(painter(), tsr_project(painter(), lens, &ahead, NULL, TSR_POINTS(&place, 1), NULL));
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

void draw_trails(const tsr_image *canvas, const trail_list *list)
{
    const tsr_fit_result *motion = tsr_tracker_motion(list->tracker);
    for (const trail *each = list->trails; each < list->trails + list->trail_count; each++) {
        draw_path(canvas, TSR_POINTS(each->places, each->length), color_of(&each->track));
        draw_dot(canvas, each->track.x, each->track.y, color_of(&each->track));
    }
    draw_ids(canvas, list);
    if (motion && motion->has_direction)
        draw_heading(canvas, list->lens, &motion->pose);
    draw_caption(canvas, summarize_trails(list).text);
}
