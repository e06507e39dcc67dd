#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_contours_params, name), CATALOG_INT
static const catalog_params params = {
    CATALOG_STRUCT(tsr_contours_params, TSR_CONTOURS_DEFAULTS),
    .fields = {
        {FIELD(approximation), 0, TSR_CONTOURS_ALL_POINTS, "which pixels become points",
         CATALOG_CHOICES("simple", "all_points")},
        {FIELD(retrieval), 0, TSR_CONTOURS_EXTERNAL, "which contours are listed",
         CATALOG_CHOICES("tree", "external")},
        {FIELD(min_area), 0, INT32_MAX, "within a contour, in pixels", CATALOG_USUAL(0, 100)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_contours(call->context, call->images[0], call->params[0], CATALOG_LIST(call, 0),
                        CATALOG_LIST(call, 1));
}

static void list_all(catalog_call *call)
{
    const size_t pixels = (size_t)call->width * (size_t)call->height;
    call->lists[0].capacity = pixels / 8 + 1;
    call->lists[1].capacity = pixels + 1;
}

const catalog_operation catalog_contours = {
    .name = "contours",
    .summary = "The outlines of blobs and of their holes",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}, CATALOG_BLOBS},
               {CATALOG_MASK_OF(tsr_contours_params)}},
    .lists = {{"contours", .role = CATALOG_FOUND, sizeof(tsr_contour), 1000},
              {"points", .role = CATALOG_FOUND, sizeof(tsr_point), 20000}},
    .run = run,
    .cases = {{"contours", "", "contours", .instructions = 3.5, .speed_up = 1, .adjust = list_all},
              {"contours-all-points", "approximation=all_points", .adjust = list_all}}};
