/* Choosing a V4L2 device's format and size. */
#include "platform/camera/settings.h"
#include "platform/camera/v4l2.h"

#include <stdlib.h>

enum {
    USUAL_WIDTH = 640,
    USUAL_HEIGHT = 480
};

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
    const tsr_pixel_format *pixels = find_pixels(offer);
    bool has_format = !wishes->format || pixels->format == wishes->format ||
                      (pixels->is_jpeg && tsr_is_jpeg_format(wishes->format));
    double highest = highest_fps(device, picture);
    double needed = (wishes->fps > 0 ? wishes->fps : TSR_SMOOTH_FPS) * 0.99; /* 29.97 is 30 */
    return (distance){.other_format = !has_format,
                      .size = llabs((int64_t)picture->width - wishes->width) +
                              llabs((int64_t)picture->height - wishes->height),
                      .missing_fps = highest > 0 && highest < needed ? needed - highest : 0};
}

/* Without a wish for a size, the rate weighs more than the size. */
static bool is_more_usual(distance a, distance b)
{
    if (a.other_format == b.other_format && a.missing_fps != b.missing_fps)
        return a.missing_fps < b.missing_fps;
    return is_nearer(a, b);
}

/* Replaces the size in `wishes` by the nearest that the device lists as fast enough. Returns
 * whether that is the same. */
static bool find_fast_size(const tsr_v4l2_device *device, tsr_camera_params *wishes)
{
    const tsr_camera_params aim = *wishes;
    distance best = {0};
    bool found = false;
    for (int i = 0; i < TSR_PIXEL_FORMAT_COUNT; i++) {
        struct v4l2_frmsizeenum entry = {.pixel_format = tsr_pixel_formats[i].v4l2};
        for (; tsr_v4l2_call(device, VIDIOC_ENUM_FRAMESIZES, &entry) == 0; entry.index++) {
            if (entry.type != V4L2_FRMSIZE_TYPE_DISCRETE)
                break;
            const struct v4l2_format offer = {.fmt.pix = {.width = entry.discrete.width,
                                                          .height = entry.discrete.height,
                                                          .pixelformat = entry.pixel_format}};
            distance away = measure(device, &aim, &offer);
            if (found && !is_more_usual(away, best))
                continue;
            found = true;
            best = away;
            wishes->width = (int32_t)entry.discrete.width;
            wishes->height = (int32_t)entry.discrete.height;
        }
    }
    return best.size == 0;
}

/* The present size stays if it is fast enough; a webcam's largest seldom is. */
static void choose_size(const tsr_v4l2_device *device, const struct v4l2_pix_format *present,
                        tsr_camera_params *wishes)
{
    wishes->width = (int32_t)present->width;
    wishes->height = (int32_t)present->height;
    if (present->width && find_fast_size(device, wishes))
        return;
    wishes->width = USUAL_WIDTH;
    wishes->height = USUAL_HEIGHT;
    find_fast_size(device, wishes);
}

const tsr_pixel_format *tsr_v4l2_choose_format(const tsr_v4l2_device *device,
                                               const tsr_camera_params *wishes,
                                               struct v4l2_format *format)
{
    tsr_camera_params aim = *wishes;
    if (!aim.width)
        choose_size(device, &format->fmt.pix, &aim);
    bool found = find_pixels(format) != NULL;
    distance best = found ? measure(device, &aim, format) : (distance){0};
    for (int i = 0; i < TSR_PIXEL_FORMAT_COUNT; i++) {
        struct v4l2_format offer = {.type = device->type};
        offer.fmt.pix.width = (uint32_t)aim.width;
        offer.fmt.pix.height = (uint32_t)aim.height;
        offer.fmt.pix.pixelformat = tsr_pixel_formats[i].v4l2;
        offer.fmt.pix.field = V4L2_FIELD_NONE;
        if (!is_listed(device, tsr_pixel_formats[i].v4l2) ||
            tsr_v4l2_call(device, VIDIOC_TRY_FMT, &offer) != 0 ||
            offer.fmt.pix.pixelformat != tsr_pixel_formats[i].v4l2)
            continue;
        distance away = measure(device, &aim, &offer);
        if (found && !is_nearer(away, best))
            continue;
        found = true;
        best = away;
        *format = offer;
    }
    return find_pixels(format);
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
    if (!tsr_v4l2_choose_format(device, &source->params, &format))
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "the device offers no YUV, RGB, grey or MJPEG format; a raw sensor "
                             "needs libcamera, so try the source `camera`");
    failure = tsr_v4l2_call(device, VIDIOC_S_FMT, &format);
    return failure ? tsr_device_error(error, failure, "set the format")
                   : adopt(source, &format, error);
}
