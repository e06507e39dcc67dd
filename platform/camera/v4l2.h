/* The parts of the V4L2 source. */
#ifndef TARSIER_CAMERA_V4L2_H
#define TARSIER_CAMERA_V4L2_H

#include "platform/camera/live.h"

#include <linux/videodev2.h>

typedef struct tsr_v4l2_device {
    int descriptor;
    uint32_t type; /* V4L2_BUF_TYPE_VIDEO_CAPTURE, or its _MPLANE */
} tsr_v4l2_device;

/* What controls held before they were changed: a device keeps them from one program to the next. */
typedef struct tsr_v4l2_undo {
    struct v4l2_control controls[4];
    int count;
} tsr_v4l2_undo;

/* Gives 0 or an errno value, and is not put off by signals. */
int tsr_v4l2_call(const tsr_v4l2_device *device, unsigned long request, void *argument);

bool tsr_v4l2_claims(const char *name);
tsr_status tsr_v4l2_describe(int32_t index, tsr_camera_info *info);

/* The descriptor is -1 or must be closed, whatever the status. */
tsr_status tsr_v4l2_open_device(const char *path, tsr_v4l2_device *device, tsr_error *error);

/* These set what comes nearest to the source's wishes, and note the outcome in its mode. */
tsr_status tsr_v4l2_set_format(const tsr_v4l2_device *device, tsr_source *source, tsr_error *error);
void tsr_v4l2_set_controls(const tsr_v4l2_device *device, tsr_source *source, tsr_v4l2_undo *undo);

void tsr_v4l2_undo_controls(const tsr_v4l2_device *device, tsr_v4l2_undo *undo);

#endif
