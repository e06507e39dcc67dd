#include "board/catalog/fitting/shared.h"
#include "board/catalog/tracking/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_tracker_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_tracker_params, TSR_TRACKER_DEFAULTS),
    .fields = {
        {FIELD(grid_columns), CATALOG_INT, 1, TSR_MAX_GRID, "cells across, to spread tracks"},
        {FIELD(grid_rows), CATALOG_INT, 1, TSR_MAX_GRID, "cells down"},
        {FIELD(min_tracks), CATALOG_INT, 0, TSR_MAX_TRACKS,
         "look for corners only when fewer are left; 0 for always", CATALOG_USUAL(0, 20)},
        {FIELD(min_distance), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "between tracks",
         CATALOG_USUAL(0, 40)},
        {FIELD(quality), CATALOG_FLOAT, 0, 1, "the least share of the best score"},
        {FIELD(threshold), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "the least score",
         CATALOG_USUAL(0, 0.01)},
        {FIELD(margin), CATALOG_INT, 3, INT32_MAX, "from the frame's edge", CATALOG_USUAL(3, 30)}}};

typedef struct room {
    int32_t max_tracks;
} room;

static const catalog_params creation = {
    CATALOG_STRUCT(room, {300}), .fields = {{CATALOG_FIELD(room, max_tracks), CATALOG_INT, 1,
                                             TSR_MAX_TRACKS, "at a time", CATALOG_USUAL(1, 24)}}};

typedef struct routine {
    int32_t restarts, dropped;
} routine;

static const catalog_params setup = {
    CATALOG_STRUCT(routine, {false, 0}), .is_setup = true,
    .fields = {{CATALOG_FIELD(routine, restarts), CATALOG_INT, 0, 1, "each run starts anew"},
               {CATALOG_FIELD(routine, dropped), CATALOG_INT, 0, 30,
                "of the oldest tracks before each run, so that it has to top up"}}};

static const catalog_field guess[] = {CATALOG_PLACE_FIELDS(tsr_track, CATALOG_FLOAT, TSR_MAX_SIDE),
                                      {0}};

static const catalog_field fit_field[] = {{CATALOG_FIT_MODEL}, {CATALOG_FIT_THRESHOLD}, {0}};

static void destroy(void *tracker)
{
    tsr_tracker_destroy(tracker);
}

static const catalog_object tracker_object = {"tracker", destroy, NULL};

static tsr_status update(catalog_call *call, size_t frame, size_t capacity)
{
    return tsr_tracker_update(call->context, call->objects[0], call->images[frame], call->params[0],
                              call->lists[0].items, capacity, &call->lists[0].count);
}

static void shape(catalog_call *call)
{
    call->lists[2].capacity = 1;
}

static tsr_status prepare(catalog_call *call)
{
    ((tsr_tracker_params *)call->params[0])->flow = call->params[1];
    const room *wish = call->params[2];
    const routine *each_run = call->params[3];
    tsr_track *guesses = call->lists[1].items;
    for (size_t i = 0; guesses && i < call->lists[1].capacity; i++)
        guesses[i] = (tsr_track){i, .x = (float)(9 + 3 * i), .y = 8};
    tsr_fit_params *fit = call->lists[2].items;
    if (fit)
        *fit = (tsr_fit_params)TSR_FIT_DEFAULTS;
    tsr_tracker *tracker = call->objects[0];
    if (!tracker)
        CATALOG_TRY(tsr_tracker_create(call->context, wish->max_tracks, &tracker));
    call->objects[0] = tracker;
    return each_run->restarts ? TSR_OK : update(call, 0, call->lists[0].capacity);
}

/* The two frames take turns. */
static tsr_status run(catalog_call *call)
{
    const routine *each_run = call->params[3];
    const tsr_track *tracks = call->lists[0].items;
    if (each_run->restarts) {
        tsr_tracker_reset(call->objects[0]);
        CATALOG_TRY(update(call, 0, 0));
    }
    for (size_t i = 0; i < call->lists[0].count.stored && i < (size_t)each_run->dropped; i++)
        tsr_tracker_drop(call->objects[0], tracks[i].id);
    if (call->lists[1].is_used)
        CATALOG_TRY(tsr_tracker_guess(call->context, call->objects[0], call->lists[1].items,
                                      call->lists[1].capacity));
    return update(call, each_run->restarts || call->runs % 2 == 0, call->lists[0].capacity);
}

const catalog_operation catalog_tracker_update = {
    .name = "tracker_update",
    .summary = "Follows corners into the next frame, and replaces those that are lost",
    .also = "tracker_guess",
    .backends = CATALOG_CPU,
    .params = {&params, &catalog_flow_params, &creation, &setup},
    .images = {{"frame", .role = CATALOG_IN, {TSR_GRAY8}},
               {"next_frame", .role = CATALOG_IN, .content = CATALOG_NEXT_FRAME},
               {CATALOG_MASK_OF(tsr_tracker_params)}},
    .lists = {{"tracks", .role = CATALOG_FOUND, sizeof(tsr_track), 300},
              {"guesses", .role = CATALOG_IN, sizeof(tsr_track), 9, guess, .is_optional = true},
              {CATALOG_FIELD(tsr_tracker_params, fit), CATALOG_IN, sizeof(tsr_fit_params), 1,
               fit_field, .is_optional = true}},
    .object = &tracker_object,
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"tracker-start", "restarts=1", "tracker, first two frames", .is_extra = true},
              {"tracker-guessed", "restarts=1 guesses=9", "tracker with guesses", .is_extra = true},
              {"tracker-fitted", "restarts=1 fit=1", "tracker with a fit", .is_extra = true},
              {"tracker", "dropped=30", .instructions = 100, .speed_up = 3}}};
