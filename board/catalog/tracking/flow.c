#include "board/catalog/geometry/shared.h"
#include "board/catalog/tracking/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_flow_params, name)
const catalog_params catalog_flow_params = {
    CATALOG_STRUCT(tsr_flow_params, TSR_FLOW_DEFAULTS),
    .fields = {{FIELD(window), CATALOG_ODD, 5, 63, "the side of the square around a point"},
               {FIELD(levels), CATALOG_INT, 1, TSR_MAX_LEVELS, "the most levels to use"},
               {FIELD(iterations), CATALOG_INT, 1, 100, "the most steps on each level"},
               {FIELD(epsilon), CATALOG_FLOAT, 0, 1, "a shorter step is the last"},
               {FIELD(min_eigenvalue), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "the least texture",
                CATALOG_USUAL(0, 0.1)},
               {FIELD(min_correlation), CATALOG_FLOAT, -1, 1, "of a point's two windows"},
               {FIELD(max_round_trip), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,
                "how far the way back may end from the start; 0 for no check",
                CATALOG_USUAL(0, 10)}}};

typedef struct depth {
    int32_t built_levels;
} depth;

static const catalog_params setup = {CATALOG_STRUCT(depth, {4}), .is_setup = true,
                                     .fields = {{CATALOG_FIELD(depth, built_levels), CATALOG_INT, 1,
                                                 TSR_MAX_LEVELS, "of the pyramids"}}};

static const catalog_field position[] = {
    CATALOG_PLACE_FIELDS(tsr_position, CATALOG_FLOAT, TSR_MAX_SIDE), {0}};

static tsr_status prepare(catalog_call *call)
{
    const depth *wish = call->params[2];
    for (int i = 0; i < 2; i++) {
        const catalog_items *list = &call->lists[i];
        CATALOG_TRY(catalog_make_pyramid(call, i, wish->built_levels));
        CATALOG_TRY(
            tsr_pyramid_build(call->context, call->images[i], call->params[1], call->objects[i]));
        if (list->items)
            CATALOG_TRY(catalog_place_points(call->picture, call->width, call->height, list->items,
                                             sizeof(tsr_position), list->capacity));
    }
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_flow(call->context, call->objects[0], call->objects[1], call->lists[0].items,
                    call->lists[1].items, call->lists[0].capacity, call->params[0],
                    call->lists[2].items);
}

const catalog_operation catalog_flow = {
    .name = "flow",
    .summary = "Finds points of one frame in the next",
    .backends = CATALOG_CPU,
    .params = {&catalog_flow_params, &catalog_pyramid_params, &setup},
    .images = {{"from", .role = CATALOG_IN, {TSR_GRAY8}},
               {"to", .role = CATALOG_IN, .content = CATALOG_NEXT_FRAME}},
    .lists = {{"points", .role = CATALOG_IN, sizeof(tsr_position), 100, position},
              {"guesses", .role = CATALOG_IN, sizeof(tsr_position), 0, position,
               .is_optional = true},
              {"results", .role = CATALOG_OUT, sizeof(tsr_flow_result)}},
    .object = &catalog_pyramid,
    .prepare = prepare,
    .run = run,
    .cases = {{"flow", "", .title = "flow of 100 points"}}};
