#include "cl/runtime/driver.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#if UINTPTR_MAX > UINT32_MAX
#define ANDROID_LIBRARIES "/vendor/lib64/"
#else
#define ANDROID_LIBRARIES "/vendor/lib/"
#endif

#define FUNCTION_ENTRY(name) {"cl" #name, offsetof(tsr_cl_driver, name)},
static const struct {
    const char *name;
    size_t offset;
} functions[] = {TSR_FOR_EACH_CL_FUNCTION(FUNCTION_ENTRY)};

static tsr_status load_library(tsr_cl_driver *driver, const char *path, tsr_error *error)
{
    /* Drivers leave threads and exit handlers behind, so their code must stay. */
    driver->library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!driver->library)
        return TSR_FAIL(error, TSR_ERROR_DEVICE, "no OpenCL driver is installed: %s", dlerror());
    for (size_t i = 0; i < TSR_COUNT_OF(functions); i++) {
        void *address = dlsym(driver->library, functions[i].name);
        if (!address) {
            tsr_cl_unload_driver(driver);
            return TSR_FAIL(error, TSR_ERROR_DEVICE, "%s is no OpenCL 1.2 driver: it lacks %s",
                            path ? path : "the program", functions[i].name);
        }
        memcpy((char *)driver + functions[i].offset, &address, sizeof address);
    }
    return TSR_OK;
}

/* A loader may be installed without knowing of the vendor's library, and then has no platform. */
static bool load_if_useful(tsr_cl_driver *driver, const char *path)
{
    cl_uint platforms = 0;
    if (load_library(driver, path, NULL) == TSR_OK &&
        driver->GetPlatformIDs(0, NULL, &platforms) == CL_SUCCESS && platforms > 0)
        return true;
    tsr_cl_unload_driver(driver);
    return false;
}

tsr_status tsr_cl_load_driver(tsr_cl_driver *driver, tsr_error *error)
{
    static const char *const libraries[] = {"libOpenCL.so.1",
                                            "libOpenCL.so",
                                            "libmali.so",
                                            "libGLES_mali.so",
                                            (ANDROID_LIBRARIES "libOpenCL.so"),
                                            (ANDROID_LIBRARIES "egl/libGLES_mali.so")};
    const char *chosen = tsr_cl_setting("TARSIER_OPENCL_LIBRARY");
    if (chosen && *chosen)
        return load_library(driver, chosen, error);
    /* The program's own driver comes first: that is how Oclgrind and tracers get in. */
    if (dlsym(RTLD_DEFAULT, "clGetPlatformIDs") && load_if_useful(driver, NULL))
        return TSR_OK;
    for (size_t i = 0; i < TSR_COUNT_OF(libraries); i++)
        if (load_if_useful(driver, libraries[i]))
            return TSR_OK;
    /* The usual library tells best what is missing: itself, or a device. */
    return load_library(driver, libraries[0], error);
}

void tsr_cl_unload_driver(tsr_cl_driver *driver)
{
    if (driver->library)
        dlclose(driver->library);
    driver->library = NULL;
}

const char *tsr_cl_setting(const char *name)
{
    return getauxval(AT_SECURE) ? NULL : getenv(name);
}

tsr_status tsr_cl_check(tsr_error *error, cl_int code, const char *action)
{
    tsr_status status = TSR_ERROR_DEVICE;
    const char *cause = "the driver failed";
    switch (code) {
    case CL_SUCCESS:
        return TSR_OK;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
        status = TSR_ERROR_MEMORY;
        cause = "out of device memory";
        break;
    case CL_OUT_OF_HOST_MEMORY:
        status = TSR_ERROR_MEMORY;
        cause = "the driver is out of memory";
        break;
    /* OpenCL has no code for a reset or unplugged GPU; drivers answer with one of these. */
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
        cause = "the device was lost or is out of resources";
        break;
    default:
        break;
    }
    return TSR_FAIL(error, status, "could not %s: %s (OpenCL error %d)", action, cause, code);
}
