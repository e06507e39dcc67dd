#include "board/cli/output.h"
#include "board/cli/command.h"
#include "board/cli/overwrite.h"
#include "board/cli/serve/page.h"
#include "board/cli/stop.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/draft.h>
#include <tarsier/video.h>
#include <unistd.h>

typedef enum output_kind {
    NO_OUTPUT,
    ONE_PICTURE,
    NUMBERED_PICTURES,
    VIDEO,
    NAMELESS /* a pipe or device, whose name has no extension: PNG for a picture, else Y4M */
} output_kind;

typedef struct destination {
    const char *option;
    const char *name;
    output_kind kind;
    bool is_stdout;
    bool is_named_pipe;
    tsr_output *picture;
    tsr_video *video;
} destination;

const char *mask_output_name;

static destination pictures = {.option = "-o"}, masks = {.option = "--output-mask"};

static _Noreturn void refuse_second_picture(const destination *to)
{
    fail_usage("%s %s holds one picture, but there are more; use a .mp4 or .y4m file, a pattern "
               "such as out%%04d.png, or --frames 1",
               to->option, to->name);
}

static void plan_destination(const cli_job *job, destination *to, const char *name)
{
    if (!name)
        return;
    to->name = name;
    to->is_stdout = tsr_path_is_stdout(name) && strcmp(name, "/dev/null") != 0;
    if (to->is_stdout && job->json)
        fail_usage("--json and %s %s both need standard output; give %s a file or named pipe",
                   to->option, name, to->option);
    if (to->is_stdout && isatty(STDOUT_FILENO))
        fail_usage("%s %s would write to the terminal; pipe it into a program", to->option, name);

    char path[PATH_MAX];
    struct stat file;
    const bool exists = stat(name, &file) == 0;
    to->is_named_pipe = exists && S_ISFIFO(file.st_mode);
    tsr_file_type type = tsr_file_type_of(name);
    if (tsr_path_is_video(name) || strcmp(name, "-") == 0)
        to->kind = VIDEO;
    else if (type != TSR_FILE_UNKNOWN)
        to->kind = tsr_numbered_path(name, 0, path, sizeof path) ? NUMBERED_PICTURES : ONE_PICTURE;
    else if (to->is_stdout || to->is_named_pipe || (exists && S_ISCHR(file.st_mode)))
        to->kind = NAMELESS;
    else
        fail_usage("%s %s must end in .png, .jpg, .pgm, .ppm, .pnm, .npy or .data, or for video in "
                   ".mp4, .mov, .mkv, .webm, .avi, .mjpeg or .y4m",
                   to->option, name);
    if (to->kind == ONE_PICTURE && job->input_count > 1 && job->frame_limit != 1)
        refuse_second_picture(to);
}

/* One spelling of a path, whose file need not exist yet. */
static void resolve(const char *name, char resolved[2 * PATH_MAX])
{
    char folder[PATH_MAX], file[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", name);
    snprintf(file, sizeof file, "%s", name);
    if (realpath(name, resolved))
        return;
    if (!realpath(dirname(folder), resolved))
        snprintf(resolved, PATH_MAX, "%s", folder);
    snprintf(resolved + strlen(resolved), PATH_MAX, "/%s", basename(file));
}

static void refuse_shared_destination(void)
{
    char one[2 * PATH_MAX], other[2 * PATH_MAX];
    resolve(pictures.name, one);
    resolve(masks.name, other);
    if ((pictures.is_stdout && masks.is_stdout) ||
        (strcmp(one, other) == 0 && strcmp(one, "/dev/null") != 0))
        fail_usage("-o and --output-mask both write %s; give one another name", masks.name);
}

void plan_output(const cli_job *job)
{
    if (!job->command->output) /* its -o is no picture */
        pictures.option = "--output-overlay";
    plan_destination(job, &pictures, job->output);
    plan_destination(job, &masks, mask_output_name);
    if (pictures.name && masks.name)
        refuse_shared_destination();
    refuse_overwriting(job);
}

bool output_is_one_picture(void)
{
    return pictures.kind == ONE_PICTURE || masks.kind == ONE_PICTURE;
}

bool output_is_stdout(void)
{
    return pictures.is_stdout || masks.is_stdout;
}

static tsr_file_type type_of(const cli_job *job, output_kind kind, const char *name)
{
    if (kind == NAMELESS)
        return job->input_count == 1 && job->mode->is_still ? TSR_FILE_PNG : TSR_FILE_Y4M;
    return kind == VIDEO ? TSR_FILE_Y4M : tsr_file_type_of(name);
}

tsr_file_type job_output_type(const cli_job *job)
{
    return type_of(job, pictures.kind, job->output);
}

bool output_holds_gray16(const cli_job *job)
{
    const tsr_file_type type = job_output_type(job);
    if (type == TSR_FILE_Y4M) /* and not compressed */
        return tsr_file_type_of(job->output) == TSR_FILE_Y4M || !tsr_path_is_video(job->output);
    return type == TSR_FILE_PNG || type == TSR_FILE_PGM || type == TSR_FILE_PNM ||
           type == TSR_FILE_NPY;
}

bool output_holds_alpha(const cli_job *job)
{
    const tsr_file_type type = job_output_type(job);
    return type == TSR_FILE_PNG || type == TSR_FILE_NPY || type == TSR_FILE_DATA;
}

/* That the reader of the results has left is no excuse for losing a file. */
static bool has_lost_output(const destination *to, tsr_status status)
{
    return status != TSR_OK && !(pipe_closed() && (to->is_stdout || to->is_named_pipe));
}

static void check_written(const destination *to, tsr_status status, const tsr_error *error)
{
    if (has_lost_output(to, status))
        fail("%s", error->text);
}

static void write_video_frame(const cli_job *job, destination *to, const tsr_image *image)
{
    tsr_error error;
    double fps = job->mode->fps > 0 ? job->mode->fps : job->camera_params.fps;
    if (!to->video) {
        stop_between_frames();
        check_error(tsr_video_open(to->name, fps, &to->video, &error), &error);
    }
    /* Each input has a clock of its own. */
    const tsr_frame *frame = job->frame;
    const bool starts_later_input = job->frame_index > 0 && frame->sequence == frame->dropped;
    check_written(to,
                  starts_later_input
                      ? tsr_video_write(to->video, image, &error)
                      : tsr_video_write_at(to->video, image, frame->timestamp_ns, &error),
                  &error);
}

static void open_picture(destination *to, const char *path)
{
    tsr_error error;
    if (!to->is_named_pipe) /* which has no draft, and waits for its reader */
        hold_stop();
    tsr_status status = tsr_output_open(path, &to->picture, &error);
    if (!to->is_named_pipe)
        release_stop(tsr_output_draft_path(to->picture));
    check_error(status, &error);
}

static void write_picture(const cli_job *job, destination *to, const tsr_image *images,
                          size_t count)
{
    static tsr_image gray;
    refuse_overwriting_depth(job, images->format);
    tsr_file_type type = type_of(job, to->kind, to->name);
    if (type == TSR_FILE_PGM && !tsr_format_has_one_channel(images->format)) {
        reserve_image(&gray, images->width, images->height, TSR_GRAY8);
        check(job->cpu_context, tsr_convert(job->cpu_context, images, &gray));
        images = &gray;
    }
    char numbered[PATH_MAX];
    const char *path = to->name;
    if (to->kind == NUMBERED_PICTURES &&
        tsr_numbered_path(path, job->frame_index, numbered, sizeof numbered))
        path = numbered;
    open_picture(to, path);
    tsr_error error;
    FILE *stream = tsr_output_stream(to->picture);
    const bool is_deep_pgm =
        images->format == TSR_GRAY16 && (type == TSR_FILE_PGM || type == TSR_FILE_PNM);
    const tsr_status status =
        is_deep_pgm ? tsr_image_write_pgm(stream, images, job->frame->gray16_white, &error)
                    : tsr_image_write(stream, type, images, count, &error);
    if (has_lost_output(to, status))
        fail("%s: %s", path, error.text);
}

static void commit(destination *to)
{
    tsr_error error;
    tsr_status status = TSR_OK;
    if (to->picture)
        status = tsr_output_commit(to->picture, &error);
    else if (to->video)
        status = tsr_video_commit(to->video, &error);
    to->picture = NULL;
    to->video = NULL;
    check_written(to, status, &error);
}

static void discard(destination *to)
{
    tsr_output_discard(to->picture);
    tsr_video_discard(to->video);
    to->picture = NULL;
    to->video = NULL;
}

static void write_frame(const cli_job *job, destination *to, const tsr_image *images, size_t count)
{
    /* A file gets the live page's last settings. What went down a pipe cannot be taken back. */
    if (job->is_repeated && (to->kind == NAMELESS || to->is_stdout || to->is_named_pipe))
        return;
    if (job->is_repeated && job->frame_index == 0)
        discard(to);
    if (type_of(job, to->kind, to->name) == TSR_FILE_Y4M) {
        write_video_frame(job, to, images);
        return;
    }
    /* A single picture waits for the end of the run, which may yet fail. */
    if (to->picture || (to->kind == ONE_PICTURE && job->frame_limit > 1 && !job->mode->is_still))
        refuse_second_picture(to);
    write_picture(job, to, images, count);
    if (to->kind == NUMBERED_PICTURES)
        commit(to);
}

void job_save(cli_job *job, const tsr_image *images, size_t count)
{
    write_frame(job, &pictures, images, count);
    job->saves = false;
    job->draws = job->is_watched;
}

void job_write(cli_job *job, const tsr_image *images, size_t count)
{
    if (job->saves)
        job_save(job, images, count);
    show_overlay(job, images);
}

void job_write_mask(cli_job *job, const tsr_image *mask)
{
    write_frame(job, &masks, mask, 1);
}

/* Adds to `note` where the video so far is. */
static void salvage(destination *to, const char *contents, char *note)
{
    char path[PATH_MAX] = "";
    if (to->video)
        (void)tsr_video_salvage(to->video, path, sizeof path, NULL); /* the run fails in any case */
    to->video = NULL;
    if (path[0])
        sprintf(note + strlen(note), "; the %s so far are in %s", contents, path);
}

static const char *salvage_videos(void)
{
    static char note[2 * (PATH_MAX + 32)];
    note[0] = '\0';
    salvage(&pictures, "frames", note);
    salvage(&masks, "masks", note);
    return note;
}

void keep_video_on_failure(void)
{
    set_failure_note(salvage_videos);
}

void commit_output(void)
{
    commit(&pictures);
    commit(&masks);
}

void discard_output(void)
{
    discard(&pictures);
    discard(&masks);
}
