#include "board/catalog/call.h"

enum {
    MOST_TRACKS = 24,
    FRAMES = 8
};

#define FIELD(name) CATALOG_FIELD(tsr_blob_tracker_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_blob_tracker_params, TSR_BLOB_TRACKER_DEFAULTS),
    .fields = {{FIELD(max_distance), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,
                "from where a blob is expected", CATALOG_USUAL(0, 100)},
               {FIELD(min_frames), CATALOG_INT, 1, UINT16_MAX, "until a blob gets an id",
                CATALOG_USUAL(1, 5)},
               {FIELD(max_missed), CATALOG_INT, 0, UINT16_MAX, "frames without a blob",
                CATALOG_USUAL(0, 30)},
               {FIELD(max_hidden), CATALOG_INT, 0, UINT16_MAX, "frames in another's blob",
                CATALOG_USUAL(0, 200)}}};

static void destroy(void *tracker)
{
    tsr_blob_tracker_destroy(tracker);
}

static const catalog_object tracker_object = {"blob_tracker", destroy, NULL};

static tsr_status prepare(catalog_call *call)
{
    tsr_blob_tracker *tracker = call->objects[0];
    if (!tracker)
        CATALOG_TRY(tsr_blob_tracker_create(call->context, MOST_TRACKS, &tracker));
    call->objects[0] = tracker;
    return TSR_OK;
}

/* Boxes drift through each other, and one more is missing in each of the last frames. */
static tsr_status run(catalog_call *call)
{
    tsr_blob_tracker_reset(call->objects[0]);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        tsr_blob blobs[MOST_TRACKS] = {0};
        for (int32_t i = 0; i < MOST_TRACKS; i++) {
            const int32_t x = i * 37 % 200 + frame * (i % 7 - 3),
                          y = i * 53 % 150 + frame * (i % 3);
            blobs[i].box = (tsr_window){x, y, x + 40 - i, y + 60 - 2 * i + frame % 2};
        }
        const size_t count = (size_t)(MOST_TRACKS - (frame > 5 ? frame - 5 : 0));
        CATALOG_TRY(tsr_blob_tracker_update(call->context, call->objects[0], blobs, count,
                                            call->params[0], CATALOG_LIST(call, 0)));
    }
    return TSR_OK;
}

const catalog_operation catalog_blob_tracker_update = {
    .name = "blob_tracker_update",
    .summary = "Gives blobs ids that last from frame to frame",
    .backends = CATALOG_CPU,
    .params = {&params},
    .lists = {{"tracks", .role = CATALOG_FOUND, sizeof(tsr_blob_track), MOST_TRACKS}},
    .object = &tracker_object,
    .prepare = prepare,
    .run = run,
    .cases = {{"blob-tracker", "", .title = "blob ids, 8 frames"}}};
