/* Prints where the largest object of a colour is, and how to turn to face it: from -1 at the left
 * side of the picture to 1 at the right.
 *
 *   blob_follower [SOURCE]                   red; SOURCE is camera (the default), scene or a file
 *   blob_follower SOURCE hue LOW HIGH        hues are 0 to 179, and wrap: 100 130 is blue
 *   blob_follower SOURCE model FILE CLASS    a class of a model from `tarsier train` */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/camera.h>
#include <tarsier/tarsier.h>

static tsr_context *context;
static tsr_model *model;
static tsr_in_range_params range = {
    sizeof range, TSR_CHANNELS_HSV, {170, 120, 70}, {10, 255, 255}, NULL};
static tsr_image marks, spare;

static void check(tsr_status status)
{
    if (status >= TSR_OK)
        return;
    fprintf(stderr, "%s\n", tsr_error_text());
    exit(EXIT_FAILURE);
}

static int32_t read_number(const char *text, int32_t most)
{
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    if (end == text || *end || number < 0 || number > most) {
        fprintf(stderr, "'%s' must be 0 to %d\n", text, most);
        exit(2);
    }
    return (int32_t)number;
}

static void choose_color(int argc, char **argv)
{
    if (argc == 5 && strcmp(argv[2], "hue") == 0) {
        range.low[0] = read_number(argv[3], TSR_MAX_HUE);
        range.high[0] = read_number(argv[4], TSR_MAX_HUE);
    } else if (argc == 5 && strcmp(argv[2], "model") == 0) {
        check(tsr_model_load(context, argv[3], &model, NULL));
        range.channels = TSR_CHANNELS_GRAY; /* of the labels */
        range.low[0] = range.high[0] = read_number(argv[4], tsr_model_class_count(model) - 1);
    } else if (argc > 2) {
        fprintf(stderr, "usage: blob_follower [SOURCE [hue LOW HIGH | model FILE CLASS]]\n");
        exit(2);
    }
}

static void follow_blob(const tsr_frame *frame)
{
    if (model)
        check(tsr_classify(context, &frame->image, model, NULL, &spare));
    check(tsr_in_range(context, model ? &spare : &frame->image, &range, &marks));
    check(tsr_erode(context, &marks, NULL, &spare)); /* these two remove specks */
    check(tsr_dilate(context, &spare, NULL, &marks));

    tsr_components_params params = TSR_COMPONENTS_DEFAULTS;
    params.min_area = 30;
    tsr_blob blob;
    tsr_count count;
    check(tsr_components(context, &marks, &params, &blob, 1, &count, NULL));
    if (count.stored > 0)
        printf("frame %" PRIu64 ": at %.1f,%.1f; area %" PRIu32 "; turn %+.3f\n", frame->sequence,
               blob.x, blob.y, blob.area, (2 * blob.x + 1) / marks.width - 1);
    else
        printf("frame %" PRIu64 ": none\n", frame->sequence);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    tsr_camera *camera = NULL;
    check(tsr_context_create(NULL, &context));
    choose_color(argc, argv);
    check(tsr_camera_open(argc > 1 ? argv[1] : "camera", NULL, &camera, NULL));
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &marks, NULL));
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &spare, NULL));

    const tsr_frame *frame = NULL;
    tsr_status status = TSR_OK;
    while ((status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL)) == TSR_OK) {
        follow_blob(frame);
        tsr_camera_release(camera, frame);
    }
    check(status);
    tsr_image_free(&marks);
    tsr_image_free(&spare);
    tsr_camera_close(camera);
    tsr_model_destroy(model);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
