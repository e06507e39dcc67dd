/* A webcam's JPEG frames, decoded no further than needed. */
#ifndef TARSIER_CAMERA_MJPEG_H
#define TARSIER_CAMERA_MJPEG_H

#include <tarsier/image.h>

/* Fills a TSR_GRAY8, TSR_I420 or TSR_RGB image. False for damage or another size. */
bool tsr_decode_mjpeg(const uint8_t *bytes, size_t count, const tsr_image *image);

#endif
