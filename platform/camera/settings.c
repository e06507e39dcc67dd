#include "platform/camera/settings.h"

#include "core/base/params.h"
#include "platform/common/errors.h"

static tsr_status check_params(const tsr_camera_params *params, tsr_error *error)
{
    if ((params->width || params->height) &&
        tsr_check_picture_size(params->width, params->height, params->max_pixels, error) != TSR_OK)
        return TSR_ERROR_INVALID;
    if (params->format && tsr_format_planes(params->format) == 0)
        return tsr_error_set(error, TSR_ERROR_INVALID, "format %d is unknown", (int)params->format);
    if (params->fps != 0 && !(params->fps >= 1e-3 && params->fps <= 1e6))
        return tsr_error_set(error, TSR_ERROR_INVALID, "fps is %g; it must be 0.001 to 1000000",
                             params->fps);
    if (params->exposure_us < 0)
        return tsr_error_set(error, TSR_ERROR_INVALID, "exposure_us is %d; it must be 0 or more",
                             params->exposure_us);
    if (params->gain != 0 && !(params->gain >= 1 && params->gain <= 1e6f))
        return tsr_error_set(error, TSR_ERROR_INVALID, "gain is %g; it must be 1 to 1000000",
                             (double)params->gain);
    if (params->open_timeout_ms < TSR_WAIT_FOREVER)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "open_timeout_ms is %d; it must be 0 or more, or TSR_WAIT_FOREVER",
                             params->open_timeout_ms);
    if (params->patience_ms < 0)
        return tsr_error_set(error, TSR_ERROR_INVALID, "patience_ms is %d; it must be 0 or more",
                             params->patience_ms);
    return TSR_OK;
}

static tsr_status check_picture_settings(const tsr_camera_params *params, tsr_error *error)
{
    if ((unsigned)params->flip > TSR_CAMERA_FLIP_HV)
        return tsr_error_set(error, TSR_ERROR_INVALID, "flip %d is unknown", (int)params->flip);
    if (params->focus_m != 0 && params->focus_m != TSR_CAMERA_LOCK && !(params->focus_m >= 0.001f))
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "focus_m is %g; it must be 0.001 or more, 0 or TSR_CAMERA_LOCK",
                             (double)params->focus_m);
    if (params->white_balance_k < TSR_CAMERA_LOCK)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "white_balance_k is %d; it must be 0 or more, or TSR_CAMERA_LOCK",
                             params->white_balance_k);
    if ((params->sensor_width || params->sensor_height || params->sensor_bits) &&
        (params->sensor_width < 1 || params->sensor_height < 1 || params->sensor_bits < 0))
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "the sensor mode is %dx%d with %d bits; it needs a width and a height",
                             params->sensor_width, params->sensor_height, params->sensor_bits);
    if (params->jpeg_format && !tsr_is_jpeg_format(params->jpeg_format))
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "jpeg_format must be TSR_GRAY8, TSR_I420, TSR_RGB or 0");
    return TSR_OK;
}

tsr_status tsr_read_camera_params(const tsr_camera_params *given, tsr_camera_params *params,
                                  tsr_error *error)
{
    *params = (tsr_camera_params)TSR_CAMERA_DEFAULTS;
    tsr_status status = tsr_read_params(error, given, params, sizeof *params);
    if (status == TSR_OK)
        status = check_params(params, error);
    return status == TSR_OK ? check_picture_settings(params, error) : status;
}

bool tsr_is_jpeg_format(tsr_format format)
{
    return format == TSR_GRAY8 || format == TSR_I420 || format == TSR_RGB;
}

bool tsr_controls_differ(const tsr_camera_params *a, const tsr_camera_params *b)
{
    return a->fps != b->fps || a->exposure_us != b->exposure_us || a->gain != b->gain ||
           a->focus_m != b->focus_m || a->white_balance_k != b->white_balance_k;
}

bool tsr_has_locks(const tsr_camera_params *params)
{
    return params->focus_m == TSR_CAMERA_LOCK || params->white_balance_k == TSR_CAMERA_LOCK;
}

tsr_camera_params tsr_without_locks(const tsr_camera_params *params)
{
    tsr_camera_params unlocked = *params;
    if (unlocked.focus_m == TSR_CAMERA_LOCK)
        unlocked.focus_m = 0;
    if (unlocked.white_balance_k == TSR_CAMERA_LOCK)
        unlocked.white_balance_k = 0;
    return unlocked;
}

static tsr_control_mode mode_of(double wish)
{
    if (wish > 0)
        return TSR_FIXED;
    return wish < 0 ? TSR_LOCKED : TSR_AUTOMATIC;
}

tsr_sensor_settings tsr_wished_settings(const tsr_camera_params *params)
{
    const bool is_near = params->focus_m > 0 && params->focus_m < TSR_CAMERA_INFINITY;
    return (tsr_sensor_settings){.fps = params->fps,
                                 .exposure_us = params->exposure_us,
                                 .gain = params->gain,
                                 .focus = mode_of((double)params->focus_m),
                                 .dioptres = is_near ? 1 / params->focus_m : 0,
                                 .balance = mode_of(params->white_balance_k),
                                 .kelvin = params->white_balance_k};
}

static float focus_m_of(const tsr_sensor_settings *settings)
{
    if (settings->focus != TSR_FIXED)
        return settings->focus == TSR_LOCKED ? TSR_CAMERA_LOCK : 0;
    return settings->dioptres * TSR_CAMERA_INFINITY > 1 ? 1 / settings->dioptres
                                                        : TSR_CAMERA_INFINITY;
}

static int32_t white_balance_k_of(const tsr_sensor_settings *settings)
{
    if (settings->balance != TSR_FIXED)
        return settings->balance == TSR_LOCKED ? TSR_CAMERA_LOCK : 0;
    return settings->kelvin;
}

void tsr_note_granted(tsr_camera_mode *mode, const tsr_sensor_settings *granted)
{
    mode->fps = granted->fps;
    mode->exposure_us = granted->exposure_us;
    mode->gain = granted->gain;
    mode->focus_m = focus_m_of(granted);
    mode->white_balance_k = white_balance_k_of(granted);
}

void tsr_note_reported(tsr_camera_mode *mode, const tsr_sensor_settings *reported)
{
    if (reported->fps > 0)
        mode->fps = reported->fps;
    if (reported->exposure_us > 0 && mode->exposure_us > 0)
        mode->exposure_us = reported->exposure_us;
    if (reported->gain > 0 && mode->gain > 0)
        mode->gain = reported->gain;
    if (reported->focus == TSR_FIXED && mode->focus_m != 0)
        mode->focus_m = focus_m_of(reported);
    if (reported->balance == TSR_FIXED && mode->white_balance_k != 0)
        mode->white_balance_k = reported->kelvin;
}

bool tsr_has_settled(const tsr_camera_params *params, int64_t running_ms, bool is_focusing)
{
    const bool awaits_focus = is_focusing && params->focus_m <= 0;
    return running_ms >= TSR_MOST_SETTLING_MS ||
           (!awaits_focus && (!tsr_has_locks(params) || running_ms >= TSR_LEAST_SETTLING_MS));
}
