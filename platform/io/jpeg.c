#include "platform/io/codec.h"

#include <errno.h>
#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <setjmp.h>
#include <string.h>

enum {
    EXIF_MARKER = JPEG_APP0 + 1, /* XMP too */
    MULTI_PICTURE_MARKER = JPEG_APP0 + 2,
    MOST_SCANS = 100, /* encoders write about ten; each costs a pass over the whole picture */
    START_OF_IMAGE = 0xd8,
    LEAST_PADDING = 64 /* fewer zeros at the end may well be data */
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

/* Gives libjpeg the file up to `end`, and then an end mark, which many cameras leave out. */
typedef struct byte_source {
    struct jpeg_source_mgr manager; /* first, as in error_trap */
    FILE *stream;
    off_t offset, end; /* the offset is that after the block */
    bool has_run_out;
    JOCTET block[4096];
} byte_source;

static boolean read_block(j_decompress_ptr codec)
{
    static const JOCTET end_mark[] = {0xff, JPEG_EOI};
    byte_source *source = (byte_source *)codec->src;
    const off_t left = source->end - source->offset;
    const size_t wanted = left < (off_t)sizeof source->block ? (size_t)left : sizeof source->block;
    const size_t count = left > 0 ? fread(source->block, 1, wanted, source->stream) : 0;
    source->offset += (off_t)count;
    source->has_run_out = count == 0;
    source->manager.next_input_byte = count > 0 ? source->block : end_mark;
    source->manager.bytes_in_buffer = count > 0 ? count : sizeof end_mark;
    return TRUE;
}

static void skip_bytes(j_decompress_ptr codec, long count)
{
    struct jpeg_source_mgr *source = codec->src;
    while (count > (long)source->bytes_in_buffer) {
        count -= (long)source->bytes_in_buffer;
        read_block(codec);
    }
    source->next_input_byte += count;
    source->bytes_in_buffer -= (size_t)count;
}

static void do_nothing(j_decompress_ptr codec)
{
    (void)codec;
}

/* The offset of the first byte that libjpeg has not used, or of the marker that it stands at. */
static off_t source_place(j_decompress_ptr codec)
{
    const byte_source *source = (byte_source *)codec->src;
    if (source->has_run_out)
        return source->end;
    return source->offset - (off_t)source->manager.bytes_in_buffer - (codec->unread_marker ? 2 : 0);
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

/* A phone appends previews, depth maps and the like to a photo, and lists them in its header. */
static bool lists_attachments(j_decompress_ptr codec)
{
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker; marker = marker->next) {
        const char *sign = marker->marker == EXIF_MARKER ? "Container" : "MPF";
        if (memmem(marker->data, marker->data_length, sign, strlen(sign)))
            return true;
    }
    return false;
}

/* A file of several scans that is cut between two looks sound, but for this. */
static bool has_all_scans(j_decompress_ptr codec)
{
    for (int i = 0; i < codec->num_components; i++) {
        if (!codec->comp_info[i].quant_table)
            return false;
        for (int k = 0; codec->progressive_mode && k < DCTSIZE2; k++)
            if (codec->coef_bits[i][k] != 0)
                return false;
    }
    return true;
}

/* Moves past the end mark, whatever stands before it, or else to the start of the next picture. */
static tsr_status leave_picture(tsr_reader *reader, j_decompress_ptr codec)
{
    const bool has_passed_end = jpeg_input_complete(codec) && jpeg_has_multiple_scans(codec);
    const off_t place = lists_attachments(codec) ? (off_t)reader->file_bytes : source_place(codec);
    if (fseeko(reader->stream, place, SEEK_SET) != 0)
        return tsr_system_error(reader->error, "read");
    const uint32_t end_mark = 0xff00 | JPEG_EOI, start_mark = 0xff00ff | START_OF_IMAGE << 8;
    uint32_t latest = 0;
    for (int byte; !has_passed_end && (latest & 0xffff) != end_mark &&
                   (byte = getc(reader->stream)) != EOF;) {
        latest = latest << 8 | (uint32_t)byte;
        if ((latest & 0xffffff) == start_mark)
            return tsr_reader_several_pictures(reader);
    }
    return TSR_OK;
}

static tsr_status read_rows(tsr_reader *reader, j_decompress_ptr codec, orientation turn)
{
    jpeg_start_decompress(codec);
    if (((byte_source *)codec->src)->has_run_out && !has_all_scans(codec))
        return tsr_reader_cut_short(reader);
    JSAMPARRAY row =
        codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, codec->output_width * 3, 1);
    for (int32_t y = 0; y < (int32_t)codec->output_height; y++) {
        jpeg_read_scanlines(codec, row, 1);
        place_row(&reader->image, turn, row[0], y);
    }
    return leave_picture(reader, codec);
}

static tsr_status read_picture(tsr_reader *reader, j_decompress_ptr codec)
{
    jpeg_save_markers(codec, EXIF_MARKER, UINT16_MAX);
    jpeg_save_markers(codec, MULTI_PICTURE_MARKER, 4);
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
    return status == TSR_OK ? read_rows(reader, codec, turn) : status;
}

static tsr_status try_reading(tsr_reader *reader, j_decompress_ptr codec, byte_source *source,
                              struct jpeg_progress_mgr *progress)
{
    if (setjmp(((error_trap *)codec->err)->exit))
        return source->has_run_out ? tsr_reader_cut_short(reader) : TSR_ERROR_FORMAT;
    jpeg_create_decompress(codec);
    codec->src = &source->manager;
    codec->progress = progress;
    return read_picture(reader, codec);
}

/* Reads the file up to *end. If a marker that is out of place stops a file of several scans which
 * are all there, *end becomes its offset. */
static tsr_status read_up_to(tsr_reader *reader, off_t *end)
{
    error_trap trap;
    byte_source source = {.manager = {.init_source = do_nothing,
                                      .fill_input_buffer = read_block,
                                      .skip_input_data = skip_bytes,
                                      .resync_to_restart = jpeg_resync_to_restart,
                                      .term_source = do_nothing},
                          .stream = reader->stream,
                          .end = *end};
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct codec = {.err = set_trap(&trap, reader->error)};
    const tsr_status status = try_reading(reader, &codec, &source, &progress);
    const int cause = trap.manager.msg_code;
    if (status == TSR_ERROR_FORMAT && codec.input_scan_number > 1 &&
        (cause == JERR_UNKNOWN_MARKER || cause == JERR_SOI_DUPLICATE) && has_all_scans(&codec))
        *end = source_place(&codec);
    jpeg_destroy_decompress(&codec);
    return status;
}

/* Zeros decode as valid blocks, so those that pad a cut file must not stand in for its rows. */
static tsr_status find_end_of_data(tsr_reader *reader, off_t *end)
{
    uint8_t last = 0;
    const tsr_status status = tsr_reader_find_last_byte(reader, end, &last);
    if ((off_t)reader->file_bytes - *end < LEAST_PADDING)
        *end = (off_t)reader->file_bytes;
    else if (last == 0xff)
        ++*end; /* in data, a zero always follows this byte */
    return status;
}

tsr_status tsr_read_jpeg(tsr_reader *reader)
{
    off_t end = 0;
    tsr_status status = find_end_of_data(reader, &end);
    const off_t end_of_data = end;
    if (status == TSR_OK)
        status = read_up_to(reader, &end);
    if (end == end_of_data)
        return status;
    tsr_image_free(&reader->image);
    return fseeko(reader->stream, 0, SEEK_SET) == 0 ? read_up_to(reader, &end)
                                                    : tsr_system_error(reader->error, "read");
}

/* Each chroma sample is repeated, and libjpeg's mean of 2x2 gives it back. */
static uint8_t *pack_i420_row(const tsr_writer *writer, int32_t y)
{
    for (int32_t plane = 0; plane < 3; plane++) {
        const int32_t shift = plane > 0;
        const uint8_t *row = tsr_row(tsr_iterate_plane(writer->images, plane), y >> shift);
        for (int32_t x = 0; x < writer->images->width; x++)
            writer->row[3 * x + plane] = row[x >> shift];
    }
    return writer->row;
}

static void write_picture(const tsr_writer *writer, j_compress_ptr codec)
{
    const tsr_image *image = writer->images;
    const bool is_yuv = image->format == TSR_I420;
    const J_COLOR_SPACE colors = is_yuv ? JCS_YCbCr : JCS_RGB;
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, writer->stream);
    codec->image_width = (JDIMENSION)image->width;
    codec->image_height = (JDIMENSION)image->height;
    codec->input_components = image->format == TSR_GRAY8 ? 1 : 3;
    codec->in_color_space = image->format == TSR_GRAY8 ? JCS_GRAYSCALE : colors;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, writer->encoding.quality, TRUE);
    /* Colour at full resolution keeps the thin marks of overlays clear. */
    codec->comp_info[0].h_samp_factor = is_yuv ? 2 : 1;
    codec->comp_info[0].v_samp_factor = is_yuv ? 2 : 1;
    jpeg_start_compress(codec, TRUE);
    for (int32_t y = 0; y < image->height; y++) {
        JSAMPROW row = is_yuv ? pack_i420_row(writer, y)
                              : tsr_writer_pack_row(writer, image, y, codec->input_components);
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
