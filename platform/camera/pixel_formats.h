/* The formats that drivers deliver and Tarsier can read. */
#ifndef TARSIER_CAMERA_PIXEL_FORMATS_H
#define TARSIER_CAMERA_PIXEL_FORMATS_H

#include <tarsier/image.h>

typedef struct tsr_pixel_format {
    uint32_t v4l2;      /* its four-character code there */
    uint32_t libcamera; /* and there, or 0 */
    tsr_format format;  /* for JPEG, what it is decoded to unless another is wished */
    bool v_before_u;
    bool is_jpeg;
    uint8_t unused_bits; /* at the top of each sample of TSR_GRAY16 */
} tsr_pixel_format;

enum {
    TSR_PIXEL_FORMAT_COUNT = 23
};

/* Best first: a plane of luma needs no conversion, and JPEG needs the most. */
extern const tsr_pixel_format tsr_pixel_formats[TSR_PIXEL_FORMAT_COUNT];

#endif
