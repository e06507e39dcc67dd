/* Image and model files, and outputs that appear whole or not at all. Link with tarsier_io. All
 * functions may be called from several threads at once; an output serves one at a time. */
#ifndef TARSIER_IO_H
#define TARSIER_IO_H

#include <stdio.h>
#include <tarsier/model.h>

TSR_BEGIN_DECLS

typedef enum tsr_file_type {
    TSR_FILE_UNKNOWN = 0,
    TSR_FILE_PNG = 1,
    TSR_FILE_JPEG = 2, /* .jpg or .jpeg */
    TSR_FILE_PGM = 3,
    TSR_FILE_PPM = 4,
    TSR_FILE_PNM = 5, /* PGM or PPM, whichever fits the image */
    TSR_FILE_NPY = 6,
    TSR_FILE_DATA = 7, /* width and height as little-endian int32, then RGBA by rows */
    TSR_FILE_Y4M = 8   /* video, which <tarsier/camera.h> reads and writes */
} tsr_file_type;

/* The type that a path's extension names, in any letter case. */
TSR_API tsr_file_type tsr_file_type_of(const char *path);

#define TSR_DEFAULT_MAX_PIXELS (UINT64_C(1) << 28)

/* What a file holds beyond the image that it is read as. Only the library makes these. An image
 * that does not apply is zeroed. */
typedef struct tsr_file_details {
    tsr_file_type type; /* by its content; TSR_FILE_PNM for PBM, PGM and PPM */
    /* Red, green and blue as stored, each in a format of one channel, if they have over 8 bits. */
    tsr_image deep_color[3];
    tsr_image alpha; /* TSR_GRAY8: the transparency of a PNG that is read as grey */
} tsr_file_details;

/* NULL is allowed. */
TSR_API void tsr_file_details_free(tsr_file_details *details);

typedef struct tsr_load_params {
    uint32_t size;
    tsr_file_type type; /* of content that has no signature, which only TSR_FILE_DATA lacks */
    bool unscaled;      /* samples of fewer than 8 bits keep their values, as labels must */
    /* Unless NULL, receives the value of white for samples of 16 bits: a PGM's or PPM's maximum,
     * such as 1023 for ten bits, and otherwise 65535. */
    int32_t *gray16_white;
    uint64_t max_pixels; /* a larger picture is refused before memory is taken; 0 is the default */
    tsr_file_details **details; /* unless NULL, receives them on success, for the caller to free */
} tsr_load_params;

#define TSR_LOAD_DEFAULTS                                                                    \
    {                                                                                        \
        sizeof(tsr_load_params), TSR_FILE_UNKNOWN, false, NULL, TSR_DEFAULT_MAX_PIXELS, NULL \
    }

/* Reads a file or pipe into a new image; on failure *image is untouched. A name that ends in .data
 * sets the type, and otherwise the content does. Samples come as stored, with no gamma or colour
 * profile applied; those of fewer than 8 bits, and colour of 16, are scaled to 0..255, but see
 * `unscaled`.
 *
 *   PNG   TSR_GRAY8, TSR_GRAY16 (without its alpha), TSR_RGB or TSR_RGBA
 *   JPEG  TSR_GRAY8 or TSR_RGB, turned upright as its EXIF orientation says
 *   PNM   TSR_GRAY8, TSR_GRAY16 or TSR_RGB
 *   .npy  any format of one channel, TSR_RGB or TSR_RGBA
 *   .data TSR_RGBA
 *
 * Of NumPy's types, bool becomes 0 and 255, all floats TSR_F32, and integers of a type that is no
 * format the smallest one that holds them.
 *
 * A file that is cut short or damaged is TSR_ERROR_FORMAT, never a partial picture; a JPEG that has
 * all its rows is read, however it ends. A cut inside a plain PNM's last number cannot be told from
 * a sound file. An animation, or several pictures in one file, is TSR_ERROR_UNSUPPORTED. */
TSR_API tsr_status tsr_image_load(const char *path, const tsr_load_params *params, tsr_image *image,
                                  tsr_error *error);

/* The same for a file's content in memory. */
TSR_API tsr_status tsr_image_decode(const void *bytes, size_t size, const tsr_load_params *params,
                                    tsr_image *image, tsr_error *error);

/* Writes a host image as the type that the path's extension names, whole or not at all. Every type
 * takes TSR_GRAY8, and all but PGM take the four RGB formats; JPEG and PPM leave alpha out. PNG,
 * PGM and PNM also take TSR_GRAY16, and .npy takes every format of one channel. All take YUV: JPEG
 * stores it as 4:2:0 with no trip through RGB, PGM as grey, and the others as RGB. Any other pair
 * is TSR_ERROR_UNSUPPORTED. */
TSR_API tsr_status tsr_image_save(const char *path, const tsr_image *image, tsr_error *error);

/* Writes `count` images of one size and format to an open stream. Only .npy takes more than one,
 * as an array of shape (count, height, width). */
TSR_API tsr_status tsr_image_write(FILE *stream, tsr_file_type type, const tsr_image *images,
                                   size_t count, tsr_error *error);

/* Writes a JPEG with a `quality` of 1 to 100. The two calls above take 95. */
TSR_API tsr_status tsr_image_write_jpeg(FILE *stream, const tsr_image *image, int32_t quality,
                                        tsr_error *error);

/* Writes a PGM. One of 16 bits has `gray16_white`, such as 1023, as its maximum, so that viewers do
 * not show it as black. If that is below 256 or a sample exceeds it, the maximum is 65535. */
TSR_API tsr_status tsr_image_write_pgm(FILE *stream, const tsr_image *image, int32_t gray16_white,
                                       tsr_error *error);

/* Reads a file as tsr_model_decode() reads bytes. Sets *model to NULL on failure. */
TSR_API tsr_status tsr_model_load(tsr_context *context, const char *path, tsr_model **model,
                                  tsr_error *error);

/* Writes what tsr_model_encode() gives, whole or not at all. */
TSR_API tsr_status tsr_model_save(const char *path, const tsr_model *model, tsr_error *error);

/* A file being written. Until it is committed, an older file of that name stays as it is. */
typedef struct tsr_output tsr_output;

/* Symbolic links are followed, and a file that is replaced keeps its permissions, and its owner and
 * group where the system allows. What cannot be replaced is written directly: a pipe, a device, and
 * standard output ("-" or /dev/stdout). */
TSR_API tsr_status tsr_output_open(const char *path, tsr_output **output, tsr_error *error);

/* Where to write. The output owns the stream; a failed write makes the commit fail. */
TSR_API FILE *tsr_output_stream(const tsr_output *output);

/* Puts the file in its place. Frees the output, whatever the status. */
TSR_API tsr_status tsr_output_commit(tsr_output *output, tsr_error *error);

/* Drops what was written and frees the output. NULL is allowed. */
TSR_API void tsr_output_discard(tsr_output *output);

/* Writes bytes as a file through an output. */
TSR_API tsr_status tsr_file_save(const char *path, const void *bytes, size_t size,
                                 tsr_error *error);

/* True if writing to the path would write to this process's standard output. */
TSR_API bool tsr_path_is_stdout(const char *path);

/* Puts a number into a pattern such as "frames/%04d.png", in which %% stands for %. False unless
 * the pattern has exactly one %d or %0Nd and the path fits; a pattern never reaches printf. */
TSR_API bool tsr_numbered_path(const char *pattern, uint64_t number, char *path, size_t capacity);

TSR_END_DECLS

#endif
