/* The classifier's arithmetic, which every back end follows to the bit. Saved models promise the
 * same labels for good, so neither it nor the way that a model's terms are derived may change.
 *
 * All operations are on floats, each rounded to nearest on its own (none is fused), and sums go
 * from left to right. For a pixel (r, g, b) and a class with the terms
 * c = centre, w = weights, f = fine_weights and s = fine_shift:
 *
 *     e0 = r - c[0]      e1 = g - c[1]      e2 = b - c[2]                        (all exact)
 *     y0 = (w[0]*e0)                     + (f[0]*e0 + s[0])
 *     y1 = (w[1]*e0 + w[2]*e1)           + (f[1]*e0 + f[2]*e1 + s[1])
 *     y2 = (w[3]*e0 + w[4]*e1 + w[5]*e2) + (f[3]*e0 + f[4]*e1 + f[5]*e2 + s[2])
 *     cost = offset + y0*y0 + y1*y1 + y2*y2
 *     key = (the bits of cost & ~TSR_KEY_LABEL_BITS) | the index of the class
 *
 * The pixel's label is the low five bits of the least key, compared as integers. If that key is
 * above limits[label], the label is TSR_UNKNOWN instead.
 *
 * y is the pixel in the class's own units, so the cost is the squared Mahalanobis distance plus a
 * constant. It lies between 1 and 1e10, so its bits order as it does, nothing overflows, and
 * whatever a processor does with subnormal numbers vanishes in the last sum.
 *
 * Two short cuts never change a label, and a back end may take or leave either:
 *   - f and s are zero unless the class has its bit in `thin_classes`.
 *   - The least key belongs to a class with its bit in candidates[tsr_color_cell(r, g, b)]. */
#ifndef TARSIER_CORE_BACKEND_JOBS_CLASSIFY_H
#define TARSIER_CORE_BACKEND_JOBS_CLASSIFY_H

#include "core/backend/kernels/classify.h"

#include <tarsier/classify.h>

struct tsr_model {
    tsr_allocator allocator;
    uint64_t checksum; /* of the saved form */
    int32_t class_count;
    tsr_class classes[TSR_MAX_CLASSES];
    tsr_classifier classifier;
};

/* A call of tsr_classify() that has passed its checks. */
typedef struct tsr_classify_job {
    const tsr_context *context;
    const tsr_image *source;
    /* Grey, or four channels with the label in the last; may be the same view as `source`. */
    const tsr_image *labels;
    const tsr_model *model;
    bool rejects;
    uint32_t limits[TSR_MAX_CLASSES]; /* all UINT32_MAX unless it rejects */
} tsr_classify_job;

#endif
