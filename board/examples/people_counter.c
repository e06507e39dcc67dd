/* Counts the people who cross an upright line in front of a still camera, in each direction.
 *
 *   people_counter [SOURCE [PERCENT]]    such as camera (the default), or walkers.mp4 70
 *
 * The line is PERCENT of the width from the left, or 50. People who stay together count as one. */
#include <inttypes.h>
#include <stdlib.h>
#include <tarsier/camera.h>
#include <tarsier/tarsier.h>

#define MOST 64

static tsr_context *context;
static tsr_motion_detector *detector;
static tsr_blob_tracker *tracker;
static tsr_line_counter *counter;
static tsr_image gray, marks;

static void check(tsr_status status)
{
    if (status >= TSR_OK)
        return;
    fprintf(stderr, "%s\n", tsr_error_text());
    exit(EXIT_FAILURE);
}

static size_t find_people(const tsr_image *frame, tsr_blob_track people[MOST])
{
    const tsr_morphology_params gaps = {sizeof gaps, .width = 7, .height = 7};
    const tsr_components_params large = {sizeof large, .min_area = gray.width * gray.height / 1000};
    tsr_blob blobs[MOST];
    tsr_count found, count;
    check(tsr_convert(context, frame, &gray));
    check(tsr_motion_detector_update(context, detector, &gray, NULL, &marks));
    check(tsr_erode(context, &marks, NULL, &gray));   /* drops specks */
    check(tsr_dilate(context, &gray, &gaps, &marks)); /* joins limbs */
    check(tsr_components(context, &marks, &large, blobs, MOST, &found, NULL));
    check(
        tsr_blob_tracker_update(context, tracker, blobs, found.stored, NULL, people, MOST, &count));
    return count.stored;
}

static void count_people(const tsr_frame *frame)
{
    const tsr_line_counter_params params = {sizeof params, .clearance = (float)gray.width / 50};
    const tsr_crossing_totals *totals = tsr_line_counter_totals(counter);
    tsr_blob_track people[MOST];
    tsr_crossing crossings[MOST];
    tsr_count count;
    const size_t seen = find_people(&frame->image, people);
    check(
        tsr_line_counter_update(context, counter, people, seen, &params, crossings, MOST, &count));
    for (size_t i = 0; i < count.stored; i++)
        printf("frame %" PRIu64 ": person %" PRIu64 " went %s; %" PRIu64 " left, %" PRIu64
               " right\n",
               frame->sequence, crossings[i].id,
               crossings[i].direction == TSR_DIRECTION_RIGHT ? "right" : "left", totals->left,
               totals->right);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    const float percent = argc > 2 ? strtof(argv[2], &end) : 50;
    if (argc > 3 || (end && *end) || !(percent > 0 && percent < 100)) {
        fprintf(stderr, "usage: people_counter [SOURCE [PERCENT, between 0 and 100]]\n");
        return 2;
    }
    tsr_camera *camera = NULL;
    check(tsr_context_create(NULL, &context));
    check(tsr_motion_detector_create(context, &detector));
    check(tsr_blob_tracker_create(context, MOST, &tracker));
    check(tsr_camera_open(argc > 1 ? argv[1] : "camera", NULL, &camera, NULL));
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &gray, NULL));
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &marks, NULL));
    const float x = (float)gray.width * percent / 100;
    check(tsr_line_counter_create(context, (tsr_position){x, 0},
                                  (tsr_position){x, (float)gray.height}, &counter));

    const tsr_frame *frame = NULL;
    tsr_status status = TSR_OK;
    while ((status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL)) == TSR_OK) {
        count_people(frame);
        tsr_camera_release(camera, frame);
    }
    check(status);
    const tsr_crossing_totals *totals = tsr_line_counter_totals(counter);
    printf("in all: %" PRIu64 " left, %" PRIu64 " right\n", totals->left, totals->right);
    tsr_image_free(&gray);
    tsr_image_free(&marks);
    tsr_camera_close(camera);
    tsr_line_counter_destroy(counter);
    tsr_blob_tracker_destroy(tracker);
    tsr_motion_detector_destroy(detector);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
