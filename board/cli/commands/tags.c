#include "board/cli/command.h"
#include "board/cli/lenses.h"
#include "board/common/sightings.h"
#include "board/common/tag_families.h"

enum {
    MOST_NAMED = 8 /* in the summary */
};

static tsr_tags_params params = TSR_TAGS_DEFAULTS;
static tsr_tag_pose_params pose_params = TSR_TAG_POSE_DEFAULTS;
static const char *family_names = "36h11";
static int32_t most;

static bool parse_tag_size(const char *text)
{
    if (!parse_numbers(text, "", &pose_params.side))
        return false;
    if (pose_params.side < 1e-6 || pose_params.side > 1e6)
        fail_usage("--tag-size is %s; it must be 1e-6 to 1e6", text);
    return true;
}

static const cli_option options[] = {
    {"family", "NAME,...", TAG_FAMILY_NAMES "; or all", .text = &family_names, .is_word = true},
    {"tag-size", "METRES", "the side of the black square; with --lens it gives the pose",
     .parse = parse_tag_size, .needs = "lens"},
    {"max-id", "N", "the highest id in use, such as 49 for DICT_4X4_50", .integer = &params.max_id,
     .most = 999},
    {"max-hamming", "N", "the most bits to correct", .integer = &params.max_hamming, .most = 4},
    {"min-contrast", "C", "between black and white, in grey levels",
     .integer = &params.min_contrast, .least = 1, .most = UINT8_MAX},
    {"max", "N", "keep the largest; 0 keeps all", .integer = &most, .most = INT32_MAX},
    {0},
};

static void report(cli_job *job, const sighting *seen, tsr_count count)
{
    summarize(job, "%zu tag%s%s", count.stored, count.stored == 1 ? "" : "s",
              count.more ? " (more exist; see --max)" : "");
    if (count.stored == 0 && !option_given("family"))
        summarize(job, " of 36h11 (see --family)");
    for (size_t i = 0; i < count.stored && i <= MOST_NAMED; i++)
        summarize(job, "%s %s", i == 0 ? ":" : ",",
                  i < MOST_NAMED ? name_sighting(&seen[i], true).text : "...");
    if (job->result)
        put_sightings(job->result, seen, count);
}

static void draw(cli_job *job, const sighting *seen, size_t count)
{
    const tsr_image *canvas = job_overlay(job);
    draw_sightings(canvas, seen, count);
    job_write(job, canvas, 1);
}

static tsr_status search(tsr_context *context, const tsr_image *gray, void *list, size_t capacity,
                         tsr_count *count)
{
    return tsr_tags(context, gray, &params, list, capacity, count);
}

static void process(cli_job *job)
{
    static cli_buffer room;
    static tag_setup setup;
    setup = (tag_setup){params.families, job_lens(job), pose_params};
    const tsr_image gray = job_gray(job);
    tsr_count count;
    const tsr_tag *tags = job_search(job, &gray, search, sizeof *tags, most, &count);
    sighting *seen = reserve_buffer(&room, count.stored + 1, sizeof *seen);
    for (size_t i = 0; i < count.stored; i++)
        seen[i] = sight_tag(job->context, &setup, tags[i], job->region);
    report(job, seen, count);
    if (job->draws)
        draw(job, seen, count.stored);
}

static void configure(cli_job *job)
{
    (void)job;
    params.families = parse_tag_families(family_names);
    if (option_given("lens") && !option_given("tag-size"))
        fail_usage("--lens needs --tag-size, the side of the black square in metres");
    if (option_given("tag-size") && !option_given("lens"))
        fail_usage("--tag-size needs --lens; tarsier calibrate makes that file");
}

static void run(cli_job *job)
{
    load_lens(job);
    run_frames(job);
}

const cli_command tags_command = {
    .name = "tags",
    .summary = "Find AprilTag and ArUco tags, and their poses",
    .example = "camera --lens lens.yaml --tag-size 0.1 --json",
    .output = "the picture with each tag's outline, id and axes",
    .takes = TAKES_FRAMES,
    .is_cpu_work = true,
    .is_gray_work = true,
    .options = {options, lens_options},
    .configure = configure,
    .run = run,
    .process = process,
};
