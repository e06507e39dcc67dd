#include "board/common/blobs.h"
#include "board/common/blob_shapes.h"
#include "board/common/marks.h"

#include <stdlib.h>

void free_blobs(blob_list *list)
{
    tsr_blob_tracker_destroy(list->tracker);
    free_tracing(&list->tracing);
    free(list->blob_room.memory);
    free(list->track_room.memory);
    *list = (blob_list){0};
}

void check_cleaning(int32_t open_side, int32_t close_side)
{
    if (open_side > 0 && open_side % 2 == 0)
        fail_usage("%sopen is %d; it must be odd", option_prefix, open_side);
    if (close_side > 0 && close_side % 2 == 0)
        fail_usage("%sclose is %d; it must be odd", option_prefix, close_side);
}

static void filter_marks(tsr_context *context, const tsr_image *marks, tsr_image *spare,
                         int32_t side, bool opens)
{
    if (side <= 1)
        return;
    tsr_morphology_params square = TSR_MORPHOLOGY_DEFAULTS;
    square.width = square.height = side;
    reserve_image(spare, marks->width, marks->height, TSR_GRAY8);
    check(context, (opens ? tsr_erode : tsr_dilate)(context, marks, &square, spare));
    check(context, (opens ? tsr_dilate : tsr_erode)(context, spare, &square, marks));
}

void open_and_close(tsr_context *context, const tsr_image *marks, tsr_image *spare,
                    int32_t open_side, int32_t close_side)
{
    filter_marks(context, marks, spare, open_side, true);
    filter_marks(context, marks, spare, close_side, false);
}

static void move_blob(tsr_blob *blob, int32_t x, int32_t y)
{
    blob->x += x;
    blob->y += y;
    blob->first_x += x;
    blob->box =
        (tsr_window){blob->box.x0 + x, blob->box.y0 + y, blob->box.x1 + x, blob->box.y1 + y};
}

void list_blobs(blob_list *list, const blob_settings *settings, tsr_blob *blobs, tsr_count count,
                tsr_window region)
{
    list->blobs = reserve_buffer(&list->blob_room, count.stored, sizeof *list->blobs);
    list->count = count;
    list->track_count = 0;
    list->has_ids = false;
    list->has_shapes = settings->has_shapes;
    for (size_t i = 0; i < count.stored; i++) {
        move_blob(&blobs[i], region.x0, region.y0);
        list->blobs[i] = (listed_blob){.blob = blobs[i], .box = blobs[i].box};
    }
}

static bool encloses(tsr_window outer, tsr_window inner)
{
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 &&
           outer.y1 >= inner.y1;
}

static void drop_those_without_id(blob_list *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count.stored; i++) {
        listed_blob listed = list->blobs[i];
        if (!listed.track)
            continue;
        if (encloses(listed.track->box, listed.box))
            listed.box = listed.track->box;
        list->blobs[kept++] = listed;
    }
    list->count.stored = kept;
}

void give_ids(tsr_context *context, blob_list *list, const blob_settings *settings,
              const tsr_blob *blobs, bool is_new_scene)
{
    list->tracks = reserve_buffer(&list->track_room, TSR_MAX_BLOB_TRACKS, sizeof *list->tracks);
    if (!list->tracker)
        check(context, tsr_blob_tracker_create(context, TSR_MAX_BLOB_TRACKS, &list->tracker));
    if (is_new_scene)
        tsr_blob_tracker_reset(list->tracker);
    tsr_count count;
    check(context,
          tsr_blob_tracker_update(context, list->tracker, blobs, list->count.stored,
                                  &settings->tracking, list->tracks, TSR_MAX_BLOB_TRACKS, &count));
    list->track_count = count.stored;
    list->has_ids = true;
    for (const tsr_blob_track *track = list->tracks; track < list->tracks + count.stored; track++)
        if (track->blob >= 0 && !track->is_hidden)
            list->blobs[track->blob].track = track;
    if (settings->tracking.min_frames > 1)
        drop_those_without_id(list);
}

static void put_track(json_object *entry, const tsr_blob_track *track)
{
    json_object *velocity = json_put_array(entry, "velocity");
    json_put_float(velocity, NULL, track->velocity_x);
    json_put_float(velocity, NULL, track->velocity_y);
    json_put_integer(entry, "age", track->age);
}

static json_object *put_entry(json_object *list, const listed_blob *listed)
{
    const tsr_blob *blob = &listed->blob;
    json_object *entry = json_put_object(list, NULL);
    if (listed->track)
        json_put_integer(entry, "id", (int64_t)listed->track->id);
    json_put_float(entry, "x", (float)blob->x);
    json_put_float(entry, "y", (float)blob->y);
    json_put_integer(entry, "area", blob->area);
    json_put_box(entry, "box", listed->box);
    json_object *moments = json_put_array(entry, "moments");
    json_put_float(moments, NULL, (float)blob->xx);
    json_put_float(moments, NULL, (float)blob->xy);
    json_put_float(moments, NULL, (float)blob->yy);
    if (listed->track)
        put_track(entry, listed->track);
    return entry;
}

static void put_plain(json_object *list, const void *item)
{
    put_entry(list, item);
}

static void put_with_shape(json_object *list, const void *item)
{
    put_blob_shape(put_entry(list, item), item);
}

static void put_hidden(json_object *result, const blob_list *list)
{
    json_object *hidden = json_put_array(result, "hidden");
    for (size_t i = 0; i < list->track_count; i++) {
        if (!list->tracks[i].is_hidden)
            continue;
        json_object *entry = json_put_object(hidden, NULL);
        json_put_integer(entry, "id", (int64_t)list->tracks[i].id);
        json_put_box(entry, "box", list->tracks[i].box);
    }
}

void put_blobs(json_object *result, const blob_list *list)
{
    json_put_bool(result, "truncated", list->count.more);
    json_put_entries(result, "blobs", list->blobs, list->count.stored, sizeof *list->blobs,
                     list->has_shapes ? put_with_shape : put_plain);
    if (list->has_ids)
        put_hidden(result, list);
}

static void draw_numbers(const tsr_image *canvas, const blob_list *list, size_t marked)
{
    label_layout layout = {0};
    for (size_t i = 0; i < marked && i < MOST_NUMBERS; i++) {
        const listed_blob *listed = &list->blobs[i];
        const uint64_t number = blob_number(list, listed);
        draw_number(canvas, &layout, (float)listed->box.x0 - 1, (float)listed->box.y0,
                    palette_color(number - 1), number);
    }
    for (size_t i = 0; i < list->track_count; i++) {
        const tsr_blob_track *track = &list->tracks[i];
        const int64_t area = (int64_t)tsr_window_width(track->box) * tsr_window_height(track->box);
        if (track->is_hidden && area >= LEAST_MARKED_AREA)
            draw_number(canvas, &layout, (float)track->box.x0, track->y,
                        palette_color(track->id - 1), track->id);
    }
}

static void draw_marks(const tsr_image *canvas, const blob_list *list, const listed_blob *listed)
{
    const tsr_blob *blob = &listed->blob;
    const uint32_t color = palette_color(blob_number(list, listed) - 1);
    if (list->has_shapes) {
        const tsr_rotated_box box = rotated_box_of(listed);
        draw_outline(canvas, TSR_POINTS(box.corners, 4), color);
    } else {
        draw_box(canvas, listed->box, color);
    }
    draw_dot(canvas, (float)blob->x, (float)blob->y, color);
}

/* The largest blobs go on top. Numbers need some room, or they would cover the picture. */
void draw_blobs(const tsr_image *canvas, const blob_list *list)
{
    size_t marked = 0;
    while (marked < list->count.stored && list->blobs[marked].blob.area >= LEAST_MARKED_AREA)
        marked++;
    draw_blob_outlines(canvas, list);
    for (size_t i = marked; i-- > 0;)
        draw_marks(canvas, list, &list->blobs[i]);
    if (canvas->width >= 64 && canvas->height >= 64)
        draw_numbers(canvas, list, marked);
}
