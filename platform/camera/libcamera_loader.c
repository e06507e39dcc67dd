#include "platform/camera/libcamera_loader.h"
#include "platform/camera/module_loader.h"
#include "platform/common/errors.h"

const tsr_libcamera_module *tsr_load_libcamera(tsr_error *error)
{
    static const tsr_module_kind kind = {"libcamera", "libcamera-*.so",
                                         TSR_NAME_OF(TSR_LIBCAMERA_ENTRY)};
    char folder[PATH_MAX];
    if (!tsr_find_module_folder(folder)) {
        tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                      "the folder of the libcamera module is missing; copy the build's lib/tarsier "
                      "along with bin/, or name it in TARSIER_MODULES");
        return NULL;
    }
    tsr_error reason;
    const tsr_libcamera_module *module = tsr_load_module(&kind, folder, &reason);
    if (!module)
        tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                      "%s; run `sudo apt install g++ pkg-config libcamera-dev libcamera-ipa`, "
                      "then %s/build-libcamera-module",
                      reason.text, folder);
    return module;
}
