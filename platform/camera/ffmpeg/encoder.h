#ifndef TARSIER_CAMERA_FFMPEG_ENCODER_H
#define TARSIER_CAMERA_FFMPEG_ENCODER_H

#include "platform/camera/video_encoder.h"

extern const tsr_video_encoder ffmpeg_encoder;

#endif
