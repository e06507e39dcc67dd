/* Steers towards a 36h11 tag: prints how to turn, from -1 for left to 1 for right, and how fast to
 * drive, from 0 to 1. It stops half a metre short of the tag, and when it loses sight of it.
 *
 *   tag_follower [SOURCE [ID]]            SOURCE is camera (the default), scene or a file; without
 *                                         an ID it takes the largest tag
 *   tag_follower SOURCE ID METRES [LENS]  the side of the black square, else 0.1; and the file from
 *                                         `tarsier calibrate`, else a view 60 degrees wide */
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <tarsier/camera.h>
#include <tarsier/lens_file.h>
#include <tarsier/tarsier.h>

#define STOP_METRES 0.5
#define BRAKING_METRES 1.0
#define FULL_TURN_DEGREES 30.0

static tsr_context *context;
static tsr_error error;
static tsr_lens lens;
static tsr_tag_pose_params pose_params = {sizeof pose_params, 0.1};
static int32_t wanted = -1;
static tsr_image gray;

/* The library's operations keep their message in the context, and all else in `error`. */
static void check(tsr_status status)
{
    if (status >= TSR_OK)
        return;
    fprintf(stderr, "%s\n", error.text[0] ? error.text : tsr_last_error(context));
    exit(EXIT_FAILURE);
}

static void read_arguments(int argc, char **argv)
{
    char *end = NULL;
    bool is_sound = argc <= 5;
    if (argc > 2) {
        const long id = strtol(argv[2], &end, 10);
        is_sound &= end != argv[2] && !*end && id >= 0 && id < tsr_tag_id_count(TSR_TAG_36H11);
        wanted = (int32_t)id;
    }
    if (argc > 3) {
        pose_params.side = strtod(argv[3], &end);
        is_sound &= !*end && pose_params.side > 0;
    }
    if (!is_sound) {
        fprintf(stderr,
                "usage: tag_follower [SOURCE [ID [METRES [LENS]]]], with an ID of 0 to 586\n");
        exit(2);
    }
}

static void choose_lens(const char *path, int32_t width, int32_t height)
{
    const double focal = width * sqrt(3) / 2;
    lens = (tsr_lens){
        width, height, .fx = focal, .fy = focal, .cx = (width - 1) / 2.0, .cy = (height - 1) / 2.0};
    if (path)
        check(tsr_lens_load(path, NULL, &lens, NULL, &error));
    check(tsr_lens_scale(&lens, width, height, &lens, &error));
}

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* Only the tag's place is used. Unlike its rotation, that is never ambiguous. */
static void steer(int32_t id, tsr_vector3 place)
{
    const double degrees = atan2(place.x, place.z) / (double)TSR_DEGREE;
    const double metres = hypot(place.x, place.z);
    const double turn = clamp(degrees / FULL_TURN_DEGREES, -1, 1);
    const double speed = clamp((metres - STOP_METRES) / BRAKING_METRES, 0, 1) * (1 - fabs(turn));
    printf("tag %d at %.3f m, %+.1f degrees; turn %+.3f, speed %.3f\n", id, metres, degrees, turn,
           speed);
}

static void follow_tag(const tsr_frame *frame)
{
    static tsr_tag tags[256];
    tsr_count count;
    check(tsr_convert(context, &frame->image, &gray));
    check(tsr_tags(context, &gray, NULL, tags, sizeof tags / sizeof *tags, &count));

    const tsr_tag *tag = tags;
    while (tag < tags + count.stored && wanted >= 0 && tag->id != wanted)
        tag++;
    tsr_tag_pose_result found = {0};
    if (tag < tags + count.stored)
        check(tsr_tag_pose(context, &lens, tag, &pose_params, &found));
    printf("frame %" PRIu64 ": ", frame->sequence);
    if (found.is_found)
        steer(tag->id, found.poses[0].translation);
    else
        printf("none; turn +0.000, speed 0.000\n");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.error = &error;
    tsr_camera *camera = NULL;
    read_arguments(argc, argv);
    check(tsr_context_create(&params, &context));
    check(tsr_camera_open(argc > 1 ? argv[1] : "camera", NULL, &camera, &error));
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    choose_lens(argc > 4 ? argv[4] : NULL, mode->width, mode->height);
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &gray, &error));

    const tsr_frame *frame = NULL;
    tsr_status status = TSR_OK;
    while ((status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error)) == TSR_OK) {
        follow_tag(frame);
        tsr_camera_release(camera, frame);
    }
    check(status);
    tsr_image_free(&gray);
    tsr_camera_close(camera);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
