#include "board/catalog/call.h"

static const catalog_params params = {CATALOG_STRUCT(tsr_minmax_params, TSR_MINMAX_DEFAULTS)};

static tsr_status run(catalog_call *call)
{
    catalog_items *of_min = &call->lists[1], *of_max = &call->lists[2];
    tsr_occurrences found[] = {{of_min->items, of_min->capacity, of_min->count, 0},
                               {of_max->items, of_max->capacity, of_max->count, 0}};
    const tsr_status status =
        tsr_minmax(call->context, call->images[0], call->params[0], call->lists[0].items,
                   of_min->is_used ? &found[0] : NULL, of_max->is_used ? &found[1] : NULL);
    size_t *totals = call->lists[3].items;
    for (int i = 0; i < 2; i++) {
        call->lists[1 + i].count = found[i].count;
        totals[i] = found[i].total;
    }
    return status;
}

/* The scan of a frame that holds both 0 and 255 ends early; this one is read to its end. */
static void dim(catalog_call *call)
{
    call->slots[0].content = CATALOG_DIM;
}

#define PLACES "of_min=1000 of_max=1000 "

const catalog_operation catalog_minmax = {
    .name = "minmax",
    .summary = "The least and the greatest value, and where they occur",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16, TSR_S16, TSR_F32}},
               {CATALOG_MASK_OF(tsr_minmax_params)}},
    .lists = {{"extremes", .role = CATALOG_OUT, sizeof(tsr_extremes), 1},
              {"of_min", .role = CATALOG_FOUND, sizeof(tsr_point), 1000, .is_optional = true},
              {"of_max", .role = CATALOG_FOUND, sizeof(tsr_point), 1000, .is_optional = true},
              {"totals", .role = CATALOG_OUT, sizeof(size_t), 2}},
    .run = run,
    .cases = {{"minmax-u8", "", .instructions = 0.2},
              {"minmax-u8-dim", "", .instructions = 0.2, .adjust = dim},
              {"minmax-s16", "source=s16", .instructions = 0.4},
              {"minmax-f32", "source=f32", .instructions = 0.8},
              {"minmax-locations-u8", PLACES, "minmax u8 with places", .instructions = 0.5,
               .speed_up = 0.9},
              {"minmax-locations-s16", PLACES "source=s16", "minmax s16 with places",
               .instructions = 0.9, .speed_up = 1.5},
              {"minmax-locations-f32", PLACES "source=f32", "minmax f32 with places",
               .instructions = 1.8, .speed_up = 1.5},
              {"minmax-masked-u8", .settings = "mask=gray8"},
              {"minmax-masked-f32", .settings = "mask=gray8 source=f32"}}};
