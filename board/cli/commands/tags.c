#include "board/cli/command.h"
#include "board/cli/lenses.h"
#include "board/cli/tag_families.h"

#include <math.h>

enum {
    MOST_NAMED = 8, /* in the summary */
    LINE_POINTS = 9 /* of a line in space, which the lens may bend */
};

/* Above this a tag's label turns white. */
#define AMBIGUOUS 0.2

typedef struct sighting {
    tsr_tag tag;
    tsr_tag_poses poses;
} sighting;

static tsr_tags_params params = TSR_TAGS_DEFAULTS;
static tsr_tag_pose_params pose_params = TSR_TAG_POSE_DEFAULTS;
static const char *family_names = "36h11";
static int32_t most;
static bool has_lens;

static bool parse_tag_size(const char *text)
{
    if (!parse_numbers(text, "", &pose_params.side))
        return false;
    if (pose_params.side < 1e-6 || pose_params.side > 1e6)
        fail_usage("--tag-size is %s; it must be 1e-6 to 1e6", text);
    return true;
}

static const cli_option options[] = {
    {"family", "NAME,...", TAG_FAMILY_NAMES "; or all", .text = &family_names},
    {"tag-size", "METRES", "the side of the black square; with --lens it gives the pose",
     .parse = parse_tag_size},
    {"max-id", "N", "the highest id in use, such as 49 for DICT_4X4_50", .integer = &params.max_id,
     .most = 999},
    {"max-hamming", "N", "the most bits to correct", .integer = &params.max_hamming, .most = 4},
    {"min-contrast", "C", "between black and white, in grey levels",
     .integer = &params.min_contrast, .least = 1, .most = UINT8_MAX},
    {"max", "N", "keep the largest; 0 keeps all", .integer = &most, .most = INT32_MAX},
    {0},
};

static double distance_of(const tsr_tag_poses *poses)
{
    const tsr_vector3 t = poses->poses[0].translation;
    return sqrt(t.x * t.x + t.y * t.y + t.z * t.z);
}

static json_object *put_pose(json_object *parent, const char *key, const tsr_tag_poses *poses,
                             size_t index)
{
    json_object *pose = json_put_object(parent, key);
    json_put_doubles(pose, "rotation", poses->poses[index].rotation, 9);
    json_put_vector(pose, "translation", poses->poses[index].translation);
    json_put_double(pose, "error", poses->errors[index]);
    return pose;
}

static void put_sighting(json_object *list, const void *item)
{
    const sighting *seen = item;
    json_object *entry = json_put_object(list, NULL);
    json_put_text(entry, "family", tsr_tag_family_name(seen->tag.family));
    json_put_integer(entry, "id", seen->tag.id);
    json_put_float(entry, "x", seen->tag.x);
    json_put_float(entry, "y", seen->tag.y);
    json_object *corners = json_put_array(entry, "corners");
    for (size_t i = 0; i < 4; i++) {
        json_object *corner = json_put_array(corners, NULL);
        json_put_float(corner, NULL, seen->tag.corners[i].x);
        json_put_float(corner, NULL, seen->tag.corners[i].y);
    }
    json_put_integer(entry, "hamming", seen->tag.hamming);
    json_put_float(entry, "margin", seen->tag.margin);
    if (seen->poses.is_found) {
        json_object *pose = put_pose(entry, "pose", &seen->poses, 0);
        json_put_double(pose, "ambiguity", seen->poses.ambiguity);
        put_pose(pose, "other", &seen->poses, 1);
    } else if (has_lens) {
        json_put_null(entry, "pose");
    }
}

/* Such as "7", or with several families "36h11 7"; with the distance, "7 at 1.25 m". */
static const char *describe(const sighting *seen, bool with_distance)
{
    static char text[64];
    const bool is_alone = params.families == TSR_TAG_FAMILY_BIT(seen->tag.family);
    const int length =
        snprintf(text, sizeof text, "%s%s%d", is_alone ? "" : tsr_tag_family_name(seen->tag.family),
                 is_alone ? "" : " ", seen->tag.id);
    if (seen->poses.is_found && with_distance)
        snprintf(text + length, sizeof text - (size_t)length, " at %.3g m",
                 distance_of(&seen->poses));
    return text;
}

static void report(cli_job *job, const sighting *seen, tsr_count count)
{
    summarize(job, "%zu tag%s%s", count.stored, count.stored == 1 ? "" : "s",
              count.more ? " (more exist; see --max)" : "");
    if (count.stored == 0 && !option_given("family"))
        summarize(job, " of 36h11 (see --family)");
    for (size_t i = 0; i < count.stored && i <= MOST_NAMED; i++)
        summarize(job, "%s %s", i == 0 ? ":" : ",",
                  i < MOST_NAMED ? describe(&seen[i], true) : "...");
    if (!job->result)
        return;
    json_put_bool(job->result, "truncated", count.more);
    json_put_entries(job->result, "tags", seen, count.stored, sizeof *seen, put_sighting);
}

/* From the tag's centre, to `end` in units of its side. */
static void draw_axis(const cli_job *job, const tsr_image *canvas, const tsr_pose *pose,
                      tsr_vector3 end, uint32_t color)
{
    tsr_vector3 points[LINE_POINTS];
    tsr_position pixels[LINE_POINTS] = {0};
    for (size_t i = 0; i < LINE_POINTS; i++) {
        const double length = pose_params.side * (double)i / (LINE_POINTS - 1);
        points[i] = (tsr_vector3){end.x * length, end.y * length, end.z * length};
    }
    tsr_project_params view = TSR_PROJECT_DEFAULTS;
    view.pose = pose;
    const tsr_points path = TSR_POINTS(pixels, LINE_POINTS);
    check(job->cpu_context,
          tsr_project(job->cpu_context, job_lens(job), points, &view, path, NULL));
    draw_path(canvas, path, color);
}

/* z leads into the paper, so the blue line shows the opposite way. */
static void draw_axes(const cli_job *job, const tsr_image *canvas, const tsr_tag_poses *poses)
{
    draw_axis(job, canvas, poses->poses, (tsr_vector3){0.75, 0, 0}, COLOR_RED);
    draw_axis(job, canvas, poses->poses, (tsr_vector3){0, 0.75, 0}, COLOR_GREEN);
    draw_axis(job, canvas, poses->poses, (tsr_vector3){0, 0, -0.75}, COLOR_BLUE);
}

/* Small tags lie too close together for long labels. */
static void draw_name(const tsr_image *canvas, const sighting *seen)
{
    const tsr_position *corners = seen->tag.corners;
    const float scale = mark_scale(canvas);
    tsr_position least = corners[0];
    for (size_t i = 1; i < 4; i++)
        least = (tsr_position){fminf(least.x, corners[i].x), fminf(least.y, corners[i].y)};
    const char *text = describe(seen, seen->tag.x - least.x >= 22 * scale);
    draw_label(canvas, least.x, least.y - 3 * scale,
               seen->poses.ambiguity > AMBIGUOUS ? COLOR_WHITE : COLOR_YELLOW, "%s", text);
}

static void draw(cli_job *job, const sighting *seen, size_t count)
{
    const tsr_image *canvas = job_overlay(job);
    for (const sighting *each = seen; each < seen + count; each++) {
        const tsr_position *corners = each->tag.corners;
        draw_outline(canvas, TSR_POINTS(corners, 4), COLOR_YELLOW);
        draw_dot(canvas, corners[0].x, corners[0].y, COLOR_RED);
        if (each->poses.is_found)
            draw_axes(job, canvas, &each->poses);
    }
    for (size_t i = count; i-- > 0;)
        draw_name(canvas, &seen[i]);
    job_write(job, canvas, 1);
}

static tsr_status search(tsr_context *context, const tsr_image *gray, void *list, size_t capacity,
                         tsr_count *count)
{
    return tsr_tags(context, gray, &params, list, capacity, count);
}

static sighting place_in_frame(const cli_job *job, const tsr_lens *lens, tsr_tag tag)
{
    const float x = (float)job->region.x0, y = (float)job->region.y0;
    tag.x += x;
    tag.y += y;
    for (size_t i = 0; i < 4; i++)
        tag.corners[i] = (tsr_position){tag.corners[i].x + x, tag.corners[i].y + y};
    sighting seen = {.tag = tag};
    if (lens)
        check(job->context, tsr_tag_pose(job->context, lens, &tag, &pose_params, &seen.poses));
    return seen;
}

static void process(cli_job *job)
{
    static cli_buffer room;
    const tsr_lens *lens = job_lens(job);
    const tsr_image gray = job_gray(job);
    tsr_count count;
    const tsr_tag *tags = job_search(job, &gray, search, sizeof *tags, most, &count);
    sighting *seen = reserve_buffer(&room, count.stored + 1, sizeof *seen);
    for (size_t i = 0; i < count.stored; i++)
        seen[i] = place_in_frame(job, lens, tags[i]);
    report(job, seen, count);
    if (job->output)
        draw(job, seen, count.stored);
}

static void run(cli_job *job)
{
    params.families = parse_tag_families(family_names);
    if (option_given("lens") && !option_given("tag-size"))
        fail_usage("--lens needs --tag-size, the side of the black square in metres");
    if (option_given("tag-size") && !option_given("lens"))
        fail_usage("--tag-size needs --lens; tarsier calibrate makes that file");
    has_lens = load_lens(job);
    run_frames(job);
}

const cli_command tags_command = {
    .name = "tags",
    .summary = "Find AprilTag and ArUco tags, and their poses",
    .example = "camera --lens lens.yaml --tag-size 0.1 --json",
    .output = "the picture with each tag's outline, id and axes",
    .takes = TAKES_FRAMES,
    .is_gray_work = true,
    .options = {options, lens_options},
    .run = run,
    .process = process,
};
