/* Y4M from a file or pipe. Reading keeps its place, so a time-out in mid-frame loses nothing. A
 * pipe cannot be read twice, so one that turns out to hold a picture is served here too. */
#include "platform/camera/file_type.h"
#include "platform/camera/source.h"
#include "platform/camera/y4m_frame.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 4096,
    LARGEST_PIPED_PICTURE = 256 << 20
};

static const char not_y4m[] = "not Y4M video, nor a PNG, JPEG, PGM, PPM or .npy picture; name the "
                              "file itself, or give ffmpeg -pix_fmt yuv420p -f yuv4mpegpipe";

typedef struct y4m_state {
    int descriptor;
    tsr_y4m_header header;
    char line[LONGEST_LINE + 1];
    size_t line_length;
    tsr_y4m_planes planes;
    bool may_be_padded; /* until the first frame has shown whether it is */
    uint8_t *pixels;    /* a frame as stored, then room for tsr_y4m_view() */
    size_t filled;
    uint64_t sequence;
    tsr_image picture; /* in the place of a video */
    tsr_file_details *details;
    int32_t gray16_white;
} y4m_state;

static bool claims(const char *name)
{
    tsr_file_type type = tsr_file_type_of(name);
    struct stat file;
    return strcmp(name, "-") == 0 || type == TSR_FILE_Y4M ||
           (type == TSR_FILE_UNKNOWN && stat(name, &file) == 0 && S_ISFIFO(file.st_mode)) ||
           tsr_reader_of_file(name) == TSR_READER_Y4M;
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
        return tsr_error_set(error, TSR_ERROR_FORMAT, "%s",
                             state->pixels ? "the video is damaged: a frame lacks its mark"
                                           : not_y4m);
    while (status == TSR_OK && state->line[state->line_length - 1] != '\n') {
        if (state->line_length == LONGEST_LINE)
            return tsr_error_set(error, TSR_ERROR_FORMAT, "a Y4M header is longer than %d bytes",
                                 LONGEST_LINE);
        status = fill(state, state->line, &state->line_length, state->line_length + 1, deadline_ns,
                      error);
    }
    return status == TSR_END && state->line_length > 0 ? cut_short(state, error) : status;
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
    state->planes = tsr_y4m_measure(header, false);
    if (lacks_a_whole_frame(state->descriptor, state->planes.bytes))
        return cut_short(state, error);
    uint64_t bytes = tsr_y4m_measure(header, header->is_from_gstreamer).bytes;
    state->may_be_padded = bytes > state->planes.bytes;
    bytes += tsr_y4m_spare_bytes(header);
    state->pixels = bytes <= PTRDIFF_MAX ? malloc((size_t)bytes) : NULL;
    if (!state->pixels)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory for a frame of %dx%d",
                             header->width, header->height);
    return TSR_OK;
}

static tsr_status open_video(tsr_source *source, int64_t deadline_ns, tsr_error *error)
{
    y4m_state *state = source->state;
    tsr_status status = read_line(state, TSR_Y4M_SIGNATURE, deadline_ns, error);
    if (status == TSR_END)
        return tsr_error_set(error, TSR_ERROR_FORMAT, "the video is empty");
    if (status == TSR_OK)
        status = tsr_y4m_parse_header(state->line + strlen(TSR_Y4M_SIGNATURE),
                                      source->params.max_pixels, &state->header, error);
    if (status != TSR_OK)
        return status;
    state->line_length = 0;
    state->gray16_white = state->header.layout.format == TSR_GRAY16
                              ? (1 << state->header.layout.bits) - 1
                              : UINT16_MAX;
    source->mode.width = state->header.width;
    source->mode.height = state->header.height;
    source->mode.format = state->header.layout.format;
    source->mode.color_space = state->header.color_space;
    source->mode.fps = state->header.fps;
    return allocate_frame(state, error);
}

static void free_picture(y4m_state *state)
{
    tsr_image_free(&state->picture);
    tsr_file_details_free(state->details);
    state->details = NULL;
}

/* Gathers the stream in `pixels`, after the start that is in `line`. Each time that is full it is
 * tried, since a stream of pictures never ends and is refused as soon as its second begins. */
static tsr_status read_picture(y4m_state *state, const tsr_load_params *params, int64_t deadline_ns,
                               tsr_error *error)
{
    state->filled = state->line_length;
    for (size_t room = 65536; room <= LARGEST_PIPED_PICTURE; room *= 4) {
        uint8_t *larger = realloc(state->pixels, room);
        if (!larger)
            return tsr_system_error(error, "read");
        state->pixels = memcpy(larger, state->line, state->line_length);
        const tsr_status filling = fill(state, larger, &state->filled, room, deadline_ns, error);
        if (filling < TSR_OK)
            return filling;
        tsr_status status = tsr_image_decode(larger, state->filled, params, &state->picture, error);
        if (filling == TSR_END || status == TSR_ERROR_UNSUPPORTED)
            return status;
        free_picture(state);
    }
    return tsr_error_set(error, TSR_ERROR_FORMAT,
                         "a piped picture must be under %d MB; name its file",
                         LARGEST_PIPED_PICTURE >> 20);
}

static tsr_status open_picture(tsr_source *source, int64_t deadline_ns, tsr_error *error)
{
    y4m_state *state = source->state;
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.max_pixels = source->params.max_pixels;
    params.gray16_white = &state->gray16_white;
    params.details = &state->details;
    tsr_status status = read_picture(state, &params, deadline_ns, error);
    free(state->pixels);
    state->pixels = NULL;
    source->mode.kind = "images";
    source->mode.is_still = true;
    source->mode.width = state->picture.width;
    source->mode.height = state->picture.height;
    source->mode.format = state->picture.format;
    return status;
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
    tsr_status status =
        fill(state, state->line, &state->line_length, TSR_SIGNATURE_BYTES, deadline_ns, error);
    if (status < TSR_OK)
        return status;
    tsr_file_type type = tsr_file_type_by_signature((const uint8_t *)state->line);
    return type == TSR_FILE_Y4M || type == TSR_FILE_UNKNOWN
               ? open_video(source, deadline_ns, error)
               : open_picture(source, deadline_ns, error);
}

/* Older GStreamers write their buffers whole, padding included, under the same header as newer
 * ones. What follows the first frame's pixels tells them apart: a mark or the end, or else more
 * pixels. The start of that mark stays in `pixels`, beyond the frame. */
static tsr_status detect_padding(y4m_state *state, int64_t deadline_ns, tsr_error *error)
{
    const tsr_y4m_planes padded = tsr_y4m_measure(&state->header, true);
    const size_t tight = (size_t)state->planes.bytes;
    size_t wanted = tight + strlen(TSR_Y4M_FRAME_MARK);
    if (wanted > padded.bytes)
        wanted = (size_t)padded.bytes;
    tsr_status status = fill(state, state->pixels, &state->filled, wanted, deadline_ns, error);
    if (status < TSR_OK)
        return status;
    if (state->filled > tight &&
        memcmp(state->pixels + tight, TSR_Y4M_FRAME_MARK, state->filled - tight) != 0)
        state->planes = padded;
    state->may_be_padded = false;
    return TSR_OK;
}

static tsr_status read_frame(y4m_state *state, int64_t deadline_ns, tsr_error *error)
{
    tsr_status status = read_line(state, TSR_Y4M_FRAME_MARK, deadline_ns, error);
    if (status == TSR_OK && state->may_be_padded)
        status = detect_padding(state, deadline_ns, error);
    if (status != TSR_OK)
        return status;
    const size_t bytes = (size_t)state->planes.bytes;
    status = fill(state, state->pixels, &state->filled, bytes, deadline_ns, error);
    if (status != TSR_OK)
        return status == TSR_END ? cut_short(state, error) : status;
    state->line_length = state->filled - bytes;
    memcpy(state->line, state->pixels + bytes, state->line_length);
    state->filled = 0;
    return TSR_OK;
}

static tsr_status acquire(tsr_source *source, int64_t deadline_ns, tsr_frame *frame,
                          tsr_error *error)
{
    y4m_state *state = source->state;
    if (source->mode.is_still) {
        if (state->sequence > 0)
            return TSR_END;
        frame->image = state->picture;
        frame->details = state->details;
    } else {
        tsr_status status = read_frame(state, deadline_ns, error);
        if (status != TSR_OK)
            return status;
        frame->image = tsr_y4m_view(&state->header, &state->planes, state->pixels);
    }
    frame->gray16_white = state->gray16_white;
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
    free_picture(state);
}

const tsr_source_kind tsr_y4m_source = {.name = "y4m",
                                        .state_bytes = sizeof(y4m_state),
                                        .claims = claims,
                                        .open = open_y4m,
                                        .acquire = acquire,
                                        .close = close_y4m};
