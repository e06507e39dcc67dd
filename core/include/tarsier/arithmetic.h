/* Arithmetic on images, sample by sample. */
#ifndef TARSIER_ARITHMETIC_H
#define TARSIER_ARITHMETIC_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef struct tsr_arithmetic_params {
    uint32_t size;
} tsr_arithmetic_params;

#define TSR_ARITHMETIC_DEFAULTS       \
    {                                 \
        sizeof(tsr_arithmetic_params) \
    }

/* |a - b|, alpha included. The three images have one size and one format: TSR_GRAY8, TSR_GRAY16 or
 * an RGB format. The destination may be `a` or `b`, but must not overlap them otherwise. */
TSR_API tsr_status tsr_absdiff(tsr_context *context, const tsr_image *a, const tsr_image *b,
                               const tsr_arithmetic_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
