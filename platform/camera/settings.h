/* Between a program's parameters and the settings that drivers take and report. */
#ifndef TARSIER_CAMERA_SETTINGS_H
#define TARSIER_CAMERA_SETTINGS_H

#include "platform/camera/capture.h"

#include <tarsier/camera.h>

enum {
    TSR_LEAST_SETTLING_MS = 1000, /* before a lock */
    TSR_MOST_SETTLING_MS = 3000
};

/* Checks a caller's parameters, which may be NULL or of an older version. */
tsr_status tsr_read_camera_params(const tsr_camera_params *given, tsr_camera_params *params,
                                  tsr_error *error);

/* Whether MJPEG can be decoded to it. */
bool tsr_is_jpeg_format(tsr_format format);

/* Whether they differ in anything that is a sensor's setting. */
bool tsr_controls_differ(const tsr_camera_params *a, const tsr_camera_params *b);

/* A camera starts without its locks, so that it finds the values to lock. */
bool tsr_has_locks(const tsr_camera_params *params);
tsr_camera_params tsr_without_locks(const tsr_camera_params *params);

tsr_sensor_settings tsr_wished_settings(const tsr_camera_params *params);

void tsr_note_granted(tsr_camera_mode *mode, const tsr_sensor_settings *granted);

/* Each frame reports the values that the sensor rounded to. Automatic settings stay 0. */
void tsr_note_reported(tsr_camera_mode *mode, const tsr_sensor_settings *reported);

/* Whether a camera that has just started has found its focus, and whatever is to be locked. */
bool tsr_has_settled(const tsr_camera_params *params, int64_t running_ms, bool is_focusing);

#endif
