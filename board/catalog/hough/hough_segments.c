#include "board/catalog/hough/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_hough_segments_params, name), CATALOG_FLOAT
static const catalog_params params = {
    CATALOG_STRUCT(tsr_hough_segments_params, TSR_HOUGH_SEGMENTS_DEFAULTS),
    .fields = {CATALOG_HOUGH_FIELDS(tsr_hough_segments_params),
               {FIELD(min_distance), 1, 100, "between segments that run side by side"},
               {FIELD(min_length), 0, CATALOG_NO_LIMIT, "from end to end", CATALOG_USUAL(0, 100)},
               {FIELD(max_gap), 0, CATALOG_NO_LIMIT, "the longest stretch that is bridged",
                CATALOG_USUAL(0, 100)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_hough_segments(call->context, call->images[0], call->params[0],
                              CATALOG_LIST(call, 0));
}

static void take_short(catalog_call *call)
{
    ((tsr_hough_segments_params *)call->params[0])->min_votes = 1 + call->height / 8;
}

static void take_long(catalog_call *call)
{
    ((tsr_hough_segments_params *)call->params[0])->min_votes = call->height > 1080 ? 800 : 80;
}

const catalog_operation catalog_hough_segments = {
    .name = "hough_segments",
    .summary = "The straight segments of an edge image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {CATALOG_HOUGH_IMAGES(tsr_hough_segments_params)},
    .lists = {{"segments", .role = CATALOG_FOUND, sizeof(tsr_segment), 1000}},
    .run = run,
    .cases = {
        {"hough-short-segments", "", "hough segments", .is_extra = true, .adjust = take_short},
        {"hough-short-segments-guided", "dx=s16 dy=s16", .is_extra = true, .adjust = take_short},
        {"hough-segments", "segments=20000", .instructions = 110, .speed_up = 3,
         .adjust = take_long}}};
