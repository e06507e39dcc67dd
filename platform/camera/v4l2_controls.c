/* A V4L2 device's frame rate, exposure and gain. What it lacks or refuses stays 0 in the mode. */
#include "platform/camera/v4l2.h"

enum {
    EXPOSURE_UNIT_US = 100
};

static double set_rate(const tsr_v4l2_device *device, double fps)
{
    struct v4l2_streamparm stream = {.type = device->type};
    struct v4l2_fract *period = &stream.parm.capture.timeperframe;
    if (fps > 0) {
        *period = (struct v4l2_fract){1000, (uint32_t)(fps * 1000 + 1e-3)};
        tsr_v4l2_call(device, VIDIOC_S_PARM, &stream);
    }
    if (tsr_v4l2_call(device, VIDIOC_G_PARM, &stream) != 0 || !period->numerator)
        return 0;
    return (double)period->denominator / period->numerator;
}

static bool find_control(const tsr_v4l2_device *device, uint32_t id, struct v4l2_queryctrl *range)
{
    *range = (struct v4l2_queryctrl){.id = id};
    return tsr_v4l2_call(device, VIDIOC_QUERYCTRL, range) == 0 &&
           !(range->flags & V4L2_CTRL_FLAG_DISABLED);
}

/* Sets the value in range that is nearest to *value, and reads it back. */
static bool set_control(const tsr_v4l2_device *device, uint32_t id, double *value,
                        tsr_v4l2_undo *undo)
{
    struct v4l2_queryctrl range;
    struct v4l2_control before = {.id = id};
    if (!find_control(device, id, &range) || tsr_v4l2_call(device, VIDIOC_G_CTRL, &before) != 0)
        return false;
    double rounded = *value < 0 ? *value - 0.5 : *value + 0.5;
    struct v4l2_control after = {id, rounded < range.minimum   ? range.minimum
                                     : rounded > range.maximum ? range.maximum
                                                               : (int32_t)rounded};
    if (tsr_v4l2_call(device, VIDIOC_S_CTRL, &after) != 0)
        return false;
    undo->controls[undo->count++] = before;
    tsr_v4l2_call(device, VIDIOC_G_CTRL, &after);
    *value = after.value;
    return true;
}

static int32_t set_exposure(const tsr_v4l2_device *device, int32_t exposure_us, tsr_v4l2_undo *undo)
{
    struct v4l2_queryctrl range;
    if (!find_control(device, V4L2_CID_EXPOSURE_ABSOLUTE, &range))
        return 0;
    double units = (double)exposure_us / EXPOSURE_UNIT_US;
    set_control(device, V4L2_CID_EXPOSURE_AUTO, &(double){V4L2_EXPOSURE_MANUAL}, undo);
    if (!set_control(device, V4L2_CID_EXPOSURE_ABSOLUTE, &units, undo))
        return 0;
    return units * EXPOSURE_UNIT_US < INT32_MAX ? (int32_t)units * EXPOSURE_UNIT_US : INT32_MAX;
}

/* V4L2's gain has no unit. This is libcamera's scale, so that both ways to a webcam agree: the
 * default is 1, and the scale is the steepest that stays within 0.5 to 4. */
static double units_per_gain_of(const struct v4l2_queryctrl *range)
{
    double upward = ((double)range->maximum - range->default_value) / (4 - 1);
    double downward = ((double)range->default_value - range->minimum) / (1 - 0.5);
    return upward > downward ? upward : downward;
}

static float set_gain(const tsr_v4l2_device *device, float gain, tsr_v4l2_undo *undo)
{
    struct v4l2_queryctrl range;
    if (!find_control(device, V4L2_CID_GAIN, &range))
        return 0;
    double units_per_gain = units_per_gain_of(&range);
    double units = range.default_value + ((double)gain - 1) * units_per_gain;
    set_control(device, V4L2_CID_AUTOGAIN, &(double){false}, undo);
    if (!set_control(device, V4L2_CID_GAIN, &units, undo))
        return 0;
    return units_per_gain > 0 ? (float)(1 + (units - range.default_value) / units_per_gain) : 1;
}

void tsr_v4l2_set_controls(const tsr_v4l2_device *device, tsr_source *source, tsr_v4l2_undo *undo)
{
    source->mode.fps = set_rate(device, source->params.fps);
    if (source->params.exposure_us > 0)
        source->mode.exposure_us = set_exposure(device, source->params.exposure_us, undo);
    if (source->params.gain > 0)
        source->mode.gain = set_gain(device, source->params.gain, undo);
}

/* Backwards, since a value can be set only while its automatic mode is off. */
void tsr_v4l2_undo_controls(const tsr_v4l2_device *device, tsr_v4l2_undo *undo)
{
    while (undo->count > 0)
        tsr_v4l2_call(device, VIDIOC_S_CTRL, &undo->controls[--undo->count]);
}
