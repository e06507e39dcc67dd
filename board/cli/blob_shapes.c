#include "board/cli/blob_shapes.h"
#include "board/cli/command.h"

#include <stdlib.h>

static tsr_context *context;
static cli_buffer contour_room, point_room, owner_room, hull_room;
static tsr_contour *contours;
static tsr_point *points;
static size_t contour_count;
static listed_blob **owners; /* of each contour; NULL if its blob is not listed */

static tsr_points points_of(const tsr_contour *contour)
{
    return TSR_POINTS(points + contour->first, contour->count);
}

/* Gives the count of points. The room is kept, so that later frames need only one try. */
static size_t find_all_contours(cli_job *job, const tsr_image *marks)
{
    static size_t capacity = 1 << 14, point_capacity = 1 << 18;
    tsr_contours_params params = TSR_CONTOURS_DEFAULTS;
    params.mask = job_mask(job);
    const double time_before_ms = job->time_ms;
    for (;;) {
        tsr_count count = {0}, point_count = {0};
        contours = reserve_buffer(&contour_room, capacity, sizeof *contours);
        points = reserve_buffer(&point_room, point_capacity, sizeof *points);
        job->time_ms = time_before_ms;
        while (timed_run(job))
            check(context, tsr_contours(context, marks, &params, contours, capacity, &count, points,
                                        point_capacity, &point_count));
        contour_count = count.stored;
        if (!count.more)
            return point_count.stored;
        *(point_count.more ? &point_capacity : &capacity) *= 4;
    }
}

static int compare_first_pixels(const void *first, const void *second)
{
    const tsr_blob *a = &(*(listed_blob *const *)first)->blob;
    const tsr_blob *b = &(*(listed_blob *const *)second)->blob;
    return a->box.y0 != b->box.y0 ? a->box.y0 - b->box.y0 : a->first_x - b->first_x;
}

/* An outer contour starts at its blob's first pixel. */
static listed_blob *find_owner(listed_blob *const *sorted, size_t count, tsr_point first)
{
    const listed_blob wanted = {.blob = {.box.y0 = first.y, .first_x = first.x}}, *key = &wanted;
    listed_blob *const *found =
        bsearch(&key, sorted, count, sizeof(listed_blob *), compare_first_pixels);
    return found ? *found : NULL;
}

static void assign_contours(const blob_list *list)
{
    const size_t count = list->count.stored;
    owners = reserve_buffer(&owner_room, contour_count + count, sizeof(listed_blob *));
    listed_blob **sorted = owners + contour_count;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &list->blobs[i];
    qsort(sorted, count, sizeof(listed_blob *), compare_first_pixels);
    for (size_t i = 0; i < contour_count; i++) {
        const tsr_contour *contour = &contours[i];
        const bool is_hole = contour->depth % 2 != 0;
        owners[i] =
            is_hole ? owners[contour->parent] : find_owner(sorted, count, points[contour->first]);
        if (owners[i] && is_hole)
            owners[i]->holes++;
        else if (owners[i])
            owners[i]->outline = contour;
    }
}

void trace_blobs(cli_job *job, const tsr_image *marks, const blob_list *list)
{
    context = job->context;
    const size_t point_count = find_all_contours(job, marks);
    for (size_t i = 0; i < point_count; i++)
        points[i] = (tsr_point){points[i].x + job->region.x0, points[i].y + job->region.y0};
    assign_contours(list);
}

tsr_rotated_box rotated_box_of(const listed_blob *blob)
{
    tsr_rotated_box box;
    check(context, tsr_enclosing_box(context, points_of(blob->outline), NULL, &box));
    return box;
}

static void put_points(json_object *entry, const char *key, const tsr_point *list, size_t count)
{
    json_object *pairs = json_put_array(entry, key);
    for (size_t i = 0; i < count; i++) {
        json_object *pair = json_put_array(pairs, NULL);
        json_put_integer(pair, NULL, list[i].x);
        json_put_integer(pair, NULL, list[i].y);
    }
}

static void put_hull(json_object *entry, tsr_points outline)
{
    tsr_point *hull = reserve_buffer(&hull_room, outline.count, sizeof *hull);
    tsr_count count;
    check(context,
          tsr_convex_hull(context, outline, NULL, TSR_POINTS(hull, outline.count), &count));
    put_points(entry, "hull", hull, count.stored);
}

static void put_numbers(json_object *entry, const char *key, const double *numbers, size_t count)
{
    json_object *list = json_put_array(entry, key);
    for (size_t i = 0; i < count; i++)
        json_put_float(list, NULL, (float)numbers[i]);
}

void put_blob_shape(json_object *entry, const listed_blob *blob)
{
    const tsr_points outline = points_of(blob->outline);
    const tsr_rotated_box box = rotated_box_of(blob);
    tsr_shape_measures measures;
    tsr_disc disc;
    check(context, tsr_measure_shape(context, outline, NULL, &measures));
    check(context, tsr_enclosing_circle(context, outline, NULL, &disc));
    json_put_float(entry, "perimeter", (float)measures.perimeter);
    json_put_integer(entry, "holes", blob->holes);
    put_numbers(entry, "rotated_box", (double[]){box.x, box.y, box.width, box.height, box.degrees},
                5);
    put_numbers(entry, "circle", (double[]){disc.x, disc.y, disc.radius}, 3);
    put_hull(entry, outline);
    put_points(entry, "outline", outline.first, outline.count);
}

/* One mark costs its points times its area, so a long outline is drawn in pieces. */
static void draw_contour(const tsr_image *canvas, const tsr_contour *contour, uint32_t color)
{
    const size_t piece = 512, count = contour->count;
    const tsr_point *path = points + contour->first;
    if (count <= piece) {
        draw_outline(canvas, points_of(contour), color);
        return;
    }
    const tsr_point ends[] = {path[count - 1], path[0]};
    draw_path(canvas, TSR_POINTS(ends, 2), color);
    for (size_t i = 0; i < count; i += piece)
        draw_path(canvas, TSR_POINTS(path + i, count - i > piece ? piece + 1 : count - i), color);
}

void draw_blob_outlines(const tsr_image *canvas, const blob_list *list)
{
    for (size_t i = contour_count; i-- > 0;)
        if (owners[i] &&
            (owners[i]->outline == &contours[i] || contours[i].area >= LEAST_MARKED_AREA))
            draw_contour(canvas, &contours[i], palette_color(blob_number(list, owners[i]) - 1));
}
