/* Prints the strongest corner in each of a camera's first 100 frames.
 *
 *   camera_corners [SOURCE]    such as camera (the default), /dev/video0 or scene */
#include <inttypes.h>
#include <stdlib.h>
#include <tarsier/camera.h>
#include <tarsier/tarsier.h>

static tsr_context *context;

static void check(tsr_status status)
{
    if (status >= TSR_OK) /* TSR_END, from a file, is no failure */
        return;
    fprintf(stderr, "%s\n", tsr_error_text());
    exit(EXIT_FAILURE);
}

static void print_corners(const tsr_frame *frame, const tsr_image *buffer)
{
    /* A plane of luma is used where it lies; other formats are converted into the buffer. */
    tsr_image gray = *buffer;
    if (tsr_image_luma(&frame->image, &gray, NULL) != TSR_OK)
        check(tsr_convert(context, &frame->image, &gray));
    tsr_corner corners[200];
    tsr_count count;
    check(tsr_corners(context, &gray, NULL, corners, 200, &count));

    printf("frame %" PRIu64 ": %zu corners", frame->sequence, count.stored);
    if (count.stored > 0)
        printf(", the strongest at %g, %g", (double)corners[0].x, (double)corners[0].y);
    printf("\n");
}

int main(int argc, char **argv)
{
    check(tsr_context_create(NULL, &context));

    tsr_camera_params wishes = TSR_CAMERA_DEFAULTS;
    wishes.width = 640;
    wishes.height = 480;
    tsr_camera *camera = NULL;
    check(tsr_camera_open(argc > 1 ? argv[1] : "camera", &wishes, &camera, NULL));
    const tsr_camera_mode *mode = tsr_camera_granted(camera); /* perhaps not the size wished for */
    tsr_image buffer;
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &buffer, NULL));

    for (int i = 0; i < 100; i++) {
        const tsr_frame *frame = NULL;
        check(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL));
        if (!frame)
            break;
        print_corners(frame, &buffer);
        tsr_camera_release(camera, frame);
    }
    tsr_image_free(&buffer);
    tsr_camera_close(camera);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
