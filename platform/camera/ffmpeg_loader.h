/* Finds the FFmpeg module that fits this machine. */
#ifndef TARSIER_CAMERA_FFMPEG_LOADER_H
#define TARSIER_CAMERA_FFMPEG_LOADER_H

#include "platform/camera/ffmpeg/module.h"

/* NULL if there is none. The error then starts with `limit`, which says what works without the
 * module, and names the packages. */
const tsr_ffmpeg_module *tsr_load_ffmpeg(const char *limit, tsr_error *error);

#endif
