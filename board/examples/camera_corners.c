/* Prints the strongest corner in each of a camera's first 100 frames.
 *
 *   camera_corners [SOURCE]    such as camera (the default), /dev/video0 or scene */
#include <inttypes.h>
#include <stdio.h>
#include <tarsier/camera.h>
#include <tarsier/tarsier.h>

/* A plane of luma is used where it lies; other formats are converted into `buffer`. */
static tsr_status find_gray(tsr_context *context, const tsr_image *image, const tsr_image *buffer,
                            tsr_image *gray)
{
    if (tsr_image_luma(image, gray) == TSR_OK)
        return TSR_OK;
    *gray = *buffer;
    return tsr_convert(context, image, gray);
}

static tsr_status print_corners(tsr_context *context, const tsr_frame *frame,
                                const tsr_image *buffer, tsr_error *error)
{
    tsr_image gray;
    tsr_corner corners[200];
    tsr_count count;
    tsr_status status = find_gray(context, &frame->image, buffer, &gray);
    if (status == TSR_OK)
        status = tsr_corners(context, &gray, NULL, corners, 200, &count);
    if (status != TSR_OK)
        return tsr_error_set(error, status, "%s", tsr_last_error(context));

    printf("frame %" PRIu64 ": %zu corners", frame->sequence, count.stored);
    if (count.stored > 0)
        printf(", the strongest at %g, %g", (double)corners[0].x, (double)corners[0].y);
    printf("\n");
    return TSR_OK;
}

static tsr_status watch(tsr_context *context, tsr_camera *camera, tsr_error *error)
{
    const tsr_camera_mode *mode = tsr_camera_granted(camera); /* perhaps not the size wished for */
    tsr_image buffer = {0};
    tsr_status status = tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &buffer, error);
    for (int i = 0; i < 100 && status == TSR_OK; i++) {
        const tsr_frame *frame = NULL;
        status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, error);
        if (status == TSR_OK)
            status = print_corners(context, frame, &buffer, error);
        tsr_camera_release(camera, frame);
    }
    tsr_image_free(&buffer);
    return status;
}

int main(int argc, char **argv)
{
    tsr_error error;
    tsr_context_params context_params = TSR_CONTEXT_DEFAULTS;
    context_params.error = &error;
    tsr_camera_params wishes = TSR_CAMERA_DEFAULTS;
    wishes.width = 640;
    wishes.height = 480;

    tsr_context *context = NULL;
    tsr_camera *camera = NULL;
    tsr_status status = tsr_context_create(&context_params, &context);
    if (status == TSR_OK)
        status = tsr_camera_open(argc > 1 ? argv[1] : "camera", &wishes, &camera, &error);
    if (status == TSR_OK)
        status = watch(context, camera, &error);
    if (status < TSR_OK) /* TSR_END, from a file, is no failure */
        fprintf(stderr, "%s\n", error.text);
    tsr_camera_close(camera);
    tsr_context_destroy(context);
    return status < TSR_OK;
}
