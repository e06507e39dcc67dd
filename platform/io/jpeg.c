#include "platform/io/codec.h"

#include <errno.h>
#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <setjmp.h>
#include <string.h>

enum {
    EXIF_MARKER = JPEG_APP0 + 1,
    MOST_SCANS = 100, /* encoders write about ten; each costs a pass over the whole picture */
    QUALITY = 95
};

typedef struct error_trap {
    struct jpeg_error_mgr manager; /* first, so that libjpeg's pointer to it finds the rest */
    jmp_buf exit;
    tsr_error *error;
} error_trap;

static void on_error(j_common_ptr codec)
{
    error_trap *trap = (error_trap *)codec->err;
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    if (codec->err->msg_code == JWRN_JPEG_EOF)
        tsr_error_set(trap->error, TSR_ERROR_FORMAT, "the file is cut short");
    else
        tsr_error_set(trap->error, TSR_ERROR_FORMAT, "bad JPEG: %s", message);
    longjmp(trap->exit, 1);
}

/* libjpeg only warns when it makes up pixels, so all but the harmless warnings are errors. */
static void on_message(j_common_ptr codec, int level)
{
    int code = codec->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                    code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless)
        on_error(codec);
}

static void limit_scans(j_common_ptr codec)
{
    error_trap *trap = (error_trap *)codec->err;
    if (((j_decompress_ptr)codec)->input_scan_number > MOST_SCANS) {
        tsr_error_set(trap->error, TSR_ERROR_FORMAT, "bad JPEG: more than %d scans", MOST_SCANS);
        longjmp(trap->exit, 1);
    }
}

static struct jpeg_error_mgr *set_trap(error_trap *trap, tsr_error *error)
{
    jpeg_std_error(&trap->manager);
    trap->manager.error_exit = on_error;
    trap->manager.emit_message = on_message;
    trap->error = error;
    return &trap->manager;
}

/* How stored pixels reach their upright place: swap x and y first, then mirror. */
typedef struct orientation {
    bool transpose, mirror_x, mirror_y;
} orientation;

/* libexif leaves out what it has no memory for, and only errno tells. */
static orientation find_orientation(j_decompress_ptr codec)
{
    jpeg_saved_marker_ptr marker = codec->marker_list;
    while (marker && (marker->data_length < 6 || memcmp(marker->data, "Exif\0", 6) != 0))
        marker = marker->next;
    errno = 0;
    ExifData *exif = marker ? exif_data_new_from_data(marker->data, marker->data_length) : NULL;
    int code = 0;
    if (exif) {
        const ExifEntry *entry =
            exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
        if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
            code = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        exif_data_unref(exif);
    }
    if (code == 0 && errno == ENOMEM)
        ERREXIT1(codec, JERR_OUT_OF_MEMORY, 0);
    return (orientation){.transpose = code >= 5 && code <= 8,
                         .mirror_x = code == 2 || code == 3 || code == 6 || code == 7,
                         .mirror_y = code == 3 || code == 4 || code == 7 || code == 8};
}

static void place_row(const tsr_image *image, orientation turn, const uint8_t *row, int32_t index)
{
    size_t channels = (size_t)tsr_channel_count(image->format);
    int32_t length = turn.transpose ? image->height : image->width;
    if (!turn.transpose && !turn.mirror_x && !turn.mirror_y) {
        memcpy(tsr_row(tsr_iterate(image), index), row, (size_t)length * channels);
        return;
    }
    for (int32_t i = 0; i < length; i++, row += channels) {
        int32_t x = turn.transpose ? index : i;
        int32_t y = turn.transpose ? i : index;
        uint8_t *out = tsr_row(tsr_iterate(image), turn.mirror_y ? image->height - 1 - y : y);
        memcpy(out + (size_t)(turn.mirror_x ? image->width - 1 - x : x) * channels, row, channels);
    }
}

/* Huffman coding spends at least a bit on each block. */
static double least_file_bytes(j_decompress_ptr codec)
{
    return (double)codec->image_width * codec->image_height / DCTSIZE2 / 8;
}

static tsr_status read_picture(tsr_reader *reader, j_decompress_ptr codec)
{
    jpeg_stdio_src(codec, reader->stream);
    jpeg_save_markers(codec, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(codec, TRUE);
    if (codec->out_color_space != JCS_GRAYSCALE && codec->out_color_space != JCS_RGB)
        return tsr_error_set(reader->error, TSR_ERROR_UNSUPPORTED,
                             "this JPEG is neither grey nor RGB; convert it from CMYK first");
    /* Its decoder makes up whatever pixels a header asks for, without a warning. */
    if (codec->arith_code)
        return tsr_error_set(reader->error, TSR_ERROR_UNSUPPORTED,
                             "this JPEG is arithmetic-coded; convert it with jpegtran first");

    orientation turn = find_orientation(codec);
    tsr_status status = tsr_reader_allocate(
        reader, turn.transpose ? codec->image_height : codec->image_width,
        turn.transpose ? codec->image_width : codec->image_height,
        codec->out_color_space == JCS_RGB ? TSR_RGB : TSR_GRAY8, least_file_bytes(codec));
    off_t first_scan = ftello(reader->stream) - (off_t)codec->src->bytes_in_buffer;
    if (status == TSR_OK)
        status = tsr_reader_expect_end(reader, first_scan, "\xff\xd9", 2);
    if (status != TSR_OK)
        return status;
    jpeg_start_decompress(codec);
    JSAMPARRAY row =
        codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, codec->output_width * 3, 1);
    for (int32_t y = 0; y < (int32_t)codec->output_height; y++) {
        jpeg_read_scanlines(codec, row, 1);
        place_row(&reader->image, turn, row[0], y);
    }
    jpeg_finish_decompress(codec);
    return TSR_OK;
}

static tsr_status try_reading(tsr_reader *reader, j_decompress_ptr codec,
                              struct jpeg_progress_mgr *progress)
{
    if (setjmp(((error_trap *)codec->err)->exit))
        return TSR_ERROR_FORMAT;
    jpeg_create_decompress(codec);
    codec->progress = progress;
    return read_picture(reader, codec);
}

tsr_status tsr_read_jpeg(tsr_reader *reader)
{
    error_trap trap;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct codec = {.err = set_trap(&trap, reader->error)};
    tsr_status status = try_reading(reader, &codec, &progress);
    jpeg_destroy_decompress(&codec);
    return status;
}

static void write_picture(const tsr_writer *writer, j_compress_ptr codec)
{
    const tsr_image *image = writer->images;
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, writer->stream);
    codec->image_width = (JDIMENSION)image->width;
    codec->image_height = (JDIMENSION)image->height;
    codec->input_components = image->format == TSR_GRAY8 ? 1 : 3;
    codec->in_color_space = image->format == TSR_GRAY8 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    /* Colour at full resolution keeps the thin marks of overlays clear. */
    codec->comp_info[0].h_samp_factor = 1;
    codec->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(codec, TRUE);
    for (int32_t y = 0; y < image->height; y++) {
        JSAMPROW row = tsr_writer_pack_row(writer, image, y, codec->input_components);
        jpeg_write_scanlines(codec, &row, 1);
    }
    jpeg_finish_compress(codec);
}

static tsr_status try_writing(const tsr_writer *writer, j_compress_ptr codec)
{
    if (setjmp(((error_trap *)codec->err)->exit))
        return TSR_ERROR_IO;
    write_picture(writer, codec);
    return TSR_OK;
}

tsr_status tsr_write_jpeg(const tsr_writer *writer)
{
    error_trap trap;
    struct jpeg_compress_struct codec = {.err = set_trap(&trap, writer->error)};
    tsr_status status = try_writing(writer, &codec);
    jpeg_destroy_compress(&codec);
    return status;
}
