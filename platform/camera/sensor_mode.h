/* Choosing how a raw sensor is read out. */
#ifndef TARSIER_CAMERA_SENSOR_MODE_H
#define TARSIER_CAMERA_SENSOR_MODE_H

#include "platform/camera/capture.h"

#include <tarsier/camera.h>

/* Takes the mode that the wishes name, or else the one with the widest view at the wished rate.
 * Wishes without a size are given one that shows all of that view. `count` is at least 1. */
tsr_status tsr_choose_sensor_mode(const tsr_sensor_mode *modes, int count,
                                  tsr_camera_params *wishes, tsr_sensor_mode *chosen,
                                  tsr_error *error);

#endif
