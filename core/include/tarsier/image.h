/* Images: views of pixels, which are usually yours. */
#ifndef TARSIER_IMAGE_H
#define TARSIER_IMAGE_H

#include <tarsier/window.h>

TSR_BEGIN_DECLS

/* The largest width and height. The least is 1. */
#define TSR_MAX_SIDE 65535

/* Channels are named in the order of their bytes in memory. Chroma of an odd size rounds up. */
typedef enum tsr_format {
    TSR_GRAY8 = 1,
    TSR_GRAY16 = 2, /* unsigned, in the machine's byte order */
    TSR_S16 = 3,
    TSR_S32 = 4,
    TSR_F32 = 5,
    TSR_RGB = 6,
    TSR_BGR = 7,
    TSR_RGBA = 8,
    TSR_BGRA = 9,
    TSR_NV12 = 10, /* a plane of Y, then one of U, V pairs at half the width and height */
    TSR_NV21 = 11, /* the same with V, U pairs */
    TSR_I420 = 12, /* planes of Y, U and V, the last two at half the width and height */
    TSR_YUYV = 13, /* Y, U, Y, V for two pixels; a row of odd width ends with a whole group */
    TSR_UYVY = 14
} tsr_format;

/* What the numbers of a YUV format mean. Limited range has black at 16 and white at 235. */
typedef enum tsr_color_space {
    TSR_BT601_LIMITED = 0,
    TSR_BT601_FULL = 1,
    TSR_BT709_LIMITED = 2,
    TSR_BT709_FULL = 3
} tsr_color_space;

/* Memory on an OpenCL device. */
typedef struct tsr_device_memory tsr_device_memory;

/* Where a plane of a camera's frame lies. */
typedef struct tsr_dma_buf {
    int descriptor; /* -1 if the plane is not in a dma-buf */
    size_t offset;
} tsr_dma_buf;

typedef struct tsr_plane {
    void *data;       /* the top left pixel; NULL in a device image */
    ptrdiff_t stride; /* bytes from one row to the next; negative for a picture stored bottom up */
    size_t offset;    /* in a device image, the bytes before the top left pixel; otherwise 0 */
} tsr_plane;

/* Rows need no padding, and no alignment beyond that of one sample (2 bytes for 16 bits, 4 for
 * 32). No byte outside a row is read or written. A const tsr_image fixes the view, not the pixels,
 * so destinations are passed that way too. */
typedef struct tsr_image {
    int32_t width, height;
    tsr_format format;
    tsr_color_space color_space; /* read only for the YUV formats */
    tsr_plane planes[3];
    tsr_device_memory *memory; /* NULL unless this is a device image */
} tsr_image;

/* A view of `pixels`. A stride of 0 means rows without padding. Chroma planes are taken to follow
 * the luma, with half its stride for I420; set `planes` yourself where they lie elsewhere. Nothing
 * is checked until an operation gets the image. */
TSR_API tsr_image tsr_image_wrap(void *pixels, int32_t width, int32_t height, ptrdiff_t stride,
                                 tsr_format format);

/* The same for pixels that are const, such as a camera's. Pass the image only as a source. */
TSR_API tsr_image tsr_image_wrap_const(const void *pixels, int32_t width, int32_t height,
                                       ptrdiff_t stride, tsr_format format);

/* Makes an image that owns its pixels, from malloc: all 0, in rows without padding. */
TSR_API tsr_status tsr_image_allocate(int32_t width, int32_t height, tsr_format format,
                                      tsr_image *image, tsr_error *error);

/* Frees what tsr_image_allocate(), tsr_image_load() or tsr_image_decode() made, and zeroes *image.
 * NULL and a zeroed image are allowed. */
TSR_API void tsr_image_free(tsr_image *image);

/* The bytes that tsr_image_wrap() covers with a stride of 0, all planes together; 0 if the size or
 * format is invalid or the image cannot be addressed on this machine. */
TSR_API size_t tsr_image_bytes(int32_t width, int32_t height, tsr_format format);

/* A view of a part of an image, which operations treat as a whole image. TSR_ERROR_INVALID if the
 * region is empty, leaves the image, or starts between two chroma samples (at an odd x in a YUV
 * format, or an odd y in NV12, NV21 and I420). */
TSR_API tsr_status tsr_image_view(const tsr_image *image, tsr_window region, tsr_image *view,
                                  tsr_error *error);

/* A TSR_GRAY8 view of the luma of an NV12, NV21, I420 or TSR_GRAY8 image, in its stored range.
 * TSR_ERROR_INVALID for other formats, which need tsr_convert(). */
TSR_API tsr_status tsr_image_luma(const tsr_image *image, tsr_image *luma, tsr_error *error);

/* The window of all the image's pixels. */
static inline tsr_window tsr_image_window(const tsr_image *image)
{
    tsr_window whole = {0, 0, image->width, image->height};
    return whole;
}

/* A lower-case name such as "gray8" or "nv12"; "unknown" for a value that is no format. */
TSR_API const char *tsr_format_name(tsr_format format);

/* Kinds of format; the order of the enum says nothing. All are false for a value that is none. */
TSR_API bool tsr_format_has_one_channel(tsr_format format); /* TSR_GRAY8 and the deeper ones */
TSR_API bool tsr_format_is_rgb(tsr_format format);          /* in any order, with alpha or not */
TSR_API bool tsr_format_has_alpha(tsr_format format);
TSR_API bool tsr_format_is_yuv(tsr_format format);

/* How many planes a format has; 0 for a value that is no format. */
TSR_API int32_t tsr_format_planes(tsr_format format);

/* The bytes in one row of a plane, and its count of rows; 0 for a plane that the format lacks. */
TSR_API size_t tsr_plane_row_bytes(tsr_format format, int32_t plane, int32_t width);
TSR_API int32_t tsr_plane_rows(tsr_format format, int32_t plane, int32_t height);

TSR_END_DECLS

#endif
