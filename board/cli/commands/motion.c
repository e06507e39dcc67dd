#include "board/cli/blob_list.h"
#include "board/cli/command.h"
#include "board/cli/events.h"
#include "board/common/motion_sizes.h"

static tsr_motion_params params = TSR_MOTION_DEFAULTS;
static int32_t min_area = -1, open_side = -1, close_side = -1, min_frames = 3;
static tsr_motion_detector *detector;
static bool records_events;

static const cli_option options[] = {
    {"min-area", "N", "the least pixels in a blob; else 1/4000 of the picture, or 16",
     .integer = &min_area, .most = INT32_MAX, .slider = {0, 5000, 1}},
    {"min-frames", "N", "in a video, list a blob once it has been seen this often",
     .integer = &min_frames, .least = 1, .most = UINT16_MAX, .slider = {1, 30, 1}},
    {"threshold", "T", "a change must be beyond this many standard deviations of the noise",
     .real = &params.threshold, .most = 16},
    {"min-contrast", "N", "and beyond this many grey levels", .integer = &params.min_contrast,
     .most = UINT8_MAX},
    {"min-share", "S", "and beyond this share of the background's level", .real = &params.min_share,
     .most = 1},
    {"rate", "R", "what has stopped is forgotten after 1/R frames; 0 for never",
     .real = &params.rate, .most = 1, .slider = {0, 0.1, 0.001}},
    {"adaptation", "A", "how fast the background follows slow changes", .real = &params.adaptation,
     .most = 1},
    {"max-sway", "N", "the pixels that the camera may move in a frame", .integer = &params.max_sway,
     .most = TSR_MAX_SWAY},
    {"open", "N", "remove what a square of this odd side does not fit in; 3 at 640x480",
     .integer = &open_side, .most = TSR_MAX_MORPHOLOGY_SIDE, .slider = {1, 31, 2}},
    {"close", "N", "then fill gaps that a square of this odd side does not fit in; 7 at 640x480",
     .integer = &close_side, .most = TSR_MAX_MORPHOLOGY_SIDE, .slider = {1, 31, 2}},
    {0},
};

static const blob_list *find_motion(cli_job *job)
{
    static tsr_image marks;
    static cli_framing framing;
    const tsr_image gray = job_gray(job);
    const motion_sizes sizes =
        motion_sizes_for(&job->image, (motion_sizes){min_area, open_side, close_side});
    reserve_between_stages(job, &marks, gray.width, gray.height, TSR_GRAY8);
    params.mask = job_mask(job);
    if (is_reframed(job, &framing))
        tsr_motion_detector_reset(detector);
    const tsr_image *cleaned = NULL;
    while (timed_run(job)) {
        check(job->context,
              tsr_motion_detector_update(job->context, detector, &gray, &params, &marks));
        cleaned = clean_marks(job, &marks, sizes.open_side, sizes.close_side);
    }
    blob_choices.min_area = sizes.min_area;
    blob_choices.tracking.min_frames =
        job->mode->is_still && !option_given("min-frames") ? 1 : min_frames;
    return find_blobs(job, cleaned);
}

static void process(cli_job *job)
{
    if (!detector)
        check(job->context, tsr_motion_detector_create(job->context, &detector));
    if (job->frame_index == 0 || starts_video(job)) {
        tsr_motion_detector_reset(detector);
        end_event();
    }
    const blob_list *list = find_motion(job);
    report_blobs(job, list);
    if (job->frame_index == 0)
        summarize(job, "; the first frame is the background");
    if (records_events && !job->is_repeated)
        record_events(job, list->count.stored > 0);
    if (job->draws)
        write_blob_overlay(job, list);
}

static void configure(cli_job *job)
{
    (void)job;
    check_cleaning(open_side, close_side);
    check_event_options();
}

static void run(cli_job *job)
{
    records_events = plan_events();
    job->camera_params.jpeg_format = records_events ? TSR_I420 : gray_work_format(job);
    run_frames(job);
    end_event();
    forget_blobs();
    tsr_motion_detector_destroy(detector);
}

const cli_command motion_command = {
    .name = "motion",
    .summary = "Find and number what moves in front of a still camera",
    .example = "camera --line 320,0,320,479 --events clip%03d.mp4",
    .output = "the frames with what moves outlined, boxed and numbered",
    .takes = TAKES_BACKEND | TAKES_INPUT | TAKES_ROI | TAKES_MASK,
    .joins_inputs = true,
    .options = {options, event_options, blob_options},
    .configure = configure,
    .run = run,
    .process = process,
};
