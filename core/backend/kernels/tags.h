/* A threshold that follows the darkest and lightest pixels nearby, the search for a code, and the
 * sums that fit a tag's pattern. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_TAGS_H
#define TARSIER_CORE_BACKEND_KERNELS_TAGS_H

#include <tarsier/status.h>

#define TSR_TAG_TILE 4 /* the side of a tile, in pixels */

#define TSR_TAG_TERMS 16 /* of a linear fit */

/* The terms, and then the value that they are to give. */
typedef struct tsr_tag_sample {
    float terms[TSR_TAG_TERMS + 1];
} tsr_tag_sample;

/* The normal equations, with their right side as the last row. */
typedef struct tsr_tag_equations {
    float products[TSR_TAG_TERMS + 1][TSR_TAG_TERMS];
} tsr_tag_equations;

typedef struct tsr_tags_kernels {
    /* The extremes of `count` whole tiles. */
    void (*extremes)(const uint8_t *const rows[TSR_TAG_TILE], uint8_t *lows, uint8_t *highs,
                     size_t count);

    /* With the extremes of the 3x3 tiles that start at x, threshold x is
     * low + ((high - low) * share + 255) / 256, or 0 if high - low < min_contrast. */
    void (*thresholds)(const uint8_t *const lows[3], const uint8_t *const highs[3], uint8_t share,
                       uint8_t min_contrast, uint8_t *thresholds, size_t count);

    /* Sets bit x % 32 of word x / 32 if pixel x is below its tile's threshold, and clears the other
     * bits of every word that holds a pixel. */
    void (*pack_dark)(const uint8_t *pixels, const uint8_t *thresholds, uint32_t *bits,
                      size_t count);

    /* The index of the first code that differs from `word` in `most` bits or fewer, or `count`. */
    size_t (*find_code)(const uint32_t *codes, uint32_t word, uint8_t most, size_t count);

    /* Adds terms[i] * terms[j] to products[i][j], for each sample in turn. Where i < 8, it leaves
     * out j >= 8. */
    void (*add_products)(const tsr_tag_sample *samples, tsr_tag_equations *system, size_t count);
} tsr_tags_kernels;

extern const tsr_tags_kernels tsr_scalar_tags;

#endif
