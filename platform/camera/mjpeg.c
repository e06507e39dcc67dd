#include "platform/camera/mjpeg.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

/* These need stdio.h first. */
#include <jerror.h>
#include <jpeglib.h>

static void give_up(j_common_ptr codec)
{
    longjmp(*(jmp_buf *)codec->client_data, 1);
}

/* Webcams pad their frames, or leave out the end mark. Pixels that are really missing draw another
 * warning. */
static void on_message(j_common_ptr codec, int level)
{
    int code = codec->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JPEG_EOF &&
        code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
        give_up(codec);
}

static uint8_t *row_of(const tsr_image *image, int plane, JDIMENSION y)
{
    return (uint8_t *)image->planes[plane].data + (ptrdiff_t)y * image->planes[plane].stride;
}

static void read_rows(j_decompress_ptr codec, const tsr_image *image)
{
    codec->out_color_space = image->format == TSR_RGB ? JCS_RGB : JCS_GRAYSCALE;
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height)
        jpeg_read_scanlines(codec, &(JSAMPROW){row_of(image, 0, codec->output_scanline)}, 1);
}

/* Each sample of I420 stands for two by two pixels. In a band of 4:2:0 they are one sample, of
 * 4:2:2 two, and of 4:4:4 four. */
static void store_chroma_row(j_decompress_ptr codec, int plane, JSAMPARRAY band, JDIMENSION y,
                             uint8_t *restrict out)
{
    const jpeg_component_info *part = &codec->comp_info[plane];
    const int across = codec->max_h_samp_factor / part->h_samp_factor;
    const JDIMENSION down = (JDIMENSION)(codec->max_v_samp_factor / part->v_samp_factor);
    const uint8_t *upper = band[y / down], *lower = band[(y + 1) / down];
    const int count = (int)(codec->output_width + 1) / 2;
    if (across == 2) {
        for (int x = 0; x < count; x++)
            out[x] = (uint8_t)((upper[x] + lower[x] + 1) / 2);
        return;
    }
    for (int x = 0; x < count; x++) {
        const int left = 2 * x / across, right = (2 * x + 1) / across;
        out[x] = (uint8_t)((upper[left] + upper[right] + lower[left] + lower[right] + 2) / 4);
    }
}

static bool has_plain_sampling(j_decompress_ptr codec)
{
    const jpeg_component_info *parts = codec->comp_info;
    bool is_plain = codec->jpeg_color_space == JCS_YCbCr;
    for (int p = 1; is_plain && p < 3; p++)
        is_plain = parts[0].h_samp_factor % parts[p].h_samp_factor == 0 &&
                   parts[0].v_samp_factor % parts[p].v_samp_factor == 0;
    return is_plain;
}

/* libjpeg gives the planes as they are stored, in bands of whole blocks. */
static void read_planes(j_decompress_ptr codec, const tsr_image *image)
{
    codec->raw_data_out = TRUE;
    jpeg_start_decompress(codec);
    const JDIMENSION band_rows = (JDIMENSION)codec->max_v_samp_factor * DCTSIZE;
    JSAMPARRAY bands[3];
    for (int p = 0; p < 3; p++)
        bands[p] =
            codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE,
                                     codec->comp_info[p].width_in_blocks * DCTSIZE, band_rows);
    for (JDIMENSION top = 0; top < codec->output_height; top += band_rows) {
        jpeg_read_raw_data(codec, bands, band_rows);
        for (JDIMENSION y = 0; y < band_rows && top + y < codec->output_height; y++) {
            memcpy(row_of(image, 0, top + y), bands[0][y], codec->output_width);
            for (int p = 1; y % 2 == 0 && p < 3; p++)
                store_chroma_row(codec, p, bands[p], y, row_of(image, p, (top + y) / 2));
        }
    }
}

static void clear_chroma(const tsr_image *image)
{
    for (int p = 1; p < tsr_format_planes(image->format); p++)
        for (int32_t y = 0; y < tsr_plane_rows(image->format, p, image->height); y++)
            memset(row_of(image, p, (JDIMENSION)y), 128,
                   tsr_plane_row_bytes(image->format, p, image->width));
}

static bool decode(j_decompress_ptr codec, const uint8_t *bytes, size_t count,
                   const tsr_image *image)
{
    if (setjmp(*(jmp_buf *)codec->client_data))
        return false;
    jpeg_create_decompress(codec);
    jpeg_mem_src(codec, bytes, count);
    jpeg_read_header(codec, TRUE);
    /* No camera sends the last two, in which a cut would go unnoticed. */
    if (codec->image_width != (JDIMENSION)image->width ||
        codec->image_height != (JDIMENSION)image->height || jpeg_has_multiple_scans(codec) ||
        codec->arith_code)
        return false;
    if (image->format != TSR_I420 || codec->num_components == 1) {
        read_rows(codec, image);
        clear_chroma(image);
        return true;
    }
    if (!has_plain_sampling(codec))
        return false;
    read_planes(codec, image);
    return true;
}

/* Each frame gets a new decoder, since one that is kept would lend a damaged frame's Huffman tables
 * to those that have none. */
bool tsr_decode_mjpeg(const uint8_t *bytes, size_t count, const tsr_image *image)
{
    jmp_buf exit;
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct codec = {.err = jpeg_std_error(&errors), .client_data = &exit};
    errors.error_exit = give_up;
    errors.emit_message = on_message;
    bool is_sound = decode(&codec, bytes, count, image);
    jpeg_destroy_decompress(&codec);
    return is_sound;
}
