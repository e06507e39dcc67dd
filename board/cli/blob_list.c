#include "board/cli/blob_list.h"
#include "board/cli/command.h"
#include "board/cli/output.h"
#include "board/cli/serve/page.h"
#include "board/common/blob_shapes.h"
#include "board/common/crossings.h"

blob_settings blob_choices = BLOB_DEFAULTS;

static counting_line line;
static crossing_counter counter;

static bool parse_line_option(const char *text)
{
    return parse_line(text, &line);
}

const cli_option blob_options[] = {
    {"max", "N", "keep the largest; 0 keeps all", .integer = &blob_choices.most, .most = INT32_MAX,
     .slider = {0, 1000, 1}},
    {"shapes", NULL, "also give each outline, hull, perimeter and rotated box",
     .flag = &blob_choices.has_shapes},
    {"max-distance", "D", "in a stream, how far a small blob may be from where it is expected",
     .real = &blob_choices.tracking.max_distance, .most = TSR_MAX_SIDE},
    {"max-missed", "N", "in a stream, the frames that an id survives without its blob",
     .integer = &blob_choices.tracking.max_missed, .most = UINT16_MAX},
    {"line", "X0,Y0,X1,Y1", "in a stream, count what crosses between these two points",
     .parse = parse_line_option},
    {"output-mask", "FILE", "write the pixels that blobs are made of, as -o would",
     .text = &mask_output_name},
    {0},
};

static blob_list found;
static tsr_components_params components = TSR_COMPONENTS_DEFAULTS;

const tsr_image *clean_marks(cli_job *job, const tsr_image *marks, int32_t open_side,
                             int32_t close_side)
{
    static tsr_image spare, on_host;
    if (open_side > 1 || close_side > 1)
        reserve_between_stages(job, &spare, marks->width, marks->height, TSR_GRAY8);
    open_and_close(job->context, marks, &spare, open_side, close_side);
    if (!marks->memory)
        return marks;
    reserve_image(&on_host, marks->width, marks->height, TSR_GRAY8);
    check(job->context, tsr_download(job->context, marks, &on_host));
    return &on_host;
}

static tsr_status search(tsr_context *context, const tsr_image *marks, void *list, size_t capacity,
                         tsr_count *count)
{
    return tsr_components(context, marks, &components, list, capacity, count, NULL);
}

bool starts_video(const cli_job *job)
{
    return !job->mode->is_still && job->frame->sequence == job->frame->dropped;
}

/* Several pictures make one stream, but each video is its own. */
static bool starts_another_scene(const cli_job *job)
{
    static cli_framing framing;
    static int32_t width, height;
    const bool is_resized = job->image.width != width || job->image.height != height;
    width = job->image.width;
    height = job->image.height;
    return is_reframed(job, &framing) || is_resized || job->frame_index == 0 || starts_video(job);
}

/* Not under timed_run(), since a repeat would move the tracker on by a frame. */
static void follow_blobs(cli_job *job, const tsr_blob *blobs)
{
    const int64_t start_ns = tsr_camera_clock_ns();
    const bool is_new_scene = starts_another_scene(job);
    give_ids(job->context, &found, &blob_choices, blobs, is_new_scene);
    if (option_given("line"))
        count_crossings(job->context, &counter, line, &found, &job->image, is_new_scene);
    else
        free_crossings(&counter); /* the live page may bring the same line back */
    job->time_ms += (double)(tsr_camera_clock_ns() - start_ns) / 1e6;
}

/* Only the try that had enough room is timed. */
static void trace_blobs(cli_job *job, const tsr_image *marks)
{
    const double time_before_ms = job->time_ms;
    for (bool is_whole = false; !is_whole;) {
        job->time_ms = time_before_ms;
        while (timed_run(job))
            is_whole = try_tracing(job->context, &found.tracing, marks, components.mask);
    }
    assign_contours(&found, job->region);
}

static void write_mask(cli_job *job, const tsr_image *marks)
{
    static tsr_image cut;
    if (components.mask) {
        reserve_image(&cut, marks->width, marks->height, TSR_GRAY8);
        check(job->cpu_context,
              tsr_bitwise_and(job->cpu_context, marks, components.mask, NULL, &cut));
    }
    job_write_mask(job, components.mask ? &cut : marks);
}

const blob_list *find_blobs(cli_job *job, const tsr_image *marks)
{
    if (option_given("line"))
        require_line_in_frame(line, &job->image, job->input);
    components.min_area = blob_choices.min_area;
    components.mask = job_mask(job);
    tsr_count count;
    cli_job host = job_on_host(job);
    note_cpu_stage(job, "components");
    tsr_blob *blobs = job_search(&host, marks, search, sizeof *blobs, blob_choices.most, &count);
    list_blobs(&found, &blob_choices, blobs, count, job->region);
    if (!job->mode->is_still || job->input_count > 1) {
        note_cpu_stage(job, "ids");
        follow_blobs(&host, blobs);
    } else if (option_given("line")) {
        fail_usage("--line needs a stream, but %s is one picture", job->input);
    }
    if (blob_choices.has_shapes || blob_choices.is_drawn || job->draws) {
        note_cpu_stage(job, "contours");
        trace_blobs(&host, marks);
    }
    job->time_ms = host.time_ms;
    show_mask(job, marks);
    if (mask_output_name)
        write_mask(job, marks);
    return &found;
}

void forget_blobs(void)
{
    free_blobs(&found);
    free_crossings(&counter);
}

void report_blobs(cli_job *job, const blob_list *list)
{
    const size_t count = list->count.stored;
    summarize(job, "%zu blob%s%s", count, count == 1 ? "" : "s",
              list->count.more ? " (more exist; see --max)" : "");
    if (count > 0)
        summarize(job, ", the largest with area %u at (%.1f, %.1f)", list->blobs->blob.area,
                  list->blobs->blob.x, list->blobs->blob.y);
    if (job->result)
        put_blobs(job->result, list);
    if (!option_given("line"))
        return;
    summarize(job, "; crossings: %s", summarize_crossings(&counter).text);
    if (job->result)
        put_crossings(job->result, &counter);
}

void write_blob_overlay(cli_job *job, const blob_list *list)
{
    const tsr_image *canvas = job_overlay(job);
    draw_blobs(canvas, list);
    if (option_given("line"))
        draw_crossings(canvas, &counter);
    job_write(job, canvas, 1);
}
