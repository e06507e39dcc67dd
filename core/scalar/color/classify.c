#include "core/backend/kernels/classify.h"
#include "core/base/common.h"

#include <string.h>

static uint32_t key_of(const tsr_classifier *classifier, uint32_t label, const float color[3])
{
    const tsr_class_terms *terms = &classifier->terms[label];
    const float e0 = color[0] - terms->centre[0];
    const float e1 = color[1] - terms->centre[1];
    const float e2 = color[2] - terms->centre[2];
    const float *w = terms->weights;
    float y0 = w[0] * e0;
    float y1 = w[1] * e0 + w[2] * e1;
    float y2 = w[3] * e0 + w[4] * e1 + w[5] * e2;
    if (classifier->thin_classes >> label & 1) {
        const float *f = terms->fine_weights;
        y0 += f[0] * e0 + terms->fine_shift[0];
        y1 += f[1] * e0 + f[2] * e1 + terms->fine_shift[1];
        y2 += f[3] * e0 + f[4] * e1 + f[5] * e2 + terms->fine_shift[2];
    }
    const float cost = terms->offset + y0 * y0 + y1 * y1 + y2 * y2;
    uint32_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return (bits & ~TSR_KEY_LABEL_BITS) | label;
}

static void label(const tsr_classifier *classifier, const uint32_t *limits, const uint8_t *pixels,
                  tsr_color_order order, uint8_t *labels, size_t count)
{
    for (size_t x = 0; x < count; x++, pixels += order.channels) {
        const uint8_t red = pixels[order.blue_first ? 2 : 0];
        const uint8_t blue = pixels[order.blue_first ? 0 : 2];
        const float color[3] = {red, pixels[1], blue};
        uint32_t least = UINT32_MAX;
        for (uint32_t left = classifier->candidates[tsr_color_cell(red, pixels[1], blue)]; left;
             left &= left - 1) {
            const uint32_t key = key_of(classifier, (uint32_t)__builtin_ctz(left), color);
            least = key < least ? key : least;
        }
        labels[x] = tsr_label_of_key(least, limits);
    }
}

static void set_alpha(const uint8_t *labels, uint8_t *pixels, size_t count)
{
    for (size_t x = 0; x < count; x++)
        pixels[4 * x + 3] = labels[x];
}

const tsr_classify_kernels tsr_scalar_classify = {label, set_alpha};
