#include "board/cli/report.h"
#include "board/cli/command.h"
#include "board/cli/output.h"
#include "board/cli/serve/page.h"
#include "board/cli/stop.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

static const int64_t progress_interval_ns = 500000000;

typedef struct tally {
    int64_t start_ns;
    uint64_t frames;
    double time_ms, latency_ms; /* sums */
} tally;

static struct {
    char name[1024];
    tally whole, recent;
    cli_pace pace;
    uint64_t dropped;
    int64_t arrival_ns; /* of the current frame: its capture if live, else when it was read */
    bool shows_progress;
    const char *cpu_stages[4]; /* of the current frame */
    size_t cpu_stage_count;
} input;

void summarize(cli_job *job, const char *format, ...)
{
    size_t used = strlen(job->summary);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->summary + used, sizeof job->summary - used, format, arguments);
    va_end(arguments);
}

void note_cpu_stage(const cli_job *job, const char *name)
{
    if (job->context != job->cpu_context && input.cpu_stage_count < COUNT_OF(input.cpu_stages))
        input.cpu_stages[input.cpu_stage_count++] = name;
}

static void flush_results(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && !pipe_closed())
        fail("cannot write to standard output: %s", strerror(errno));
    clearerr(stdout);
}

void begin_input_report(const cli_job *job, const char *name)
{
    memset(&input, 0, sizeof input);
    snprintf(input.name, sizeof input.name, "%s", strcmp(name, "-") == 0 ? "standard input" : name);
    replace_control_characters(input.name);
    if (!job->is_repeated)
        warn_of_lacking_controls(job->mode, input.name);
    input.whole.start_ns = input.recent.start_ns = tsr_camera_clock_ns();
    /* JSON on the same terminal would run into the line. */
    input.shows_progress =
        !job->mode->is_still && isatty(STDERR_FILENO) && !(job->json && isatty(STDOUT_FILENO));
}

static bool prints_json(const cli_job *job)
{
    return job->json && !job->command->has_one_result && !job->is_quiet;
}

void begin_frame_report(cli_job *job, bool page_wants_results)
{
    const tsr_frame *frame = job->frame;
    input.arrival_ns = job->mode->is_live ? frame->timestamp_ns : tsr_camera_clock_ns();
    job->summary[0] = '\0';
    job->time_ms = 0;
    input.cpu_stage_count = 0;
    if (!prints_json(job) && !page_wants_results)
        return;
    json_object *result = job->result = json_new_object();
    json_put_integer(result, "frame", (int64_t)job->frame_index);
    json_put_text(result, "input", job->input);
    json_put_integer(result, "width", frame->image.width);
    json_put_integer(result, "height", frame->image.height);
    if (!tsr_window_is_empty(job->roi))
        json_put_box(result, "roi", job->roi);
    json_put_text(result, "backend", tsr_backend_name(tsr_context_backend(job->context)));
    json_put_milliseconds(result, "time_ms", 0); /* keeps its place before the long lists */
}

static void put_granted(json_object *result, const tsr_camera_mode *mode)
{
    if (mode->fps > 0)
        json_put_float(result, "fps", (float)mode->fps);
    if (mode->exposure_us > 0)
        json_put_integer(result, "exposure_us", mode->exposure_us);
    if (mode->gain > 0)
        json_put_float(result, "gain", mode->gain);
    if (mode->focus_m > 0)
        json_put_float(result, "focus_m", mode->focus_m);
    if (mode->white_balance_k > 0)
        json_put_integer(result, "white_balance_k", mode->white_balance_k);
    if (mode->sensor_width > 0) {
        char name[40];
        snprintf(name, sizeof name, "%dx%d:%d", mode->sensor_width, mode->sensor_height,
                 mode->sensor_bits);
        json_put_text(result, "sensor_mode", name);
    }
}

void drop_frame_report(cli_job *job)
{
    json_object_put(job->result);
    job->result = NULL;
}

static void finish_result(cli_job *job, double latency_ms)
{
    json_put_milliseconds(job->result, "time_ms", job->time_ms);
    json_object *stages = input.cpu_stage_count > 0 ? json_put_array(job->result, "on_cpu") : NULL;
    for (size_t i = 0; i < input.cpu_stage_count; i++)
        json_put_text(stages, NULL, input.cpu_stages[i]);
    if (!job->mode->is_still)
        json_put_milliseconds(job->result, "timestamp_ms", (double)job->frame->timestamp_ns / 1e6);
    if (job->mode->is_live) {
        json_put_integer(job->result, "sequence", (int64_t)job->frame->sequence);
        json_put_integer(job->result, "dropped", (int64_t)job->frame->dropped);
        json_put_milliseconds(job->result, "latency_ms", latency_ms);
        put_granted(job->result, job->mode);
    }
    if (prints_json(job)) {
        json_write(stdout, job->result);
        flush_results();
    }
    show_results(job->result);
    drop_frame_report(job);
}

static cli_pace pace_of(const tally *counted)
{
    const double frames = (double)counted->frames;
    return (cli_pace){frames * 1e9 / (double)(tsr_camera_clock_ns() - counted->start_ns),
                      counted->latency_ms / frames, input.dropped};
}

cli_pace recent_pace(void)
{
    return input.pace.fps > 0 ? input.pace : pace_of(&input.whole);
}

static void print_pace(FILE *stream, cli_pace pace)
{
    fprintf(stream, "%.1f fps, latency %.2f ms, %" PRIu64 " dropped", pace.fps, pace.latency_ms,
            pace.dropped);
}

static void count_frame(tally *counted, double time_ms, double latency_ms)
{
    counted->frames++;
    counted->time_ms += time_ms;
    counted->latency_ms += latency_ms;
}

void end_frame_report(cli_job *job)
{
    int64_t now_ns = tsr_camera_clock_ns();
    double latency_ms = (double)(now_ns - input.arrival_ns) / 1e6;
    count_frame(&input.whole, job->time_ms, latency_ms);
    count_frame(&input.recent, job->time_ms, latency_ms);
    input.dropped += job->frame->dropped;
    if (job->result)
        finish_result(job, latency_ms);
    if (now_ns - input.recent.start_ns < progress_interval_ns)
        return;
    input.pace = pace_of(&input.recent);
    input.recent = (tally){.start_ns = now_ns};
    if (input.shows_progress) {
        fprintf(stderr, "\r\033[Kframe %" PRIu64 ": ", job->frame_index);
        print_pace(stderr, input.pace);
        fprintf(stderr, "; %.24s", job->summary);
    }
}

static void print_source(FILE *stream, const tsr_camera_mode *mode)
{
    fprintf(stream, "%s (%dx%d %s", input.name, mode->width, mode->height,
            tsr_format_name(mode->format));
    if (mode->is_live && mode->fps > 0)
        fprintf(stream, ", %.4g fps", mode->fps);
    if (mode->exposure_us > 0)
        fprintf(stream, ", exposure %d us", mode->exposure_us);
    if (mode->gain > 0)
        fprintf(stream, ", gain %.3g", (double)mode->gain);
    if (mode->focus_m > 0)
        fprintf(stream, ", focus %.4g m", (double)mode->focus_m);
    if (mode->white_balance_k > 0)
        fprintf(stream, ", white balance %d K", mode->white_balance_k);
    if (mode->sensor_width > 0)
        fprintf(stream, ", sensor mode %dx%d:%d", mode->sensor_width, mode->sensor_height,
                mode->sensor_bits);
    fputs("): ", stream);
}

static void print_summary(FILE *stream, const cli_job *job)
{
    bool several = input.whole.frames > 1;
    print_source(stream, job->mode);
    if (several) {
        fprintf(stream, "%" PRIu64 " frames at ", input.whole.frames);
        print_pace(stream, pace_of(&input.whole));
        fputs("\nlast frame: ", stream);
    }
    fprintf(stream, "%s; %.3f ms", job->summary, input.whole.time_ms / (double)input.whole.frames);
    if (several)
        fputs(" a frame", stream);
    if (job->repeat > 1)
        fprintf(stream, " (median of %d)", job->repeat);
    tsr_backend backend = tsr_context_backend(job->context);
    int32_t threads = tsr_context_threads(job->context);
    fprintf(stream, " on %s", tsr_backend_name(backend));
    if (backend != TSR_BACKEND_SCALAR)
        fprintf(stream, " (%s)", tsr_context_device(job->context));
    if (backend != TSR_BACKEND_OPENCL)
        fprintf(stream, ", %d thread%s", threads, threads == 1 ? "" : "s");
    for (size_t i = 0; i < input.cpu_stage_count; i++)
        fprintf(stream, "%s%s", i == 0 ? "; on the CPU: " : ", ", input.cpu_stages[i]);
    fputc('\n', stream);
}

void end_input_report(const cli_job *job)
{
    if (input.shows_progress)
        fputs("\r\033[K", stderr);
    if (input.whole.frames == 0 || job->is_quiet || (job->json && !input.shows_progress) ||
        pipe_closed())
        return;
    print_summary(job->json || output_is_stdout() ? stderr : stdout, job);
    flush_results();
}
