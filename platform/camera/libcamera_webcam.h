/* libcamera has no control for a webcam's rate, focus or white balance. Its V4L2 node has. */
#ifndef TARSIER_CAMERA_LIBCAMERA_WEBCAM_H
#define TARSIER_CAMERA_LIBCAMERA_WEBCAM_H

#include "platform/camera/libcamera/module.h"
#include "platform/camera/v4l2.h"

typedef struct tsr_webcam {
    tsr_v4l2_device node;
    char path[32];
    double fps;
} tsr_webcam;

/* Finds and opens the node of a session's camera. */
tsr_status tsr_webcam_open(tsr_webcam *webcam, const tsr_libcamera_module *module,
                           tsr_libcamera_session *session, tsr_error *error);

/* Only while libcamera's stream is off. Returns the rate that the webcam took, or 0. */
double tsr_webcam_set_rate(tsr_webcam *webcam, double fps);

/* Adds to what libcamera has granted. */
void tsr_webcam_set_controls(tsr_webcam *webcam, const tsr_sensor_settings *wishes,
                             tsr_sensor_settings *granted);

/* False once it is unplugged. */
bool tsr_webcam_answers(const tsr_webcam *webcam);

#endif
