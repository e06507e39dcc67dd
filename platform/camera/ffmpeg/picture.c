#include "platform/camera/ffmpeg/picture.h"
#include "platform/camera/color_space.h"

#include <libavutil/pixdesc.h>
#include <string.h>

typedef struct delivery {
    tsr_format format;
    enum AVPixelFormat pixels;
    int pixel_bytes; /* in each plane */
} delivery;

/* Mirrors apply to the stored picture's axes. */
typedef struct orientation {
    bool swaps_axes, mirrors_x, mirrors_y;
} orientation;

static pixel_coding coding_of(const AVFrame *frame)
{
    pixel_coding coding = {frame->format, frame->colorspace,
                           frame->color_range == AVCOL_RANGE_JPEG};
    if (coding.matrix == AVCOL_SPC_UNSPECIFIED || coding.matrix == AVCOL_SPC_RESERVED ||
        coding.matrix == AVCOL_SPC_RGB)
        coding.matrix = tsr_usually_bt709(frame->height) ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
    if (coding.matrix == AVCOL_SPC_BT470BG) /* BT.601 has two names */
        coding.matrix = AVCOL_SPC_SMPTE170M;
    if (coding.format == AV_PIX_FMT_YUVJ420P) {
        coding.format = AV_PIX_FMT_YUV420P;
        coding.is_full_range = true;
    }
    return coding;
}

static bool has_transparent_entry(const AVFrame *frame)
{
    const uint32_t *palette = (const uint32_t *)(const void *)frame->data[1];
    for (int i = 0; i < AVPALETTE_COUNT; i++)
        if (palette[i] != 0 && palette[i] >> 24 != UINT8_MAX) /* unused entries are 0 */
            return true;
    return false;
}

static delivery choose_gray(const AVPixFmtDescriptor *stored, enum AVPixelFormat format)
{
    if (stored->flags & AV_PIX_FMT_FLAG_FLOAT)
        return (delivery){TSR_F32, AV_PIX_FMT_GRAYF32, 4};
    if (stored->comp[0].depth <= 8)
        return (delivery){TSR_GRAY8, AV_PIX_FMT_GRAY8, 1};
    /* Samples of 9 to 14 bits keep their values. */
    const bool is_usable = stored->nb_components == 1 && !(stored->flags & AV_PIX_FMT_FLAG_BE);
    return (delivery){TSR_GRAY16, is_usable ? format : AV_PIX_FMT_GRAY16, 2};
}

/* Video stays YUV where tsr_color_space can name its matrix. Stills become what a PNG would. */
static delivery choose_delivery(const AVFrame *frame, pixel_coding coding, bool is_still)
{
    const AVPixFmtDescriptor *stored = av_pix_fmt_desc_get(coding.format);
    const bool has_palette = stored->flags & AV_PIX_FMT_FLAG_PAL;
    const bool has_alpha =
        has_palette ? has_transparent_entry(frame) : stored->flags & AV_PIX_FMT_FLAG_ALPHA;
    const bool is_yuv = stored->nb_components >= 3 && !(stored->flags & AV_PIX_FMT_FLAG_RGB);
    if (!has_palette && stored->nb_components <= 2 && (!has_alpha || stored->comp[0].depth > 8))
        return choose_gray(stored, coding.format);
    if (is_yuv && !is_still &&
        (coding.matrix == AVCOL_SPC_BT709 || coding.matrix == AVCOL_SPC_SMPTE170M))
        return (delivery){TSR_I420, AV_PIX_FMT_YUV420P, 1};
    return has_alpha ? (delivery){TSR_RGBA, AV_PIX_FMT_RGBA, 4}
                     : (delivery){TSR_RGB, AV_PIX_FMT_RGB24, 3};
}

/* The matrix shows the stored (x, y) at (m[0] x + m[3] y, m[1] x + m[4] y). Any other angle is
 * taken to the nearest quarter turn. */
static orientation orientation_of(const picture_maker *maker, const AVFrame *frame)
{
    const AVFrameSideData *own = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    const int32_t *m = own ? (const int32_t *)(const void *)own->data : maker->display_matrix;
    if (!m)
        return (orientation){0};
    if (llabs(m[1]) > llabs(m[0]))
        return (orientation){true, m[1] < 0, m[3] < 0};
    return (orientation){false, m[0] < 0, m[4] < 0};
}

static void turn_plane(const AVFrame *stored, AVFrame *upright, int plane, delivery chosen,
                       orientation turn)
{
    const int shift = chosen.format == TSR_I420 && plane > 0;
    const ptrdiff_t pixel_bytes = chosen.pixel_bytes;
    const uint8_t *origin = stored->data[plane];
    ptrdiff_t step_x = pixel_bytes;
    ptrdiff_t step_y = stored->linesize[plane];
    if (turn.mirrors_x) {
        origin += ((stored->width - 1) >> shift) * step_x;
        step_x = -step_x;
    }
    if (turn.mirrors_y) {
        origin += ((stored->height - 1) >> shift) * step_y;
        step_y = -step_y;
    }
    const ptrdiff_t along = turn.swaps_axes ? step_y : step_x;
    const ptrdiff_t down = turn.swaps_axes ? step_x : step_y;
    const ptrdiff_t columns = (upright->width + shift) >> shift;
    const ptrdiff_t rows = (upright->height + shift) >> shift;
    for (ptrdiff_t y = 0; y < rows; y++) {
        uint8_t *out = upright->data[plane] + y * upright->linesize[plane];
        for (ptrdiff_t byte = 0; byte < pixel_bytes; byte++)
            for (ptrdiff_t x = 0; x < columns; x++)
                out[x * pixel_bytes + byte] = origin[y * down + x * along + byte];
    }
}

static int turn_upright(const AVFrame *stored, delivery chosen, orientation turn, AVFrame *upright)
{
    int code = reserve_frame(upright, turn.swaps_axes ? stored->height : stored->width,
                             turn.swaps_axes ? stored->width : stored->height, chosen.pixels);
    for (int plane = 0; code >= 0 && plane < av_pix_fmt_count_planes(chosen.pixels); plane++)
        turn_plane(stored, upright, plane, chosen, turn);
    return code;
}

/* The decoder still needs its own pixels, so to change them takes a copy. */
static int deliver(picture_buffers *buffers, const AVFrame *decoded, delivery chosen,
                   orientation turn, bool needs_copy, tsr_image *image)
{
    if ((!buffers->converted && !(buffers->converted = av_frame_alloc())) ||
        (!buffers->turned && !(buffers->turned = av_frame_alloc())))
        return AVERROR(ENOMEM);
    const pixel_coding from = coding_of(decoded);
    const AVFrame *pixels = decoded;
    int code = 0;
    if (chosen.pixels != from.format) {
        const pixel_coding to = {chosen.pixels, from.matrix, from.is_full_range};
        code = scaler_convert(&buffers->converter, decoded, from, buffers->converted, to);
        pixels = buffers->converted;
    }
    if (code >= 0 && (turn.swaps_axes || turn.mirrors_x || turn.mirrors_y || needs_copy)) {
        code = turn_upright(pixels, chosen, turn, buffers->turned);
        pixels = buffers->turned;
    }
    *image = (tsr_image){.width = pixels->width, .height = pixels->height, .format = chosen.format};
    if (chosen.format == TSR_I420)
        image->color_space = tsr_color_space_of(from.matrix == AVCOL_SPC_BT709, from.is_full_range);
    for (int i = 0; i < av_pix_fmt_count_planes(chosen.pixels); i++)
        image->planes[i] = (tsr_plane){.data = pixels->data[i], .stride = pixels->linesize[i]};
    return code;
}

static bool has_deep_color(const AVFrame *frame)
{
    const AVPixFmtDescriptor *stored = av_pix_fmt_desc_get(frame->format);
    return stored->flags & AV_PIX_FMT_FLAG_RGB && stored->comp[0].depth == 16;
}

/* Cameras store 10 or 12 bits in 16, of which little is left in the upper 8. */
static int deliver_deep_color(picture_buffers *buffers, const AVFrame *decoded, orientation turn,
                              tsr_image channels[3])
{
    const delivery planar = {TSR_GRAY16, AV_PIX_FMT_GBRP16, 2};
    tsr_image gbr = {0};
    const int code = deliver(buffers, decoded, planar, turn, false, &gbr);
    for (int i = 0; i < 3; i++)
        channels[i] = (tsr_image){.width = gbr.width,
                                  .height = gbr.height,
                                  .format = TSR_GRAY16,
                                  .planes = {gbr.planes[(i + 2) % 3]}};
    return code;
}

int picture_make(picture_maker *maker, const AVFrame *decoded, tsr_ffmpeg_frame *frame)
{
    const delivery chosen = choose_delivery(decoded, coding_of(decoded), maker->is_still);
    const orientation turn = orientation_of(maker, decoded);
    const bool is_limited_gray =
        decoded->format == AV_PIX_FMT_GRAY8 && decoded->color_range == AVCOL_RANGE_MPEG;
    const int bits =
        chosen.format == TSR_GRAY16 ? av_pix_fmt_desc_get(chosen.pixels)->comp[0].depth : 16;
    *frame = (tsr_ffmpeg_frame){.gray16_white = (1 << bits) - 1};
    int code = deliver(&maker->image, decoded, chosen, turn, is_limited_gray, &frame->image);
    if (code >= 0 && is_limited_gray)
        tsr_expand_limited_gray(&frame->image);
    if (code >= 0 && has_deep_color(decoded))
        code = deliver_deep_color(&maker->deep_color, decoded, turn, frame->deep_color);
    return code;
}

static void free_buffers(picture_buffers *buffers)
{
    scaler_free(&buffers->converter);
    av_frame_free(&buffers->converted);
    av_frame_free(&buffers->turned);
}

void picture_maker_free(picture_maker *maker)
{
    free_buffers(&maker->image);
    free_buffers(&maker->deep_color);
}
