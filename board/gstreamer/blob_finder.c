#include "board/gstreamer/blob_finder.h"
#include "board/common/blob_shapes.h"
#include "board/common/formats.h"

const property finder_properties[] = {
    {"max", "Keep this many of the largest; 0 keeps all",
     FIELD(INTEGER, finder_settings, blobs.most), .most = INT32_MAX},
    {"shapes", "Also give each outline, hull, perimeter and rotated box",
     FIELD(FLAG, finder_settings, blobs.has_shapes)},
    {"max-distance", "How far a small blob may be from where it is expected",
     FIELD(FLOAT, finder_settings, blobs.tracking.max_distance), .most = TSR_MAX_SIDE},
    {"max-missed", "The frames that an id survives without its blob",
     FIELD(INTEGER, finder_settings, blobs.tracking.max_missed), .most = UINT16_MAX},
    {"line", "X0,Y0,X1,Y1: count what crosses between these two points",
     FIELD(TEXT, finder_settings, line)},
    {"draw-mask", "Replace the picture by the pixels that blobs are made of, white on black",
     FIELD(FLAG, finder_settings, common.draws_mask)},
    {0},
};

static tsr_status search(tsr_context *context, const tsr_image *marks, const void *params,
                         void *list, size_t capacity, tsr_count *count)
{
    return tsr_components(context, marks, params, list, capacity, count, NULL);
}

static counting_line read_line(const shared_text *text)
{
    counting_line line;
    if (!parse_line(text->text, &line))
        fail_usage("line is '%s'; it must be X0,Y0,X1,Y1, with two different points", text->text);
    return line;
}

void check_line(const frame_job *job)
{
    const finder_settings *settings = job->settings;
    if (!settings->line)
        return;
    const counting_line line = read_line(settings->line);
    if (job->input)
        require_line_in_frame(line, &job->input->image, "the video");
}

static void count_at_line(frame_job *job, const shared_text *line)
{
    blob_finder *finder = job->state;
    if (!line) {
        free_crossings(&finder->counter); /* the same line may come back */
        return;
    }
    count_crossings(job->context, &finder->counter, read_line(line), &finder->list,
                    &job->input->image, job->is_new_scene || job->is_resized);
    put_crossings(job->result, &finder->counter);
}

void find_blobs(frame_job *job, const finder_settings *settings)
{
    blob_finder *finder = job->state;
    blob_list *list = &finder->list;
    const blob_settings *choices = &settings->blobs;
    const tsr_image *marks = &finder->marks;
    open_and_close(job->context, marks, &finder->spare, settings->open_side, settings->close_side);
    tsr_components_params params = TSR_COMPONENTS_DEFAULTS;
    params.min_area = choices->min_area;
    params.mask = job_mask(job);
    tsr_count count;
    tsr_blob *blobs = job_search(job, search, marks, &params, sizeof *blobs, choices->most, &count);
    list_blobs(list, choices, blobs, count, job->region);
    give_ids(job->context, list, choices, blobs, job->is_new_scene || job->is_resized);
    if (choices->has_shapes || settings->common.draws) {
        for (bool is_whole = false; !is_whole;)
            is_whole = try_tracing(job->context, &list->tracing, marks, params.mask);
        assign_contours(list, job->region);
    }
    put_blobs(job->result, list);
    count_at_line(job, settings->line);
}

void draw_found_blobs(const frame_job *job, const tsr_image *canvas)
{
    const blob_finder *finder = job->state;
    draw_blobs(canvas, &finder->list);
    if (((const finder_settings *)job->settings)->line)
        draw_crossings(canvas, &finder->counter);
}

static void make_black(tsr_context *context, const tsr_image *image)
{
    tsr_draw_params solid = TSR_DRAW_DEFAULTS;
    solid.filled = true;
    check(context, tsr_draw_box(context, image, tsr_image_window(image), tsr_color_hex(0), &solid));
}

void draw_found_mask(frame_job *job, const tsr_image *canvas)
{
    blob_finder *finder = job->state;
    tsr_context *context = job->context;
    tsr_image *whole = &finder->whole_mask;
    reserve_image(whole, canvas->width, canvas->height, TSR_GRAY8);
    make_black(context, whole);
    const tsr_image part = crop(whole, job->region), *marks = &finder->marks, *mask = job_mask(job);
    check(context, tsr_bitwise_and(context, marks, mask ? mask : marks, NULL, &part));
    if (canvas->format != TSR_YUYV && canvas->format != TSR_UYVY) {
        check(context, tsr_convert(context, whole, canvas));
        return;
    }
    /* Nothing converts to packed YUV, so it borrows the luma of another layout. */
    const tsr_channel_params channel = {sizeof channel, TSR_CHANNEL_Y};
    tsr_image *planar = &finder->planar_mask, luma;
    reserve_image(planar, canvas->width, canvas->height, TSR_I420);
    planar->color_space = canvas->color_space;
    check(context, tsr_convert(context, whole, planar));
    check(context, tsr_image_luma(planar, &luma, NULL));
    make_black(context, canvas);
    check(context, tsr_insert_channel(context, &luma, &channel, canvas));
}

tsr_window box_of_blob(const frame_job *job, size_t index)
{
    const blob_finder *finder = job->state;
    return finder->list.blobs[index].box;
}

void free_finder(blob_finder *finder)
{
    tsr_image_free(&finder->marks);
    tsr_image_free(&finder->spare);
    tsr_image_free(&finder->whole_mask);
    tsr_image_free(&finder->planar_mask);
    free_blobs(&finder->list);
    free_crossings(&finder->counter);
}
