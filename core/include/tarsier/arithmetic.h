/* Arithmetic on images, sample by sample, alpha included.
 *
 * The images of a call have one size and one format. That is TSR_GRAY8, TSR_GRAY16 or an RGB
 * format, unless the function says otherwise. The destination may be one of the sources, but must
 * not overlap them in any other way. */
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

/* |a - b| */
TSR_API tsr_status tsr_absdiff(tsr_context *context, const tsr_image *a, const tsr_image *b,
                               const tsr_arithmetic_params *params, const tsr_image *destination);

/* a + b and a - b, held to the range of the samples. */
TSR_API tsr_status tsr_add(tsr_context *context, const tsr_image *a, const tsr_image *b,
                           const tsr_arithmetic_params *params, const tsr_image *destination);
TSR_API tsr_status tsr_subtract(tsr_context *context, const tsr_image *a, const tsr_image *b,
                                const tsr_arithmetic_params *params, const tsr_image *destination);

/* Bit by bit. On masks these are the intersection, the union, the pixels that differ, and the
 * complement. */
TSR_API tsr_status tsr_bitwise_and(tsr_context *context, const tsr_image *a, const tsr_image *b,
                                   const tsr_arithmetic_params *params,
                                   const tsr_image *destination);
TSR_API tsr_status tsr_bitwise_or(tsr_context *context, const tsr_image *a, const tsr_image *b,
                                  const tsr_arithmetic_params *params,
                                  const tsr_image *destination);
TSR_API tsr_status tsr_bitwise_xor(tsr_context *context, const tsr_image *a, const tsr_image *b,
                                   const tsr_arithmetic_params *params,
                                   const tsr_image *destination);
TSR_API tsr_status tsr_bitwise_not(tsr_context *context, const tsr_image *source,
                                   const tsr_arithmetic_params *params,
                                   const tsr_image *destination);

#define TSR_MAX_BLEND_WEIGHT 4.0f

typedef struct tsr_blend_params {
    uint32_t size;
    float weight_a, weight_b; /* within TSR_MAX_BLEND_WEIGHT of 0 */
    float offset;             /* -255 to 255; for TSR_GRAY16, -65,535 to 65,535 */
} tsr_blend_params;

#define TSR_BLEND_DEFAULTS                         \
    {                                              \
        sizeof(tsr_blend_params), 0.5f, 0.5f, 0.0f \
    }

/* a * weight_a + b * weight_b + offset, rounded and held to the range of the samples. It is within
 * 0.7 of the exact value, and so within 1 of OpenCV's addWeighted(). */
TSR_API tsr_status tsr_blend(tsr_context *context, const tsr_image *a, const tsr_image *b,
                             const tsr_blend_params *params, const tsr_image *destination);

/* Replaces each sample of a TSR_GRAY8 or RGB image by its entry in the table. */
TSR_API tsr_status tsr_look_up(tsr_context *context, const tsr_image *source,
                               const uint8_t table[256], const tsr_arithmetic_params *params,
                               const tsr_image *destination);

/* Copies the pixels whose mask is not 0, and leaves the destination's others as they are. The mask
 * is TSR_GRAY8, and may be the destination too. The source has any format. In YUV the two images
 * have one colour space, and a chroma sample goes with the top left pixel of those that share it.
 */
TSR_API tsr_status tsr_masked_copy(tsr_context *context, const tsr_image *source,
                                   const tsr_image *mask, const tsr_arithmetic_params *params,
                                   const tsr_image *destination);

TSR_END_DECLS

#endif
