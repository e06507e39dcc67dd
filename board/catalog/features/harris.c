#include "board/catalog/features/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_harris_params, name)
const catalog_params catalog_harris_params = {
    CATALOG_STRUCT(tsr_harris_params, TSR_HARRIS_DEFAULTS),
    .fields = {{FIELD(block), CATALOG_ODD, 3, 7, "the side of the square that is summed"},
               {FIELD(gradient), CATALOG_ODD, 3, 7, "the Sobel kernel's side"},
               {FIELD(k), CATALOG_FLOAT, 1e-6, 1, "the penalty for edges", CATALOG_OR(0)},
               {FIELD(scale), CATALOG_FLOAT, 1e-24, 1e20, "the scores' factor; -1 for OpenCV's",
                CATALOG_OR(TSR_HARRIS_SCALE_AUTO)},
               {FIELD(threshold), CATALOG_FLOAT, -CATALOG_NO_LIMIT, CATALOG_NO_LIMIT,
                "scores that are not above it become 0", CATALOG_USUAL(0, 1e-3)},
               CATALOG_BORDER_FIELDS(tsr_harris_params, TSR_BORDER_UNDEFINED, 255)}};

static tsr_status run(catalog_call *call)
{
    return tsr_harris(call->context, call->images[0], call->params[0], call->images[1]);
}

static tsr_window valid_region(const catalog_call *call)
{
    return tsr_harris_valid_region(call->images[0], call->params[0]);
}

#define SIDES(block, gradient) .settings = "border=replicate block=" #block " gradient=" #gradient

const catalog_operation catalog_harris = {
    .name = "harris",
    .summary = "The Harris score of every pixel",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_harris_params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}},
               {"scores", .role = CATALOG_OUT, {TSR_F32}}},
    .run = run,
    .valid_region = valid_region,
    .cases = {
        {"harris-3", SIDES(3, 3), "harris block 3 gradient 3", .instructions = 11, .speed_up = 3},
        {"harris-5", SIDES(5, 3), .instructions = 15, .speed_up = 2},
        {"harris-7", SIDES(7, 3), .instructions = 17, .speed_up = 2},
        {"harris-gradient5-3", SIDES(3, 5)},
        {"harris-gradient5-5", SIDES(5, 5), "harris block 5 gradient 5", .is_extra = true},
        {"harris-gradient5-7", SIDES(7, 5)},
        {"harris-gradient7-3", SIDES(3, 7)},
        {"harris-gradient7-5", SIDES(5, 7), .is_extra = true},
        {"harris-gradient7-7", SIDES(7, 7), "harris block 7 gradient 7"}}};
