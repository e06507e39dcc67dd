/* Finding and opening V4L2 devices. */
#include "platform/camera/v4l2.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum {
    VIDEO_MAJOR = 81,
    NEEDS_MEDIA_CONTROLLER = 0x20000000 /* V4L2_CAP_IO_MC, which older headers lack */
};

int tsr_v4l2_call(const tsr_v4l2_device *device, unsigned long request, void *argument)
{
    return TEMP_FAILURE_RETRY(ioctl(device->descriptor, request, argument)) == 0 ? 0 : errno;
}

/* A name that only looks like a device is claimed too, for a fitting message. */
bool tsr_v4l2_claims(const char *name)
{
    struct stat file;
    if (stat(name, &file) == 0)
        return S_ISCHR(file.st_mode) && major(file.st_rdev) == VIDEO_MAJOR;
    return strstr(name, "/dev/video") == name || strstr(name, "/dev/v4l/") == name;
}

static uint32_t abilities_of(const struct v4l2_capability *capability)
{
    return capability->capabilities & V4L2_CAP_DEVICE_CAPS ? capability->device_caps
                                                           : capability->capabilities;
}

/* Gives 0 or an errno value, which is ENOTTY for a device that is no camera. */
static int open_device(const char *path, tsr_v4l2_device *device)
{
    *device = (tsr_v4l2_device){.descriptor = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)};
    if (device->descriptor < 0)
        return errno;
    int failure = tsr_v4l2_call(device, VIDIOC_QUERYCAP, &device->capability);
    if (failure)
        return failure;
    uint32_t abilities = abilities_of(&device->capability);
    device->type = abilities & V4L2_CAP_VIDEO_CAPTURE_MPLANE ? V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE
                                                             : V4L2_BUF_TYPE_VIDEO_CAPTURE;
    bool captures = abilities & (V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE);
    return captures && abilities & V4L2_CAP_STREAMING ? 0 : ENOTTY;
}

tsr_status tsr_v4l2_open_device(const char *path, tsr_v4l2_device *device, tsr_error *error)
{
    int failure = open_device(path, device);
    if (failure == ENOTTY)
        return tsr_error_set(error, TSR_ERROR_DEVICE,
                             "this device captures no video; `tarsier info` lists those that do");
    return failure ? tsr_device_error(error, failure, "open the camera") : TSR_OK;
}

/* The receiver of a Pi 4 or older is "unicam", which a setting can make hide that flag. */
bool tsr_v4l2_needs_libcamera(const struct v4l2_capability *capability)
{
    return abilities_of(capability) & NEEDS_MEDIA_CONTROLLER ||
           strcmp((const char *)capability->driver, "unicam") == 0;
}

/* A Pi has a dozen nodes that are stages of its image processor: they have no input, or work only
 * once libcamera has linked them up. */
static bool works_alone(const tsr_v4l2_device *device)
{
    struct v4l2_input input = {0};
    return !(abilities_of(&device->capability) & NEEDS_MEDIA_CONTROLLER) &&
           tsr_v4l2_call(device, VIDIOC_ENUMINPUT, &input) == 0;
}

static bool describe_node(const char *path, tsr_camera_info *info)
{
    tsr_v4l2_device device;
    int failure = open_device(path, &device);
    bool is_camera = !failure && works_alone(&device);
    if (device.descriptor >= 0)
        close(device.descriptor);
    (void)snprintf(info->name, sizeof info->name, "%s", path);
    (void)snprintf(info->description, sizeof info->description, "%s",
                   is_camera ? (const char *)device.capability.card
                             : "no permission: join the group video");
    return is_camera || failure == EACCES;
}

tsr_status tsr_v4l2_describe(int32_t index, tsr_camera_info *info)
{
    glob_t nodes = {0};
    tsr_status status = TSR_END;
    if (glob("/dev/video{[0-9],[0-9][0-9],[0-9][0-9][0-9]}", GLOB_BRACE, NULL, &nodes) == 0)
        for (size_t i = 0; i < nodes.gl_pathc && status == TSR_END; i++)
            if (describe_node(nodes.gl_pathv[i], info) && index-- == 0)
                status = TSR_OK;
    globfree(&nodes);
    return status;
}
