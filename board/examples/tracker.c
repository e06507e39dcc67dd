/* The front end of visual odometry: follows corners, drops those that do not fit one moving camera,
 * and prints the camera's rotation and direction in each frame.
 *
 *   tracker [SOURCE [FRAMES [LENS]]]    such as camera (the default), or drive.mp4 500 lens.yaml */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tarsier/camera.h>
#include <tarsier/lens_file.h>
#include <tarsier/tarsier.h>

enum {
    MAX_TRACKS = 300
};

static void check(tsr_status status)
{
    if (status >= TSR_OK) /* TSR_END, from a file, is no failure */
        return;
    fprintf(stderr, "%s\n", tsr_error_text());
    exit(EXIT_FAILURE);
}

/* Without a file from `tarsier calibrate`, the angles rest on a guess: a view 64 degrees wide. */
static tsr_lens lens_for(const char *path, int32_t width, int32_t height)
{
    tsr_lens lens = {width,
                     height,
                     .fx = 0.8 * width,
                     .fy = 0.8 * width,
                     .cx = (width - 1) / 2.0,
                     .cy = (height - 1) / 2.0};
    if (path)
        check(tsr_lens_load(path, NULL, &lens, NULL, NULL));
    check(tsr_lens_scale(&lens, width, height, &lens, NULL));
    return lens;
}

/* The rotation's rows are the camera's new axes in its old frame: right, down and forward. */
static void print_motion(const tsr_fit_result *motion)
{
    const double *r = motion->pose.rotation, degrees = 180 / acos(-1);
    printf(", rotation %.2f right, %.2f up, %.2f clockwise", atan2(r[6], r[8]) * degrees,
           asin(-r[7]) * degrees, atan2(r[1], r[4]) * degrees);
    const tsr_vector3 way = motion->direction;
    if (motion->has_direction)
        printf(", direction %.2f right, %.2f up, %.2f forward%s", way.x, -way.y, way.z,
               motion->is_ambiguous ? " (one of two: the scene is flat)" : "");
    else
        printf(", no direction");
}

static void track(tsr_context *context, tsr_tracker *tracker, const tsr_lens *lens,
                  const tsr_frame *frame, const tsr_image *buffer)
{
    tsr_image gray = *buffer; /* for frames that have no plane of luma */
    if (tsr_image_luma(&frame->image, &gray, NULL) != TSR_OK)
        check(tsr_convert(context, &frame->image, &gray));
    tsr_fit_params fit = TSR_FIT_DEFAULTS;
    fit.model = TSR_FIT_ESSENTIAL;
    fit.lens = lens;
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.min_tracks = MAX_TRACKS * 9 / 10; /* spares most frames the search for corners */
    params.fit = &fit;
    tsr_track tracks[MAX_TRACKS]; /* for a back end, which knows them by their ids */
    tsr_count count;
    check(tsr_tracker_update(context, tracker, &gray, &params, tracks, MAX_TRACKS, &count));

    const tsr_fit_result *motion = tsr_tracker_motion(tracker);
    printf("frame %" PRIu64 ": %zu tracks", frame->sequence, count.stored);
    if (motion)
        print_motion(motion);
    printf("\n");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    int64_t frames = argc > 2 ? strtoll(argv[2], &rest, 10) : INT64_MAX;
    if (argc > 4 || frames <= 0 || (rest && *rest)) {
        fprintf(stderr, "usage: tracker [SOURCE [FRAMES [LENS]]]\n");
        return 2;
    }
    tsr_context *context = NULL;
    tsr_camera *camera = NULL;
    tsr_tracker *tracker = NULL;
    tsr_image buffer;
    check(tsr_context_create(NULL, &context));
    check(tsr_camera_open(argc > 1 ? argv[1] : "camera", NULL, &camera, NULL));
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    const tsr_lens lens = lens_for(argc > 3 ? argv[3] : NULL, mode->width, mode->height);
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &buffer, NULL));
    check(tsr_tracker_create(context, MAX_TRACKS, &tracker));
    for (; frames > 0; frames--) {
        const tsr_frame *frame = NULL;
        check(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL));
        if (!frame)
            break;
        track(context, tracker, &lens, frame, &buffer);
        tsr_camera_release(camera, frame);
    }
    tsr_tracker_destroy(tracker);
    tsr_image_free(&buffer);
    tsr_camera_close(camera);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
