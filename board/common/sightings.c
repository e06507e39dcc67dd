#include "board/common/sightings.h"
#include "board/common/checks.h"
#include "board/common/marks.h"

#include <math.h>
#include <stdio.h>

enum {
    LINE_POINTS = 9 /* of a line in space, which the lens may bend */
};

/* Above this a tag's label turns white. */
#define AMBIGUOUS 0.2

sighting sight_tag(tsr_context *context, const tag_setup *setup, tsr_tag tag, tsr_window region)
{
    const float x = (float)region.x0, y = (float)region.y0;
    tag.x += x;
    tag.y += y;
    for (size_t i = 0; i < 4; i++)
        tag.corners[i] = (tsr_position){tag.corners[i].x + x, tag.corners[i].y + y};
    sighting seen = {.tag = tag, .setup = setup};
    if (setup->lens)
        check(context, tsr_tag_pose(context, setup->lens, &tag, &setup->pose_params, &seen.poses));
    return seen;
}

static double distance_of(const tsr_tag_pose_result *poses)
{
    const tsr_vector3 t = poses->poses[0].translation;
    return sqrt(t.x * t.x + t.y * t.y + t.z * t.z);
}

static json_object *put_pose(json_object *parent, const char *key, const tsr_tag_pose_result *poses,
                             size_t index)
{
    json_object *pose = json_put_object(parent, key);
    json_put_doubles(pose, "rotation", poses->poses[index].rotation, 9);
    json_put_vector(pose, "translation", poses->poses[index].translation);
    json_put_double(pose, "error", poses->errors[index]);
    return pose;
}

static void put_sighting(json_object *list, const void *item)
{
    const sighting *seen = item;
    json_object *entry = json_put_object(list, NULL);
    json_put_text(entry, "family", tsr_tag_family_name(seen->tag.family));
    json_put_integer(entry, "id", seen->tag.id);
    json_put_float(entry, "x", seen->tag.x);
    json_put_float(entry, "y", seen->tag.y);
    json_object *corners = json_put_array(entry, "corners");
    for (size_t i = 0; i < 4; i++) {
        json_object *corner = json_put_array(corners, NULL);
        json_put_float(corner, NULL, seen->tag.corners[i].x);
        json_put_float(corner, NULL, seen->tag.corners[i].y);
    }
    json_put_integer(entry, "hamming", seen->tag.hamming);
    json_put_float(entry, "margin", seen->tag.margin);
    if (seen->poses.is_found) {
        json_object *pose = put_pose(entry, "pose", &seen->poses, 0);
        json_put_double(pose, "distance", distance_of(&seen->poses));
        json_put_double(pose, "ambiguity", seen->poses.ambiguity);
        put_pose(pose, "other", &seen->poses, 1);
    } else if (seen->setup->lens) {
        json_put_null(entry, "pose");
    }
}

void put_sightings(json_object *result, const sighting *seen, tsr_count count)
{
    json_put_bool(result, "truncated", count.more);
    json_put_entries(result, "tags", seen, count.stored, sizeof *seen, put_sighting);
}

sighting_name name_sighting(const sighting *seen, bool with_distance)
{
    sighting_name name;
    const bool is_alone = seen->setup->families == TSR_TAG_FAMILY_BIT(seen->tag.family);
    const int length = snprintf(name.text, sizeof name.text, "%s%s%d",
                                is_alone ? "" : tsr_tag_family_name(seen->tag.family),
                                is_alone ? "" : " ", seen->tag.id);
    if (seen->poses.is_found && with_distance)
        snprintf(name.text + length, sizeof name.text - (size_t)length, " at %.3g m",
                 distance_of(&seen->poses));
    return name;
}

/* From the tag's centre, to `end` in units of its side. */
static void draw_axis(const tsr_image *canvas, const sighting *seen, tsr_vector3 end,
                      uint32_t color)
{
    tsr_vector3 points[LINE_POINTS];
    tsr_position pixels[LINE_POINTS] = {0};
    for (size_t i = 0; i < LINE_POINTS; i++) {
        const double length = seen->setup->pose_params.side * (double)i / (LINE_POINTS - 1);
        points[i] = (tsr_vector3){end.x * length, end.y * length, end.z * length};
    }
    tsr_project_params view = TSR_PROJECT_DEFAULTS;
    view.pose = seen->poses.poses;
    const tsr_points path = TSR_POINTS(pixels, LINE_POINTS);
    check(painter(), tsr_project(painter(), seen->setup->lens, points, &view, path, NULL));
    draw_path(canvas, path, color);
}

/* z leads into the paper, so the blue line shows the opposite way. */
static void draw_axes(const tsr_image *canvas, const sighting *seen)
{
    draw_axis(canvas, seen, (tsr_vector3){0.75, 0, 0}, COLOR_RED);
    draw_axis(canvas, seen, (tsr_vector3){0, 0.75, 0}, COLOR_GREEN);
    draw_axis(canvas, seen, (tsr_vector3){0, 0, -0.75}, COLOR_BLUE);
}

/* Many small tags lie too close together for long labels. */
static void draw_name(const tsr_image *canvas, const sighting *seen, bool is_one_of_few)
{
    const tsr_position *corners = seen->tag.corners;
    const float scale = mark_scale(canvas);
    tsr_position least = corners[0];
    for (size_t i = 1; i < 4; i++)
        least = (tsr_position){fminf(least.x, corners[i].x), fminf(least.y, corners[i].y)};
    const sighting_name name =
        name_sighting(seen, is_one_of_few || seen->tag.x - least.x >= 22 * scale);
    draw_label(canvas, least.x, least.y - 3 * scale,
               seen->poses.ambiguity > AMBIGUOUS ? COLOR_WHITE : COLOR_YELLOW, "%s", name.text);
}

void draw_sightings(const tsr_image *canvas, const sighting *seen, size_t count)
{
    for (const sighting *each = seen; each < seen + count; each++) {
        const tsr_position *corners = each->tag.corners;
        draw_outline(canvas, TSR_POINTS(corners, 4), COLOR_YELLOW);
        draw_dot(canvas, corners[0].x, corners[0].y, COLOR_RED);
        if (each->poses.is_found)
            draw_axes(canvas, each);
    }
    for (size_t i = count; i-- > 0;)
        draw_name(canvas, &seen[i], count <= 3);
}
