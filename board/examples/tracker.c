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

static tsr_status track(tsr_context *context, tsr_tracker *tracker, const tsr_frame *frame,
                        const tsr_image *buffer)
{
    tsr_image gray;
    tsr_status status = tsr_image_luma(&frame->image, &gray);
    if (status != TSR_OK) {
        gray = *buffer;
        status = tsr_convert(context, &frame->image, &gray);
    }
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.min_tracks = MAX_TRACKS * 9 / 10; /* spares most frames the search for corners */
    tsr_track tracks[MAX_TRACKS];
    tsr_count count;
    if (status == TSR_OK)
        status = tsr_tracker_update(context, tracker, &gray, &params, tracks, MAX_TRACKS, &count);
    if (status == TSR_OK)
        print_motion(frame->sequence, tracks, count.stored);
    return status;
}

static tsr_status follow(tsr_context *context, tsr_camera *camera, uint64_t frames,
                         tsr_error *error)
{
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    tsr_image buffer = {0}; /* for frames that have no plane of luma */
    tsr_tracker *tracker = NULL;
    tsr_status status = tsr_tracker_create(context, MAX_TRACKS, &tracker);
    if (status != TSR_OK)
        return tsr_error_set(error, status, "%s", tsr_last_error(context));
    status = tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &buffer, error);
    for (; frames > 0 && status == TSR_OK; frames--) {
        const tsr_frame *frame = NULL;
        status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, error);
        if (status != TSR_OK)
            break;
        status = track(context, tracker, frame, &buffer);
        if (status != TSR_OK)
            tsr_error_set(error, status, "%s", tsr_last_error(context));
        tsr_camera_release(camera, frame);
    }
    tsr_image_free(&buffer);
    tsr_tracker_destroy(tracker);
    return status;
}

int main(int argc, char **argv)
{
    const uint64_t frames = argc > 2 ? strtoull(argv[2], NULL, 10) : UINT64_MAX;
    if (argc > 3 || frames == 0) {
        fprintf(stderr, "usage: tracker [SOURCE [FRAMES]]\n");
        return 2;
    }
    tsr_error error;
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.error = &error;
    tsr_context *context = NULL;
    tsr_camera *camera = NULL;
    tsr_status status = tsr_context_create(&params, &context);
    if (status == TSR_OK)
        status = tsr_camera_open(argc > 1 ? argv[1] : "camera", NULL, &camera, &error);
    if (status == TSR_OK)
        status = follow(context, camera, frames, &error);
    if (status < TSR_OK) /* TSR_END, from a file, is no failure */
        fprintf(stderr, "%s\n", error.text);
    tsr_camera_close(camera);
    tsr_context_destroy(context);
    return status < TSR_OK;
}
