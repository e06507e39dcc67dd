/* Histograms, means and percentiles, and integral images. The last run on the CPU only. */
#ifndef TARSIER_STATISTICS_H
#define TARSIER_STATISTICS_H

#include <tarsier/context.h>
#include <tarsier/iterator.h>

TSR_BEGIN_DECLS

/* What is measured of a colour image, as tsr_convert() would give it: in full range, and whatever
 * the order of the bytes. A grey image gives its own levels for all four. */
typedef enum tsr_statistics_channel {
    TSR_STATISTICS_GRAY = 0,
    TSR_STATISTICS_RED = 1,
    TSR_STATISTICS_GREEN = 2,
    TSR_STATISTICS_BLUE = 3
} tsr_statistics_channel;

/* The next three functions take a source that is TSR_GRAY8, TSR_GRAY16, or of any RGB or YUV
 * format. TSR_GRAY16 has 65,536 levels, and all others 256. */
typedef struct tsr_statistics_params {
    uint32_t size;
    tsr_statistics_channel channel;
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where to ignore; or NULL */
} tsr_statistics_params;

#define TSR_STATISTICS_DEFAULTS                                  \
    {                                                            \
        sizeof(tsr_statistics_params), TSR_STATISTICS_GRAY, NULL \
    }

/* Counts the pixels in each of `bins` equal parts of the levels. `bins` is a power of two, and no
 * more than the levels; with as many, counts[i] is for level i. */
TSR_API tsr_status tsr_histogram(tsr_context *context, const tsr_image *source,
                                 const tsr_statistics_params *params, uint32_t *counts,
                                 size_t bins);

typedef struct tsr_distribution {
    double mean;
    double deviation; /* the standard deviation, with `pixels` as the divisor */
    uint64_t pixels;  /* those that the mask lets through */
} tsr_distribution;

/* If the mask leaves no pixel, the status is TSR_NO_VALUE, and the mean and deviation are NaN. */
TSR_API tsr_status tsr_mean_deviation(tsr_context *context, const tsr_image *source,
                                      const tsr_statistics_params *params,
                                      tsr_distribution *distribution);

/* Sets levels[i] for each of `count` percents[i], which go from 0 to 100 in any order: 0 gives the
 * least level, 50 the median and 100 the greatest. Between two pixels the level is interpolated, as
 * by NumPy's percentile(). If the mask leaves no pixel, the status is TSR_NO_VALUE and the levels
 * are NaN. */
TSR_API tsr_status tsr_percentiles(tsr_context *context, const tsr_image *source,
                                   const tsr_statistics_params *params, const double *percents,
                                   size_t count, double *levels);

typedef struct tsr_integral_params {
    uint32_t size;
} tsr_integral_params;

#define TSR_INTEGRAL_DEFAULTS       \
    {                               \
        sizeof(tsr_integral_params) \
    }

/* The integral image of a TSR_GRAY8 source, as OpenCV's. `sums` is TSR_S32, one pixel wider and one
 * higher, and may not overlap the source. Its pixel (x, y) is the sum of all that lie left of
 * column x and above row y. Past 8 million pixels a sum can wrap around; tsr_integral_sum() is
 * right all the same. */
TSR_API tsr_status tsr_integral(tsr_context *context, const tsr_image *source,
                                const tsr_integral_params *params, const tsr_image *sums);

/* The sum over a window that lies inside the source, and has at most 2^24 pixels. */
static inline uint32_t tsr_integral_sum(const tsr_image *sums, tsr_window window)
{
    const uint32_t *top = (const uint32_t *)tsr_row(tsr_iterate(sums), window.y0);
    const uint32_t *bottom = (const uint32_t *)tsr_row(tsr_iterate(sums), window.y1);
    return bottom[window.x1] - bottom[window.x0] - top[window.x1] + top[window.x0];
}

TSR_END_DECLS

#endif
