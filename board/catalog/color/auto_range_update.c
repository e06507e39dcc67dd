#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_auto_range_params, TSR_AUTO_RANGE_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_auto_range_params, white), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,
                "the most that the source can give; 0 if unknown", CATALOG_USUAL(0, 65535)}}};

static void destroy(void *stream)
{
    tsr_auto_range_destroy(stream);
}

static const catalog_object object = {"auto_range", destroy, NULL};

static tsr_status prepare(catalog_call *call)
{
    tsr_auto_range *stream = call->objects[0];
    if (!stream)
        CATALOG_TRY(tsr_auto_range_create(call->context, &stream));
    call->objects[0] = stream;
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_auto_range_update(call->context, call->objects[0], call->images[0], 1,
                                 call->params[0], call->lists[0].items);
}

const catalog_operation catalog_auto_range_update = {
    .name = "auto_range_update",
    .summary = "Chooses the range to stretch a stream's next frame by",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"channels",
                .role = CATALOG_IN,
                {TSR_GRAY16, TSR_GRAY8, TSR_S16, TSR_S32, TSR_F32},
                CATALOG_DIM}},
    .lists = {{"range", .role = CATALOG_OUT, sizeof(tsr_value_range), 1}},
    .object = &object,
    .prepare = prepare,
    .run = run,
    .cases = {{"auto-range", "", .title = "automatic range"}}};
