#include "platform/camera/libcamera_webcam.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>

tsr_status tsr_webcam_open(tsr_webcam *webcam, const tsr_libcamera_module *module,
                           tsr_libcamera_session *session, tsr_error *error)
{
    glob_t nodes = {0};
    tsr_status status = tsr_device_error(error, ENODEV, "open the camera");
    size_t count = glob("/dev/video[0-9]*", 0, NULL, &nodes) == 0 ? nodes.gl_pathc : 0;
    for (size_t i = 0; i < count && status != TSR_OK; i++) {
        struct stat file;
        if (stat(nodes.gl_pathv[i], &file) != 0 || !module->has_node(session, file.st_rdev))
            continue;
        /* Its other node is for metadata, and fails to open as a camera. */
        tsr_v4l2_close_device(&webcam->node);
        (void)snprintf(webcam->path, sizeof webcam->path, "%s", nodes.gl_pathv[i]);
        status = tsr_v4l2_open_device(webcam->path, &webcam->node, error);
    }
    globfree(&nodes);
    return status;
}

/* uvcvideo lets only the descriptor that has set the rate stream, until that is closed. */
double tsr_webcam_set_rate(tsr_webcam *webcam, double fps)
{
    tsr_v4l2_device brief;
    bool is_open = tsr_v4l2_open_device(webcam->path, &brief, NULL) == TSR_OK;
    webcam->fps = is_open ? tsr_v4l2_set_rate(&brief, fps) : 0;
    tsr_v4l2_close_device(&brief);
    return webcam->fps;
}

void tsr_webcam_set_controls(tsr_webcam *webcam, const tsr_sensor_settings *wishes,
                             tsr_sensor_settings *granted)
{
    tsr_sensor_settings settings = *wishes;
    tsr_v4l2_lend_exposure(&webcam->node, wishes);
    tsr_v4l2_set_focus_and_balance(&webcam->node, &settings);
    settings.fps = webcam->fps;
    settings.exposure_us = granted->exposure_us;
    settings.gain = granted->gain;
    *granted = settings;
}

/* To try a format, the driver must ask the device. */
bool tsr_webcam_answers(const tsr_webcam *webcam)
{
    struct v4l2_format format = {.type = webcam->node.type};
    return tsr_v4l2_call(&webcam->node, VIDIOC_G_FMT, &format) == 0 &&
           tsr_v4l2_call(&webcam->node, VIDIOC_TRY_FMT, &format) == 0;
}
