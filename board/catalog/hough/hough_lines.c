#include "board/catalog/hough/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_hough_lines_params, TSR_HOUGH_LINES_DEFAULTS),
    .fields = {CATALOG_HOUGH_FIELDS(tsr_hough_lines_params),
               {CATALOG_FIELD(tsr_hough_lines_params, min_distance), CATALOG_FLOAT, 0,
                CATALOG_NO_LIMIT, "between lines; 0 keeps every peak, and -1 one for each edge",
                CATALOG_USUAL(0, 100), CATALOG_OR(TSR_HOUGH_DISTINCT)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_hough_lines(call->context, call->images[0], call->params[0], CATALOG_LIST(call, 0));
}

static void take_short(catalog_call *call)
{
    ((tsr_hough_lines_params *)call->params[0])->min_votes = 1 + call->height / 8;
}

static void take_long(catalog_call *call)
{
    const int32_t votes = call->height <= 480 ? 150 : 400;
    ((tsr_hough_lines_params *)call->params[0])->min_votes = call->height > 1080 ? 800 : votes;
}

const catalog_operation catalog_hough_lines = {
    .name = "hough_lines",
    .summary = "The straight lines of an edge image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {CATALOG_HOUGH_IMAGES(tsr_hough_lines_params)},
    .lists = {{"lines", .role = CATALOG_FOUND, sizeof(tsr_line), 1000}},
    .run = run,
    .cases = {{"hough-short-lines", "", "hough lines", .is_extra = true, .adjust = take_short},
              {"hough-short-lines-guided", "dx=s16 dy=s16", "hough lines guided", .is_extra = true,
               .adjust = take_short},
              {"hough-fine-lines", "theta_step=2e-5 max_theta=0.004", .is_extra = true,
               .adjust = take_short},
              {"hough-lines", "lines=20000 min_distance=0", .instructions = 130, .speed_up = 3,
               .adjust = take_long},
              {"hough-lines-guided", "lines=20000 min_distance=0 dx=s16 dy=s16", .instructions = 25,
               .adjust = take_long}}};
