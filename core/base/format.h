/* How each pixel format lies in memory. */
#ifndef TARSIER_CORE_BASE_FORMAT_H
#define TARSIER_CORE_BASE_FORMAT_H

#include <tarsier/iterator.h>

/* A plane is a grid of groups, each of which covers 2^x_shift by 2^y_shift pixels. */
typedef struct tsr_plane_layout {
    uint8_t group_bytes, x_shift, y_shift;
} tsr_plane_layout;

typedef struct tsr_format_layout {
    const char *name;
    uint8_t sample_bytes;
    uint8_t plane_count;
    tsr_plane_layout planes[3];
} tsr_format_layout;

/* For a value that is no format, a layout without planes. */
const tsr_format_layout *tsr_layout_of(tsr_format format);

/* The rows of a host image without chroma planes, each from column x. */
static inline tsr_iterator tsr_iterate_from(const tsr_image *image, int32_t x)
{
    tsr_iterator rows = tsr_iterate(image);
    rows.first_row += tsr_plane_row_bytes(image->format, 0, x);
    return rows;
}

/* Whether each row of the first plane starts where the one above ends. */
static inline bool tsr_rows_are_adjacent(const tsr_image *image)
{
    return image->planes[0].stride ==
           (ptrdiff_t)tsr_plane_row_bytes(image->format, 0, image->width);
}

/* Sets of formats, for tsr_check_image(). */
#define TSR_FORMAT_BIT(format) (UINT32_C(1) << (format))
#define TSR_RGB_FORMATS                                                             \
    (TSR_FORMAT_BIT(TSR_RGB) | TSR_FORMAT_BIT(TSR_BGR) | TSR_FORMAT_BIT(TSR_RGBA) | \
     TSR_FORMAT_BIT(TSR_BGRA))
#define TSR_YUV_FORMATS                                                               \
    (TSR_FORMAT_BIT(TSR_NV12) | TSR_FORMAT_BIT(TSR_NV21) | TSR_FORMAT_BIT(TSR_I420) | \
     TSR_FORMAT_BIT(TSR_YUYV) | TSR_FORMAT_BIT(TSR_UYVY))
#define TSR_ALL_FORMATS UINT32_MAX

static inline bool tsr_format_is_in(tsr_format format, uint32_t formats)
{
    return tsr_format_planes(format) > 0 && (formats & TSR_FORMAT_BIT(format)) != 0;
}

#endif
