/* Uses the libraries for cameras and files: takes a frame of the scene through a PNG file. */
#include <stdio.h>
#include <tarsier/camera.h>
#include <tarsier/io.h>

int main(void)
{
    tsr_camera_info info = TSR_CAMERA_INFO_INIT;
    (void)tsr_describe_camera(0, &info); /* loads the libcamera module */

    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.width = 64;
    params.height = 48;
    tsr_camera *camera = NULL;
    const tsr_frame *frame = NULL;
    tsr_image image = {0};
    tsr_error error;
    bool failed = tsr_camera_open("scene", &params, &camera, &error) != TSR_OK ||
                  tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error) != TSR_OK ||
                  tsr_image_save("snapshot.png", &frame->image, &error) != TSR_OK ||
                  tsr_image_load("snapshot.png", NULL, &image, &error) != TSR_OK;
    if (failed)
        puts(error.text);
    else
        printf("%dx%d\n", image.width, image.height);
    tsr_image_free(&image);
    tsr_camera_close(camera);
    return failed;
}
