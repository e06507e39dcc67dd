/* Finds the libcamera module that fits this machine. */
#ifndef TARSIER_CAMERA_LIBCAMERA_LOADER_H
#define TARSIER_CAMERA_LIBCAMERA_LOADER_H

#include "platform/camera/libcamera/module.h"

#include <tarsier/status.h>

/* NULL if there is none, and then the error says how to get one. A module is never unloaded: the
 * thread of a camera that was lost lives on in it. */
const tsr_libcamera_module *tsr_load_libcamera(tsr_error *error);

#endif
