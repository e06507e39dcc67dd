#include "board/catalog/color/shared.h"

static tsr_status run(catalog_call *call)
{
    tsr_model *model = NULL;
    const tsr_status status = tsr_train_from_labels(call->context, call->images[0], call->images[1],
                                                    call->params[0], &model);
    call->made = model;
    return status;
}

const catalog_operation catalog_train_from_labels = {
    .name = "train_from_labels",
    .summary = "A colour model from an image of labels",
    .backends = CATALOG_HOST,
    .params = {&catalog_train_params},
    .images = {{"source", .role = CATALOG_IN, {CATALOG_RGB_FORMATS, CATALOG_YUV_FORMATS}},
               {"labels", .role = CATALOG_IN, {TSR_GRAY8}, CATALOG_LABELS}},
    .object = &catalog_model,
    .run = run,
    .cases = {{"train-labels", "", .title = "train from labels"}}};
