/* A V4L2 device's frame rate and controls. What it lacks or refuses comes back as 0. */
#include "platform/camera/v4l2.h"

#include <unistd.h>

enum {
    USUAL_FPS = 30,
    EXPOSURE_UNIT_US = 100,
    /* V4L2's focus has no unit. Its range is taken to reach from infinity to 10 cm. */
    NEAREST_DIOPTRES = 10
};

/* A value that can be set only while the control for its automatic mode is `manual`. */
typedef struct control_pair {
    uint32_t value, mode;
    int32_t manual;
} control_pair;

static const control_pair exposure = {V4L2_CID_EXPOSURE_ABSOLUTE, V4L2_CID_EXPOSURE_AUTO,
                                      V4L2_EXPOSURE_MANUAL};
static const control_pair gain = {V4L2_CID_GAIN, V4L2_CID_AUTOGAIN, false};
static const control_pair focus = {V4L2_CID_FOCUS_ABSOLUTE, V4L2_CID_FOCUS_AUTO, false};
static const control_pair balance = {V4L2_CID_WHITE_BALANCE_TEMPERATURE,
                                     V4L2_CID_AUTO_WHITE_BALANCE, false};

static double read_rate(const tsr_v4l2_device *device)
{
    struct v4l2_streamparm stream = {.type = device->type};
    const struct v4l2_fract *period = &stream.parm.capture.timeperframe;
    if (tsr_v4l2_call(device, VIDIOC_G_PARM, &stream) != 0 || !period->numerator)
        return 0;
    return (double)period->denominator / period->numerator;
}

double tsr_v4l2_set_rate(const tsr_v4l2_device *device, double fps)
{
    if (fps > 0 || read_rate(device) < TSR_SMOOTH_FPS) {
        struct v4l2_streamparm stream = {.type = device->type};
        stream.parm.capture.timeperframe =
            (struct v4l2_fract){1000, (uint32_t)((fps > 0 ? fps : USUAL_FPS) * 1000 + 1e-3)};
        tsr_v4l2_call(device, VIDIOC_S_PARM, &stream);
    }
    return read_rate(device);
}

static bool find_control(const tsr_v4l2_device *device, uint32_t id, struct v4l2_queryctrl *range)
{
    *range = (struct v4l2_queryctrl){.id = id};
    return tsr_v4l2_call(device, VIDIOC_QUERYCTRL, range) == 0 &&
           !(range->flags & V4L2_CTRL_FLAG_DISABLED);
}

static bool read_control(const tsr_v4l2_device *device, uint32_t id, double *value)
{
    struct v4l2_control control = {.id = id};
    if (tsr_v4l2_call(device, VIDIOC_G_CTRL, &control) != 0)
        return false;
    *value = control.value;
    return true;
}

/* With an id of 0, an unused entry. */
static struct v4l2_control *find_original(tsr_v4l2_device *device, uint32_t id)
{
    for (int i = 0; i < TSR_V4L2_CONTROL_COUNT; i++)
        if (device->originals[i].id == id)
            return &device->originals[i];
    return NULL;
}

static void remember(tsr_v4l2_device *device, uint32_t id)
{
    struct v4l2_control *unused = find_original(device, 0);
    double value = 0;
    if (unused && !find_original(device, id) && read_control(device, id, &value))
        *unused = (struct v4l2_control){id, (int32_t)value};
}

static void put_back(tsr_v4l2_device *device, uint32_t id)
{
    struct v4l2_control *original = find_original(device, id);
    if (!original)
        return;
    tsr_v4l2_call(device, VIDIOC_S_CTRL, original);
    original->id = 0;
}

static void put_back_pair(tsr_v4l2_device *device, const control_pair *pair)
{
    put_back(device, pair->value);
    put_back(device, pair->mode);
}

/* Sets the value in range that is nearest to *value, and reads it back. */
static bool set_control(tsr_v4l2_device *device, uint32_t id, double *value)
{
    struct v4l2_queryctrl range;
    if (!find_control(device, id, &range))
        return false;
    remember(device, id);
    double rounded = *value < 0 ? *value - 0.5 : *value + 0.5;
    struct v4l2_control after = {id, rounded < range.minimum   ? range.minimum
                                     : rounded > range.maximum ? range.maximum
                                                               : (int32_t)rounded};
    return tsr_v4l2_call(device, VIDIOC_S_CTRL, &after) == 0 && read_control(device, id, value);
}

/* Returns the pair's mode afterwards. If that is TSR_FIXED, *value is what it holds. */
static tsr_control_mode set_pair(tsr_v4l2_device *device, const control_pair *pair,
                                 tsr_control_mode wish, double *value)
{
    struct v4l2_queryctrl range;
    if (wish == TSR_AUTOMATIC) {
        put_back_pair(device, pair);
        return TSR_AUTOMATIC;
    }
    if (wish == TSR_FIXED && !find_control(device, pair->value, &range))
        return TSR_AUTOMATIC;
    bool is_manual = set_control(device, pair->mode, &(double){pair->manual});
    if (wish == TSR_FIXED)
        return set_control(device, pair->value, value) ? TSR_FIXED : TSR_AUTOMATIC;
    if (read_control(device, pair->value, value))
        return TSR_FIXED;
    return is_manual ? TSR_LOCKED : TSR_AUTOMATIC;
}

static int32_t set_exposure(tsr_v4l2_device *device, int32_t exposure_us)
{
    double units = (double)exposure_us / EXPOSURE_UNIT_US;
    if (set_pair(device, &exposure, exposure_us ? TSR_FIXED : TSR_AUTOMATIC, &units) != TSR_FIXED)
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

static float set_gain(tsr_v4l2_device *device, float factor)
{
    struct v4l2_queryctrl range;
    if (!find_control(device, gain.value, &range))
        return 0;
    double units_per_gain = units_per_gain_of(&range);
    double units = range.default_value + ((double)factor - 1) * units_per_gain;
    if (set_pair(device, &gain, factor > 0 ? TSR_FIXED : TSR_AUTOMATIC, &units) != TSR_FIXED)
        return 0;
    return units_per_gain > 0 ? (float)(1 + (units - range.default_value) / units_per_gain) : 1;
}

void tsr_v4l2_set_exposure(tsr_v4l2_device *device, tsr_sensor_settings *settings)
{
    settings->exposure_us = set_exposure(device, settings->exposure_us);
    settings->gain = set_gain(device, settings->gain);
}

static void lend_pair(tsr_v4l2_device *device, const control_pair *pair, bool is_set)
{
    if (is_set) {
        remember(device, pair->value);
        remember(device, pair->mode);
    } else {
        put_back_pair(device, pair);
    }
}

void tsr_v4l2_lend_exposure(tsr_v4l2_device *device, const tsr_sensor_settings *settings)
{
    lend_pair(device, &exposure, settings->exposure_us > 0);
    lend_pair(device, &gain, settings->gain > 0);
}

void tsr_v4l2_set_focus_and_balance(tsr_v4l2_device *device, tsr_sensor_settings *settings)
{
    struct v4l2_queryctrl range;
    double units_per_dioptre = 1;
    if (find_control(device, focus.value, &range) && range.maximum > range.minimum)
        units_per_dioptre = ((double)range.maximum - range.minimum) / NEAREST_DIOPTRES;
    double units = range.minimum + (double)settings->dioptres * units_per_dioptre;
    settings->focus = set_pair(device, &focus, settings->focus, &units);
    settings->dioptres = (float)((units - range.minimum) / units_per_dioptre);

    double kelvin = settings->kelvin;
    settings->balance = set_pair(device, &balance, settings->balance, &kelvin);
    settings->kelvin = (int32_t)kelvin;
}

/* A board may have set a flip already, to make up for how the sensor is mounted. */
static bool toggle(tsr_v4l2_device *device, uint32_t id)
{
    double before = 0;
    if (!read_control(device, id, &before))
        return false;
    double after = before == 0;
    return set_control(device, id, &after) && after != before;
}

tsr_camera_flip tsr_v4l2_set_flip(tsr_v4l2_device *device, tsr_camera_flip flip)
{
    unsigned done = 0;
    if (flip & TSR_CAMERA_FLIP_H && toggle(device, V4L2_CID_HFLIP))
        done |= TSR_CAMERA_FLIP_H;
    if (flip & TSR_CAMERA_FLIP_V && toggle(device, V4L2_CID_VFLIP))
        done |= TSR_CAMERA_FLIP_V;
    return (tsr_camera_flip)done;
}

void tsr_v4l2_close_device(tsr_v4l2_device *device)
{
    if (device->descriptor < 0)
        return;
    put_back_pair(device, &exposure);
    put_back_pair(device, &gain);
    put_back_pair(device, &focus);
    put_back_pair(device, &balance);
    put_back(device, V4L2_CID_HFLIP);
    put_back(device, V4L2_CID_VFLIP);
    close(device->descriptor);
    device->descriptor = -1;
}
