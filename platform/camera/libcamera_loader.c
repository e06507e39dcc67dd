#include "platform/camera/libcamera_loader.h"
#include "platform/common/errors.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/io.h>
#include <unistd.h>

#define TEXT_OF(name) #name
#define NAME_OF(macro) TEXT_OF(macro)

static const char builder[] = "build-libcamera-module";

/* The folder of the shared library that holds this code, or else of the program. */
static bool find_own_folder(char folder[PATH_MAX])
{
    Dl_info symbol;
    struct link_map *object = NULL;
    bool in_library =
        dladdr1(builder, &symbol, (void **)&object, RTLD_DL_LINKMAP) && object && object->l_name[0];
    if (!realpath(in_library ? object->l_name : "/proc/self/exe", folder))
        return false;
    *strrchr(folder, '/') = '\0';
    return true;
}

static bool is_module_folder(const char *start, const char *rest, char folder[PATH_MAX])
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s%s/.", start, rest) < PATH_MAX && realpath(path, folder);
}

static bool find_module_folder(char folder[PATH_MAX])
{
    const char *chosen = secure_getenv("TARSIER_MODULES");
    if (chosen && chosen[0])
        return is_module_folder(chosen, "", folder);
    static const char *const nearby[] = {"/../lib/tarsier", ("/../" TSR_LIBDIR "/tarsier"),
                                         "/tarsier"};
    char own[PATH_MAX];
    if (find_own_folder(own))
        for (size_t i = 0; i < sizeof nearby / sizeof nearby[0]; i++)
            if (is_module_folder(own, nearby[i], folder))
                return true;
    /* The Debian packages put a build under /usr, whatever prefix it was configured with. */
    return is_module_folder(TSR_FULL_LIBDIR, "/tarsier", folder) ||
           is_module_folder("/usr/" TSR_LIBDIR, "/tarsier", folder);
}

static int is_module(const struct dirent *entry)
{
    return fnmatch("libcamera-*.so", entry->d_name, 0) == 0;
}

static const tsr_libcamera_module *try_module(const char *folder, const char *name,
                                              tsr_error *reason)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX)
        return NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library) {
        tsr_error_set(reason, TSR_ERROR_UNSUPPORTED,
                      "libcamera is missing, or not the version of this build (%.120s)", dlerror());
        return NULL;
    }
    const tsr_libcamera_module *module = dlsym(library, NAME_OF(TSR_LIBCAMERA_ENTRY));
    if (!module)
        tsr_error_set(reason, TSR_ERROR_UNSUPPORTED, "%.120s is from another Tarsier", name);
    dlclose(library);
    return module;
}

const tsr_libcamera_module *tsr_load_libcamera(tsr_error *error)
{
    char folder[PATH_MAX];
    if (!find_module_folder(folder)) {
        tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                      "the folder of the libcamera module is missing; copy the build's lib/tarsier "
                      "along with bin/, or name it in TARSIER_MODULES");
        return NULL;
    }
    tsr_error reason = {"this build has no libcamera module"};
    const tsr_libcamera_module *module = NULL;
    struct dirent **entries = NULL;
    /* Newest first: an upgrade can leave the old libcamera behind, without its tuning files. */
    for (int i = scandir(folder, &entries, is_module, versionsort); i-- > 0;) {
        if (!module)
            module = try_module(folder, entries[i]->d_name, &reason);
        free(entries[i]);
    }
    free(entries);
    if (!module)
        tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                      "%s; run `sudo apt install g++ pkg-config libcamera-dev libcamera-ipa`, "
                      "then %s/%s",
                      reason.text, folder, builder);
    return module;
}
