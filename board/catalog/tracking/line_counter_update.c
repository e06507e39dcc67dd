#include "board/catalog/call.h"

enum {
    TRACKS = 24,
    FRAMES = 3
};

static const catalog_params params = {
    CATALOG_STRUCT(tsr_line_counter_params, TSR_LINE_COUNTER_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_line_counter_params, clearance), CATALOG_FLOAT, 0, TSR_MAX_SIDE,
                "from the line, to be on a side", CATALOG_USUAL(0, 40)}}};

static void destroy(void *counter)
{
    tsr_line_counter_destroy(counter);
}

static const catalog_object counter_object = {"line_counter", destroy, NULL};

static tsr_status prepare(catalog_call *call)
{
    tsr_line_counter *counter = call->objects[0];
    if (!counter)
        CATALOG_TRY(tsr_line_counter_create(call->context, (tsr_position){90, 20},
                                            (tsr_position){110, 200}, &counter));
    call->objects[0] = counter;
    return TSR_OK;
}

/* Tracks pass each way at different speeds, some of them beyond the line's ends. */
static tsr_status run(catalog_call *call)
{
    tsr_line_counter_reset(call->objects[0]);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        tsr_blob_track tracks[TRACKS];
        for (int32_t i = 0; i < TRACKS; i++)
            tracks[i] = (tsr_blob_track){.id = (uint64_t)i + 1,
                                         .x = (float)(100 + (frame - 1) * (i % 7 - 3) * 15),
                                         .y = (float)(10 * i + frame)};
        CATALOG_TRY(tsr_line_counter_update(call->context, call->objects[0], tracks, TRACKS,
                                            call->params[0], CATALOG_LIST(call, 0)));
    }
    return TSR_OK;
}

const catalog_operation catalog_line_counter_update = {
    .name = "line_counter_update",
    .summary = "Counts the tracked blobs that cross a line",
    .backends = CATALOG_HOST,
    .params = {&params},
    .lists = {{"crossings", .role = CATALOG_FOUND, sizeof(tsr_crossing), TRACKS}},
    .object = &counter_object,
    .prepare = prepare,
    .run = run,
    .cases = {{"line-counter", "", .title = "line counter, 3 frames"}}};
