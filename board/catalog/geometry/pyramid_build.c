#include "board/catalog/geometry/shared.h"

typedef struct depth {
    int32_t levels;
} depth;

static const catalog_params creation = {CATALOG_STRUCT(depth, {4}),
                                        .fields = {{CATALOG_FIELD(depth, levels), CATALOG_INT, 1,
                                                    TSR_MAX_LEVELS, "the full size included"}}};

typedef struct origin {
    int32_t is_in_place;
} origin;

static const catalog_params setup = {
    CATALOG_STRUCT(origin, {false}), .is_setup = true,
    .fields = {{CATALOG_FIELD(origin, is_in_place), CATALOG_INT, 0, 1, "build from level 0"}}};

static void destroy(void *pyramid)
{
    tsr_pyramid_destroy(pyramid);
}

static uint64_t digest(const void *pyramid)
{
    uint64_t sum = 1;
    for (int32_t i = 0; tsr_pyramid_level(pyramid, i); i++)
        sum = catalog_digest_image(sum, tsr_pyramid_level(pyramid, i));
    return sum;
}

const catalog_object catalog_pyramid = {"pyramid", destroy, digest};

tsr_status catalog_make_pyramid(catalog_call *call, int index, int32_t levels)
{
    tsr_pyramid *pyramid = call->objects[index];
    const tsr_status status =
        pyramid ? TSR_OK
                : tsr_pyramid_create(call->context, call->width, call->height, levels, &pyramid);
    call->objects[index] = pyramid;
    return status;
}

static tsr_status prepare(catalog_call *call)
{
    return catalog_make_pyramid(call, 0, ((const depth *)call->params[1])->levels);
}

static tsr_status run(catalog_call *call)
{
    const origin *from = call->params[2];
    const tsr_image *source =
        from->is_in_place ? tsr_pyramid_level(call->objects[0], 0) : call->images[0];
    return tsr_pyramid_build(call->context, source, call->params[0], call->objects[0]);
}

const catalog_operation catalog_pyramid_build = {
    .name = "pyramid_build",
    .summary = "All levels of a Gaussian pyramid",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_pyramid_params, &creation, &setup},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}},
    .object = &catalog_pyramid,
    .prepare = prepare,
    .run = run,
    .cases = {{"build-pyramid-4", "", .title = "pyramid of 4 levels"}}};
