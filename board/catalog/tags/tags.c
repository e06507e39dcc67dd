#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_tags_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_tags_params, TSR_TAGS_DEFAULTS),
    .fields = {{FIELD(families), CATALOG_INT, 1, TSR_ALL_TAG_FAMILIES, "a bit for each family"},
               {FIELD(max_id), CATALOG_INT, 0, 999, "higher ids are not looked for"},
               {FIELD(max_hamming), CATALOG_INT, 0, 4, "the most bits to correct"},
               {FIELD(min_contrast), CATALOG_INT, 1, 255, "between black and white"}}};

static tsr_status run(catalog_call *call)
{
    return tsr_tags(call->context, call->images[0], call->params[0], CATALOG_LIST(call, 0));
}

static void show_crowd(catalog_call *call)
{
    call->slots[0].content = CATALOG_TAGS;
}

/* A picture this small shows no tag of its own. */
static void shape(catalog_call *call)
{
    if (call->height < 120)
        show_crowd(call);
}

static void show_board(catalog_call *call)
{
    call->slots[0].content = CATALOG_BOARD;
}

const catalog_operation catalog_tags = {
    .name = "tags",
    .summary = "AprilTag and ArUco tags, with sub-pixel corners",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}},
    .lists = {{"tags", .role = CATALOG_FOUND, sizeof(tsr_tag), 600}},
    .shape = shape,
    .run = run,
    .cases = {
        {"tags", "", "tags", .instructions = 50},
        {"tags-all-families", .settings = "families=63"},
        {"tags-crowd", "", "tags crowd", .instructions = 200, .adjust = show_crowd},
        {"tags-strangers", .settings = "families=32", .is_extra = true, .instructions = 200,
         .adjust = show_crowd},
        {"tags-chessboard", "", .is_extra = true, .instructions = 200, .adjust = show_board}}};
