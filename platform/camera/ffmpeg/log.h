/* FFmpeg's error codes say little, and the cause is in its log. During the module's calls that log
 * is caught for the error's text. What else in the process uses FFmpeg is still printed. */
#ifndef TARSIER_CAMERA_FFMPEG_LOG_H
#define TARSIER_CAMERA_FFMPEG_LOG_H

#include <libavformat/avformat.h>
#include <stdbool.h>

enum {
    /* As a codec's log_level_offset, silences its own threads. */
    LOG_SILENCE = AV_LOG_TRACE + 8
};

typedef struct ffmpeg_log {
    char first_error[160];
    const AVFormatContext *demuxer; /* optional */
    bool ended_early;               /* the demuxer complained at the end of the file */
} ffmpeg_log;

/* Catches this thread's messages from now on; NULL ends that. */
void log_catch(ffmpeg_log *log);

/* The first error that was logged, or else the meaning of the code. */
const char *log_cause(ffmpeg_log *log, int code);

#endif
