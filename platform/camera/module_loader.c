#include "platform/camera/module_loader.h"
#include "platform/common/errors.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char anchor = 1; /* an address within this library */

/* The folder of the shared library that holds this code, or else of the program. */
static bool find_own_folder(char folder[PATH_MAX])
{
    Dl_info symbol;
    struct link_map *object = NULL;
    bool in_library =
        dladdr1(&anchor, &symbol, (void **)&object, RTLD_DL_LINKMAP) && object && object->l_name[0];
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

bool tsr_find_module_folder(char folder[PATH_MAX])
{
    const char *chosen = secure_getenv("TARSIER_MODULES");
    if (chosen && chosen[0])
        return is_module_folder(chosen, "", folder);
    static const char *const nearby[] = {("/../" TSR_LIBDIR "/tarsier"), "/../lib/tarsier",
                                         "/tarsier"};
    char own[PATH_MAX];
    if (find_own_folder(own)) {
        for (size_t i = 0; i < sizeof nearby / sizeof nearby[0]; i++)
            if (is_module_folder(own, nearby[i], folder))
                return true;
        /* The GStreamer plugin lies one folder below the libraries. */
        if (fnmatch("*/gstreamer-1.0", own, 0) == 0 && is_module_folder(own, "/../tarsier", folder))
            return true;
    }
    /* The Debian packages put a build under /usr, whatever prefix it was configured with. */
    return is_module_folder(TSR_FULL_LIBDIR, "/tarsier", folder) ||
           is_module_folder("/usr/" TSR_LIBDIR, "/tarsier", folder);
}

static const void *try_module(const tsr_module_kind *kind, const char *folder, const char *name,
                              tsr_error *reason)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX)
        return NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library) {
        tsr_error_set(reason, TSR_ERROR_UNSUPPORTED,
                      "%s is missing, or not the version of this build (%.120s)", kind->library,
                      dlerror());
        return NULL;
    }
    const void *module = dlsym(library, kind->entry);
    if (!module)
        tsr_error_set(reason, TSR_ERROR_UNSUPPORTED, "%.120s is from another Tarsier", name);
    dlclose(library);
    return module;
}

const void *tsr_load_module(const tsr_module_kind *kind, const char *folder, tsr_error *reason)
{
    tsr_error_set(reason, TSR_ERROR_UNSUPPORTED, "this build has no %s module", kind->library);
    const void *module = NULL;
    struct dirent **entries = NULL;
    /* Newest first: an upgrade can leave the old libcamera behind, without its tuning files. */
    for (int i = folder ? scandir(folder, &entries, NULL, versionsort) : 0; i-- > 0;) {
        if (!module && fnmatch(kind->files, entries[i]->d_name, 0) == 0)
            module = try_module(kind, folder, entries[i]->d_name, reason);
        free(entries[i]);
    }
    free(entries);
    return module;
}
