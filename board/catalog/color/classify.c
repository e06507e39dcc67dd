#include "board/catalog/color/shared.h"

#include <stdlib.h>

static const catalog_params params = {
    CATALOG_STRUCT(tsr_classify_params, TSR_CLASSIFY_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_classify_params, reject), CATALOG_FLOAT, 0, 1e6,
                "the Mahalanobis distance beyond which a pixel is unknown; 0 for none",
                CATALOG_USUAL(0, 20)}}};

typedef struct patches {
    int32_t classes, has_thin;
} patches;

const catalog_params catalog_model_setup = {
    CATALOG_STRUCT(patches, {8, false}), .is_setup = true,
    .fields = {{CATALOG_FIELD(patches, classes), CATALOG_INT, 1, TSR_MAX_CLASSES, "of the model"},
               {CATALOG_FIELD(patches, has_thin), CATALOG_INT, 0, 1,
                "train two classes on one pixel and on three"}}};

/* Each class is trained on a patch from the middle of a cell of a grid over the picture, or over
 * its first tile. Such classes overlap more than a user's would, which is the harder case. */
tsr_status catalog_prepare_model(catalog_call *call)
{
    if (call->objects[0])
        return TSR_OK;
    const patches *wish = call->params[1];
    const tsr_image *rgb = &call->picture->rgb;
    const int32_t columns = wish->classes <= 8 ? 4 : 8, rows = (wish->classes - 1) / columns + 1;
    const int32_t width = rgb->width < 640 ? rgb->width : 640;
    const int32_t height = rgb->height < 480 ? rgb->height : 480, side = 16;
    tsr_sample *samples = calloc((size_t)wish->classes * (size_t)(side * side), sizeof *samples);
    if (!samples)
        return TSR_ERROR_MEMORY;
    size_t count = 0;
    for (int32_t label = 0; label < wish->classes; label++) {
        const int32_t left = (2 * (label % columns) + 1) * width / (2 * columns) - side / 2;
        const int32_t top = (2 * (label / columns) + 1) * height / (2 * rows) - side / 2;
        for (int32_t i = 0; i < (wish->has_thin && label < 2 ? 2 * label + 1 : side * side); i++)
            samples[count++] = (tsr_sample){(left + i % side + side * width) % width,
                                            (top + i / side + side * height) % height, label};
    }
    tsr_model *model = NULL;
    const tsr_status status = tsr_train(call->context, rgb, samples, count, NULL, &model);
    call->objects[0] = model;
    free(samples);
    return status;
}

static void shape(catalog_call *call)
{
    if (call->slots[1].view.format != TSR_GRAY8)
        call->slots[1].role = CATALOG_IN_OUT; /* only the alpha changes */
}

static tsr_status run(catalog_call *call)
{
    return tsr_classify(call->context, call->images[0], call->objects[0], call->params[0],
                        call->images[1]);
}

const catalog_operation catalog_classify = {
    .name = "classify",
    .summary = "Labels each pixel by its colour",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params, &catalog_model_setup},
    .images = {{"source", .role = CATALOG_IN, {CATALOG_RGB_FORMATS, CATALOG_YUV_FORMATS}},
               {"labels", .role = CATALOG_OUT, {TSR_GRAY8, TSR_RGBA, TSR_BGRA}}},
    .object = &catalog_model,
    .shape = shape,
    .prepare = catalog_prepare_model,
    .run = run,
    .cases = {{"classify-8", "", .instructions = 30, .speed_up = 6},
              {"classify-32", "classes=32", .instructions = 60, .speed_up = 12},
              {"classify-reject-8", .settings = "reject=4"},
              {"classify-thin-8", "has_thin=1", "classify 8", .is_extra = true},
              {"classify-thin-32", "has_thin=1 classes=32", "classify 32", .is_extra = true},
              {"classify-nv12-alpha", "has_thin=1 source=nv12 labels=rgba reject=20",
               "classify nv12 to alpha", .is_extra = true}}};
