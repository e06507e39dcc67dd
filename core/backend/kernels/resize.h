#ifndef TARSIER_CORE_BACKEND_KERNELS_RESIZE_H
#define TARSIER_CORE_BACKEND_KERNELS_RESIZE_H

#include <tarsier/status.h>

/* A weighted mean of `count` values: tap t has the weight weights[t * stride], and the result is
 * (int32_t)((float)sum * scale + 0.5f). The weights add up to at most 65,535. */
typedef struct tsr_resize_taps {
    const uint16_t *weights;
    size_t count, stride;
    float scale;
} tsr_resize_taps;

enum {
    TSR_LERP_LANES = 16,
    TSR_PICK_BYTES = 16,
    TSR_MIXED_UNIT = 128, /* one level, in a row that the area method has mixed */
    /* The bytes among which a table lookup can choose. */
    TSR_NEAR_REACH = 32,
    TSR_FAR_REACH = 64,
    /* The fractional bits of bilinear weights. Rounding them moves a result by at most
     * 255 * (2^-9 + 2^-17), which is just under a half, and the sums are exact. */
    TSR_ROW_BITS = 8,
    TSR_COLUMN_BITS = 16,
    /* The same for the area method with three taps, whose roundings add up to under 1/16 level. */
    TSR_AREA_ROW_BITS = 14,
    TSR_AREA_COLUMN_BITS = 15
};

/* Neighbouring samples of a bilinear result. */
typedef struct tsr_lerp_group {
    uint16_t weights[2][TSR_LERP_LANES]; /* of the left and the right taps; they add up to 2^16 */
    uint8_t offsets[2][TSR_LERP_LANES];  /* of those taps from `source` */
    uint32_t source, destination;        /* in bytes from the start of a row */
} tsr_lerp_group;

typedef struct tsr_lerp_row {
    const uint8_t *taps[2]; /* the upper and the lower row of the source */
    uint8_t weight;         /* of the lower one; not 0 */
    uint8_t *result;
} tsr_lerp_row;

/* Neighbouring samples of an area result with three taps, which lie a pixel apart. Each half of
 * them has a source of its own. */
typedef struct tsr_area_group {
    int16_t weights[3][TSR_LERP_LANES];
    uint8_t offsets[TSR_LERP_LANES][2]; /* of both bytes of each first tap, from its source */
    uint32_t sources[2], destination;   /* the sources count values of the mixed row */
} tsr_area_group;

/* What the weights of a sample of 16 bits add up to, along each axis. */
typedef struct tsr_deep_totals {
    int32_t across, down;
} tsr_deep_totals;

/* For sample x, tap t is mixed[firsts[x] + t * channels], and the weights start at x. */
typedef void (*tsr_column_mixer)(const uint16_t *mixed, const uint32_t *firsts, size_t channels,
                                 const tsr_resize_taps *taps, uint8_t *result, size_t count);

/* The area method mixes rows first, into 128ths of a level. That is at most 32,640, so that the
 * sums of the second pass stay below 2^31. */
typedef struct tsr_resize_kernels {
    /* Tap t is the row at first_row + t * row_stride. */
    void (*mix_rows)(const uint8_t *first_row, ptrdiff_t row_stride, const tsr_resize_taps *taps,
                     uint16_t *mixed, size_t count);

    tsr_column_mixer mix_columns;

    /* The same where, from channels - 1 values before any sample's first tap, TSR_FAR_REACH bytes
     * can be read and hold all taps of that sample and the next seven. */
    tsr_column_mixer mix_near_columns;

    /* mix_rows() for three taps, rounded down. A row without weight is not read, and those come
     * last. */
    void (*mix_three_rows)(const uint8_t *first_row, ptrdiff_t row_stride,
                           const uint16_t weights[3], uint16_t *mixed, size_t count);

    /* Each product is rounded half up, and so is the result. The offsets are below `reach`, and so
     * many bytes can be read from each source and from the two pixels after it. */
    void (*mix_three_columns)(const uint16_t *mixed, size_t channels, const tsr_area_group *groups,
                              size_t count, size_t reach, uint8_t *result);

    /* Two rows of the bilinear method, rounded half up. The offsets are below `reach`, which is one
     * of the two above, and so many bytes can be read from each group's source. */
    void (*interpolate)(const tsr_lerp_row rows[2], const tsr_lerp_group *groups, size_t count,
                        size_t reach);

    /* The rounded mean of each 2x2 grey pixels, which both methods come to at half size. */
    void (*halve)(const uint8_t *upper, const uint8_t *lower, uint8_t *result, size_t count);

    /* The exact sums of rows of 16 bits, without the taps' scale. `row_step` counts samples. */
    void (*sum_deep_rows)(const uint16_t *first_row, ptrdiff_t row_step,
                          const tsr_resize_taps *taps, uint32_t *sums, size_t count);

    /* The exact mean of those sums, rounded half up. Tap t of sample x is sums[firsts[x] + t]. */
    void (*mix_deep_columns)(const uint32_t *sums, const uint32_t *firsts,
                             const tsr_resize_taps *taps, tsr_deep_totals totals, uint16_t *result,
                             size_t count);

    /* Byte x is row[starts[x / TSR_PICK_BYTES] + offsets[x]], for `count` groups of that many. The
     * offsets are below TSR_NEAR_REACH, and so many bytes can be read from each start. */
    void (*pick)(const uint8_t *row, const uint32_t *starts, const uint8_t *offsets,
                 uint8_t *result, size_t count);

    /* mix_three_columns() where sample x has its taps from mixed[2 * x], whatever the groups'
     * sources and offsets. Reads up to 8 values past the pair of the last sample. */
    void (*halve_columns)(const uint16_t *mixed, const tsr_area_group *groups, size_t count,
                          uint8_t *result);
} tsr_resize_kernels;

extern const tsr_resize_kernels tsr_scalar_resize;

#endif
