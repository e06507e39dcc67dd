#include "board/cli/blob_shapes.h"
#include "board/cli/command.h"
#include "board/cli/output.h"

#include <inttypes.h>

blob_settings blob_choices = {.min_area = 1, .most = 1000, .tracking = TSR_BLOB_TRACKER_DEFAULTS};

const cli_option blob_options[] = {
    {"max", "N", "keep the largest; 0 keeps all", .integer = &blob_choices.most, .most = INT32_MAX},
    {"shapes", NULL, "also give each outline, hull, perimeter and rotated box",
     .flag = &blob_choices.has_shapes},
    {"max-distance", "D", "in a stream, how far a small blob may be from where it is expected",
     .real = &blob_choices.tracking.max_distance, .most = TSR_MAX_SIDE},
    {"max-missed", "N", "in a stream, the frames that an id survives without its blob",
     .integer = &blob_choices.tracking.max_missed, .most = UINT16_MAX},
    {"output-mask", "FILE", "write the pixels that blobs are made of, as -o would",
     .text = &mask_output_name},
    {0},
};

static tsr_blob_tracker *tracker;
static tsr_components_params components = TSR_COMPONENTS_DEFAULTS;

void check_cleaning(int32_t open_side, int32_t close_side)
{
    if (open_side > 0 && open_side % 2 == 0)
        fail_usage("--open is %d; it must be odd", open_side);
    if (close_side > 0 && close_side % 2 == 0)
        fail_usage("--close is %d; it must be odd", close_side);
}

static void filter_marks(tsr_context *context, const tsr_image *marks, int32_t side, bool opens)
{
    static tsr_image spare;
    if (side <= 1)
        return;
    tsr_morphology_params square = TSR_MORPHOLOGY_DEFAULTS;
    square.width = square.height = side;
    reserve_image(&spare, marks->width, marks->height, TSR_GRAY8);
    check(context, (opens ? tsr_erode : tsr_dilate)(context, marks, &square, &spare));
    check(context, (opens ? tsr_dilate : tsr_erode)(context, &spare, &square, marks));
}

void clean_marks(tsr_context *context, const tsr_image *marks, int32_t open_side,
                 int32_t close_side)
{
    filter_marks(context, marks, open_side, true);
    filter_marks(context, marks, close_side, false);
}

static tsr_status search(tsr_context *context, const tsr_image *marks, void *list, size_t capacity,
                         tsr_count *count)
{
    return tsr_components(context, marks, &components, list, capacity, count, NULL);
}

static void move_blob(tsr_blob *blob, int32_t x, int32_t y)
{
    blob->x += x;
    blob->y += y;
    blob->first_x += x;
    blob->box =
        (tsr_window){blob->box.x0 + x, blob->box.y0 + y, blob->box.x1 + x, blob->box.y1 + y};
}

bool starts_video(const cli_job *job)
{
    return !job->mode->is_still && job->frame->sequence == job->frame->dropped;
}

/* Several pictures make one stream, but each video is its own. */
static bool starts_another_scene(const cli_job *job)
{
    static int32_t width, height;
    const bool is_resized = job->image.width != width || job->image.height != height;
    width = job->image.width;
    height = job->image.height;
    return is_resized || starts_video(job);
}

/* Not under timed_run(), since a repeat would move the tracker on by a frame. */
static void give_ids(cli_job *job, const tsr_blob *blobs, blob_list *list)
{
    static tsr_blob_track tracks[TSR_MAX_BLOB_TRACKS];
    tsr_context *context = job->context;
    if (!tracker)
        check(context, tsr_blob_tracker_create(context, TSR_MAX_BLOB_TRACKS, &tracker));
    if (starts_another_scene(job))
        tsr_blob_tracker_reset(tracker);
    const int64_t start_ns = tsr_camera_clock_ns();
    tsr_count count;
    check(context,
          tsr_blob_tracker_update(context, tracker, blobs, list->count.stored,
                                  &blob_choices.tracking, tracks, COUNT_OF(tracks), &count));
    job->time_ms += (double)(tsr_camera_clock_ns() - start_ns) / 1e6;
    list->tracks = tracks;
    list->track_count = count.stored;
    for (size_t i = 0; i < count.stored; i++)
        if (tracks[i].blob >= 0 && !tracks[i].is_hidden)
            list->blobs[tracks[i].blob].track = &tracks[i];
}

static void drop_those_without_id(blob_list *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count.stored; i++)
        if (list->blobs[i].track)
            list->blobs[kept++] = list->blobs[i];
    list->count.stored = kept;
}

static void write_mask(cli_job *job, const tsr_image *marks)
{
    static tsr_image cut;
    if (components.mask) {
        reserve_image(&cut, marks->width, marks->height, TSR_GRAY8);
        check(job->context, tsr_bitwise_and(job->context, marks, components.mask, NULL, &cut));
    }
    job_write_mask(job, components.mask ? &cut : marks);
}

const blob_list *find_blobs(cli_job *job, const tsr_image *marks)
{
    static blob_list list;
    static cli_buffer room;
    list = (blob_list){.has_ids = !job->mode->is_still || job->input_count > 1};
    components.min_area = blob_choices.min_area;
    components.mask = job_mask(job);
    tsr_blob *blobs = job_search(job, marks, search, sizeof *blobs, blob_choices.most, &list.count);
    list.blobs = reserve_buffer(&room, list.count.stored, sizeof *list.blobs);
    for (size_t i = 0; i < list.count.stored; i++) {
        move_blob(&blobs[i], job->region.x0, job->region.y0);
        list.blobs[i] = (listed_blob){.blob = blobs[i]};
    }
    if (list.has_ids)
        give_ids(job, blobs, &list);
    if (list.has_ids && blob_choices.tracking.min_frames > 1)
        drop_those_without_id(&list);
    if (blob_choices.has_shapes || blob_choices.is_drawn || job->output)
        trace_blobs(job, marks, &list);
    if (mask_output_name)
        write_mask(job, marks);
    return &list;
}

void forget_blobs(void)
{
    tsr_blob_tracker_destroy(tracker);
    tracker = NULL;
}

static void put_track(json_object *entry, const tsr_blob_track *track)
{
    json_object *velocity = json_put_array(entry, "velocity");
    json_put_float(velocity, NULL, track->velocity_x);
    json_put_float(velocity, NULL, track->velocity_y);
    json_put_integer(entry, "age", track->age);
}

static void put_blob(json_object *list, const void *item)
{
    const listed_blob *listed = item;
    const tsr_blob *blob = &listed->blob;
    json_object *entry = json_put_object(list, NULL);
    if (listed->track)
        json_put_integer(entry, "id", (int64_t)listed->track->id);
    json_put_float(entry, "x", (float)blob->x);
    json_put_float(entry, "y", (float)blob->y);
    json_put_integer(entry, "area", blob->area);
    json_put_box(entry, "box", blob->box);
    json_object *moments = json_put_array(entry, "moments");
    json_put_float(moments, NULL, (float)blob->xx);
    json_put_float(moments, NULL, (float)blob->xy);
    json_put_float(moments, NULL, (float)blob->yy);
    if (listed->track)
        put_track(entry, listed->track);
    if (blob_choices.has_shapes)
        put_blob_shape(entry, listed);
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

void report_blobs(cli_job *job, const blob_list *list)
{
    const size_t count = list->count.stored;
    summarize(job, "%zu blob%s%s", count, count == 1 ? "" : "s",
              list->count.more ? " (more exist; see --max)" : "");
    if (count > 0)
        summarize(job, ", the largest with area %u at (%.1f, %.1f)", list->blobs->blob.area,
                  list->blobs->blob.x, list->blobs->blob.y);
    if (!job->result)
        return;
    json_put_bool(job->result, "truncated", list->count.more);
    json_put_entries(job->result, "blobs", list->blobs, count, sizeof *list->blobs, put_blob);
    if (list->has_ids)
        put_hidden(job->result, list);
}

/* A number needs some room, or it would cover the picture. */
static void draw_number(const tsr_image *canvas, float x, float y, uint64_t number)
{
    if (canvas->width >= 64 && canvas->height >= 64)
        draw_label(canvas, x, y, palette_color(number - 1), "%" PRIu64, number);
}

static void draw_marks(const tsr_image *canvas, const listed_blob *listed, uint64_t number)
{
    const tsr_blob *blob = &listed->blob;
    const uint32_t color = palette_color(number - 1);
    if (blob_choices.has_shapes) {
        const tsr_rotated_box box = rotated_box_of(listed);
        draw_outline(canvas, TSR_POINTS(box.corners, 4), color);
    } else {
        draw_box(canvas, blob->box, color);
    }
    draw_dot(canvas, (float)blob->x, (float)blob->y, color);
}

/* Many numbers would hide the picture. The largest blobs go on top. */
void draw_blobs(const tsr_image *canvas, const blob_list *list)
{
    enum {
        MOST_NUMBERS = 100
    };
    size_t marked = 0;
    while (marked < list->count.stored && list->blobs[marked].blob.area >= LEAST_MARKED_AREA)
        marked++;
    draw_blob_outlines(canvas, list);
    for (size_t i = marked; i-- > 0;)
        draw_marks(canvas, &list->blobs[i], blob_number(list, &list->blobs[i]));
    for (size_t i = 0; i < list->track_count; i++) {
        const tsr_blob_track *track = &list->tracks[i];
        const int64_t area = (int64_t)tsr_window_width(track->box) * tsr_window_height(track->box);
        if (track->is_hidden && area >= LEAST_MARKED_AREA)
            draw_number(canvas, (float)track->box.x0, track->y, track->id);
    }
    for (size_t i = marked < MOST_NUMBERS ? marked : MOST_NUMBERS; i-- > 0;) {
        const listed_blob *listed = &list->blobs[i];
        draw_number(canvas, (float)listed->blob.box.x0 - 1, (float)listed->blob.box.y0,
                    blob_number(list, listed));
    }
}
