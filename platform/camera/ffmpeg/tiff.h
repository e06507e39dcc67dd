/* What FFmpeg passes over in a TIFF's first directory. */
#ifndef TARSIER_CAMERA_FFMPEG_TIFF_H
#define TARSIER_CAMERA_FFMPEG_TIFF_H

#include <stdint.h>

typedef struct tiff_facts {
    const char *refusal;           /* why it would be read wrongly, or NULL */
    const int32_t *display_matrix; /* for its orientation, or NULL */
} tiff_facts;

/* Zeros if the file is no TIFF, or is damaged, which the decoder then reports. */
tiff_facts tiff_inspect(int descriptor);

#endif
