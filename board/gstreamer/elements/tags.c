#include "board/common/sightings.h"
#include "board/common/tag_families.h"
#include "board/gstreamer/element.h"

#include <math.h>
#include <stdlib.h>

typedef struct tags_settings {
    common_settings common;
    shared_text *families;
    tsr_tags_params params;
    double side;
    int32_t most;
} tags_settings;

typedef struct tags_state {
    tag_setup setup;
    sighting *seen;
    size_t count;
    growing_buffer room;
} tags_state;

static const tags_settings defaults = {COMMON_DEFAULTS, .params = TSR_TAGS_DEFAULTS};

static const property properties[] = {
    {"family", TAG_FAMILY_NAMES "; several apart by commas, or all",
     FIELD(TEXT, tags_settings, families), .usual = "36h11"},
    {"tag-size", "The side of the black square in metres; with lens it gives the pose",
     FIELD(DOUBLE, tags_settings, side), .most = 1e6},
    {"max-id", "The highest id in use, such as 49 for DICT_4X4_50",
     FIELD(INTEGER, tags_settings, params.max_id), .most = 999},
    {"max-hamming", "The most bits to correct", FIELD(INTEGER, tags_settings, params.max_hamming),
     .most = 4},
    {"min-contrast", "Between black and white, in grey levels",
     FIELD(INTEGER, tags_settings, params.min_contrast), .least = 1, .most = UINT8_MAX},
    {"max", "Keep this many of the largest; 0 keeps all", FIELD(INTEGER, tags_settings, most),
     .most = INT32_MAX},
    {0},
};

static void check_settings(frame_job *job)
{
    const tags_settings *settings = job->settings;
    parse_tag_families(settings->families->text);
    if (settings->common.lens && settings->side == 0)
        fail_usage("lens needs tag-size, the side of the black square in metres");
    if (!settings->common.lens && settings->side > 0)
        fail_usage("tag-size needs lens; tarsier calibrate makes that file");
    if (settings->side > 0 && settings->side < 1e-6)
        fail_usage("tag-size is %g; it must be 1e-6 to 1e6", settings->side);
}

static tsr_status search(tsr_context *context, const tsr_image *gray, const void *params,
                         void *list, size_t capacity, tsr_count *count)
{
    return tsr_tags(context, gray, params, list, capacity, count);
}

static void process(frame_job *job)
{
    const tags_settings *settings = job->settings;
    tags_state *state = job->state;
    tsr_tags_params params = settings->params;
    params.families = parse_tag_families(settings->families->text);
    state->setup =
        (tag_setup){params.families, job_lens(job), {sizeof(tsr_tag_pose_params), settings->side}};
    const tsr_image gray = job_gray(job);
    tsr_count count;
    const tsr_tag *tags =
        job_search(job, search, &gray, &params, sizeof *tags, settings->most, &count);
    state->seen = reserve_buffer(&state->room, count.stored, sizeof *state->seen);
    state->count = count.stored;
    for (size_t i = 0; i < count.stored; i++)
        state->seen[i] = sight_tag(job->context, &state->setup, tags[i], job->region);
    put_sightings(job->result, state->seen, count);
}

static void draw(const frame_job *job, const tsr_image *canvas)
{
    const tags_state *state = job->state;
    draw_sightings(canvas, state->seen, state->count);
}

/* The pixels that the corners lie in, and all between them. */
static tsr_window box_of(const frame_job *job, size_t index)
{
    const tags_state *state = job->state;
    tsr_window box = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = 0; i < 4; i++) {
        const tsr_position corner = state->seen[index].tag.corners[i];
        const int32_t x = (int32_t)lrintf(corner.x), y = (int32_t)lrintf(corner.y);
        box = (tsr_window){MIN(box.x0, x), MIN(box.y0, y), MAX(box.x1, x + 1), MAX(box.y1, y + 1)};
    }
    return box;
}

static void free_state(void *state)
{
    free(((tags_state *)state)->room.memory);
}

const element_kind tags_element = {
    .name = "tarsiertags",
    .type_name = "GstTarsierTags",
    .title = "Tag detector",
    .summary = "Finds AprilTag and ArUco tags, and their poses",
    .properties = {properties, search_properties, lens_properties},
    .defaults = &defaults,
    .settings_bytes = sizeof defaults,
    .state_bytes = sizeof(tags_state),
    .check = check_settings,
    .process = process,
    .draw = draw,
    .free_state = free_state,
    .list = "tags",
    .region_type = "tag",
    .box_of = box_of,
};
