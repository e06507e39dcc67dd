/* The picture that `stats` writes. */
#ifndef TARSIER_CLI_HISTOGRAM_PLOT_H
#define TARSIER_CLI_HISTOGRAM_PLOT_H

#include <tarsier/context.h>
#include <tarsier/image.h>

enum {
    HISTOGRAM_BINS = 256
};

/* All values are in the frame's own units. */
typedef struct frame_statistics {
    uint64_t pixels; /* if 0, the next five are NaN */
    double mean, deviation, median, min, max;
    double start, bin_width; /* bin i holds the values from start + i * bin_width */
    uint32_t counts[HISTOGRAM_BINS];
} frame_statistics;

/* A TSR_RGB picture, which lasts until the next call. `colors` is NULL, or the counts of red, green
 * and blue in the same bins, one after the other. */
const tsr_image *plot_histogram(tsr_context *context, const frame_statistics *statistics,
                                const char *title, const uint32_t *colors);

#endif
