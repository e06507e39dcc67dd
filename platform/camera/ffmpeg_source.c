/* Video files, and pictures that Tarsier does not read itself, through the FFmpeg module. */
#include "platform/camera/ffmpeg_source.h"
#include "platform/camera/ffmpeg_loader.h"
#include "platform/camera/file_type.h"
#include "platform/camera/source.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/iterator.h>
#include <unistd.h>

typedef struct ffmpeg_state {
    const tsr_ffmpeg_module *module;
    int descriptor;
    tsr_ffmpeg_reader *reader;
    tsr_ffmpeg_frame frame;   /* the first is read on opening, since only it tells the mode */
    tsr_file_details details; /* views of the frame's */
    uint64_t delivered;
} ffmpeg_state;

static bool claims(const char *name)
{
    return tsr_reader_of_file(name) == TSR_READER_FFMPEG;
}

static tsr_status read_frame(tsr_source *source, tsr_error *error)
{
    ffmpeg_state *state = source->state;
    tsr_status status = state->module->read(state->reader, &state->frame, error);
    if (status != TSR_OK)
        return status;
    const tsr_image *image = &state->frame.image;
    source->mode.width = image->width;
    source->mode.height = image->height;
    source->mode.format = image->format;
    source->mode.color_space = image->color_space;
    return TSR_OK;
}

static tsr_status open_ffmpeg(tsr_source *source, tsr_error *error)
{
    ffmpeg_state *state = source->state;
    state->descriptor = open(source->name, O_RDONLY | O_CLOEXEC);
    if (state->descriptor < 0)
        return tsr_system_error(error, "read");
    state->module = tsr_load_ffmpeg("not a PNG, JPEG, PGM, PPM, .npy, .data or Y4M file", error);
    if (!state->module)
        return TSR_ERROR_UNSUPPORTED;
    tsr_ffmpeg_file file = {.descriptor = state->descriptor,
                            .max_pixels = source->params.max_pixels,
                            .fps = source->params.fps};
    tsr_status status = state->module->open(&file, &state->reader, error);
    if (status != TSR_OK)
        return status;
    source->mode.is_still = file.is_still;
    source->mode.fps = file.fps;
    status = read_frame(source, error);
    return status == TSR_END ? tsr_error_set(error, TSR_ERROR_FORMAT, "the video holds no frame")
                             : status;
}

static tsr_status acquire(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                          tsr_error *error)
{
    (void)deadline_ns;
    ffmpeg_state *state = source->state;
    tsr_status status = state->delivered > 0 ? read_frame(source, error) : TSR_OK;
    if (status != TSR_OK)
        return status;
    frame->image = state->frame.image;
    frame->gray16_white = state->frame.gray16_white;
    memcpy(state->details.deep_color, state->frame.deep_color, sizeof state->details.deep_color);
    frame->details = state->details.deep_color[0].width > 0 ? &state->details : NULL;
    frame->path = source->mode.is_still ? source->name : NULL;
    frame->sequence = state->delivered++;
    frame->timestamp_ns = state->frame.timestamp_ns >= 0
                              ? state->frame.timestamp_ns
                              : tsr_frame_time_ns(frame->sequence, source->mode.fps);
    return TSR_OK;
}

static void close_ffmpeg(tsr_source *source)
{
    ffmpeg_state *state = source->state;
    if (state->reader)
        state->module->close(state->reader);
    if (state->descriptor >= 0)
        close(state->descriptor);
}

const tsr_source_kind tsr_ffmpeg_source = {.name = "ffmpeg",
                                           .state_bytes = sizeof(ffmpeg_state),
                                           .claims = claims,
                                           .open = open_ffmpeg,
                                           .acquire = acquire,
                                           .close = close_ffmpeg};

/* A still picture comes as grey or RGB, so it has one plane. */
static tsr_status copy_picture(const tsr_image *picture, tsr_image *copy, tsr_error *error)
{
    tsr_status status =
        tsr_image_allocate(picture->width, picture->height, picture->format, copy, error);
    const size_t row_bytes = tsr_plane_row_bytes(picture->format, 0, picture->width);
    for (int32_t y = 0; status == TSR_OK && y < picture->height; y++)
        memcpy(tsr_row(tsr_iterate(copy), y), tsr_row(tsr_iterate(picture), y), row_bytes);
    return status;
}

static tsr_status copy_details(const tsr_ffmpeg_frame *frame, tsr_file_details **details,
                               tsr_error *error)
{
    if (frame->deep_color[0].width == 0)
        return TSR_OK;
    *details = calloc(1, sizeof **details);
    if (!*details)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    tsr_status status = TSR_OK;
    for (int i = 0; i < 3 && status == TSR_OK; i++)
        status = copy_picture(&frame->deep_color[i], &(*details)->deep_color[i], error);
    return status;
}

tsr_status tsr_load_any_picture(const char *path, const tsr_load_params *params, tsr_image *image,
                                tsr_error *error)
{
    if (!claims(path))
        return tsr_image_load(path, params, image, error);
    ffmpeg_state state = {0};
    tsr_source source = {
        .name = path, .params = {.max_pixels = params->max_pixels}, .state = &state};
    tsr_status status = open_ffmpeg(&source, error);
    if (status == TSR_OK && !source.mode.is_still)
        status = tsr_error_set(error, TSR_ERROR_FORMAT, "a video, where a picture is needed");
    tsr_file_details *details = NULL;
    if (status == TSR_OK && params->details)
        status = copy_details(&state.frame, &details, error);
    if (status == TSR_OK)
        status = copy_picture(&state.frame.image, image, error);
    if (status == TSR_OK && params->gray16_white)
        *params->gray16_white = state.frame.gray16_white;
    if (status == TSR_OK && params->details)
        *params->details = details;
    else
        tsr_file_details_free(details);
    close_ffmpeg(&source);
    return tsr_error_prefix(error, status, path);
}
