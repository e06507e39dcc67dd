#include "board/cli/boards.h"
#include "board/cli/calibration.h"
#include "board/cli/command.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <tarsier/lens_file.h>
#include <tarsier/video.h>

enum {
    MOST_SOURCES = TSR_MAX_CALIBRATION_VIEWS + TSR_MAX_PICKED_VIEWS
};

static const char *board_text = "9x6";
static const char *lens_path, *overlay_path;
static float square_m;
static bool is_fisheye;

static const cli_option options[] = {
    {"board", "CxR", "the inner corners each way, where four squares meet", .text = &board_text,
     .is_word = true},
    {"square", "METRES", "the side of a square; only the boards' poses depend on it",
     .real = &square_m, .least = 1e-5, .most = 1e3},
    {"fisheye", NULL, "for a lens that sees more than about 120 degrees", .flag = &is_fisheye},
    {"output", "FILE", "the lens, as YAML for --lens and for ROS", .text = &lens_path,
     .letter = 'o'},
    {"output-overlay", "FILE", "a video or pictures of the corners, and of what is missing",
     .text = &overlay_path},
    {0},
};

static tsr_chessboard_params board, wanted_board;
static tsr_chessboard_info other_board; /* the largest of another size */
static int32_t width, height;           /* of the pictures with a board */
static float focus_m;

/* Every picture is a view. A stream's are left to the picker, and join them at the end. */
static tsr_position *corners;
static size_t view_count;
static board_source sources[MOST_SOURCES], picked[TSR_MAX_PICKED_VIEWS];
static size_t source_count;
static tsr_view_picker *picker;
static tsr_picker_progress progress;

static size_t corners_per_view(void)
{
    return (size_t)board.columns * (size_t)board.rows;
}

static void add_source(board_source source, const tsr_position *found)
{
    source.view = found ? (int32_t)view_count : -1;
    sources[source_count++] = source;
    if (!found)
        return;
    const size_t bytes = corners_per_view() * sizeof *corners;
    corners = check_memory(realloc(corners, (view_count + 1) * bytes));
    memcpy(corners + view_count++ * corners_per_view(), found, bytes);
}

static board_source source_of(const cli_job *job)
{
    const char *name = strcmp(job->input, "-") == 0 ? "standard input" : job->input;
    return (board_source){check_memory(strdup(name)), job->frame_index, job->mode->is_still, -1};
}

static void require_one_size(const cli_job *job)
{
    const tsr_image *image = &job->image;
    if (width && (image->width != width || image->height != height))
        fail("%s is %dx%d, but the pictures before it are %dx%d; %s", job->input, image->width,
             image->height, width, height,
             image->width == height && image->height == width
                 ? "hold the camera the same way up for all"
                 : "a lens is calibrated at one size");
    width = image->width;
    height = image->height;
}

static tsr_points find_board(cli_job *job, tsr_chessboard_info *info)
{
    const tsr_image gray = job_gray(job);
    tsr_position *found = job_list(corners_per_view(), sizeof *found);
    tsr_count count = {0};
    while (timed_run(job))
        check(job->context,
              tsr_chessboard(job->context, &gray, &board, found, corners_per_view(), &count, info));
    if (count.stored || !job->mode->is_still)
        require_one_size(job);
    if (!count.stored && info->columns * info->rows > other_board.columns * other_board.rows)
        other_board = *info;
    return TSR_POINTS(found, count.stored);
}

/* A video cannot be asked to hold still, so there the picker only prefers steady frames. */
static void pick(cli_job *job, tsr_points found, float blur)
{
    if (!picker) {
        tsr_view_picker_params params = TSR_VIEW_PICKER_DEFAULTS;
        params.columns = board.columns;
        params.rows = board.rows;
        params.model = is_fisheye ? TSR_LENS_FISHEYE : TSR_LENS_PINHOLE;
        params.max_speed = job->mode->is_live ? params.max_speed : 0;
        check(job->context, tsr_view_picker_create(job->context, width, height, &params, &picker));
    }
    check(job->context, tsr_view_picker_update(job->context, picker, found, blur,
                                               job->frame->timestamp_ns, &progress));
    if (progress.place >= 0) {
        free(picked[progress.place].name);
        picked[progress.place] = source_of(job);
    }
    focus_m = job->mode->focus_m;
    job->has_enough = progress.is_done;
    guide_user(job, &progress);
}

/* Views of another board, or through another lens, do not go with those before. The picker
 * also judges them by one model. */
static void start_afresh_if_needed(const cli_job *job)
{
    static tsr_camera_params camera;
    static bool was_fisheye;
    if (job->frame_index > 0 && board.columns == wanted_board.columns &&
        board.rows == wanted_board.rows && camera.flip == job->camera_params.flip &&
        camera.focus_m == job->camera_params.focus_m && was_fisheye == is_fisheye)
        return;
    was_fisheye = is_fisheye;
    camera = job->camera_params;
    board = wanted_board;
    while (source_count > 0)
        free(sources[--source_count].name);
    view_count = 0;
    tsr_view_picker_destroy(picker);
    picker = NULL;
    progress = (tsr_picker_progress){0};
    other_board = (tsr_chessboard_info){0};
}

static void process(cli_job *job)
{
    start_afresh_if_needed(job);
    tsr_chessboard_info info = {0};
    const tsr_points found = find_board(job, &info);
    const bool is_still = job->mode->is_still;
    if (is_still)
        add_source(source_of(job), found.count ? found.first : NULL);
    else
        pick(job, found, info.blur);
    if (is_still)
        summarize(job, found.count ? "board found" : "no board");
    if (!found.count && info.columns)
        summarize(job, " (one of %dx%d is in view)", info.columns, info.rows);
    const tsr_points all = corners ? TSR_POINTS(corners, view_count * corners_per_view()) : found;
    const tsr_picker_progress shown =
        is_still ? coverage_of(all, (int32_t)view_count, width, height) : progress;
    if (job->result)
        put_progress(job->result, &shown, found.count > 0);
    if (!job->draws)
        return;
    const tsr_image *canvas = job_overlay(job);
    draw_board(canvas, found, board.columns,
               is_still || progress.verdict == TSR_VIEW_KEPT ? COLOR_GREEN : COLOR_YELLOW);
    if (is_still && job->saves)
        job_save(job, canvas, 1);
    if (job->draws)
        draw_guidance(job, canvas, &shown, is_still ? all : tsr_view_picker_corners(picker));
    job_write(job, canvas, 1);
}

/* Before the board is waved about, not after. A pipe can be opened only once. */
static void check_lens_path(void)
{
    if (tsr_path_is_stdout(lens_path) && strcmp(lens_path, "/dev/null") != 0)
        fail_usage("-o %s would mix the lens with the summary; give it a file", lens_path);
    if (tsr_file_type_of(lens_path) != TSR_FILE_UNKNOWN || tsr_path_is_video(lens_path))
        fail_usage("-o takes the lens file, such as lens.yaml, not %s; --output-overlay writes "
                   "pictures",
                   lens_path);
    static const char *const other_formats[] = {".json", ".xml", ".npz", ".pkl", ".csv"};
    const char *extension = strrchr(lens_path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(other_formats); i++)
        if (strcasecmp(extension, other_formats[i]) == 0)
            fail_usage("the lens file is YAML, so name it such as lens.yaml, not %s; --json prints "
                       "the lens as JSON",
                       lens_path);
    struct stat file;
    if (stat(lens_path, &file) == 0 && S_ISFIFO(file.st_mode))
        return;
    tsr_error error;
    tsr_output *output = NULL;
    check_error(tsr_output_open(lens_path, &output, &error), &error);
    tsr_output_discard(output);
}

static void configure(cli_job *job)
{
    wanted_board = parse_board(board_text);
    if (job->input_count > TSR_MAX_CALIBRATION_VIEWS)
        fail_usage(
            "calibrate takes up to %d inputs, but got %d; from a video, or a pattern such as "
            "in/%%04d.png, it picks the views itself",
            TSR_MAX_CALIBRATION_VIEWS, job->input_count);
    if (!option_given("focus"))
        job->camera_params.focus_m = TSR_CAMERA_LOCK;
    if (job->camera_params.focus_m == 0)
        fail_usage("--focus auto would change the lens from view to view; give lock or a distance");
}

static _Noreturn void fail_without_board(const cli_job *job)
{
    if (job->frame_index == 0)
        fail("stopped before the first frame");
    if (other_board.columns)
        fail("no board of %dx%d was found, but one of %dx%d was; --board counts the inner corners, "
             "where four squares meet",
             board.columns, board.rows, other_board.columns, other_board.rows);
    fail("no usable board of %dx%d inner corners was found; all of them must be in view, and sharp",
         board.columns, board.rows);
}

static tsr_status fit_model(const cli_job *job, bool as_fisheye, tsr_calibration *fit,
                            tsr_calibration_view *views)
{
    const tsr_calibrate_params params = {sizeof params, board.columns, board.rows,
                                         as_fisheye ? TSR_LENS_FISHEYE : TSR_LENS_PINHOLE,
                                         square_m > 0 ? (double)square_m : 1};
    const tsr_status status =
        tsr_calibrate(job->context, TSR_POINTS(corners, view_count * corners_per_view()), width,
                      height, &params, fit, views);
    check(job->context, status);
    return status;
}

/* With too few views either model may scrape through, which says nothing for it. */
static bool suits_its_model(const tsr_lens *lens)
{
    const bool is_wide = lens->width > 1.5 * lens->fx || lens->height > 1.5 * lens->fy;
    return is_wide == (lens->model == TSR_LENS_FISHEYE);
}

/* The wrong model can pass for a poor calibration, so the other is tried too. */
static void fit_lens(const cli_job *job, tsr_calibration *fit, tsr_calibration_view *views)
{
    const bool has_lens = fit_model(job, is_fisheye, fit, views) == TSR_OK;
    const tsr_error refusal = *tsr_thread_error();
    tsr_calibration other;
    char advice[128] = "";
    if (fit_model(job, !is_fisheye, &other, NULL) == TSR_OK &&
        (has_lens ? 2 * other.rms < fit->rms && fit->rms > 0.2 : suits_its_model(&other.lens)))
        snprintf(advice, sizeof advice, "a %s fits to %.2f pixels, so %s --fisheye",
                 is_fisheye ? "pinhole" : "fisheye", other.rms, is_fisheye ? "leave out" : "add");
    if (!has_lens)
        fail("%s%s%s", refusal.text, *advice ? "; but " : "", advice);
    if (*advice && fit->rms > 1)
        fail("this model is off by %.2f pixels; %s", fit->rms, advice);
    if (*advice)
        fprintf(stderr, "tarsier: %s\n", advice);
}

static void run(cli_job *job)
{
    if (lens_path)
        check_lens_path();
    job->output = overlay_path;
    run_frames(job);
    const tsr_position *kept = tsr_view_picker_corners(picker).first;
    for (size_t i = 0; i < (size_t)progress.views; i++)
        add_source(picked[i], kept + i * corners_per_view());
    if (view_count == 0)
        fail_without_board(job);
    static tsr_calibration_view views[MOST_SOURCES];
    calibration_result result = {
        .views = views, view_count, sources, source_count, picker ? &progress : NULL, focus_m};
    fit_lens(job, &result.fit, views);
    tsr_error error;
    if (lens_path)
        check_error(tsr_lens_save(lens_path, &result.fit.lens, NULL, &error), &error);
    report_calibration(job, &result);
    tsr_view_picker_destroy(picker);
}

const cli_command calibrate_command = {
    .name = "calibrate",
    .summary = "Measure a lens from pictures or a stream of a chessboard",
    .example = "camera --board 9x6 -o lens.yaml",
    .takes = TAKES_BACKEND | TAKES_INPUT,
    .is_cpu_work = true,
    .is_gray_work = true,
    .has_one_result = true,
    .options = {options},
    .configure = configure,
    .run = run,
    .process = process,
};
