/* Writes compressed video, in such a way that any start of the file plays. */
#include "platform/camera/ffmpeg/encoder.h"
#include "platform/camera/color_space.h"
#include "platform/camera/ffmpeg/log.h"
#include "platform/camera/ffmpeg/scaler.h"
#include "platform/common/errors.h"

#include <libavcodec/avcodec.h>
#include <libavutil/imgutils.h>

#if LIBAVFORMAT_VERSION_MAJOR < 61
typedef uint8_t written_byte;
#else
typedef const uint8_t written_byte;
#endif

enum {
    BUFFER_BYTES = 65536,
    QUANTIZER = 3 /* for the codecs that have no constant quality */
};

/* MP4 and Matroska are written in pieces of a second that each stand alone. A muxer passes over the
 * options of the others. */
static const char muxer_options[] = "movflags=empty_moov+default_base_moof:frag_duration=1000000:"
                                    "cluster_time_limit=1000";

typedef struct encoder {
    FILE *stream;
    int write_failure; /* an errno value */
    AVFormatContext *format;
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *given, *converted;
    pixel_coding from, to;
    scaler converter;
    int64_t next_pts; /* the least that the next frame can have */
    ffmpeg_log log;
} encoder;

static int write_bytes(void *opaque, written_byte *bytes, int count)
{
    encoder *video = opaque;
    if (fwrite(bytes, 1, (size_t)count, video->stream) == (size_t)count &&
        fflush(video->stream) == 0)
        return count;
    video->write_failure = errno;
    return AVERROR(errno);
}

static int64_t seek(void *opaque, int64_t offset, int whence)
{
    const encoder *video = opaque;
    if (whence & AVSEEK_SIZE)
        return AVERROR(ENOSYS);
    return fseeko(video->stream, offset, whence & ~AVSEEK_FORCE) == 0 ? ftello(video->stream)
                                                                      : AVERROR(errno);
}

/* Ends each call of the encoder. */
static tsr_status conclude(encoder *video, int code, tsr_error *error)
{
    log_catch(NULL);
    errno = code == AVERROR(ENOMEM) ? ENOMEM : video->write_failure;
    if (errno != 0)
        return tsr_system_error(error, "write");
    if (code < 0)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "FFmpeg cannot encode this video (%s); a .y4m file takes any",
                             log_cause(&video->log, code));
    return TSR_OK;
}

static pixel_coding coding_of(const tsr_image *image)
{
    static const struct {
        tsr_format format;
        enum AVPixelFormat pixels;
        bool is_yuv;
    } formats[] = {{TSR_GRAY8, AV_PIX_FMT_GRAY8, false}, {TSR_RGB, AV_PIX_FMT_RGB24, false},
                   {TSR_BGR, AV_PIX_FMT_BGR24, false},   {TSR_RGBA, AV_PIX_FMT_RGBA, false},
                   {TSR_BGRA, AV_PIX_FMT_BGRA, false},   {TSR_NV12, AV_PIX_FMT_NV12, true},
                   {TSR_NV21, AV_PIX_FMT_NV21, true},    {TSR_I420, AV_PIX_FMT_YUV420P, true},
                   {TSR_YUYV, AV_PIX_FMT_YUYV422, true}, {TSR_UYVY, AV_PIX_FMT_UYVY422, true}};
    for (size_t i = 0; i < FF_ARRAY_ELEMS(formats); i++) {
        if (formats[i].format != image->format)
            continue;
        if (!formats[i].is_yuv)
            return (pixel_coding){formats[i].pixels, AVCOL_SPC_RGB, true};
        return (pixel_coding){formats[i].pixels,
                              tsr_is_bt709(image->color_space) ? AVCOL_SPC_BT709
                                                               : AVCOL_SPC_SMPTE170M,
                              tsr_is_full_range(image->color_space)};
    }
    return (pixel_coding){.format = AV_PIX_FMT_NONE};
}

/* The matrix is marked, and is also the one that a player which ignores marks assumes. */
static pixel_coding choose_coding(enum AVCodecID codec, const tsr_image *image)
{
    if (codec == AV_CODEC_ID_MJPEG)
        return (pixel_coding){AV_PIX_FMT_YUVJ420P, AVCOL_SPC_SMPTE170M, true};
    /* H.264 has no 4:2:0 of an odd size. */
    const bool needs_444 = codec == AV_CODEC_ID_H264 && (image->width % 2 || image->height % 2);
    return (pixel_coding){needs_444 ? AV_PIX_FMT_YUV444P : AV_PIX_FMT_YUV420P,
                          tsr_usually_bt709(image->height) ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M,
                          false};
}

/* Fast enough for a board, and no frames are held back, which a power cut would lose. */
static const char *codec_options(enum AVCodecID codec)
{
    if (codec == AV_CODEC_ID_H264)
        return "preset=veryfast:tune=zerolatency:crf=20";
    if (codec == AV_CODEC_ID_VP9 || codec == AV_CODEC_ID_VP8)
        return "deadline=realtime:cpu-used=6:lag-in-frames=0:crf=20:b=0";
    return "flags=+qscale";
}

static void set_clock(AVCodecContext *codec, double fps)
{
    codec->framerate = av_d2q(fps, UINT16_MAX);
    codec->time_base = av_inv_q(codec->framerate);
    codec->gop_size = (int)FFMIN(2 * fps + 1, 300);
    if (codec->codec_id == AV_CODEC_ID_MJPEG)
        return; /* AVI counts in whole frames */
    /* Ticks fine enough for any timestamp, of which a frame still takes a whole number. */
    codec->time_base.num = 1;
    while (codec->time_base.den < 10000)
        codec->time_base.den *= 2;
}

static int open_codec(encoder *video, const tsr_image *first, double fps)
{
    const AVOutputFormat *container = video->format->oformat;
    /* AVI cannot mark a colour matrix, and JPEG has only one. */
    const enum AVCodecID id =
        strcmp(container->name, "avi") == 0 ? AV_CODEC_ID_MJPEG : container->video_codec;
    const AVCodec *kind = avcodec_find_encoder(id);
    if (!kind)
        return AVERROR_ENCODER_NOT_FOUND;
    AVCodecContext *codec = video->codec = avcodec_alloc_context3(kind);
    if (!codec)
        return AVERROR(ENOMEM);
    video->to = choose_coding(id, first);
    if (video->from.matrix == AVCOL_SPC_RGB)
        video->from.matrix = video->to.matrix;
    codec->width = first->width;
    codec->height = first->height;
    codec->pix_fmt = video->to.format;
    codec->colorspace = video->to.matrix;
    codec->color_range = video->to.is_full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    codec->color_primaries = AVCOL_PRI_BT709; /* sRGB's */
    codec->color_trc = AVCOL_TRC_BT709;
    codec->thread_count = 0;
    codec->thread_type = FF_THREAD_SLICE;
    if (container->flags & AVFMT_GLOBALHEADER)
        codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    set_clock(codec, fps);
    AVDictionary *options = NULL;
    int code = av_dict_parse_string(&options, codec_options(id), "=", ":", 0);
    if (code >= 0)
        code = avcodec_open2(codec, kind, &options);
    codec->log_level_offset = LOG_SILENCE; /* only now, so that a refusal has its cause */
    av_dict_free(&options);
    return code;
}

static int write_header(encoder *video, bool can_seek)
{
    AVFormatContext *format = video->format;
    AVStream *stream = avformat_new_stream(format, NULL);
    uint8_t *buffer = av_malloc(BUFFER_BYTES);
    if (stream && buffer)
        format->pb = avio_alloc_context(buffer, BUFFER_BYTES, 1, video, NULL, write_bytes,
                                        can_seek ? seek : NULL);
    if (!stream || !format->pb) {
        av_free(buffer);
        return AVERROR(ENOMEM);
    }
    format->flush_packets = 1;
    stream->time_base = video->codec->time_base;
    stream->avg_frame_rate = video->codec->framerate;
    AVDictionary *options = NULL;
    int code = avcodec_parameters_from_context(stream->codecpar, video->codec);
    if (code >= 0)
        code = av_dict_parse_string(&options, muxer_options, "=", ":", 0);
    if (code >= 0)
        code = avformat_write_header(format, &options);
    av_dict_free(&options);
    return code;
}

static tsr_status start(const tsr_video_plan *plan, const tsr_image *first, void **state,
                        tsr_error *error)
{
    encoder *video = *state = av_mallocz(sizeof *video);
    if (!video)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    video->stream = plan->stream;
    video->from = coding_of(first);
    if (video->from.format == AV_PIX_FMT_NONE)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "compressed video cannot hold %s",
                             first->format == TSR_GRAY16 ? "16-bit grey; a .y4m file can"
                                                         : "signed or floating-point values");
    log_catch(&video->log);
    video->packet = av_packet_alloc();
    video->given = av_frame_alloc();
    video->converted = av_frame_alloc();
    int code = video->packet && video->given && video->converted
                   ? avformat_alloc_output_context2(&video->format, NULL, plan->container, NULL)
                   : AVERROR(ENOMEM);
    if (code >= 0)
        code = open_codec(video, first, plan->fps);
    if (code >= 0)
        code = write_header(video, plan->is_file);
    return conclude(video, code, error);
}

/* A NULL frame drains the codec. */
static int encode(encoder *video, const AVFrame *frame)
{
    AVCodecContext *codec = video->codec;
    AVPacket *packet = video->packet;
    int code = avcodec_send_frame(codec, frame);
    while (code >= 0 && (code = avcodec_receive_packet(codec, packet)) >= 0) {
        packet->duration = av_rescale_q(1, av_inv_q(codec->framerate), codec->time_base);
        av_packet_rescale_ts(packet, codec->time_base, video->format->streams[0]->time_base);
        code = av_write_frame(video->format, packet);
        av_packet_unref(packet);
    }
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF ? 0 : code;
}

/* Copied first, since FFmpeg's conversions read past the end of a row. */
static int convert(encoder *video, const tsr_image *image)
{
    AVFrame *given = video->given;
    const enum AVPixelFormat format = video->from.format;
    int code = reserve_frame(given, image->width, image->height, format);
    for (int i = 0; code >= 0 && i < av_pix_fmt_count_planes(format); i++) {
        const size_t row_bytes = (size_t)av_image_get_linesize(format, image->width, i);
        const ptrdiff_t rows = i > 0 ? (image->height + 1) / 2 : image->height;
        for (ptrdiff_t y = 0; y < rows; y++)
            memcpy(given->data[i] + y * given->linesize[i],
                   (const uint8_t *)image->planes[i].data + y * image->planes[i].stride, row_bytes);
    }
    return code < 0
               ? code
               : scaler_convert(&video->converter, given, video->from, video->converted, video->to);
}

/* Later than the frame before even on the container's clock, which may be the coarser. */
static int64_t next_pts(encoder *video, int64_t time_ns)
{
    const AVRational tick = video->codec->time_base;
    const int64_t pts =
        FFMAX(av_rescale_q(time_ns, (AVRational){1, 1000000000}, tick), video->next_pts);
    video->next_pts =
        pts + av_rescale_q_rnd(1, video->format->streams[0]->time_base, tick, AV_ROUND_UP);
    return pts;
}

static tsr_status write_frame(void *state, const tsr_image *image, int64_t time_ns,
                              tsr_error *error)
{
    encoder *video = state;
    log_catch(&video->log);
    int code = convert(video, image);
    if (code >= 0) {
        video->converted->pts = next_pts(video, time_ns);
        video->converted->quality = QUANTIZER * FF_QP2LAMBDA;
        code = encode(video, video->converted);
    }
    return conclude(video, code, error);
}

static tsr_status finish(void *state, tsr_error *error)
{
    encoder *video = state;
    log_catch(&video->log);
    int code = encode(video, NULL);
    if (code >= 0)
        code = av_write_trailer(video->format);
    return conclude(video, code, error);
}

static void destroy(void *state)
{
    encoder *video = state;
    log_catch(&video->log);
    AVIOContext *io = video->format ? video->format->pb : NULL;
    avformat_free_context(video->format);
    if (io)
        av_freep(&io->buffer);
    avio_context_free(&io);
    avcodec_free_context(&video->codec);
    av_packet_free(&video->packet);
    av_frame_free(&video->given);
    av_frame_free(&video->converted);
    scaler_free(&video->converter);
    log_catch(NULL);
    av_free(video);
}

const tsr_video_encoder ffmpeg_encoder = {start, write_frame, finish, destroy};
