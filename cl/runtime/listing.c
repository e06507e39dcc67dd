#include "cl/runtime/listing.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_PLATFORMS = 16,
    MAX_EXTENSIONS_TEXT = 16384
};

int32_t tsr_cl_list_devices(const tsr_cl_driver *cl, cl_device_id devices[TSR_CL_MAX_DEVICES])
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (cl->GetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    int32_t count = 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS && count < TSR_CL_MAX_DEVICES;
         i++) {
        cl_uint found = 0;
        if (cl->GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL,
                             (cl_uint)(TSR_CL_MAX_DEVICES - count), devices + count,
                             &found) == CL_SUCCESS)
            count = tsr_min(count + (int32_t)found, TSR_CL_MAX_DEVICES);
    }
    return count;
}

static void read_text(const tsr_cl_driver *cl, cl_device_id id, cl_device_info what, char *text,
                      size_t capacity)
{
    if (cl->GetDeviceInfo(id, what, capacity, text, NULL) != CL_SUCCESS)
        (void)snprintf(text, capacity, "unknown");
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' '; end--)
        text[end - 1] = '\0';
}

bool tsr_cl_has_extension(const tsr_cl_driver *cl, cl_device_id id, const char *name)
{
    char names[MAX_EXTENSIONS_TEXT];
    read_text(cl, id, CL_DEVICE_EXTENSIONS, names, sizeof names);
    const size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at, name)) != NULL; at += length)
        if (at[length] == ' ' || at[length] == '\0')
            return true;
    return false;
}

/* The full profile always has them; the embedded one only with an extension. */
static bool has_64_bit_integers(const tsr_cl_driver *cl, cl_device_id id)
{
    char profile[32];
    read_text(cl, id, CL_DEVICE_PROFILE, profile, sizeof profile);
    return strcmp(profile, "EMBEDDED_PROFILE") != 0 ||
           tsr_cl_has_extension(cl, id, "cles_khr_int64");
}

/* Software renderers may call themselves GPUs, as under clvk and older versions of Rusticl. */
static bool runs_on_cpu(const tsr_cl_driver *cl, cl_device_id id, const char *name)
{
    cl_device_type type = 0;
    (void)cl->GetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return (type & CL_DEVICE_TYPE_CPU) != 0 || strcasestr(name, "llvmpipe") ||
           strcasestr(name, "swiftshader");
}

void tsr_cl_describe_id(const tsr_cl_driver *cl, cl_device_id id, tsr_device_info *info)
{
    char version[256];
    char driver[256];
    read_text(cl, id, CL_DEVICE_NAME, info->name, sizeof info->name);
    read_text(cl, id, CL_DEVICE_VERSION, version, sizeof version);
    read_text(cl, id, CL_DRIVER_VERSION, driver, sizeof driver);
    (void)snprintf(info->description, sizeof info->description, "%.100s, driver %.140s", version,
                   driver);
    info->is_cpu = runs_on_cpu(cl, id, info->name);
}

/* How well a device suits the choice; 0 if not at all. A number is only ever an index. */
static int32_t rank(const char *choice, int32_t index, const tsr_device_info *info)
{
    const int32_t by_kind = info->is_cpu ? 1 : 2;
    if (!choice)
        return by_kind;
    if (choice[strspn(choice, "0123456789")] == '\0') {
        char number[16];
        (void)snprintf(number, sizeof number, "%d", index);
        return strcmp(choice, number) == 0;
    }
    if (strcasecmp(choice, info->name) == 0)
        return 3;
    return strcasestr(info->name, choice) || strcasestr(info->description, choice) ? by_kind : 0;
}

static tsr_status check_device(const tsr_cl_driver *cl, cl_device_id id, tsr_error *error)
{
    if (has_64_bit_integers(cl, id))
        return TSR_OK;
    tsr_device_info info = TSR_DEVICE_INFO_INIT;
    tsr_cl_describe_id(cl, id, &info);
    return TSR_FAIL(error, TSR_ERROR_DEVICE,
                    "%.80s has no 64-bit integers, which the kernels need; use a CPU back end",
                    info.name);
}

tsr_status tsr_cl_choose_device(const tsr_cl_driver *cl, const char *choice, cl_device_id *chosen,
                                tsr_error *error)
{
    cl_device_id devices[TSR_CL_MAX_DEVICES];
    const int32_t count = tsr_cl_list_devices(cl, devices);
    if (count == 0)
        return TSR_FAIL(error, TSR_ERROR_DEVICE, "no OpenCL driver here offers a device");
    char listing[384] = "";
    int32_t best_rank = 0;
    for (int32_t i = 0; i < count; i++) {
        tsr_device_info info = TSR_DEVICE_INFO_INIT;
        tsr_cl_describe_id(cl, devices[i], &info);
        const size_t used = strlen(listing);
        (void)snprintf(listing + used, sizeof listing - used, "%s%d (%.80s)", i ? ", " : "", i,
                       info.name);
        /* Among equals, a device that can run the kernels goes first. */
        const int32_t suits = 2 * rank(choice, i, &info);
        const int32_t own_rank = suits + (suits > 0 && has_64_bit_integers(cl, devices[i]));
        if (own_rank > best_rank) {
            best_rank = own_rank;
            *chosen = devices[i];
        }
    }
    if (best_rank == 0)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "the opencl back end has no device \"%s\" here; choose from %s", choice,
                        listing);
    return check_device(cl, *chosen, error);
}
