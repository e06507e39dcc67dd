/* The front end of visual odometry: follows corners, and prints how the picture moves.
 *
 *   tracker [SOURCE [FRAMES]]    such as camera (the default), drive.y4m or frames/%04d.png */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tarsier/camera.h>
#include <tarsier/tarsier.h>

enum {
    MAX_TRACKS = 300
};

static tsr_context *context;
static tsr_error error;

/* The library's operations keep their message in the context, and all else in `error`. */
static void check(tsr_status status)
{
    if (status >= TSR_OK) /* TSR_END, from a file, is no failure */
        return;
    fprintf(stderr, "%s\n", error.text[0] ? error.text : tsr_last_error(context));
    exit(EXIT_FAILURE);
}

/* Each track that is not new gives a pair of points, which is what a pose estimator takes. Give its
 * outliers to tsr_tracker_drop(). */
static void print_motion(uint64_t sequence, const tsr_track *tracks, size_t count)
{
    size_t followed = 0;
    double right = 0, down = 0;
    for (; followed < count && tracks[followed].age > 0; followed++) { /* the oldest come first */
        right += (double)(tracks[followed].x - tracks[followed].previous_x);
        down += (double)(tracks[followed].y - tracks[followed].previous_y);
    }
    printf("frame %" PRIu64 ": %zu followed, %zu new", sequence, followed, count - followed);
    if (followed > 0)
        printf(", moved by %.1f, %.1f; track %" PRIu64 " has age %" PRIu32,
               right / (double)followed, down / (double)followed, tracks[0].id, tracks[0].age);
    printf("\n");
    fflush(stdout);
}

static void track(tsr_tracker *tracker, const tsr_frame *frame, const tsr_image *buffer)
{
    tsr_image gray = *buffer; /* for frames that have no plane of luma */
    if (tsr_image_luma(&frame->image, &gray, NULL) != TSR_OK)
        check(tsr_convert(context, &frame->image, &gray));
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.min_tracks = MAX_TRACKS * 9 / 10; /* spares most frames the search for corners */
    tsr_track tracks[MAX_TRACKS];
    tsr_count count;
    check(tsr_tracker_update(context, tracker, &gray, &params, tracks, MAX_TRACKS, &count));
    print_motion(frame->sequence, tracks, count.stored);
}

static void follow(tsr_camera *camera, int64_t frames)
{
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    tsr_image buffer;
    tsr_tracker *tracker = NULL;
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &buffer, &error));
    check(tsr_tracker_create(context, MAX_TRACKS, &tracker));
    for (; frames > 0; frames--) {
        const tsr_frame *frame = NULL;
        check(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error));
        if (!frame)
            break;
        track(tracker, frame, &buffer);
        tsr_camera_release(camera, frame);
    }
    tsr_tracker_destroy(tracker);
    tsr_image_free(&buffer);
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    const int64_t frames = argc > 2 ? strtoll(argv[2], &rest, 10) : INT64_MAX;
    if (argc > 3 || frames <= 0 || (rest && *rest)) {
        fprintf(stderr, "usage: tracker [SOURCE [FRAMES]]\n");
        return 2;
    }
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.error = &error;
    tsr_camera *camera = NULL;
    check(tsr_context_create(&params, &context));
    check(tsr_camera_open(argc > 1 ? argv[1] : "camera", NULL, &camera, &error));
    follow(camera, frames);
    tsr_camera_close(camera);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
