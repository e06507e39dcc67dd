/* The packets of a file's one video stream. Nothing but that file is ever read. */
#ifndef TARSIER_CAMERA_FFMPEG_DEMUXER_H
#define TARSIER_CAMERA_FFMPEG_DEMUXER_H

#include "platform/camera/ffmpeg/log.h"
#include "platform/camera/ffmpeg/module.h"

/* Starts zeroed. */
typedef struct demuxer {
    int descriptor;
    int64_t file_bytes;
    AVIOContext *io;
    AVFormatContext *format;
    AVStream *stream;
    bool has_key_frame;
    ffmpeg_log log;
} demuxer;

/* Also fills in the rest of *file. Call demuxer_close() even if it fails. */
tsr_status demuxer_open(demuxer *input, tsr_ffmpeg_file *file, tsr_error *error);

/* Gives 0, AVERROR_EOF at the end of a whole file, or another of FFmpeg's error codes. */
int demuxer_read(demuxer *input, AVPacket *packet);

/* How the container says to turn the frames; NULL if it does not. */
const int32_t *demuxer_display_matrix(const demuxer *input);

/* The limit to give FFmpeg, which counts its padding too. */
int64_t padded_pixel_limit(uint64_t max_pixels);

void demuxer_close(demuxer *input);

#endif
