/* The public calls: checks arguments, picks the kind of source and keeps track of the frame. */
#include "platform/camera/flip.h"
#include "platform/camera/settings.h"
#include "platform/camera/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tsr_camera {
    const tsr_source_kind *kind;
    tsr_source source;
    tsr_frame frame;
    tsr_flipper flipper;
    bool holding;
    uint64_t next_sequence;
    char name[];
};

tsr_status tsr_describe_camera(int32_t index, tsr_camera_info *info)
{
    if (index < 0 || !info || info->size < sizeof *info)
        return tsr_error_set(NULL, TSR_ERROR_INVALID, "index or info is invalid");
    for (const tsr_source_kind *const *kind = tsr_source_kinds; *kind; kind++) {
        tsr_camera_info entry = TSR_CAMERA_INFO_INIT;
        for (int32_t i = 0; (*kind)->describe && (*kind)->describe(i, &entry) == TSR_OK; i++) {
            if (index-- > 0)
                continue;
            (void)snprintf(entry.kind, sizeof entry.kind, "%s", (*kind)->name);
            entry.size = info->size;
            *info = entry;
            return TSR_OK;
        }
    }
    return TSR_END;
}

static tsr_camera *create(const char *name, const tsr_camera_params *params)
{
    const tsr_source_kind *const *kind = tsr_source_kinds;
    while (kind[1] && !(*kind)->claims(name))
        kind++;
    size_t name_bytes = strlen(name) + 1;
    tsr_camera *camera = calloc(1, sizeof *camera + name_bytes);
    void *state = calloc(1, (*kind)->state_bytes);
    if (!camera || !state) {
        free(camera);
        free(state);
        return NULL;
    }
    memcpy(camera->name, name, name_bytes);
    camera->kind = *kind;
    camera->source = (tsr_source){
        .name = camera->name, .params = *params, .mode = {.kind = (*kind)->name}, .state = state};
    return camera;
}

static tsr_status name_error(const tsr_camera *camera, tsr_status status, tsr_error *error)
{
    if (status >= TSR_OK || camera->kind->names_its_errors)
        return status;
    bool is_stdin = strcmp(camera->name, "-") == 0;
    return tsr_error_prefix(error, status, is_stdin ? "standard input" : camera->name);
}

tsr_status tsr_camera_open(const char *name, const tsr_camera_params *params, tsr_camera **camera,
                           tsr_error *error)
{
    if (!camera)
        return tsr_error_set(error, TSR_ERROR_INVALID, "camera is NULL");
    *camera = NULL;
    if (!name || !name[0])
        return tsr_error_set(error, TSR_ERROR_INVALID, "the source has no name");
    tsr_camera_params chosen;
    tsr_status status = tsr_read_camera_params(params, &chosen, error);
    if (status != TSR_OK)
        return status;
    tsr_camera *opened = create(name, &chosen);
    if (!opened)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    error = tsr_error_or_threads(error);
    status = name_error(opened, opened->kind->open(&opened->source, error), error);
    opened->source.mode.flip = chosen.flip;
    if (status == TSR_OK)
        *camera = opened;
    else
        tsr_camera_close(opened);
    return status;
}

static bool have_same_picture(const tsr_camera_params *a, const tsr_camera_params *b)
{
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->sensor_width == b->sensor_width && a->sensor_height == b->sensor_height &&
           a->sensor_bits == b->sensor_bits;
}

tsr_status tsr_camera_adjust(tsr_camera *camera, const tsr_camera_params *params, tsr_error *error)
{
    if (!camera)
        return tsr_error_set(error, TSR_ERROR_INVALID, "camera is NULL");
    tsr_source *source = &camera->source;
    const tsr_camera_params before = source->params;
    tsr_camera_params chosen;
    tsr_status status = tsr_read_camera_params(params, &chosen, error);
    if (status != TSR_OK)
        return status;
    if (!have_same_picture(&before, &chosen))
        return tsr_error_set(
            error, TSR_ERROR_INVALID,
            "the size, format and sensor mode cannot change; open the source anew");
    source->params = chosen;
    source->mode.flip = chosen.flip;
    if (!camera->kind->adjust)
        return TSR_OK;
    error = tsr_error_or_threads(error);
    return name_error(camera, camera->kind->adjust(source, &before, error), error);
}

void tsr_camera_close(tsr_camera *camera)
{
    if (!camera)
        return;
    tsr_camera_release(camera, &camera->frame);
    camera->kind->close(&camera->source);
    tsr_flipper_free(&camera->flipper);
    free(camera->source.state);
    free(camera);
}

const tsr_camera_mode *tsr_camera_granted(const tsr_camera *camera)
{
    return camera ? &camera->source.mode : NULL;
}

/* Does what the source has left of the wished flip, in a copy of the frame. */
static tsr_status flip_frame(tsr_camera *camera, tsr_error *error)
{
    tsr_source *source = &camera->source;
    const tsr_camera_flip flip = (tsr_camera_flip)(source->params.flip ^ source->own_flip);
    source->mode.flip = source->params.flip;
    return flip ? tsr_flip_frame(&camera->flipper, flip, &camera->frame, error) : TSR_OK;
}

tsr_status tsr_camera_acquire(tsr_camera *camera, int32_t timeout_ms, const tsr_frame **frame,
                              tsr_error *error)
{
    if (frame)
        *frame = NULL;
    if (!camera || !frame)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", camera ? "frame" : "camera");
    if (camera->holding)
        return tsr_error_set(error, TSR_ERROR_INVALID, "a frame is still held; release it first");
    if (timeout_ms < TSR_WAIT_FOREVER)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "timeout_ms is %d; it must be 0 or more, or TSR_WAIT_FOREVER",
                             timeout_ms);
    int64_t deadline_ns = timeout_ms == TSR_WAIT_FOREVER
                              ? INT64_MAX
                              : tsr_camera_clock_ns() + timeout_ms * TSR_NS_PER_MS;
    tsr_frame *next = &camera->frame;
    *next = (tsr_frame){.dma_buf = {{-1, 0}, {-1, 0}, {-1, 0}}, .gray16_white = UINT16_MAX};
    error = tsr_error_or_threads(error);
    tsr_status status = camera->kind->acquire(&camera->source, deadline_ns, next, error);
    if (status != TSR_OK)
        return name_error(camera, status, error);
    camera->holding = true;
    status = flip_frame(camera, error);
    if (status != TSR_OK) {
        tsr_camera_release(camera, next);
        return status;
    }
    if (next->sequence > camera->next_sequence)
        next->dropped = next->sequence - camera->next_sequence;
    camera->next_sequence = next->sequence + 1;
    *frame = next;
    return TSR_OK;
}

void tsr_camera_release(tsr_camera *camera, const tsr_frame *frame)
{
    if (!camera || frame != &camera->frame || !camera->holding)
        return;
    if (camera->kind->release)
        camera->kind->release(&camera->source);
    camera->holding = false;
}
