/* The loop over inputs and their frames. */
#include "board/cli/command.h"
#include "board/cli/output.h"
#include "board/cli/overwrite.h"
#include "board/cli/report.h"
#include "board/cli/serve/page.h"
#include "board/cli/stop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/scene.h>
#include <unistd.h>

enum {
    POLL_MS = 250 /* bounds the wait when a signal comes just before it */
};

static bool has_only_picture_files = true; /* of the inputs so far */

static tsr_context *create_context(tsr_context_params params)
{
    tsr_error error;
    tsr_context *context = NULL;
    params.error = &error;
    check_error(tsr_context_create(&params, &context), &error);
    return context;
}

void open_contexts(cli_job *job)
{
    if (job->context)
        return;
    job->context = job->cpu_context = create_context(job->context_params);
    if (tsr_context_backend(job->context) == TSR_BACKEND_OPENCL) {
        tsr_context_params params = TSR_CONTEXT_DEFAULTS;
        params.threads = job->context_params.threads;
        job->cpu_context = create_context(params);
    }
    if (job->context != job->cpu_context && job->command->is_cpu_work) {
        fprintf(stderr, "tarsier: no stage of %s runs on OpenCL; using the CPU\n",
                job->command->name);
        tsr_context_destroy(job->context);
        job->context = job->cpu_context;
    }
}

static void close_input(cli_job *job)
{
    tsr_camera_close(job->camera);
    job->camera = NULL;
}

void close_job(cli_job *job)
{
    discard_output();
    close_input(job);
    if (job->cpu_context != job->context)
        tsr_context_destroy(job->cpu_context);
    tsr_context_destroy(job->context);
    job->context = job->cpu_context = NULL;
}

static cli_job *live_job;

static void close_live_job(void)
{
    close_job(live_job);
}

/* The last handler to be added runs first. So after a failure the camera stops before libcamera,
 * which opening it has loaded, is taken apart. */
static void close_first_at_exit(cli_job *job)
{
    live_job = job;
    atexit(close_live_job);
}

static int32_t timeout_ms(const cli_job *job)
{
    return (int32_t)lrintf(job->timeout_s * 1000);
}

static void check_source(tsr_status status, const tsr_error *error)
{
    if (status < TSR_OK)
        keep_video_on_failure();
    if (status == TSR_ERROR_TIMEOUT)
        fail("%s; check the source, or raise --timeout", error->text);
    check_error(status, error);
}

/* Pictures that the live page has processed again are finished, or outputs would lack some. */
static bool is_interrupted(const cli_job *job)
{
    return stop_requested() && !job->is_repeated;
}

/* NULL at the end of the input. After Ctrl-C an error is no news: the writer of a pipe got it too.
 */
static const tsr_frame *next_frame(cli_job *job)
{
    int32_t limit_ms = timeout_ms(job);
    int64_t start_ns = tsr_camera_clock_ns();
    while (!is_interrupted(job)) {
        tsr_error error;
        const tsr_frame *frame = NULL;
        heed_page(job);
        tsr_status status = tsr_camera_acquire(job->camera, POLL_MS, &frame, &error);
        if (status >= TSR_OK || is_interrupted(job))
            return frame;
        int64_t waited_ms = (tsr_camera_clock_ns() - start_ns) / 1000000;
        if (status != TSR_ERROR_TIMEOUT || (limit_ms > 0 && waited_ms >= limit_ms))
            check_source(status, &error);
    }
    return NULL;
}

static tsr_window find_region(const cli_job *job)
{
    const tsr_image *image = &job->frame->image;
    tsr_window roi = job->roi;
    if (tsr_window_is_empty(roi))
        return tsr_image_window(image);
    if (roi.x1 > image->width || roi.y1 > image->height)
        fail_usage("--roi %d,%d,%d,%d reaches outside %s, which is %dx%d", roi.x0, roi.y0,
                   tsr_window_width(roi), tsr_window_height(roi), job->input, image->width,
                   image->height);
    return roi;
}

bool is_reframed(const cli_job *job, cli_framing *last)
{
    const cli_framing before = *last;
    *last = (cli_framing){job->region, job->mode->flip};
    return before.flip != last->flip ||
           memcmp(&before.region, &last->region, sizeof last->region) != 0;
}

/* How many frames to take from a source, unless --frames says. */
static uint64_t usual_frame_count(const cli_job *job)
{
    bool is_scene = strcmp(job->mode->kind, "scene") == 0;
    if ((is_scene || job->mode->is_live) && output_is_one_picture())
        return 1;
    return is_scene && !job->mode->is_live ? TSR_SCENE_PERIOD : UINT64_MAX;
}

static bool wants_more(const cli_job *job)
{
    return !is_interrupted(job) && !job->has_enough &&
           (!job->frame_limit || job->frame_index < (uint64_t)job->frame_limit);
}

/* What comes from a camera or a pipe cannot be had again, so no failure may lose its recording. */
static bool is_fleeting(const cli_job *job, const char *name)
{
    struct stat file;
    const int failure = strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(name, &file);
    return job->mode->is_live || (!failure && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode));
}

static void process_frame(cli_job *job)
{
    job->region = find_region(job);
    begin_frame_report(job, begin_page_frame(job));
    job->saves = job->output != NULL;
    job->draws = job->saves || job->is_watched;
    begin_frame_views(job);
    job->command->process(job);
    end_frame_views(job);
    end_frame_report(job);
    end_page_frame(job);
}

/* False after Ctrl-C. */
static bool open_input(cli_job *job, const char *name)
{
    if (strcmp(name, "-") == 0 && isatty(STDIN_FILENO))
        fail_usage("- reads a picture or Y4M video, but standard input is a terminal");
    job->camera_params.open_timeout_ms = job->camera_params.patience_ms = timeout_ms(job);
    if (job->command->is_gray_work)
        job->camera_params.jpeg_format = gray_work_format(job);
    tsr_camera_params wishes = job->camera_params;
    if (job->serve_address && strcmp(name, "scene") == 0 && wishes.fps == 0)
        wishes.fps = USUAL_FPS;
    tsr_error error;
    const tsr_status status = tsr_camera_open(name, &wishes, &job->camera, &error);
    if (is_interrupted(job))
        return false;
    check_source(status, &error);
    job->mode = tsr_camera_granted(job->camera);
    job->is_piped = is_fleeting(job, name) || strcmp(name, "-") == 0;
    has_only_picture_files &= job->mode->is_still && !job->is_piped;
    if (job->mode->is_live)
        close_first_at_exit(job);
    if (!job->mode->is_still)
        refuse_overwriting_stream(job);
    if (is_fleeting(job, name))
        keep_video_on_failure();
    return true;
}

/* For the live page, since such a picture cannot be read again. */
static bool holds_frame(const cli_job *job)
{
    return job->serve_address && job->input_count == 1 && job->mode->is_still && job->is_piped;
}

static void take_frame(cli_job *job, const char *name)
{
    /* A picture on the live page waits for Ctrl-C as a stream does. */
    if (!job->mode->is_still || (job->serve_address && job->is_last_input))
        stop_between_frames();
    job->input = job->frame->path ? job->frame->path : name;
    if (!job->mode->is_still && !job->is_piped)
        keep_video_time(job);
    if (job->is_repeated) /* then all inputs are on trial together */
        process_frame(job);
    else
        run_on_trial(job, process_frame);
    job->frame_index++;
}

static void run_input(cli_job *job, const char *name)
{
    if (!open_input(job, name))
        return;
    begin_input_report(job, name);
    uint64_t most = job->frame_limit ? UINT64_MAX : usual_frame_count(job);
    uint64_t count = 0;
    for (; count < most && wants_more(job) && (job->frame = next_frame(job)); count++) {
        take_frame(job, name);
        if (holds_frame(job)) {
            end_input_report(job);
            return;
        }
        tsr_camera_release(job->camera, job->frame);
    }
    if (count == 0 && !stop_requested()) {
        keep_video_on_failure();
        fail("%s: the video holds no frame", name);
    }
    job->has_enough = false;
    end_input_report(job);
    close_input(job);
}

static void run_inputs(cli_job *job)
{
    close_input(job); /* which a refused setting leaves open */
    job->frame_index = 0;
    for (int i = 0; i < job->input_count && wants_more(job); i++) {
        job->is_last_input =
            i + 1 == job->input_count || job->frame_index + 1 == (uint64_t)job->frame_limit;
        run_input(job, job->inputs[i]);
    }
}

static void repeat_held_frame(cli_job *job)
{
    job->frame_index = 0;
    begin_input_report(job, job->inputs[0]);
    take_frame(job, job->inputs[0]);
    end_input_report(job);
}

/* A picture that was moved or deleted must not end the run, and lose what has been tuned. */
static void repeat_if_possible(cli_job *job, cli_work *repeat, int file_count)
{
    for (int i = 0; i < file_count; i++) {
        if (access(job->inputs[i], R_OK) == 0)
            continue;
        char cause[512];
        snprintf(cause, sizeof cause, "%.400s cannot be read any more; put it back to go on",
                 job->inputs[i]);
        decline_repeat(job, cause);
        return;
    }
    run_on_trial(job, repeat);
}

static void serve_inputs(cli_job *job)
{
    open_page(job);
    run_inputs(job);
    cli_work *repeat = job->camera ? repeat_held_frame : run_inputs;
    const int file_count = job->camera ? 0 : (int)job->frame_index; /* a picture is one frame */
    while ((job->camera || has_only_picture_files) && page_wants_repeat(job))
        repeat_if_possible(job, repeat, file_count);
    if (stop_requested()) /* whoever has stopped the run needs no news of it */
        close_page();
}

void check_border_options(const cli_job *job)
{
    if (option_given("border-value") && job->border != TSR_BORDER_CONSTANT)
        fail_usage("--border-value needs --border constant");
}

void run_frames(cli_job *job)
{
    if (job->input_count == 0)
        fail_usage("%s needs an input; for example: tarsier %s %s", job->command->name,
                   job->command->name, job->command->example);
    check_border_options(job);
    plan_output(job);
    open_contexts(job);
    watch_for_stop();
    if (job->serve_address)
        serve_inputs(job);
    else
        run_inputs(job);
    acknowledge_stop();
    commit_output();
    stop_between_frames(); /* what a command saves after its frames is finished too */
}

void *job_list(size_t count, size_t entry_bytes)
{
    static cli_buffer list;
    return reserve_buffer(&list, count, entry_bytes);
}

void *job_search(cli_job *job, const tsr_image *image, list_search *search, size_t entry_bytes,
                 int32_t most, tsr_count *count)
{
    static size_t room = 65536; /* kept, so that later frames need only one try */
    const double time_before_ms = job->time_ms;
    for (;; room *= 8) {
        const bool is_all_wanted = most > 0 && (size_t)most <= room;
        const size_t capacity = is_all_wanted ? (size_t)most : room;
        void *list = job_list(capacity, entry_bytes);
        job->time_ms = time_before_ms;
        while (timed_run(job))
            check(job->context, search(job->context, image, list, capacity, count));
        if (!count->more || is_all_wanted)
            return list;
    }
}
