/* One image file, or a numbered sequence of them. */
#include "platform/camera/ffmpeg_source.h"
#include "platform/camera/source.h"

#include <limits.h>
#include <unistd.h>

typedef struct images_state {
    tsr_image image; /* empty between a release and the next acquire */
    int32_t gray16_white;
    tsr_file_details *details;
    uint64_t first_number;
    uint64_t delivered;
    char path[PATH_MAX];
} images_state;

static bool claims(const char *name)
{
    (void)name;
    return true;
}

static bool numbered_file_exists(tsr_source *source, uint64_t number)
{
    images_state *state = source->state;
    return tsr_numbered_path(source->name, number, state->path, sizeof state->path) &&
           access(state->path, F_OK) == 0;
}

static const char *current_path(const tsr_source *source)
{
    const images_state *state = source->state;
    return source->mode.is_still ? source->name : state->path;
}

static tsr_status load(tsr_source *source, tsr_error *error)
{
    images_state *state = source->state;
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.max_pixels = source->params.max_pixels;
    params.gray16_white = &state->gray16_white;
    params.details = &state->details;
    tsr_status status = tsr_load_any_picture(current_path(source), &params, &state->image, error);
    source->mode.width = state->image.width;
    source->mode.height = state->image.height;
    source->mode.format = state->image.format;
    return status;
}

static tsr_status open_images(tsr_source *source, tsr_error *error)
{
    images_state *state = source->state;
    source->mode.is_still = access(source->name, F_OK) == 0 ||
                            !tsr_numbered_path(source->name, 0, state->path, sizeof state->path);
    if (!source->mode.is_still && !numbered_file_exists(source, 0)) {
        state->first_number = 1;
        if (!numbered_file_exists(source, 1)) {
            tsr_error_set(error, TSR_ERROR_IO, "there is no such file numbered 0 or 1");
            return tsr_error_prefix(error, TSR_ERROR_IO, source->name);
        }
    }
    return load(source, error);
}

static tsr_status acquire(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                          tsr_error *error)
{
    (void)deadline_ns;
    images_state *state = source->state;
    if (state->delivered > 0) {
        if (source->mode.is_still ||
            !numbered_file_exists(source, state->first_number + state->delivered))
            return TSR_END;
        tsr_status status = load(source, error);
        if (status != TSR_OK)
            return status;
    }
    frame->image = state->image;
    frame->gray16_white = state->gray16_white;
    frame->details = state->details;
    frame->path = current_path(source);
    frame->sequence = state->delivered++;
    return TSR_OK;
}

static void free_image(tsr_source *source)
{
    images_state *state = source->state;
    tsr_image_free(&state->image);
    tsr_file_details_free(state->details);
    state->details = NULL;
}

const tsr_source_kind tsr_images_source = {.name = "images",
                                           .state_bytes = sizeof(images_state),
                                           .names_its_errors = true,
                                           .claims = claims,
                                           .open = open_images,
                                           .acquire = acquire,
                                           .release = free_image,
                                           .close = free_image};
