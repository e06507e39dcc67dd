#include "board/catalog/lens/shared.h"

static const catalog_params params = {CATALOG_STRUCT(tsr_project_params, TSR_PROJECT_DEFAULTS)};

#define FIELD(name) \
    CATALOG_FIELD(tsr_vector3, name), CATALOG_DOUBLE, -CATALOG_NO_LIMIT, CATALOG_NO_LIMIT
static const catalog_field point[] = {{FIELD(x), "to the right", CATALOG_USUAL(-2, 2)},
                                      {FIELD(y), "down", CATALOG_USUAL(-2, 2)},
                                      {FIELD(z), "forward", CATALOG_USUAL(-1, 5)},
                                      {0}};

static tsr_status prepare(catalog_call *call)
{
    tsr_vector3 *points = call->lists[0].items;
    for (size_t i = 0; i < call->lists[0].capacity; i++)
        points[i] =
            (tsr_vector3){(double)(i % 23) / 11 - 1, (double)(i % 17) / 8 - 1, 2 + (double)(i % 5)};
    tsr_pose *poses = call->lists[3].items;
    for (size_t i = 0; poses && i < call->lists[3].capacity; i++)
        poses[i] = (tsr_pose){{0.8, 0, 0.6, 0, 1, 0, -0.6, 0, 0.8}, {-2, 0.1, -1.5}};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[1]);
    return tsr_project(call->context, &lens, call->lists[0].items, call->params[0],
                       catalog_positions(call, 1), call->lists[2].items);
}

const catalog_operation catalog_project = {
    .name = "project",
    .summary = "The pixels at which a lens sees points in space",
    .backends = CATALOG_HOST,
    .params = {&params, &catalog_lens_params},
    .lists = {{"points", .role = CATALOG_IN, sizeof(tsr_vector3), 500, point},
              {"pixels", .role = CATALOG_OUT, sizeof(tsr_position)},
              {CATALOG_VALID},
              {CATALOG_FIELD(tsr_project_params, pose), CATALOG_IN, sizeof(tsr_pose), 1,
               .is_optional = true}},
    .prepare = prepare,
    .run = run,
    .cases = {
        {"project", .settings = ""},
        {"project-posed", "model=fisheye pose=1 valid=500", "project points", .is_extra = true}}};
