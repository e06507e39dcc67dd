#include "board/catalog/fitting/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_find_pose_params, TSR_FIND_POSE_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_find_pose_params, threshold), CATALOG_FLOAT, (double)FLT_MIN,
                CATALOG_NO_LIMIT, "an inlier's largest error in pixels", CATALOG_USUAL(0.1, 10)},
               CATALOG_SEARCH_FIELDS(tsr_find_pose_params)}};

typedef struct target {
    int32_t is_flat;
} target;

static const catalog_params setup = {
    CATALOG_STRUCT(target, {false}), .is_setup = true,
    .fields = {{CATALOG_FIELD(target, is_flat), CATALOG_INT, 0, 1, "the points are in a plane"}}};

static const catalog_field point[] = {
    {CATALOG_FIELD(tsr_vector3, x), CATALOG_DOUBLE, -9, 9, "to the right"},
    {CATALOG_FIELD(tsr_vector3, y), CATALOG_DOUBLE, -9, 9, "down"},
    {CATALOG_FIELD(tsr_vector3, z), CATALOG_DOUBLE, -9, 9, "forward"},
    {0}};

static void shape(catalog_call *call)
{
    call->lists[1].capacity = call->lists[0].capacity;
}

static tsr_status prepare(catalog_call *call)
{
    const target *wish = call->params[1];
    tsr_position *pixels = call->lists[0].items;
    tsr_vector3 *points = call->lists[1].items;
    for (size_t i = 0; i < call->lists[0].capacity; i++) {
        points[i] = catalog_cloud_point(i, wish->is_flat);
        pixels[i] = catalog_cloud_pixel(i, wish->is_flat, true);
    }
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_find_pose(call->context, &catalog_match_lens, call->lists[1].items,
                         catalog_positions(call, 0), call->params[0], call->lists[2].items,
                         call->lists[3].items);
}

const catalog_operation catalog_find_pose = {
    .name = "find_pose",
    .summary = "Where an object is, from the pixels of its known points",
    .backends = CATALOG_HOST,
    .params = {&params, &setup},
    .lists = {{CATALOG_MATCHED_PIXELS("pixels")},
              {"points", .role = CATALOG_IN, sizeof(tsr_vector3), 0, point},
              {"result", .role = CATALOG_OUT, sizeof(tsr_pose_result), 1},
              {"inliers", .role = CATALOG_OUT, sizeof(uint8_t)}},
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"find-pose", "", .title = "pose of 300 points"},
              {"find-pose-flat", .settings = "is_flat=1"}}};
