/* The public calls that write video: the file, the frames' times, and the choice of encoder. */
#include "platform/camera/color_space.h"
#include "platform/camera/disk_sync.h"
#include "platform/camera/ffmpeg_loader.h"
#include "platform/camera/file_type.h"
#include "platform/camera/source.h"
#include "platform/common/context.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/draft.h>
#include <tarsier/video.h>

#define LATEST_NS (INT64_C(1) << 61) /* 73 years, and safe to add to */

struct tsr_video {
    tsr_output *output;
    tsr_disk_sync sync;
    tsr_video_plan plan;
    const tsr_video_encoder *encoder;
    void *state;         /* the encoder's; NULL until it has started */
    tsr_image first;     /* for its size and formats */
    tsr_image converted; /* zeroed if the encoder takes the frames as they are */
    tsr_context *context;
    uint64_t frames;
    int64_t time_ns;      /* of the latest frame, in the video */
    int64_t timestamp_ns; /* the same on the caller's clock; INT64_MAX if it had none */
    char path[];
};

bool tsr_path_is_video(const char *path)
{
    return path && (tsr_file_type_of(path) == TSR_FILE_Y4M || tsr_container_of(path));
}

static bool takes_y4m(const char *path)
{
    struct stat file;
    return tsr_file_type_of(path) == TSR_FILE_Y4M || !tsr_extension_of(path)[0] ||
           (stat(path, &file) == 0 && !S_ISREG(file.st_mode));
}

static tsr_status choose_encoder(tsr_video *video, tsr_error *error)
{
    video->plan.container = tsr_container_of(video->path);
    if (video->plan.container) {
        const tsr_ffmpeg_module *module = tsr_load_ffmpeg("only Y4M is written", error);
        video->encoder = module ? module->encoder : NULL;
    } else if (takes_y4m(video->path)) {
        video->encoder = &tsr_y4m_encoder;
    } else {
        tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                      "a video's name must end in .mp4, .mov, .mkv, .webm, .avi, .mjpeg or .y4m");
    }
    return video->encoder ? TSR_OK : tsr_error_prefix(error, TSR_ERROR_UNSUPPORTED, video->path);
}

static tsr_status open_file(tsr_video *video, tsr_error *error)
{
    /* A Y4M file that has its own name is whole. The others are made to be played as they grow. */
    const tsr_draft draft = video->plan.container ? TSR_DRAFT_IN_PLACE : TSR_DRAFT_PARTIAL;
    tsr_status status = tsr_output_open_draft(video->path, draft, &video->output, error);
    if (status != TSR_OK)
        return status;
    video->plan.stream = tsr_output_stream(video->output);
    video->plan.is_file = tsr_output_draft_path(video->output) != NULL;
    int failure =
        video->plan.is_file ? tsr_disk_sync_start(&video->sync, fileno(video->plan.stream)) : 0;
    if (failure)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "cannot start a thread: %s",
                             strerror(failure));
    return TSR_OK;
}

tsr_status tsr_video_open(const char *path, double fps, tsr_video **video, tsr_error *error)
{
    if (video)
        *video = NULL;
    if (!video || !path)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", video ? "path" : "video");
    if (fps != 0 && !(fps >= 1e-3 && fps <= 1e6))
        return tsr_error_set(error, TSR_ERROR_INVALID, "fps is %g; it must be 0.001 to 1000000",
                             fps);
    size_t path_bytes = strlen(path) + 1;
    tsr_video *opened = calloc(1, sizeof *opened + path_bytes);
    if (!opened)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    memcpy(opened->path, path, path_bytes);
    opened->plan.fps = fps != 0 ? fps : 30;
    tsr_status status = choose_encoder(opened, error);
    if (status == TSR_OK)
        status = open_file(opened, error);
    if (status == TSR_OK)
        *video = opened;
    else
        tsr_video_discard(opened);
    return status;
}

static void destroy_encoder(tsr_video *video)
{
    if (video->state)
        video->encoder->destroy(video->state);
    video->state = NULL;
    tsr_context_destroy(video->context);
    video->context = NULL;
    tsr_image_free(&video->converted);
}

/* Whether frames like this one go to the encoder as I420 that is made here, and in which space. */
static bool needs_conversion(const tsr_video *video, const tsr_image *image, tsr_color_space *space)
{
    const char *container = video->plan.container;
    const bool is_yuv = tsr_format_is_yuv(image->format);
    /* Players may pass over a mark, so this is the matrix that they assume. */
    *space = tsr_color_space_of(tsr_usually_bt709(image->height), false);
    if (!container && is_yuv)
        *space = image->color_space;
    else if (container && (strcmp(container, "avi") == 0 || strcmp(container, "mjpeg") == 0))
        *space = TSR_BT601_FULL;
    if (is_yuv)
        return image->format != TSR_I420 || image->color_space != *space;
    /* H.264 keeps all the chroma of an odd size. */
    const bool is_even = image->width % 2 == 0 && image->height % 2 == 0;
    return tsr_format_is_rgb(image->format) && (!container || is_even);
}

static tsr_status start(tsr_video *video, const tsr_image *image, tsr_error *error)
{
    video->first = *image;
    tsr_status status = TSR_OK;
    tsr_color_space space;
    if (needs_conversion(video, image, &space)) {
        status = tsr_keep_context(&video->context, error);
        if (status == TSR_OK)
            status =
                tsr_image_allocate(image->width, image->height, TSR_I420, &video->converted, error);
        video->converted.color_space = space;
        image = &video->converted;
    }
    if (status == TSR_OK)
        status = video->encoder->start(&video->plan, image, &video->state, error);
    if (status != TSR_OK)
        destroy_encoder(video);
    return status;
}

static tsr_status check_like_first(const tsr_image *image, const tsr_image *first, tsr_error *error)
{
    if (image->width != first->width || image->height != first->height ||
        image->format != first->format)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "a frame of %dx%d %s cannot join a video of %dx%d %s", image->width,
                             image->height, tsr_format_name(image->format), first->width,
                             first->height, tsr_format_name(first->format));
    if (tsr_format_is_yuv(image->format) && image->color_space != first->color_space)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "a frame cannot join a video of another color_space");
    return TSR_OK;
}

static int64_t time_in_video(const tsr_video *video, const int64_t *timestamp_ns)
{
    if (video->frames == 0)
        return 0;
    const double fps = video->plan.fps;
    /* As a difference of two times, so that rounding does not add up. */
    uint64_t step_ns = (uint64_t)(tsr_frame_time_ns(video->frames, fps) -
                                  tsr_frame_time_ns(video->frames - 1, fps));
    if (timestamp_ns && *timestamp_ns > video->timestamp_ns)
        step_ns = (uint64_t)*timestamp_ns - (uint64_t)video->timestamp_ns;
    return step_ns < (uint64_t)(LATEST_NS - video->time_ns) ? video->time_ns + (int64_t)step_ns
                                                            : LATEST_NS;
}

static tsr_status append(tsr_video *video, const tsr_image *image, const int64_t *timestamp_ns,
                         tsr_error *error)
{
    if (!image->planes[0].data || !tsr_image_bytes(image->width, image->height, image->format))
        return tsr_error_set(error, TSR_ERROR_INVALID, "the frame is no valid host image");
    tsr_status status =
        video->state ? check_like_first(image, &video->first, error) : start(video, image, error);
    const int64_t time_ns = time_in_video(video, timestamp_ns);
    if (status == TSR_OK && video->context) {
        status =
            tsr_relay(video->context, tsr_convert(video->context, image, &video->converted), error);
        image = &video->converted;
    }
    if (status == TSR_OK)
        status = video->encoder->write(video->state, image, time_ns, error);
    if (status != TSR_OK)
        return status;
    video->frames++;
    video->time_ns = time_ns;
    video->timestamp_ns = timestamp_ns ? *timestamp_ns : INT64_MAX;
    return TSR_OK;
}

static tsr_status write_frame(tsr_video *video, const tsr_image *image, const int64_t *timestamp_ns,
                              tsr_error *error)
{
    if (!video || !image)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", video ? "image" : "video");
    error = tsr_error_or_threads(error);
    return tsr_error_prefix(error, append(video, image, timestamp_ns, error), video->path);
}

tsr_status tsr_video_write(tsr_video *video, const tsr_image *image, tsr_error *error)
{
    return write_frame(video, image, NULL, error);
}

tsr_status tsr_video_write_at(tsr_video *video, const tsr_image *image, int64_t timestamp_ns,
                              tsr_error *error)
{
    return write_frame(video, image, &timestamp_ns, error);
}

/* Afterwards only the output is left to close. */
static tsr_status finish(tsr_video *video, tsr_error *error)
{
    error = tsr_error_or_threads(error);
    tsr_status status = TSR_OK;
    if (video->frames == 0)
        status = tsr_error_set(error, TSR_ERROR_INVALID, "the video has no frame");
    else if (video->encoder->finish)
        status = video->encoder->finish(video->state, error);
    destroy_encoder(video);
    errno = tsr_disk_sync_stop(&video->sync);
    if (status == TSR_OK && errno != 0)
        status = tsr_system_error(error, "write");
    return tsr_error_prefix(error, status, video->path);
}

tsr_status tsr_video_commit(tsr_video *video, tsr_error *error)
{
    if (!video)
        return tsr_error_set(error, TSR_ERROR_INVALID, "video is NULL");
    tsr_status status = finish(video, error);
    char kept[PATH_MAX] = "";
    if (status == TSR_OK)
        status = tsr_output_commit(video->output, error);
    else if (video->frames > 0) /* a video plays without its trailer */
        (void)tsr_output_salvage(video->output, kept, sizeof kept, NULL);
    else
        tsr_output_discard(video->output);
    free(video);
    if (!kept[0])
        return status;
    return tsr_error_set(error, status, "%s; the frames so far are in %s", tsr_error_text(), kept);
}

tsr_status tsr_video_salvage(tsr_video *video, char *path, size_t capacity, tsr_error *error)
{
    if (path && capacity > 0)
        path[0] = '\0';
    if (!video)
        return tsr_error_set(error, TSR_ERROR_INVALID, "video is NULL");
    tsr_status status = finish(video, error);
    if (video->frames > 0) {
        tsr_status kept = tsr_output_salvage(video->output, path, capacity, error);
        status = kept != TSR_OK ? kept : status;
        video->output = NULL;
    }
    tsr_video_discard(video);
    return status;
}

void tsr_video_discard(tsr_video *video)
{
    if (!video)
        return;
    destroy_encoder(video);
    (void)tsr_disk_sync_stop(&video->sync);
    tsr_output_discard(video->output);
    free(video);
}
