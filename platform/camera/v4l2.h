/* The parts of the V4L2 source. */
#ifndef TARSIER_CAMERA_V4L2_H
#define TARSIER_CAMERA_V4L2_H

#include "platform/camera/live.h"

#include <linux/videodev2.h>

enum {
    TSR_SMOOTH_FPS = 24, /* without a wish, a camera counts as too slow below this */
    TSR_V4L2_CONTROL_COUNT = 10
};

typedef struct tsr_v4l2_device {
    int descriptor;
    uint32_t type; /* V4L2_BUF_TYPE_VIDEO_CAPTURE, or its _MPLANE */
    struct v4l2_capability capability;
    /* What controls held before they were changed, since a device keeps them from one program to
     * the next. The id of an unused entry is 0. */
    struct v4l2_control originals[TSR_V4L2_CONTROL_COUNT];
} tsr_v4l2_device;

/* Gives 0 or an errno value, and is not put off by signals. */
int tsr_v4l2_call(const tsr_v4l2_device *device, unsigned long request, void *argument);

bool tsr_v4l2_claims(const char *name);
tsr_status tsr_v4l2_describe(int32_t index, tsr_camera_info *info);

/* The descriptor is -1 or must be closed, whatever the status. */
tsr_status tsr_v4l2_open_device(const char *path, tsr_v4l2_device *device, tsr_error *error);

/* Whether the node is one stage of a camera module's pipeline, which libcamera has to set up. */
bool tsr_v4l2_needs_libcamera(const struct v4l2_capability *capability);

/* The format and size that come nearest to the wishes, or NULL if none can be read. `format` holds
 * the device's present one, which stays unless another is nearer, or else only its type. */
const tsr_pixel_format *tsr_v4l2_choose_format(const tsr_v4l2_device *device,
                                               const tsr_camera_params *wishes,
                                               struct v4l2_format *format);

/* Sets that format, and notes it in the source's mode. */
tsr_status tsr_v4l2_set_format(const tsr_v4l2_device *device, tsr_source *source, tsr_error *error);

/* Only while the stream is off. Returns the rate that the device took, or 0. */
double tsr_v4l2_set_rate(const tsr_v4l2_device *device, double fps);

/* These replace their part of the settings by what the device took. What is automatic goes back to
 * how it was found. */
void tsr_v4l2_set_exposure(tsr_v4l2_device *device, tsr_sensor_settings *settings);
void tsr_v4l2_set_focus_and_balance(tsr_v4l2_device *device, tsr_sensor_settings *settings);

/* In place of tsr_v4l2_set_exposure(), where libcamera sets them but would not put them back. */
void tsr_v4l2_lend_exposure(tsr_v4l2_device *device, const tsr_sensor_settings *settings);

/* Returns the part of the flip that the device does. */
tsr_camera_flip tsr_v4l2_set_flip(tsr_v4l2_device *device, tsr_camera_flip flip);

/* Puts all controls back, and closes the descriptor unless it is -1. */
void tsr_v4l2_close_device(tsr_v4l2_device *device);

#endif
