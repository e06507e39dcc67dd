#include "board/catalog/arithmetic/shared.h"

enum {
    LEVELS = 256
};

static void shape(catalog_call *call)
{
    call->lists[0].capacity = LEVELS;
}

/* A gamma of 2. */
static tsr_status prepare(catalog_call *call)
{
    uint8_t *table = call->lists[0].items;
    for (int32_t level = 0; table && level < LEVELS; level++)
        table[level] = (uint8_t)(level * level / (LEVELS - 1));
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_look_up(call->context, call->images[0], call->lists[0].items, call->params[0],
                       call->images[1]);
}

const catalog_operation catalog_look_up = {
    .name = "look_up",
    .summary = "Takes each sample through a table",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_arithmetic_params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, CATALOG_RGB_FORMATS}},
               {"destination", .role = CATALOG_OUT}},
    .lists = {{"table", .role = CATALOG_IN, 1, LEVELS}},
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"lookup-gray", "", "lookup table", .speed_up = 1}}};
