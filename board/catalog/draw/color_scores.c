#include "board/catalog/draw/shared.h"

const catalog_params catalog_color_field_params = {
    CATALOG_STRUCT(tsr_color_field_params, TSR_COLOR_FIELD_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_color_field_params, peak), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,
                "the magnitude of the brightest colour; 0 to find it", CATALOG_USUAL(0, 1000)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_color_scores(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_color_scores = {
    .name = "color_scores",
    .summary = "Shows corner scores as a heat map",
    .backends = CATALOG_CPU,
    .params = {&catalog_color_field_params},
    .images = {{"scores", .role = CATALOG_IN, {TSR_F32}},
               {"destination", .role = CATALOG_OUT, {CATALOG_RGB_FORMATS}}},
    .run = run,
    .cases = {{"color-scores", "peak=255", .title = "scores as colours"}}};
