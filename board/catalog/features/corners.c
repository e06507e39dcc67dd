#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_corners_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_corners_params, TSR_CORNERS_DEFAULTS),
    .fields = {{FIELD(score), CATALOG_INT, 0, TSR_SCORE_SHI_TOMASI, "what ranks the corners",
                CATALOG_CHOICES("harris", "shi-tomasi")},
               {FIELD(block), CATALOG_ODD, 3, 7, "the side of the square that is summed"},
               {FIELD(gradient), CATALOG_ODD, 3, 7, "the Sobel kernel's side"},
               {FIELD(k), CATALOG_FLOAT, 1e-6, 1, "Harris's penalty for edges", CATALOG_OR(0)},
               {FIELD(quality), CATALOG_FLOAT, 0, 1, "the least share of the best score"},
               {FIELD(threshold), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "the least score",
                CATALOG_USUAL(0, 1e-3)},
               {FIELD(min_distance), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "between corners",
                CATALOG_USUAL(0, 100)},
               CATALOG_BORDER_FIELDS(tsr_corners_params, TSR_BORDER_UNDEFINED, 255)}};

static tsr_status run(catalog_call *call)
{
    return tsr_corners(call->context, call->images[0], call->params[0], CATALOG_LIST(call, 0));
}

const catalog_operation catalog_corners = {
    .name = "corners",
    .summary = "The strongest corners of an image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {CATALOG_MASK_OF(tsr_corners_params)}},
    .lists = {{"corners", .role = CATALOG_FOUND, sizeof(tsr_corner), 1000}},
    .run = run,
    .cases = {
        {"corners-harris", "border=replicate", "corners harris", .instructions = 17, .speed_up = 5},
        {"corners-shi-tomasi", "score=shi-tomasi border=replicate",
         .title = "corners shi-tomasi"}}};
