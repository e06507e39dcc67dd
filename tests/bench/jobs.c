#include "tests/bench/jobs.h"

enum {
    MOST_TRACKS = 300,
    DROPPED_TRACKS = 30 /* before each frame, so that the tracker has to top up */
};

static size_t frame_count(const catalog_call *call)
{
    return (size_t)(call->picture->gray.height / call->height);
}

size_t job_lead_in(const catalog_call *call)
{
    return frame_count(call) > 2 ? frame_count(call) - 2 : 0;
}

tsr_image job_frame(const catalog_call *call, size_t step)
{
    const size_t last = frame_count(call) - 1, phase = last ? step % (2 * last) : 0;
    const size_t index = phase <= last ? phase : 2 * last - phase;
    tsr_image frame = call->picture->gray;
    frame.planes[0].data = tsr_row(tsr_iterate(&frame), (int32_t)index * call->height);
    frame.height = call->height;
    return frame;
}

static tsr_image next_frame(const catalog_call *call)
{
    return job_frame(call, job_lead_in(call) + call->runs);
}

static tsr_status play_lead_in(catalog_call *call, tsr_status (*see)(catalog_call *, tsr_image))
{
    for (size_t step = 0; step < job_lead_in(call); step++)
        CATALOG_TRY(see(call, job_frame(call, step)));
    return TSR_OK;
}

static tsr_status run_tags(catalog_call *call)
{
    const tsr_image frame = next_frame(call);
    return tsr_tags(call->context, &frame, NULL, CATALOG_LIST(call, 0));
}

static void destroy_detector(void *detector)
{
    tsr_motion_detector_destroy(detector);
}

static tsr_status find_movers(catalog_call *call, tsr_image frame)
{
    const tsr_image *mask = call->images[0], *eroded = call->images[1];
    CATALOG_TRY(tsr_motion_detector_update(call->context, call->objects[0], &frame, NULL, mask));
    CATALOG_TRY(tsr_erode(call->context, mask, NULL, eroded));
    CATALOG_TRY(tsr_dilate(call->context, eroded, NULL, mask));
    return tsr_components(call->context, mask, NULL, CATALOG_LIST(call, 0), NULL);
}

static tsr_status prepare_motion(catalog_call *call)
{
    tsr_motion_detector *detector = NULL;
    CATALOG_TRY(tsr_motion_detector_create(call->context, &detector));
    call->objects[0] = detector;
    return play_lead_in(call, find_movers);
}

static tsr_status run_motion(catalog_call *call)
{
    return find_movers(call, next_frame(call));
}

static void destroy_tracker(void *tracker)
{
    tsr_tracker_destroy(tracker);
}

static tsr_status track(catalog_call *call, tsr_image frame)
{
    const tsr_track *tracks = call->lists[0].items;
    for (size_t i = 0; i < call->lists[0].count.stored && i < DROPPED_TRACKS; i++)
        tsr_tracker_drop(call->objects[0], tracks[i].id);
    return tsr_tracker_update(call->context, call->objects[0], &frame, NULL, CATALOG_LIST(call, 0));
}

static tsr_status prepare_tracking(catalog_call *call)
{
    tsr_tracker *tracker = NULL;
    CATALOG_TRY(tsr_tracker_create(call->context, MOST_TRACKS, &tracker));
    call->objects[0] = tracker;
    return play_lead_in(call, track);
}

static tsr_status run_tracking(catalog_call *call)
{
    return track(call, next_frame(call));
}

static tsr_status prepare_lanes(catalog_call *call)
{
    const int32_t width = call->width, height = call->height, far = height * 62 / 100;
    const tsr_point ahead[] = {
        {width / 20, height}, {width * 2 / 5, far}, {width * 3 / 5, far}, {width, height}};
    return tsr_polygon_mask(call->context, ahead, 4, NULL, call->images[0]);
}

static tsr_status run_lanes(catalog_call *call)
{
    const tsr_image frame = next_frame(call), *blurred = call->images[1], *edges = call->images[2];
    tsr_gaussian_blur_params blur = TSR_GAUSSIAN_BLUR_DEFAULTS;
    blur.side = 5;
    blur.border = TSR_BORDER_REPLICATE;
    tsr_hough_segments_params on_road = TSR_HOUGH_SEGMENTS_DEFAULTS;
    on_road.mask = call->images[0];
    CATALOG_TRY(tsr_gaussian_blur(call->context, &frame, &blur, blurred));
    CATALOG_TRY(tsr_canny(call->context, blurred, NULL, edges));
    return tsr_hough_segments(call->context, edges, &on_road, CATALOG_LIST(call, 0));
}

static const catalog_object detector_object = {"motion_detector", destroy_detector, NULL};
static const catalog_object tracker_object = {"tracker", destroy_tracker, NULL};

static const catalog_operation jobs[] = {
    {.lists = {{"tags", .role = CATALOG_FOUND, sizeof(tsr_tag), 100}},
     .run = run_tags,
     .cases = {{"job-tags", .settings = ""}}},
    {.images = {{"mask", .role = CATALOG_OUT, {TSR_GRAY8}}, {"eroded", .role = CATALOG_OUT}},
     .lists = {{"blobs", .role = CATALOG_FOUND, sizeof(tsr_blob), 1000}},
     .object = &detector_object,
     .prepare = prepare_motion,
     .run = run_motion,
     .cases = {{"job-motion", .settings = ""}}},
    {.lists = {{"tracks", .role = CATALOG_FOUND, sizeof(tsr_track), MOST_TRACKS}},
     .object = &tracker_object,
     .prepare = prepare_tracking,
     .run = run_tracking,
     .cases = {{"job-tracking", .settings = ""}}},
    {.images = {{"road", .role = CATALOG_OUT, {TSR_GRAY8}},
                {"blurred", .role = CATALOG_OUT},
                {"edges", .role = CATALOG_OUT}},
     .lists = {{"segments", .role = CATALOG_FOUND, sizeof(tsr_segment), 1000}},
     .prepare = prepare_lanes,
     .run = run_lanes,
     .cases = {{"job-lanes", .settings = ""}}}};

bool job_next(catalog_row *row)
{
    const catalog_operation *next = row->operation ? row->operation + 1 : jobs;
    if (next == jobs + sizeof jobs / sizeof *jobs)
        return false;
    *row = (catalog_row){next, next->cases};
    return true;
}
