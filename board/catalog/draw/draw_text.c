#include "board/catalog/draw/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_text_params, name), CATALOG_FLOAT
static const catalog_params params = {
    CATALOG_STRUCT(tsr_text_params, TSR_TEXT_DEFAULTS),
    .fields = {{FIELD(height), 4, TSR_MAX_TEXT_HEIGHT, "of a capital letter", CATALOG_USUAL(6, 40)},
               {FIELD(weight), 0, 0.25, "the strokes' thickness over the height"},
               {FIELD(rim), 0, TSR_MAX_RIM, "the width of a dark edge", CATALOG_USUAL(0, 3)}}};

static tsr_status run(catalog_call *call)
{
    static const char text[] = "Tarsier 42\nqjy 36.6\xc2\xb0";
    int32_t width = 0, height = 0;
    CATALOG_TRY(tsr_measure_text(call->context, text, call->params[0], &width, &height));
    const tsr_position corner = {(float)(call->width - width) / 2,
                                 (float)(call->height - height) / 2};
    return tsr_draw_text(call->context, call->images[0], text, corner, CATALOG_INK,
                         call->params[0]);
}

const catalog_operation catalog_draw_text = {
    .name = "draw_text",
    .summary = "Writes text",
    .also = "measure_text",
    .backends = CATALOG_HOST,
    .params = {&params},
    .images = {{CATALOG_CANVAS}},
    .run = run,
    .cases = {{"draw-text", "rim=1", .title = "draw text"}}};
