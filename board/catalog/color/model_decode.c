#include "board/catalog/color/shared.h"

typedef struct damage {
    int32_t lost_bytes;
} damage;

static const catalog_params setup = {
    CATALOG_STRUCT(damage, {0}), .is_setup = true,
    .fields = {{CATALOG_FIELD(damage, lost_bytes), CATALOG_INT, 0, 1, "cut off the saved form"}}};

/* Nearly all of the time goes into the table of candidates, whatever the picture's size. */
static tsr_status run(catalog_call *call)
{
    const damage *cut = call->params[0];
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    tsr_model *model = NULL;
    tsr_status status = tsr_model_encode(call->objects[0], bytes, sizeof bytes, &size, NULL);
    if (status == TSR_OK)
        status = tsr_model_decode(call->context, bytes, size - (size_t)cut->lost_bytes, &model);
    call->made = model;
    return status;
}

const catalog_operation catalog_model_decode = {
    .name = "model_decode",
    .summary = "A colour model from its saved form",
    .also = "model_encode",
    .backends = CATALOG_HOST,
    .params = {&setup, &catalog_model_setup},
    .object = &catalog_model,
    .prepare = catalog_prepare_model,
    .run = run,
    .cases = {{"classify-load-2", "classes=2", "model save and load", .is_extra = true},
              {"classify-load-32", .settings = "classes=32"}}};
