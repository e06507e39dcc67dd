#include "board/catalog/geometry/sampling.h"

const catalog_params catalog_warp_params = {
    CATALOG_STRUCT(tsr_warp_params, TSR_WARP_DEFAULTS),
    .fields = {CATALOG_INTERPOLATION_FIELD(tsr_warp_params),
               {CATALOG_FIELD(tsr_warp_params, inverse), CATALOG_INT, 0, 1,
                "the matrix takes the destination to the source"},
               CATALOG_COLOR_BORDER_FIELDS(tsr_warp_params)}};

#define ENTRY(index, reach)                                                           \
    CATALOG_FIELD(catalog_matrix, entries[index]), CATALOG_DOUBLE, -CATALOG_NO_LIMIT, \
        CATALOG_NO_LIMIT, "by rows", CATALOG_USUAL(-(reach), reach)
const catalog_field catalog_matrix_fields[] = {
    {ENTRY(0, 2)},  {ENTRY(1, 2)},    {ENTRY(2, 50)},   {ENTRY(3, 2)}, {ENTRY(4, 2)},
    {ENTRY(5, 50)}, {ENTRY(6, 0.03)}, {ENTRY(7, 0.03)}, {ENTRY(8, 2)}, {0}};

/* A turn by 10 degrees about the middle, and a scale of 0.8. */
static tsr_status prepare(catalog_call *call)
{
    const double c = 0.8 * 0.984807753, s = 0.8 * 0.173648178;
    const double x = (call->width - 1) / 2.0, y = (call->height - 1) / 2.0;
    catalog_matrix *matrices = call->lists[0].items;
    for (size_t i = 0; i < call->lists[0].capacity; i++)
        matrices[i] = (catalog_matrix){{c, s, x - c * x - s * y, -s, c, y + s * x - c * y}};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_warp_affine(call->context, call->images[0], call->lists[0].items, call->params[0],
                           call->images[1]);
}

const catalog_operation catalog_warp_affine = {
    .name = "warp_affine",
    .summary = "Turns, scales, shears and shifts an image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_warp_params},
    .images = {CATALOG_SAMPLED_IMAGES},
    .lists = {{CATALOG_MATRIX("matrix")}},
    .prepare = prepare,
    .run = run,
    .cases = {{"affine", "inverse=1", .instructions = 8.5, .speed_up = 1},
              {"affine-shrink", "", "warp affine", .instructions = 8.5, .speed_up = 1},
              {"affine-rgb", "inverse=1 source=rgb", .speed_up = 1},
              {"nearest-affine", "interpolation=nearest source=i420", "warp affine i420 nearest",
               .is_extra = true},
              {"affine-replicate", "border=replicate", .is_extra = true},
              {"affine-deep", "inverse=1 source=gray16", .is_extra = true}}};
