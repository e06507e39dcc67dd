/* Y4M from a file or pipe. Reading keeps its place, so a time-out in mid-frame loses nothing. */
#include "platform/camera/source.h"
#include "platform/camera/y4m_header.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/iterator.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 4096
};

typedef struct y4m_state {
    int descriptor;
    tsr_y4m_header header;
    char line[LONGEST_LINE + 1];
    size_t line_length;
    uint8_t *pixels; /* a frame as stored, then room for its chroma as 4:2:0 if it is not that */
    uint64_t frame_bytes;
    size_t filled;
    uint64_t sequence;
} y4m_state;

static bool claims(const char *name)
{
    tsr_file_type type = tsr_file_type_of(name);
    struct stat file;
    return strcmp(name, "-") == 0 || type == TSR_FILE_Y4M ||
           (type == TSR_FILE_UNKNOWN && stat(name, &file) == 0 && S_ISFIFO(file.st_mode));
}

static tsr_status cut_short(const y4m_state *state, tsr_error *error)
{
    return tsr_error_set(error, TSR_ERROR_FORMAT,
                         "the video is cut short after %" PRIu64
                         " whole frames; check the program that wrote it",
                         state->sequence);
}

/* Reads until *filled is `wanted`. TSR_END if the stream ends first. */
static tsr_status fill(const y4m_state *state, void *buffer, size_t *filled, size_t wanted,
                       int64_t deadline_ns, tsr_error *error)
{
    while (*filled < wanted) {
        tsr_status status = tsr_wait_readable(state->descriptor, deadline_ns, error);
        if (status != TSR_OK)
            return status;
        ssize_t count = read(state->descriptor, (uint8_t *)buffer + *filled, wanted - *filled);
        if (count == 0)
            return TSR_END;
        if (count < 0)
            return errno == EINTR || errno == EAGAIN ? tsr_timed_out(error)
                                                     : tsr_system_error(error, "read");
        *filled += (size_t)count;
    }
    return TSR_OK;
}

/* Completes a line that starts with `word`, and reads nothing past it. */
static tsr_status read_line(y4m_state *state, const char *word, int64_t deadline_ns,
                            tsr_error *error)
{
    size_t length = strlen(word);
    tsr_status status =
        fill(state, state->line, &state->line_length, length + 1, deadline_ns, error);
    if (memcmp(state->line, word, state->line_length < length ? state->line_length : length) != 0)
        return tsr_error_set(
            error, TSR_ERROR_FORMAT, "%s",
            state->frame_bytes
                ? "the video is damaged: a frame lacks its mark"
                : "not Y4M video, as pipes and .y4m files must be; give ffmpeg -f yuv4mpegpipe");
    while (status == TSR_OK && state->line[state->line_length - 1] != '\n') {
        if (state->line_length == LONGEST_LINE)
            return tsr_error_set(error, TSR_ERROR_FORMAT, "a Y4M header is longer than %d bytes",
                                 LONGEST_LINE);
        status = fill(state, state->line, &state->line_length, state->line_length + 1, deadline_ns,
                      error);
    }
    return status == TSR_END && state->line_length > 0 ? cut_short(state, error) : status;
}

static int32_t chroma_side(int32_t side, int32_t step)
{
    return (side + step - 1) / step;
}

static uint64_t stored_frame_bytes(const tsr_y4m_header *header)
{
    const tsr_y4m_layout *layout = &header->layout;
    uint64_t luma =
        tsr_plane_row_bytes(layout->format, 0, header->width) * (uint64_t)header->height;
    uint64_t chroma = (uint64_t)chroma_side(header->width, layout->chroma_step_x) *
                      (uint64_t)chroma_side(header->height, layout->chroma_step_y);
    return luma + (uint64_t)(layout->planes - 1) * chroma;
}

static bool needs_resampling(const tsr_y4m_layout *layout)
{
    return layout->format == TSR_I420 && layout->chroma_step_y == 1;
}

/* Of a file that goes on after its header. A pipe cannot tell. */
static bool lacks_a_whole_frame(int descriptor, uint64_t frame_bytes)
{
    struct stat file;
    if (fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    off_t left = file.st_size - lseek(descriptor, 0, SEEK_CUR);
    return left > 0 && (uint64_t)left < strlen(TSR_Y4M_FRAME_MARK "\n") + frame_bytes;
}

static tsr_status allocate_frame(y4m_state *state, tsr_error *error)
{
    const tsr_y4m_header *header = &state->header;
    uint64_t bytes = stored_frame_bytes(header);
    if (lacks_a_whole_frame(state->descriptor, bytes))
        return cut_short(state, error);
    state->frame_bytes = bytes;
    if (needs_resampling(&header->layout))
        bytes +=
            2 * (uint64_t)chroma_side(header->width, 2) * (uint64_t)chroma_side(header->height, 2);
    state->pixels = bytes <= PTRDIFF_MAX ? malloc((size_t)bytes) : NULL;
    if (!state->pixels)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory for a frame of %dx%d",
                             header->width, header->height);
    return TSR_OK;
}

static tsr_status open_y4m(tsr_source *source, tsr_error *error)
{
    y4m_state *state = source->state;
    /* Without O_NONBLOCK, opening a named pipe would wait for its writer past any time-out. */
    state->descriptor = strcmp(source->name, "-") == 0
                            ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                            : open(source->name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (state->descriptor < 0)
        return tsr_system_error(error, "read");
    int32_t timeout_ms = source->params.open_timeout_ms;
    int64_t deadline_ns =
        timeout_ms > 0 ? tsr_camera_clock_ns() + timeout_ms * TSR_NS_PER_MS : INT64_MAX;
    tsr_status status = read_line(state, TSR_Y4M_SIGNATURE, deadline_ns, error);
    if (status == TSR_END)
        return tsr_error_set(error, TSR_ERROR_FORMAT, "the video is empty");
    if (status == TSR_OK)
        status = tsr_y4m_parse_header(state->line + strlen(TSR_Y4M_SIGNATURE),
                                      source->params.max_pixels, &state->header, error);
    if (status != TSR_OK)
        return status;
    state->line_length = 0;
    source->mode.width = state->header.width;
    source->mode.height = state->header.height;
    source->mode.format = state->header.layout.format;
    source->mode.color_space = state->header.color_space;
    source->mode.fps = state->header.fps;
    return allocate_frame(state, error);
}

/* Averages a chroma plane of full height over the 2x2 pixels that each 4:2:0 sample covers. */
static void resample_chroma(const y4m_state *state, const tsr_image *image, int32_t plane)
{
    int32_t step = state->header.layout.chroma_step_x;
    size_t stride = (size_t)chroma_side(image->width, step);
    const uint8_t *stored = state->pixels + (size_t)image->height * ((size_t)image->width +
                                                                     (size_t)(plane - 1) * stride);
    for (int32_t y = 0; y < image->height; y += 2) {
        const uint8_t *upper = stored + (size_t)y * stride;
        const uint8_t *lower = y + 1 < image->height ? upper + stride : upper;
        uint8_t *out = tsr_row(tsr_iterate_plane(image, plane), y / 2);
        for (int32_t x = 0; x < image->width; x += 2) {
            int32_t left = x / step;
            int32_t right = x + 1 < image->width ? (x + 1) / step : left;
            *out++ = (uint8_t)((upper[left] + upper[right] + lower[left] + lower[right] + 2) / 4);
        }
    }
}

static tsr_image view_frame(const y4m_state *state, const tsr_camera_mode *mode)
{
    tsr_image image = tsr_image_wrap(state->pixels, mode->width, mode->height, 0, mode->format);
    image.color_space = mode->color_space;
    if (needs_resampling(&state->header.layout)) {
        uint8_t *spare = state->pixels + state->frame_bytes;
        image.planes[1].data = spare;
        image.planes[2].data = spare + image.planes[1].stride * chroma_side(image.height, 2);
        resample_chroma(state, &image, 1);
        resample_chroma(state, &image, 2);
    }
    return image;
}

static tsr_status acquire(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                          tsr_error *error)
{
    y4m_state *state = source->state;
    tsr_status status = read_line(state, TSR_Y4M_FRAME_MARK, deadline_ns, error);
    if (status != TSR_OK)
        return status;
    status =
        fill(state, state->pixels, &state->filled, (size_t)state->frame_bytes, deadline_ns, error);
    if (status != TSR_OK)
        return status == TSR_END ? cut_short(state, error) : status;
    state->line_length = 0;
    state->filled = 0;
    frame->image = view_frame(state, &source->mode);
    frame->sequence = state->sequence++;
    frame->timestamp_ns = tsr_frame_time_ns(frame->sequence, source->mode.fps);
    return TSR_OK;
}

static void close_y4m(tsr_source *source)
{
    y4m_state *state = source->state;
    if (state->descriptor >= 0)
        close(state->descriptor);
    free(state->pixels);
}

const tsr_source_kind tsr_y4m_source = {.name = "y4m",
                                        .state_bytes = sizeof(y4m_state),
                                        .claims = claims,
                                        .open = open_y4m,
                                        .acquire = acquire,
                                        .close = close_y4m};
