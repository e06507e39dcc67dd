#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_find_page_params, TSR_FIND_PAGE_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_find_page_params, min_score), CATALOG_FLOAT, 0, 1,
                "the share of the outline that must show"}}};

static void shape(catalog_call *call)
{
    call->lists[0].capacity = 1;
}

static tsr_status run(catalog_call *call)
{
    return tsr_find_page(call->context, call->images[0], call->params[0], call->lists[0].items);
}

/* The chessboard's white sheet is the page. */
const catalog_operation catalog_find_page = {
    .name = "find_page",
    .summary = "The corners of a page in a photo",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}, CATALOG_BOARD}},
    .lists = {{"page", .role = CATALOG_OUT, sizeof(tsr_page), 1}},
    .shape = shape,
    .run = run,
    .cases = {{"find-page", "", .title = "page finder"}}};
