#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_hough_circles_params, name), CATALOG_FLOAT
static const catalog_params params = {
    CATALOG_STRUCT(tsr_hough_circles_params, TSR_HOUGH_CIRCLES_DEFAULTS),
    .fields = {
        {FIELD(min_radius), TSR_MIN_CIRCLE_RADIUS, TSR_MAX_SIDE, "in pixels", CATALOG_USUAL(3, 40)},
        {FIELD(max_radius), TSR_MIN_CIRCLE_RADIUS, TSR_MAX_SIDE, "0 for half the longer side",
         CATALOG_USUAL(40, 200), CATALOG_OR(0)},
        {FIELD(min_score), 0.25, 1, "the share of the rim that must show"},
        {FIELD(min_contrast), 1, 255, "across the rim, in grey levels", CATALOG_USUAL(1, 40)},
        {FIELD(min_roundness), 0.75, 1, "the short axis over the long one"},
        {FIELD(max_line_width), 0, 255, "both sides of such a line give one circle",
         CATALOG_USUAL(0, 20)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_hough_circles(call->context, call->images[0], call->params[0],
                             CATALOG_LIST(call, 0));
}

const catalog_operation catalog_hough_circles = {
    .name = "hough_circles",
    .summary = "Discs and rings",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}},
               {CATALOG_MASK_OF(tsr_hough_circles_params)}},
    .lists = {{"circles", .role = CATALOG_FOUND, sizeof(tsr_circle), 1000}},
    .run = run,
    .cases = {{"hough-circles", "", .speed_up = 1},
              {"hough-circles-small", "min_radius=4", .title = "hough circles"}}};
