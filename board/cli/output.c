#include "board/cli/output.h"
#include "board/cli/command.h"
#include "board/cli/overwrite.h"
#include "board/cli/stop.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/draft.h>
#include <tarsier/video.h>
#include <unistd.h>

static enum {
    NO_OUTPUT,
    ONE_PICTURE,
    NUMBERED_PICTURES,
    VIDEO,
    NAMELESS /* a pipe or device, whose name has no extension: PNG for a picture, else Y4M */
} kind;

static bool is_stdout;
static bool is_named_pipe;
static tsr_output *picture;
static tsr_video *video;

static _Noreturn void refuse_second_picture(const cli_job *job)
{
    fail_usage(
        "-o %s holds one picture, but there are more; use a .mp4 or .y4m file, a pattern such as "
        "out%%04d.png, or --frames 1",
        job->output);
}

void plan_output(const cli_job *job)
{
    const char *name = job->output;
    if (!name) {
        refuse_overwriting(job);
        return;
    }
    is_stdout = tsr_path_is_stdout(name) && strcmp(name, "/dev/null") != 0;
    if (is_stdout && job->json)
        fail_usage("--json and -o %s both need standard output; give -o a file or named pipe",
                   name);
    if (is_stdout && isatty(STDOUT_FILENO))
        fail_usage("-o %s would write to the terminal; pipe it into a program", name);

    char path[PATH_MAX];
    struct stat file;
    const bool exists = stat(name, &file) == 0;
    is_named_pipe = exists && S_ISFIFO(file.st_mode);
    tsr_file_type type = tsr_file_type_of(name);
    if (tsr_path_is_video(name) || strcmp(name, "-") == 0)
        kind = VIDEO;
    else if (type != TSR_FILE_UNKNOWN)
        kind = tsr_numbered_path(name, 0, path, sizeof path) ? NUMBERED_PICTURES : ONE_PICTURE;
    else if (is_stdout || is_named_pipe || (exists && S_ISCHR(file.st_mode)))
        kind = NAMELESS;
    else
        fail_usage("-o %s must end in .png, .jpg, .pgm, .ppm, .pnm, .npy or .data, or for video in "
                   ".mp4, .mov, .mkv, .webm, .avi, .mjpeg or .y4m",
                   name);
    if (kind == ONE_PICTURE && job->input_count > 1 && job->frame_limit != 1)
        refuse_second_picture(job);
    refuse_overwriting(job);
}

bool output_is_one_picture(void)
{
    return kind == ONE_PICTURE;
}

bool output_is_stdout(void)
{
    return is_stdout;
}

tsr_file_type job_output_type(const cli_job *job)
{
    if (kind == NAMELESS)
        return job->input_count == 1 && job->mode->is_still ? TSR_FILE_PNG : TSR_FILE_Y4M;
    return kind == VIDEO ? TSR_FILE_Y4M : tsr_file_type_of(job->output);
}

bool output_holds_gray16(const cli_job *job)
{
    const tsr_file_type type = job_output_type(job);
    if (type == TSR_FILE_Y4M) /* and not compressed */
        return tsr_file_type_of(job->output) == TSR_FILE_Y4M || !tsr_path_is_video(job->output);
    return type == TSR_FILE_PNG || type == TSR_FILE_PGM || type == TSR_FILE_PNM ||
           type == TSR_FILE_NPY;
}

/* That the reader of the results has left is no excuse for losing a file. */
static bool has_lost_output(tsr_status status)
{
    return status != TSR_OK && !(pipe_closed() && (is_stdout || is_named_pipe));
}

static void check_written(tsr_status status, const tsr_error *error)
{
    if (has_lost_output(status))
        fail("%s", error->text);
}

static void write_video_frame(const cli_job *job, const tsr_image *image)
{
    tsr_error error;
    double fps = job->mode->fps > 0 ? job->mode->fps : job->camera_params.fps;
    if (!video) {
        stop_between_frames();
        check_error(tsr_video_open(job->output, fps, &video, &error), &error);
    }
    /* Each input has a clock of its own. */
    const tsr_frame *frame = job->frame;
    const bool starts_later_input = job->frame_index > 0 && frame->sequence == frame->dropped;
    check_written(starts_later_input
                      ? tsr_video_write(video, image, &error)
                      : tsr_video_write_at(video, image, frame->timestamp_ns, &error),
                  &error);
}

static void open_picture(const char *path)
{
    tsr_error error;
    if (!is_named_pipe) /* which has no draft, and waits for its reader */
        hold_stop();
    tsr_status status = tsr_output_open(path, &picture, &error);
    release_stop(tsr_output_draft_path(picture));
    check_error(status, &error);
}

static void write_picture(const cli_job *job, const tsr_image *images, size_t count)
{
    static tsr_image gray;
    tsr_file_type type = job_output_type(job);
    if (type == TSR_FILE_PGM && !tsr_format_has_one_channel(images->format)) {
        reserve_image(&gray, images->width, images->height, TSR_GRAY8);
        check(job->cpu_context, tsr_convert(job->cpu_context, images, &gray));
        images = &gray;
    }
    char numbered[PATH_MAX];
    const char *path = job->output;
    if (kind == NUMBERED_PICTURES &&
        tsr_numbered_path(path, job->frame_index, numbered, sizeof numbered))
        path = numbered;
    open_picture(path);
    tsr_error error;
    if (has_lost_output(tsr_image_write(tsr_output_stream(picture), type, images, count, &error)))
        fail("%s: %s", path, error.text);
}

void job_write(cli_job *job, const tsr_image *images, size_t count)
{
    if (job_output_type(job) == TSR_FILE_Y4M) {
        write_video_frame(job, images);
        return;
    }
    /* A single picture waits for the end of the run, which may yet fail. */
    if (picture || (kind == ONE_PICTURE && job->frame_limit > 1 && !job->mode->is_still))
        refuse_second_picture(job);
    write_picture(job, images, count);
    if (kind == NUMBERED_PICTURES)
        commit_output();
}

static const char *salvage_video(void)
{
    static char note[PATH_MAX + 32];
    char path[PATH_MAX] = "";
    if (video)
        (void)tsr_video_salvage(video, path, sizeof path, NULL); /* the run fails in any case */
    video = NULL;
    snprintf(note, sizeof note, "%s%s", path[0] ? "; the frames so far are in " : "", path);
    return note;
}

void keep_video_on_failure(void)
{
    set_failure_note(salvage_video);
}

void commit_output(void)
{
    tsr_error error;
    tsr_status status = TSR_OK;
    if (picture)
        status = tsr_output_commit(picture, &error);
    else if (video)
        status = tsr_video_commit(video, &error);
    picture = NULL;
    video = NULL;
    check_written(status, &error);
}

void discard_output(void)
{
    tsr_output_discard(picture);
    tsr_video_discard(video);
    picture = NULL;
    video = NULL;
}
