#include "platform/camera/ffmpeg/demuxer.h"
#include "platform/camera/ffmpeg/tiff.h"
#include "platform/common/errors.h"
#include "platform/common/signature.h"

#include <libavutil/avstring.h>
#include <unistd.h>

/* The types that are read: only those that hold their own frames. A playlist, a concat script or a
 * description of a network stream would send FFmpeg elsewhere. */
#define STILLS "bmp_pipe,tiff_pipe,webp_pipe"
#define VIDEOS                                                                           \
    "mov,matroska,avi,mjpeg,mpjpeg,h264,hevc,m4v,mpegvideo,mpeg,mpegts,flv,asf,ogg,ivf," \
    "nut"

#if LIBAVFORMAT_VERSION_MAJOR < 59
typedef AVInputFormat input_format;
#else
typedef const AVInputFormat input_format;
#endif

enum {
    BUFFER_BYTES = 65536
};

static int read_bytes(void *opaque, uint8_t *bytes, int capacity)
{
    const demuxer *input = opaque;
    ssize_t count = read(input->descriptor, bytes, (size_t)capacity);
    if (count < 0)
        return AVERROR(errno);
    return count > 0 ? (int)count : AVERROR_EOF;
}

static int64_t seek(void *opaque, int64_t offset, int whence)
{
    const demuxer *input = opaque;
    if (whence & AVSEEK_SIZE)
        return input->file_bytes;
    off_t place = lseek(input->descriptor, offset, whence & ~AVSEEK_FORCE);
    return place < 0 ? AVERROR(errno) : place;
}

/* A QuickTime file, for one, can name another file that holds its frames. */
static int open_nothing(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                        AVDictionary **options)
{
    (void)format, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

int64_t padded_pixel_limit(uint64_t max_pixels)
{
    const uint64_t limit = max_pixels ? max_pixels : TSR_DEFAULT_MAX_PIXELS;
    return (int64_t)FFMIN(FFMIN(limit, INT_MAX) + 128 * (uint64_t)TSR_MAX_SIDE, INT_MAX);
}

static tsr_status unreadable(demuxer *input, int code, tsr_error *error)
{
    if (code == AVERROR(ENOMEM))
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    return tsr_error_set(error, TSR_ERROR_FORMAT, "the file is damaged or cut short (%s)",
                         log_cause(&input->log, code));
}

static tsr_status find_type(demuxer *input, input_format **type, tsr_error *error)
{
    input->file_bytes = lseek(input->descriptor, 0, SEEK_END);
    if (input->file_bytes < 0 || lseek(input->descriptor, 0, SEEK_SET) != 0)
        return tsr_system_error(error, "read");
    uint8_t *buffer = av_malloc(BUFFER_BYTES);
    if (buffer)
        input->io = avio_alloc_context(buffer, BUFFER_BYTES, 0, input, read_bytes, NULL, seek);
    if (!input->io) {
        av_free(buffer);
        return unreadable(input, AVERROR(ENOMEM), error);
    }
    /* FFmpeg's probe knows Motion JPEG only by three frames within its first megabyte. */
    uint8_t start[TSR_SIGNATURE_BYTES] = {0};
    if (pread(input->descriptor, start, sizeof start, 0) > 0 &&
        tsr_file_type_by_signature(start) == TSR_FILE_JPEG)
        *type = av_find_input_format("mjpeg");
    if (!*type && av_probe_input_buffer2(input->io, type, "", NULL, 0, 0) < 0)
        return tsr_error_set(error, TSR_ERROR_FORMAT,
                             "not a PNG, JPEG or any other picture or video that Tarsier reads");
    if (av_match_list((*type)->name, STILLS "," VIDEOS, ',') <= 0)
        return tsr_error_set(error, TSR_ERROR_FORMAT,
                             "not a picture or video that Tarsier reads, but of the type '%s'",
                             (*type)->name);
    return TSR_OK;
}

static int read_header(demuxer *input, input_format *type, double fps)
{
    input->format = avformat_alloc_context();
    if (!input->format)
        return AVERROR(ENOMEM);
    input->format->pb = input->io;
    input->format->io_open = open_nothing;
    AVDictionary *options = NULL;
    char rate[32];
    const AVRational fraction = av_d2q(fps, 1000000);
    (void)snprintf(rate, sizeof rate, "%d/%d", fraction.num, fraction.den);
    int code = av_dict_set(&options, "protocol_whitelist", "none", 0);
    if (code >= 0 && fps > 0)
        code = av_dict_set(&options, "framerate", rate, 0);
    if (code >= 0)
        code = avformat_open_input(&input->format, "", type, &options);
    av_dict_free(&options);
    return code;
}

/* This decodes a few frames, so it needs the limit too. */
static int study_streams(demuxer *input, uint64_t max_pixels)
{
    const unsigned count = input->format->nb_streams;
    AVDictionary **options = av_calloc(count + 1, sizeof(AVDictionary *));
    int code = options ? 0 : AVERROR(ENOMEM);
    for (unsigned i = 0; i < count && code >= 0; i++)
        code = av_dict_set_int(&options[i], "max_pixels", padded_pixel_limit(max_pixels), 0);
    if (code >= 0)
        code = avformat_find_stream_info(input->format, options);
    for (unsigned i = 0; options && i < count; i++)
        av_dict_free(&options[i]);
    av_free(options);
    return code;
}

/* A phone's HEIC photo is such a grid, of which a stream is only one tile. */
static bool is_tiled(const AVFormatContext *format)
{
#if LIBAVFORMAT_VERSION_MAJOR >= 61
    for (unsigned i = 0; i < format->nb_stream_groups; i++)
        if (format->stream_groups[i]->type == AV_STREAM_GROUP_PARAMS_TILE_GRID)
            return true;
#endif
    (void)format;
    return false;
}

static tsr_status choose_stream(demuxer *input, tsr_error *error)
{
    const int index = av_find_best_stream(input->format, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
    if (index < 0 || input->format->streams[index]->disposition & AV_DISPOSITION_ATTACHED_PIC)
        return tsr_error_set(error, TSR_ERROR_FORMAT, "the file holds no video");
    input->stream = input->format->streams[index];
    if (is_tiled(input->format))
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "a picture in tiles cannot be read; save it as JPEG or PNG");
    const char *refusal = tiff_inspect(input->descriptor).refusal;
    return refusal ? tsr_error_set(error, TSR_ERROR_UNSUPPORTED, "%s", refusal) : TSR_OK;
}

tsr_status demuxer_open(demuxer *input, tsr_ffmpeg_file *file, tsr_error *error)
{
    input->descriptor = file->descriptor;
    input_format *type = NULL;
    tsr_status status = find_type(input, &type, error);
    if (status != TSR_OK || !type)
        return status;
    int code = read_header(input, type, file->fps);
    input->log.demuxer = input->format;
    if (code >= 0)
        code = study_streams(input, file->max_pixels);
    status = code < 0 ? unreadable(input, code, error) : choose_stream(input, error);
    if (status != TSR_OK)
        return status;
    file->is_still = av_match_list(type->name, STILLS, ',') > 0;
    const double fps = av_q2d(av_guess_frame_rate(input->format, input->stream, NULL));
    file->fps = !file->is_still && fps >= 1e-3 && fps <= 1e6 ? fps : 0;
    return TSR_OK;
}

/* Shows a cut that falls just between two frames. */
static bool index_passes_the_end(const demuxer *input)
{
    AVStream *stream = input->stream;
#if LIBAVFORMAT_VERSION_MAJOR < 59
    const AVIndexEntry *last =
        stream->nb_index_entries > 0 ? &stream->index_entries[stream->nb_index_entries - 1] : NULL;
#else
    const AVIndexEntry *last =
        avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
#endif
    return last && last->pos > input->file_bytes - last->size;
}

int demuxer_read(demuxer *input, AVPacket *packet)
{
    int code = 0;
    while ((code = av_read_frame(input->format, packet)) >= 0) {
        const bool is_video = packet->stream_index == input->stream->index;
        const bool is_corrupt = packet->flags & AV_PKT_FLAG_CORRUPT;
        /* A recording of a broadcast can start with frames that refer to earlier ones. */
        input->has_key_frame |= is_video && packet->flags & AV_PKT_FLAG_KEY;
        if (is_video && input->has_key_frame && !is_corrupt)
            return 0;
        av_packet_unref(packet);
        if (is_corrupt && is_video && input->has_key_frame)
            return AVERROR_INVALIDDATA;
        input->log.ended_early |= is_corrupt && input->io->eof_reached;
    }
    if (code == AVERROR_EOF && (input->log.ended_early || index_passes_the_end(input)))
        return AVERROR_INVALIDDATA;
    return code;
}

const int32_t *demuxer_display_matrix(const demuxer *input)
{
#if LIBAVFORMAT_VERSION_INT < AV_VERSION_INT(60, 16, 100)
    const void *matrix = av_stream_get_side_data(input->stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#else
    const AVCodecParameters *codec = input->stream->codecpar;
    const AVPacketSideData *found = av_packet_side_data_get(
        codec->coded_side_data, codec->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const void *matrix = found ? found->data : NULL;
#endif
    return matrix ? matrix : tiff_inspect(input->descriptor).display_matrix;
}

void demuxer_close(demuxer *input)
{
    input->log.demuxer = NULL;
    avformat_close_input(&input->format);
    if (input->io)
        av_freep(&input->io->buffer);
    avio_context_free(&input->io);
}
