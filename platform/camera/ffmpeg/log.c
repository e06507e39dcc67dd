#include "platform/camera/ffmpeg/log.h"

#include <string.h>

static _Thread_local ffmpeg_log *current;

__attribute__((format(printf, 3, 0))) static void on_message(void *sender, int level,
                                                             const char *format, va_list arguments)
{
    ffmpeg_log *log = current;
    if (!log) {
        av_log_default_callback(sender, level, format, arguments);
        return;
    }
    if (level > AV_LOG_ERROR)
        return;
    if (sender && sender == log->demuxer && log->demuxer->pb->eof_reached)
        log->ended_early = true;
    if (!log->first_error[0]) {
        (void)vsnprintf(log->first_error, sizeof log->first_error, format, arguments);
        log->first_error[strcspn(log->first_error, "\n")] = '\0';
    }
}

__attribute__((constructor)) static void install(void)
{
    av_log_set_callback(on_message);
}

void log_catch(ffmpeg_log *log)
{
    current = log;
}

const char *log_cause(ffmpeg_log *log, int code)
{
    if (!log->first_error[0])
        av_strerror(code, log->first_error, sizeof log->first_error);
    return log->first_error;
}
