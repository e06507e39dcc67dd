#include "board/catalog/color/shared.h"

const catalog_params catalog_train_params = {
    CATALOG_STRUCT(tsr_train_params, TSR_TRAIN_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_train_params, classes), CATALOG_INT, 0, TSR_MAX_CLASSES,
                "0 means one more than the highest label", CATALOG_USUAL(0, 3)}}};

static const catalog_field sample[] = {CATALOG_PLACE_FIELDS(tsr_sample, CATALOG_INT, TSR_MAX_SIDE),
                                       {CATALOG_FIELD(tsr_sample, label), CATALOG_INT, 0,
                                        TSR_MAX_CLASSES - 1, "its class", CATALOG_USUAL(0, 2)},
                                       {0}};

static tsr_status prepare(catalog_call *call)
{
    tsr_sample *samples = call->lists[0].items;
    for (int32_t i = 0; (size_t)i < call->lists[0].capacity; i++)
        samples[i] = (tsr_sample){i * 29 % call->width, i * 17 % call->height, i % 2};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    tsr_model *model = NULL;
    const tsr_status status = tsr_train(call->context, call->images[0], call->lists[0].items,
                                        call->lists[0].capacity, call->params[0], &model);
    call->made = model;
    return status;
}

const catalog_operation catalog_train = {
    .name = "train",
    .summary = "A colour model from a list of pixels",
    .backends = CATALOG_HOST,
    .params = {&catalog_train_params},
    .images = {{"source", .role = CATALOG_IN, {CATALOG_RGB_FORMATS, CATALOG_YUV_FORMATS}}},
    .lists = {{"samples", .role = CATALOG_IN, sizeof(tsr_sample), 100, sample}},
    .object = &catalog_model,
    .prepare = prepare,
    .run = run,
    .cases = {{"train-samples", "", .title = "train from samples"}}};
