#include "platform/camera/ffmpeg_loader.h"
#include "platform/camera/module_loader.h"
#include "platform/common/errors.h"

const tsr_ffmpeg_module *tsr_load_ffmpeg(const char *limit, tsr_error *error)
{
    static const tsr_module_kind kind = {"FFmpeg", "ffmpeg-*.so", TSR_NAME_OF(TSR_FFMPEG_ENTRY)};
    char folder[PATH_MAX];
    tsr_error reason;
    const tsr_ffmpeg_module *module =
        tsr_load_module(&kind, tsr_find_module_folder(folder) ? folder : NULL, &reason);
    if (!module)
        tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                      "%s, and %s; install the package libtarsier1-ffmpeg, or run `sudo apt "
                      "install libavformat-dev libavcodec-dev libswscale-dev` and build again",
                      limit, reason.text);
    return module;
}
