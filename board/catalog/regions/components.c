#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_components_params, TSR_COMPONENTS_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_components_params, min_area), CATALOG_INT, 0, INT32_MAX,
                "of a blob, in pixels", CATALOG_USUAL(0, 100)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_components(call->context, call->images[0], call->params[0], CATALOG_LIST(call, 0),
                          call->images[1]);
}

static void list_all(catalog_call *call)
{
    call->lists[0].capacity = (size_t)(call->width + 1) * (size_t)(call->height + 1) / 4;
}

static void join_edges(catalog_call *call)
{
    call->slots[0].content = CATALOG_EDGES;
}

const catalog_operation catalog_components = {
    .name = "components",
    .summary = "The blobs of non-zero pixels",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}, CATALOG_BLOBS},
               {"labels", .role = CATALOG_OUT, {TSR_S32}, .is_optional = true},
               {CATALOG_MASK_OF(tsr_components_params)}},
    .lists = {{"blobs", .role = CATALOG_FOUND, sizeof(tsr_blob), 1000}},
    .run = run,
    .cases = {{"components-list", "", .adjust = list_all},
              {"components-labels", "labels=s32", "components with labels", .adjust = list_all},
              {"components-edges", "", "components", .is_extra = true, .adjust = join_edges}}};
