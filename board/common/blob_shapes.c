#include "board/common/blob_shapes.h"
#include "board/common/marks.h"

#include <stdlib.h>

static tsr_points points_of(const blob_tracing *tracing, const tsr_contour *contour)
{
    return TSR_POINTS(tracing->points + contour->first, contour->count);
}

static size_t capacity_of(const growing_buffer *room, size_t entry_bytes, size_t first)
{
    return room->bytes ? room->bytes / entry_bytes : first;
}

bool try_tracing(tsr_context *context, blob_tracing *tracing, const tsr_image *marks,
                 const tsr_image *mask)
{
    const size_t capacity = capacity_of(&tracing->contour_room, sizeof(tsr_contour), 1 << 14);
    const size_t point_capacity = capacity_of(&tracing->point_room, sizeof(tsr_point), 1 << 18);
    tracing->context = context;
    tracing->contours = reserve_buffer(&tracing->contour_room, capacity, sizeof(tsr_contour));
    tracing->points = reserve_buffer(&tracing->point_room, point_capacity, sizeof(tsr_point));
    tsr_contours_params params = TSR_CONTOURS_DEFAULTS;
    params.mask = mask;
    tsr_count count = {0}, point_count = {0};
    check(context, tsr_contours(context, marks, &params, tracing->contours, capacity, &count,
                                tracing->points, point_capacity, &point_count));
    tracing->contour_count = count.stored;
    tracing->point_count = point_count.stored;
    if (count.more && point_count.more)
        reserve_buffer(&tracing->point_room, 4 * point_capacity, sizeof(tsr_point));
    else if (count.more)
        reserve_buffer(&tracing->contour_room, 4 * capacity, sizeof(tsr_contour));
    return !count.more;
}

void free_tracing(blob_tracing *tracing)
{
    free(tracing->contour_room.memory);
    free(tracing->point_room.memory);
    free(tracing->owner_room.memory);
    free(tracing->hull_room.memory);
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

void assign_contours(blob_list *list, tsr_window region)
{
    blob_tracing *tracing = &list->tracing;
    tsr_point *points = tracing->points;
    for (size_t i = 0; i < tracing->point_count; i++)
        points[i] = (tsr_point){points[i].x + region.x0, points[i].y + region.y0};
    const size_t count = list->count.stored;
    listed_blob **owners = tracing->owners =
        reserve_buffer(&tracing->owner_room, tracing->contour_count + count, sizeof(listed_blob *));
    listed_blob **sorted = owners + tracing->contour_count;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &list->blobs[i];
        sorted[i]->tracing = tracing;
    }
    qsort(sorted, count, sizeof(listed_blob *), compare_first_pixels);
    for (size_t i = 0; i < tracing->contour_count; i++) {
        const tsr_contour *contour = &tracing->contours[i];
        const bool is_hole = contour->depth % 2 != 0;
        owners[i] =
            is_hole ? owners[contour->parent] : find_owner(sorted, count, points[contour->first]);
        if (owners[i] && is_hole)
            owners[i]->holes++;
        else if (owners[i])
            owners[i]->outline = contour;
    }
}

tsr_rotated_box rotated_box_of(const listed_blob *blob)
{
    tsr_context *context = blob->tracing->context;
    tsr_rotated_box box;
    check(context, tsr_enclosing_box(context, points_of(blob->tracing, blob->outline), NULL, &box));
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

static void put_hull(json_object *entry, blob_tracing *tracing, tsr_points outline)
{
    tsr_context *context = tracing->context;
    tsr_point *hull = reserve_buffer(&tracing->hull_room, outline.count, sizeof *hull);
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
    tsr_context *context = blob->tracing->context;
    const tsr_points outline = points_of(blob->tracing, blob->outline);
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
    put_hull(entry, blob->tracing, outline);
    put_points(entry, "outline", outline.first, outline.count);
}

/* One mark costs its points times its area, so a long outline is drawn in pieces. */
static void draw_contour(const tsr_image *canvas, const blob_tracing *tracing,
                         const tsr_contour *contour, uint32_t color)
{
    const size_t piece = 512, count = contour->count;
    const tsr_point *path = tracing->points + contour->first;
    if (count <= piece) {
        draw_outline(canvas, points_of(tracing, contour), color);
        return;
    }
    const tsr_point ends[] = {path[count - 1], path[0]};
    draw_path(canvas, TSR_POINTS(ends, 2), color);
    for (size_t i = 0; i < count; i += piece)
        draw_path(canvas, TSR_POINTS(path + i, count - i > piece ? piece + 1 : count - i), color);
}

void draw_blob_outlines(const tsr_image *canvas, const blob_list *list)
{
    for (size_t i = list->tracing.contour_count; i-- > 0;) {
        const listed_blob *owner = list->tracing.owners[i];
        const tsr_contour *contour = &list->tracing.contours[i];
        if (owner && (owner->outline == contour || contour->area >= LEAST_MARKED_AREA))
            draw_contour(canvas, &list->tracing, contour,
                         palette_color(blob_number(list, owner) - 1));
    }
}
