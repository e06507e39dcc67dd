#include "board/catalog/fitting/shared.h"

static const catalog_params params = {CATALOG_STRUCT(tsr_fit_params, TSR_FIT_DEFAULTS),
                                      .fields = {{CATALOG_FIT_MODEL},
                                                 {CATALOG_FIT_THRESHOLD},
                                                 CATALOG_SEARCH_FIELDS(tsr_fit_params)}};

const catalog_field catalog_match_pixel[] = {
    CATALOG_PLACE_FIELDS(tsr_position, CATALOG_FLOAT, TSR_MAX_SIDE), {0}};

const tsr_lens catalog_match_lens = {.fx = 500, .fy = 500, .cx = 320, .cy = 240};

/* From -0.5 to 0.5, and unrelated for each index and each of eight uses. */
static double scattered(size_t index, uint32_t use)
{
    uint32_t bits = ((uint32_t)index * 8 + use + 1) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return (bits ^ bits >> 13) * 0x1p-32 - 0.5;
}

tsr_vector3 catalog_cloud_point(size_t index, bool is_flat)
{
    return (tsr_vector3){4 * scattered(index, 0), 3 * scattered(index, 1),
                         is_flat ? 5 : 5 + 3 * scattered(index, 2)};
}

tsr_position catalog_cloud_pixel(size_t index, bool is_flat, bool has_moved)
{
    tsr_vector3 p = catalog_cloud_point(index, is_flat);
    if (has_moved)
        p = (tsr_vector3){0.96 * p.x - 0.28 * p.y + 0.3, 0.28 * p.x + 0.96 * p.y, p.z - 0.5};
    const double noise = has_moved && index % 2 ? 400 : 1;
    const uint32_t use = has_moved ? 5 : 3;
    const tsr_lens *lens = &catalog_match_lens;
    return (tsr_position){
        (float)(lens->fx * p.x / p.z + lens->cx + noise * scattered(index, use)),
        (float)(lens->fy * p.y / p.z + lens->cy + noise * scattered(index, use + 1))};
}

static void shape(catalog_call *call)
{
    call->lists[1].capacity = call->lists[0].capacity;
    call->lists[4].capacity = 1;
}

static tsr_status prepare(catalog_call *call)
{
    const tsr_fit_params *wish = call->params[0];
    for (int list = 0; list < 2; list++) {
        tsr_position *pixels = call->lists[list].items;
        for (size_t i = 0; i < call->lists[list].capacity; i++)
            pixels[i] = catalog_cloud_pixel(i, wish->model != TSR_FIT_ESSENTIAL, list == 1);
    }
    tsr_lens *lens = call->lists[4].items;
    if (lens)
        *lens = catalog_match_lens;
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_fit(call->context, catalog_positions(call, 0), catalog_positions(call, 1),
                   call->params[0], call->lists[2].items, call->lists[3].items);
}

const catalog_operation catalog_fit = {
    .name = "fit",
    .summary = "The motion that explains the most matches",
    .backends = CATALOG_HOST,
    .params = {&params},
    .lists = {{CATALOG_MATCHED_PIXELS("from")},
              {CATALOG_MATCHED_PIXELS("to")},
              {"result", .role = CATALOG_OUT, sizeof(tsr_fit_result), 1},
              {"inliers", .role = CATALOG_OUT, sizeof(uint8_t)},
              {CATALOG_FIELD(tsr_fit_params, lens), CATALOG_IN, sizeof(tsr_lens), 1,
               .is_optional = true}},
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"fit-similarity", .settings = "model=similarity"},
              {"fit-affine", .settings = "model=affine"},
              {"fit-homography", "", .title = "homography of 300 matches"},
              {"fit-essential", "model=essential lens=1", .title = "essential matrix"}}};
