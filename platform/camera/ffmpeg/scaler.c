#include "platform/camera/ffmpeg/scaler.h"

#include <libavutil/opt.h>
#include <libswscale/swscale.h>

int reserve_frame(AVFrame *frame, int width, int height, enum AVPixelFormat format)
{
    if (frame->width == width && frame->height == height && frame->format == format &&
        av_frame_is_writable(frame))
        return 0;
    av_frame_unref(frame);
    frame->width = width;
    frame->height = height;
    frame->format = format;
    return av_frame_get_buffer(frame, 0);
}

static bool same_coding(pixel_coding a, pixel_coding b)
{
    return a.format == b.format && a.matrix == b.matrix && a.is_full_range == b.is_full_range;
}

/* The ranges are set before the context starts, or it may settle on a plain copy. */
static int set_up(scaler *converter)
{
    const pixel_coding from = converter->from;
    const pixel_coding to = converter->to;
    struct SwsContext *context = converter->context = sws_alloc_context();
    if (!context)
        return AVERROR(ENOMEM);
    av_opt_set_int(context, "srcw", converter->width, 0);
    av_opt_set_int(context, "srch", converter->height, 0);
    av_opt_set_int(context, "dstw", converter->width, 0);
    av_opt_set_int(context, "dsth", converter->height, 0);
    av_opt_set_int(context, "src_format", from.format, 0);
    av_opt_set_int(context, "dst_format", to.format, 0);
    av_opt_set_int(context, "src_range", from.is_full_range, 0);
    av_opt_set_int(context, "dst_range", to.is_full_range, 0);
    av_opt_set_int(context, "sws_flags",
                   SWS_BILINEAR | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INT, 0);
    int code = sws_init_context(context, NULL, NULL);
    /* The result of this is -1 in FFmpeg 4 for any conversion from YUV to YUV, though it works. */
    if (code >= 0)
        sws_setColorspaceDetails(context, sws_getCoefficients((int)from.matrix), from.is_full_range,
                                 sws_getCoefficients((int)to.matrix), to.is_full_range, 0, 1 << 16,
                                 1 << 16);
    else
        scaler_free(converter);
    return code;
}

int scaler_convert(scaler *converter, const AVFrame *source, pixel_coding from,
                   AVFrame *destination, pixel_coding to)
{
    int code = reserve_frame(destination, source->width, source->height, to.format);
    if (code >= 0 && (!converter->context || converter->width != source->width ||
                      converter->height != source->height || !same_coding(converter->from, from) ||
                      !same_coding(converter->to, to))) {
        scaler_free(converter);
        *converter = (scaler){NULL, source->width, source->height, from, to};
        code = set_up(converter);
    }
    if (code >= 0)
        code = sws_scale(converter->context, (const uint8_t *const *)source->data, source->linesize,
                         0, source->height, destination->data, destination->linesize);
    return code < 0 ? code : 0;
}

void scaler_free(scaler *converter)
{
    sws_freeContext(converter->context);
    converter->context = NULL;
}
