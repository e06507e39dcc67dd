#include "board/catalog/geometry/sampling.h"

#include <stdlib.h>

static const catalog_params params = {CATALOG_STRUCT(tsr_remap_params, TSR_REMAP_DEFAULTS),
                                      .fields = {CATALOG_COLOR_BORDER_FIELDS(tsr_remap_params)}};

typedef struct view {
    int32_t is_turned;
    float zoom;
} view;

static const catalog_params setup = {
    CATALOG_STRUCT(view, {false, 1}), .is_setup = true,
    .fields = {
        {CATALOG_FIELD(view, is_turned), CATALOG_INT, 0, 1, "a map of coordinates, not of a lens"},
        {CATALOG_FIELD(view, zoom), CATALOG_FLOAT, 0.2, 3, "of the undistorted view"}}};

/* A bowed turn, which stays inside the source and in which no neighbours share their rows. */
static void paint_places(const tsr_image *x, const tsr_image *y)
{
    const float width = (float)x->width, height = (float)x->height;
    for (int32_t row = 0; row < x->height; row++) {
        float *xs = tsr_row(tsr_iterate(x), row), *ys = tsr_row(tsr_iterate(y), row);
        for (int32_t column = 0; column < x->width; column++) {
            const float a = (float)column / width - 0.5f, b = (float)row / height - 0.5f;
            xs[column] = width * (0.47f + 0.1f * a - 0.8f * b + 0.2f * a * a);
            ys[column] = height * (0.47f + 0.8f * a + 0.1f * b + 0.2f * b * b);
        }
    }
}

static tsr_status map_turn(const catalog_call *call, tsr_map **map)
{
    const size_t count = (size_t)call->width * (size_t)call->height;
    float *places = calloc(count, 2 * sizeof *places);
    if (!places)
        return TSR_ERROR_MEMORY;
    const tsr_image x = tsr_image_wrap(places, call->width, call->height, 0, TSR_F32);
    const tsr_image y = tsr_image_wrap(places + count, call->width, call->height, 0, TSR_F32);
    paint_places(&x, &y);
    const tsr_status status =
        tsr_map_create(call->context, &x, &y, call->width, call->height, call->params[3], map);
    free(places);
    return status;
}

static tsr_status map_lens(const catalog_call *call, double zoom, tsr_map **map)
{
    const tsr_lens lens = catalog_lens(call, call->params[2]);
    tsr_pinhole pinhole = catalog_pinhole(call, &lens);
    pinhole.fx *= zoom;
    pinhole.fy *= zoom;
    return tsr_map_from_lens(call->context, &lens, &pinhole, call->params[3], map);
}

static tsr_status prepare(catalog_call *call)
{
    if (call->objects[0])
        return TSR_OK;
    const view *wish = call->params[1];
    tsr_map *map = NULL;
    const tsr_status status =
        wish->is_turned ? map_turn(call, &map) : map_lens(call, (double)wish->zoom, &map);
    call->objects[0] = map;
    return status;
}

static tsr_status run(catalog_call *call)
{
    return tsr_remap(call->context, call->images[0], call->objects[0], call->params[0],
                     call->images[1]);
}

const catalog_operation catalog_remap = {
    .name = "remap",
    .summary = "Takes each pixel from the place that a map gives",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params, &setup, &catalog_lens_params, &catalog_map_params},
    .images = {CATALOG_SAMPLED_IMAGES},
    .object = &catalog_map,
    .prepare = prepare,
    .run = run,
    .cases = {{"remap-lens", "", "remap lens", .instructions = 3.5, .speed_up = 1},
              {"remap-any", "is_turned=1", "remap any", .instructions = 6, .speed_up = 1},
              {"remap-lens-rgb", "source=rgb", "remap rgb", .speed_up = 1},
              {"remap-lens-nv12", "source=nv12", .title = "remap nv12"},
              {"remap-wide", "zoom=0.7", .is_extra = true},
              {"remap-deep", "source=gray16", .is_extra = true}}};
