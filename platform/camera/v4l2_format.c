/* Choosing a V4L2 device's format and size. */
#include "platform/camera/v4l2.h"

#include <stdlib.h>

/* Without a wish, a format counts as too slow below this: a webcam's raw formats often are. */
static const double smooth_fps = 24;

static bool is_multiplanar(const struct v4l2_format *format)
{
    return format->type == V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
}

/* Both layouts start with width, height, pixelformat, field, so `pix` serves to read and write
 * those four. */
_Static_assert(offsetof(struct v4l2_pix_format, field) ==
                   offsetof(struct v4l2_pix_format_mplane, field),
               "the layouts start alike");

static const tsr_pixel_format *find_pixels(const struct v4l2_format *format)
{
    for (int i = 0; i < TSR_PIXEL_FORMAT_COUNT; i++)
        if (tsr_pixel_formats[i].v4l2 == format->fmt.pix.pixelformat)
            return &tsr_pixel_formats[i];
    return NULL;
}

/* Trying a format can take a webcam a good part of a second; this asks only the driver. */
static bool is_listed(const tsr_v4l2_device *device, uint32_t code)
{
    struct v4l2_fmtdesc entry = {.type = device->type};
    for (; tsr_v4l2_call(device, VIDIOC_ENUM_FMT, &entry) == 0; entry.index++)
        if (entry.pixelformat == code)
            return true;
    return false;
}

/* 0 if the driver does not say. */
static double highest_fps(const tsr_v4l2_device *device, const struct v4l2_pix_format *picture)
{
    struct v4l2_frmivalenum entry = {
        .pixel_format = picture->pixelformat, .width = picture->width, .height = picture->height};
    double highest = 0;
    for (; tsr_v4l2_call(device, VIDIOC_ENUM_FRAMEINTERVALS, &entry) == 0; entry.index++) {
        bool discrete = entry.type == V4L2_FRMIVAL_TYPE_DISCRETE;
        struct v4l2_fract period = discrete ? entry.discrete : entry.stepwise.min;
        double fps = period.numerator ? (double)period.denominator / period.numerator : 0;
        highest = fps > highest ? fps : highest;
        if (!discrete)
            break;
    }
    return highest;
}

/* How far an offer is from the wishes; the members are in order of weight. */
typedef struct distance {
    bool other_format;
    int64_t size;
    double missing_fps;
} distance;

static bool is_nearer(distance a, distance b)
{
    if (a.other_format != b.other_format)
        return b.other_format;
    return a.size != b.size ? a.size < b.size : a.missing_fps < b.missing_fps;
}

static distance measure(const tsr_v4l2_device *device, const tsr_camera_params *wishes,
                        const struct v4l2_format *offer)
{
    const struct v4l2_pix_format *picture = &offer->fmt.pix;
    double highest = highest_fps(device, picture);
    double needed = (wishes->fps > 0 ? wishes->fps : smooth_fps) * 0.99; /* 29.97 serves for 30 */
    return (distance){.other_format =
                          wishes->format && find_pixels(offer)->format != wishes->format,
                      .size = llabs((int64_t)picture->width - wishes->width) +
                              llabs((int64_t)picture->height - wishes->height),
                      .missing_fps = highest > 0 && highest < needed ? needed - highest : 0};
}

/* Replaces the device's present format only by a nearer one, so that a set-up made with other
 * tools stays. False if the device has no format that can be read. */
static bool choose(const tsr_v4l2_device *device, tsr_camera_params wishes,
                   struct v4l2_format *format)
{
    if (!wishes.width) {
        wishes.width = (int32_t)format->fmt.pix.width;
        wishes.height = (int32_t)format->fmt.pix.height;
    }
    bool found = find_pixels(format) != NULL;
    distance best = found ? measure(device, &wishes, format) : (distance){0};
    for (int i = 0; i < TSR_PIXEL_FORMAT_COUNT; i++) {
        struct v4l2_format offer = {.type = device->type};
        offer.fmt.pix.width = (uint32_t)wishes.width;
        offer.fmt.pix.height = (uint32_t)wishes.height;
        offer.fmt.pix.pixelformat = tsr_pixel_formats[i].v4l2;
        offer.fmt.pix.field = V4L2_FIELD_NONE;
        if (!is_listed(device, tsr_pixel_formats[i].v4l2) ||
            tsr_v4l2_call(device, VIDIOC_TRY_FMT, &offer) != 0 ||
            offer.fmt.pix.pixelformat != tsr_pixel_formats[i].v4l2)
            continue;
        distance away = measure(device, &wishes, &offer);
        if (found && !is_nearer(away, best))
            continue;
        found = true;
        best = away;
        *format = offer;
    }
    return found;
}

static tsr_status adopt(tsr_source *source, const struct v4l2_format *format, tsr_error *error)
{
    tsr_live *live = source->state;
    const struct v4l2_pix_format *single = &format->fmt.pix;
    const struct v4l2_pix_format_mplane *multi = &format->fmt.pix_mp;
    bool multiplanar = is_multiplanar(format);
    live->memory_planes = multiplanar ? multi->num_planes : 1;
    const tsr_pixel_format *pixels = find_pixels(format);
    if (!pixels || live->memory_planes < 1 || live->memory_planes > TSR_MOST_PLANES)
        return tsr_error_set(error, TSR_ERROR_DEVICE, "the driver went back on its offer");
    for (int p = 0; p < live->memory_planes; p++)
        live->strides[p] = multiplanar ? multi->plane_fmt[p].bytesperline : single->bytesperline;
    if (!live->strides[0] && single->width <= TSR_MAX_SIDE)
        live->strides[0] = (uint32_t)tsr_plane_row_bytes(pixels->format, 0, (int32_t)single->width);

    uint32_t encoding = multiplanar ? multi->ycbcr_enc : single->ycbcr_enc;
    uint32_t range = multiplanar ? multi->quantization : single->quantization;
    uint32_t space = multiplanar ? multi->colorspace : single->colorspace;
    if (encoding == V4L2_YCBCR_ENC_DEFAULT)
        encoding = V4L2_MAP_YCBCR_ENC_DEFAULT(space);
    bool full_range = range == V4L2_QUANTIZATION_DEFAULT ? space == V4L2_COLORSPACE_JPEG
                                                         : range == V4L2_QUANTIZATION_FULL_RANGE;
    bool bt709 = encoding == V4L2_YCBCR_ENC_709 || encoding == V4L2_YCBCR_ENC_XV709;
    return tsr_live_set_picture(source, pixels, single->width, single->height, bt709, full_range,
                                error);
}

tsr_status tsr_v4l2_set_format(const tsr_v4l2_device *device, tsr_source *source, tsr_error *error)
{
    struct v4l2_format format = {.type = device->type};
    int failure = tsr_v4l2_call(device, VIDIOC_G_FMT, &format);
    if (failure)
        return tsr_device_error(error, failure, "read the format");
    if (!choose(device, source->params, &format))
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "the device offers no YUV, RGB, grey or MJPEG format; a raw sensor "
                             "needs libcamera, so try the source `camera`");
    failure = tsr_v4l2_call(device, VIDIOC_S_FMT, &format);
    return failure ? tsr_device_error(error, failure, "set the format")
                   : adopt(source, &format, error);
}
