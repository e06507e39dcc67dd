/* Sobel gradients. */
#ifndef TARSIER_SOBEL_H
#define TARSIER_SOBEL_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

typedef struct tsr_sobel_params {
    uint32_t size;
    int32_t gradient; /* the kernel's side: 3, 5 or 7 */
    tsr_border border;
    int32_t border_value; /* 0 to 255 */
} tsr_sobel_params;

#define TSR_SOBEL_DEFAULTS                                 \
    {                                                      \
        sizeof(tsr_sobel_params), 3, TSR_BORDER_REFLECT, 0 \
    }

/* Both derivatives of a TSR_GRAY8 image in one pass, unscaled and never saturated. `dx` and `dy`
 * have the source's size, and are TSR_S16 for gradient 3 and 5 and TSR_S32 for 7. No two of the
 * images may overlap. */
TSR_API tsr_status tsr_sobel(tsr_context *context, const tsr_image *source,
                             const tsr_sobel_params *params, const tsr_image *dx,
                             const tsr_image *dy);

/* The pixels whose result does not depend on the border. Empty for an invalid size or parameter. */
TSR_API tsr_window tsr_sobel_valid_region(const tsr_image *source, const tsr_sobel_params *params);

TSR_END_DECLS

#endif
