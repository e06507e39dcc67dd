/* The module's entry, and the decoding of packets into frames. */
#include "platform/camera/ffmpeg/demuxer.h"
#include "platform/camera/ffmpeg/encoder.h"
#include "platform/camera/ffmpeg/picture.h"
#include "platform/common/errors.h"

#include <inttypes.h>
#include <libavcodec/avcodec.h>

struct tsr_ffmpeg_reader {
    demuxer input;
    uint64_t max_pixels;
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *decoded;
    picture_maker maker;
    int ending;  /* what the demuxer ended with; told once the decoder has given all its frames */
    int failure; /* lasts, so that no frame after damage passes for a sound one */
    uint64_t frames;
    int64_t first_timestamp;
};

static tsr_status report(tsr_ffmpeg_reader *reader, int code, tsr_error *error)
{
    if (code == AVERROR_EOF)
        return TSR_END;
    if (code == AVERROR(ENOMEM))
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    const char *cause = log_cause(&reader->input.log, code);
    if (reader->frames == 0)
        return tsr_error_set(error, TSR_ERROR_FORMAT,
                             "the file is damaged or cut short, or FFmpeg cannot decode it (%s)",
                             cause);
    return tsr_error_set(error, TSR_ERROR_FORMAT,
                         "the video is damaged or cut short after %" PRIu64 " whole frames (%s)",
                         reader->frames, cause);
}

/* Decoders hide damage. H.264's and the older MPEGs' mark the frames that they patched, reliably so
 * only on one thread. HEVC's and JPEG's mark none, and must be told to give up. The others are not
 * told that, since they would then refuse harmless flaws too. */
static void ask_to_report_damage(AVCodecContext *decoder)
{
    const enum AVCodecID id = decoder->codec_id;
    if (id == AV_CODEC_ID_HEVC || id == AV_CODEC_ID_MJPEG)
        decoder->err_recognition |= AV_EF_EXPLODE;
    const bool takes_threads =
        id == AV_CODEC_ID_HEVC || id == AV_CODEC_ID_VP9 || id == AV_CODEC_ID_AV1;
    decoder->thread_count = takes_threads ? 0 : 1;
    decoder->log_level_offset = takes_threads ? LOG_SILENCE : 0;
}

static tsr_status open_decoder(tsr_ffmpeg_reader *reader, tsr_error *error)
{
    const AVStream *stream = reader->input.stream;
    const AVCodecParameters *coded = stream->codecpar;
    if (coded->width > 0 &&
        tsr_check_picture_size(coded->width, coded->height, reader->max_pixels, error) != TSR_OK)
        return TSR_ERROR_FORMAT;
    const AVCodec *codec = avcodec_find_decoder(coded->codec_id);
    if (!codec)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "this FFmpeg has no decoder for its video (%s)",
                             avcodec_get_name(coded->codec_id));
    AVCodecContext *decoder = reader->decoder = avcodec_alloc_context3(codec);
    reader->packet = av_packet_alloc();
    reader->decoded = av_frame_alloc();
    if (!decoder || !reader->packet || !reader->decoded ||
        avcodec_parameters_to_context(decoder, coded) < 0)
        return report(reader, AVERROR(ENOMEM), error);
    decoder->pkt_timebase = stream->time_base;
    decoder->max_pixels = padded_pixel_limit(reader->max_pixels);
    decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    decoder->idct_algo = FF_IDCT_SIMPLE; /* processors' own differ in the last bit */
    ask_to_report_damage(decoder);
    const int code = avcodec_open2(decoder, codec, NULL);
    return code < 0 ? report(reader, code, error) : TSR_OK;
}

static tsr_status open_reader(tsr_ffmpeg_file *file, tsr_ffmpeg_reader **opened, tsr_error *error)
{
    tsr_ffmpeg_reader *reader = *opened = av_mallocz(sizeof *reader);
    if (!reader)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    reader->max_pixels = file->max_pixels;
    reader->first_timestamp = AV_NOPTS_VALUE;
    log_catch(&reader->input.log);
    tsr_status status = demuxer_open(&reader->input, file, error);
    if (status == TSR_OK) {
        reader->maker.is_still = file->is_still;
        reader->maker.display_matrix = demuxer_display_matrix(&reader->input);
        status = open_decoder(reader, error);
    }
    log_catch(NULL);
    return status;
}

static int decode(tsr_ffmpeg_reader *reader)
{
    int code = 0;
    while ((code = avcodec_receive_frame(reader->decoder, reader->decoded)) == AVERROR(EAGAIN)) {
        reader->ending = demuxer_read(&reader->input, reader->packet);
        /* An empty packet stands for a dropped frame, and would be taken for the end. */
        if (reader->ending == 0 && reader->packet->size == 0)
            code = 0;
        else
            code = avcodec_send_packet(reader->decoder, reader->ending ? NULL : reader->packet);
        av_packet_unref(reader->packet);
        if (code < 0)
            return code;
    }
    if (code < 0)
        return code == AVERROR_EOF && reader->ending ? reader->ending : code;
    const AVFrame *frame = reader->decoded;
    /* Of a broken strip in a TIFF, only the log tells. */
    const bool is_partial = reader->maker.is_still && reader->input.log.first_error[0];
    const bool is_patched = frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT;
    return is_partial || is_patched ? AVERROR_INVALIDDATA : 0;
}

static int64_t timestamp_ns(tsr_ffmpeg_reader *reader)
{
    const int64_t stamp = reader->decoded->best_effort_timestamp;
    if (reader->frames == 0)
        reader->first_timestamp = stamp;
    if (stamp == AV_NOPTS_VALUE || reader->first_timestamp == AV_NOPTS_VALUE)
        return -1;
    return av_rescale_q(av_sat_sub64(stamp, reader->first_timestamp),
                        reader->input.stream->time_base, (AVRational){1, 1000000000});
}

static tsr_status next_frame(tsr_ffmpeg_reader *reader, tsr_ffmpeg_frame *frame, tsr_error *error)
{
    if (!reader->failure)
        reader->failure = decode(reader);
    if (reader->failure)
        return report(reader, reader->failure, error);
    const AVFrame *decoded = reader->decoded;
    tsr_status status =
        tsr_check_picture_size(decoded->width, decoded->height, reader->max_pixels, error);
    if (status != TSR_OK)
        return status;
    reader->failure = picture_make(&reader->maker, decoded, frame);
    if (reader->failure)
        return report(reader, reader->failure, error);
    frame->timestamp_ns = timestamp_ns(reader);
    reader->frames++;
    if (!reader->input.log.ended_early)
        reader->input.log.first_error[0] = '\0'; /* it did no harm */
    return TSR_OK;
}

static tsr_status read_frame(tsr_ffmpeg_reader *reader, tsr_ffmpeg_frame *frame, tsr_error *error)
{
    log_catch(&reader->input.log);
    tsr_status status = next_frame(reader, frame, error);
    log_catch(NULL);
    return status;
}

static void close_reader(tsr_ffmpeg_reader *reader)
{
    log_catch(&reader->input.log);
    picture_maker_free(&reader->maker);
    av_frame_free(&reader->decoded);
    av_packet_free(&reader->packet);
    avcodec_free_context(&reader->decoder);
    demuxer_close(&reader->input);
    log_catch(NULL);
    av_free(reader);
}

__attribute__((visibility("default"))) const tsr_ffmpeg_module TSR_FFMPEG_ENTRY = {
    .open = open_reader, .read = read_frame, .close = close_reader, .encoder = &ffmpeg_encoder};
