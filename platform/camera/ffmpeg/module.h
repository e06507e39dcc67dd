/* The interface of the module that talks to FFmpeg's libraries. It is never told a file's name,
 * only given the open file, so no name can be taken for a protocol or a pattern. */
#ifndef TARSIER_CAMERA_FFMPEG_MODULE_H
#define TARSIER_CAMERA_FFMPEG_MODULE_H

#include "platform/camera/video_encoder.h"

/* The one symbol of the module. Count it up with any change to this file or to video_encoder.h. */
#define TSR_FFMPEG_ENTRY tsr_ffmpeg_module_1

typedef struct tsr_ffmpeg_reader tsr_ffmpeg_reader;

typedef struct tsr_ffmpeg_file {
    int descriptor; /* of a regular file; the caller closes it after the reader */
    uint64_t max_pixels;
    double fps;    /* for a stream that has no times, or 0; open() sets it to the real rate */
    bool is_still; /* set by open() */
} tsr_ffmpeg_file;

typedef struct tsr_ffmpeg_frame {
    tsr_image image;         /* upright; lasts until the next read() */
    tsr_image deep_color[3]; /* as in tsr_file_details */
    int64_t timestamp_ns;    /* from the first frame; negative if unknown */
    int32_t gray16_white;
} tsr_ffmpeg_frame;

typedef struct tsr_ffmpeg_module {
    /* Sets *reader to NULL, or to what close() takes, even if it fails. */
    tsr_status (*open)(tsr_ffmpeg_file *file, tsr_ffmpeg_reader **reader, tsr_error *error);
    tsr_status (*read)(tsr_ffmpeg_reader *reader, tsr_ffmpeg_frame *frame, tsr_error *error);
    void (*close)(tsr_ffmpeg_reader *reader);

    const tsr_video_encoder *encoder;
} tsr_ffmpeg_module;

#endif
