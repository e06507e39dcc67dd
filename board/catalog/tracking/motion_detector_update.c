#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_motion_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_motion_params, TSR_MOTION_DEFAULTS),
    .fields = {
        {FIELD(threshold), CATALOG_FLOAT, 0, 16, "in standard deviations of the noise",
         CATALOG_USUAL(1, 5)},
        {FIELD(min_contrast), CATALOG_INT, 0, 255, "in grey levels", CATALOG_USUAL(2, 40)},
        {FIELD(min_share), CATALOG_FLOAT, 0, 1, "of the background's level", CATALOG_USUAL(0, 0.3)},
        {FIELD(rate), CATALOG_FLOAT, 0, 1, "at which what has stopped is forgotten"},
        {FIELD(adaptation), CATALOG_FLOAT, 0, 1, "of the background where nothing moves"},
        {FIELD(max_sway), CATALOG_INT, 0, TSR_MAX_SWAY, "of the camera in a frame"}}};

typedef struct routine {
    int32_t restarts;
} routine;

static const catalog_params setup = {
    CATALOG_STRUCT(routine, {false}), .is_setup = true,
    .fields = {{CATALOG_FIELD(routine, restarts), CATALOG_INT, 0, 1,
                "each run starts anew, and turns the picture over"}}};

static void destroy(void *detector)
{
    tsr_motion_detector_destroy(detector);
}

static const catalog_object detector_object = {"motion_detector", destroy, NULL};

static tsr_status update(catalog_call *call, const tsr_image *frame)
{
    return tsr_motion_detector_update(call->context, call->objects[0], frame, call->params[0],
                                      call->images[1]);
}

static tsr_status prepare(catalog_call *call)
{
    tsr_motion_detector *detector = call->objects[0];
    if (!detector)
        CATALOG_TRY(tsr_motion_detector_create(call->context, &detector));
    call->objects[0] = detector;
    return TSR_OK;
}

/* The second frame is made from the first, so that only the first can be refused. */
static tsr_status run(catalog_call *call)
{
    const routine *each_run = call->params[1];
    if (!each_run->restarts)
        return update(call, call->images[0]);
    tsr_motion_detector_reset(call->objects[0]);
    CATALOG_TRY(update(call, call->images[0]));
    tsr_image upside_down = *call->images[0];
    tsr_plane *plane = &upside_down.planes[0];
    if (upside_down.memory)
        plane->offset += (size_t)((upside_down.height - 1) * plane->stride);
    else
        plane->data = tsr_row(tsr_iterate(&upside_down), upside_down.height - 1);
    plane->stride = upside_down.height > 1 ? -plane->stride : upside_down.width;
    return update(call, &upside_down);
}

const catalog_operation catalog_motion_detector_update = {
    .name = "motion_detector_update",
    .summary = "Marks what moves in front of a still camera",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params, &setup},
    .images = {{"frame", .role = CATALOG_IN, {TSR_GRAY8}},

               {"foreground", .role = CATALOG_OUT, {TSR_GRAY8}},
               {CATALOG_MASK_OF(tsr_motion_params)}},
    .object = &detector_object,
    .prepare = prepare,
    .run = run,
    .cases = {{"motion-start", "restarts=1", "motion, first two frames", .is_extra = true},
              {"motion", "", .instructions = 10}}};
