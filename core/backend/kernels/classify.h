/* The classifier's tables and kernels. jobs/classify.h gives the arithmetic. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_CLASSIFY_H
#define TARSIER_CORE_BACKEND_KERNELS_CLASSIFY_H

#include <tarsier/model.h>

#define TSR_KEY_LABEL_BITS UINT32_C(31)

/* The weights are the rows of a lower triangular matrix. Twenty floats, without padding. */
typedef struct tsr_class_terms {
    float centre[3];
    float offset;
    float weights[6];
    float fine_weights[6];
    float fine_shift[3];
    float unused;
} tsr_class_terms;

/* Shading spreads a surface's colours along the grey axis, and its classes with them. So cells are
 * long that way and narrow across: 16 levels of green by 4 of red - green by 4 of blue - green. The
 * differences wrap, which lets far corners of the colour cube share a cell. */
enum {
    TSR_CELL_LENGTH = 16,
    TSR_CELL_WIDTH = 4,
    TSR_CELL_COUNT = 1 << 16
};

static inline uint32_t tsr_color_cell(uint32_t red, uint32_t green, uint32_t blue)
{
    return ((red - green) & 0xFC) << 8 | ((blue - green) & 0xFC) << 2 | green >> 4;
}

/* It holds no pointer, so it can be copied to a device as it is. */
typedef struct tsr_classifier {
    tsr_class_terms terms[TSR_MAX_CLASSES];
    uint32_t candidates[TSR_CELL_COUNT]; /* a bit for each class that may win; never 0 */
    uint32_t thin_classes;
} tsr_classifier;

static inline uint8_t tsr_label_of_key(uint32_t key, const uint32_t *limits)
{
    const uint32_t label = key & TSR_KEY_LABEL_BITS;
    return (uint8_t)(limits && key > limits[label] ? TSR_UNKNOWN : label);
}

/* Where the channels of a row's pixels lie. */
typedef struct tsr_color_order {
    uint8_t channels; /* 3 or 4 */
    bool blue_first;
} tsr_color_order;

typedef struct tsr_classify_kernels {
    /* Labels `count` pixels. `limits` has TSR_MAX_CLASSES entries, or is NULL to reject nothing. */
    void (*label)(const tsr_classifier *classifier, const uint32_t *limits, const uint8_t *pixels,
                  tsr_color_order order, uint8_t *labels, size_t count);

    /* Puts a label into the last byte of each of `count` pixels of four. */
    void (*set_alpha)(const uint8_t *labels, uint8_t *pixels, size_t count);
} tsr_classify_kernels;

extern const tsr_classify_kernels tsr_scalar_classify;

#endif
