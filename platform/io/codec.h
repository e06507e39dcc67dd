/* What the readers and writers of the file types share. */
#ifndef TARSIER_IO_CODEC_H
#define TARSIER_IO_CODEC_H

#include "platform/common/errors.h"

#include <sys/types.h>
#include <tarsier/io.h>
#include <tarsier/iterator.h>

typedef struct tsr_reader {
    FILE *stream; /* seekable; a decoder gets it at its start, and leaves it after the picture */
    uint64_t file_bytes;
    uint64_t max_pixels;
    bool unscaled;
    tsr_image image; /* the result; after a failure the caller frees it */
    int32_t gray16_white;
    tsr_file_details *details; /* NULL unless they are wanted */
    void *scratch;             /* the caller frees it, so a decoder may leave by longjmp() */
    tsr_error *error;
} tsr_reader;

typedef struct tsr_encoding {
    int32_t quality;      /* of a JPEG */
    int32_t gray16_white; /* of a PGM */
} tsr_encoding;

typedef struct tsr_writer {
    FILE *stream; /* the caller checks it for failed writes */
    const tsr_image *images;
    size_t count;
    uint8_t *row; /* room for one row of four bytes a pixel */
    tsr_error *error;
    tsr_encoding encoding;
} tsr_writer;

tsr_status tsr_read_png(tsr_reader *reader);
tsr_status tsr_read_jpeg(tsr_reader *reader);
tsr_status tsr_read_pnm(tsr_reader *reader);
tsr_status tsr_read_npy(tsr_reader *reader);
tsr_status tsr_read_data(tsr_reader *reader);

tsr_status tsr_write_png(const tsr_writer *writer);
tsr_status tsr_write_jpeg(const tsr_writer *writer);
tsr_status tsr_write_pnm(const tsr_writer *writer);
tsr_status tsr_write_ppm(const tsr_writer *writer);
tsr_status tsr_write_npy(const tsr_writer *writer);
tsr_status tsr_write_data(const tsr_writer *writer);

/* Refuses a picture that is past a limit, or that the file is too short for. `least_bytes` is the
 * least size that the whole file can have. */
tsr_status tsr_reader_check_size(tsr_reader *reader, int64_t width, int64_t height,
                                 double least_bytes);

/* Allocates the result, after that check. */
tsr_status tsr_reader_allocate(tsr_reader *reader, int64_t width, int64_t height, tsr_format format,
                               double least_bytes);

/* Then allocates the planes of colour that has more than 8 bits, if details are wanted. */
tsr_status tsr_reader_allocate_deep_color(tsr_reader *reader, tsr_format format);

/* Stores one channel of a pixel: in 8 bits in the result, and as it is in those planes. */
void tsr_reader_store_color(tsr_reader *reader, int32_t x, int32_t y, int32_t channel, double value,
                            double white);

/* Sample x of row y, where x counts the samples of all channels. The value must fit the format. */
void tsr_store_sample(const tsr_image *image, int32_t x, int32_t y, double value);

/* 0 to `white` as 0 to 255, rounded. */
uint8_t tsr_narrow_sample(double value, double white);

/* Refuses a cut file without decoding it, which could take long: `mark` must stand somewhere from
 * the offset `first` on. The stream keeps its place. */
tsr_status tsr_reader_expect_end(tsr_reader *reader, off_t first, const char *mark,
                                 size_t mark_bytes);

/* Finds the last byte that is not 0, and the offset after it. The stream keeps its place. */
tsr_status tsr_reader_find_last_byte(tsr_reader *reader, off_t *end, uint8_t *last);

tsr_status tsr_reader_several_pictures(tsr_reader *reader);

tsr_status tsr_reader_read(tsr_reader *reader, void *bytes, size_t count);
tsr_status tsr_reader_cut_short(tsr_reader *reader);

/* 1, 3 or 4. */
int tsr_channel_count(tsr_format format);

/* Row y of a grey or RGB image of 8 bits, as grey, RGB or RGBA in the writer's row. */
uint8_t *tsr_writer_pack_row(const tsr_writer *writer, const tsr_image *image, int32_t y,
                             int channels);

/* Row y of the TSR_GRAY16 image, most significant byte first, in the writer's row. */
uint8_t *tsr_writer_big_endian_row(const tsr_writer *writer, int32_t y);

/* Reverses the bytes of each of `count` samples. */
void tsr_swap_bytes(uint8_t *samples, size_t count, size_t sample_bytes);

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the codecs assume little-endian");

#endif
