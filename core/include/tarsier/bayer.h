/* Colour from a sensor's raw Bayer mosaic. */
#ifndef TARSIER_BAYER_H
#define TARSIER_BAYER_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* The colours of the image's top left 2x2 pixels, by rows, as V4L2 and libcamera name them. A view
 * that starts at an odd x or y has another order than its frame. */
typedef enum tsr_bayer_order {
    TSR_BAYER_RGGB = 0, /* OpenCV's BayerRGGB, or BayerBG */
    TSR_BAYER_GRBG = 1, /* BayerGRBG, or BayerGB */
    TSR_BAYER_GBRG = 2, /* BayerGBRG, or BayerGR */
    TSR_BAYER_BGGR = 3  /* BayerBGGR, or BayerRG */
} tsr_bayer_order;

typedef struct tsr_demosaic_params {
    uint32_t size;
    tsr_bayer_order order;
} tsr_demosaic_params;

#define TSR_DEMOSAIC_DEFAULTS                       \
    {                                               \
        sizeof(tsr_demosaic_params), TSR_BAYER_RGGB \
    }

/* Interpolates a TSR_GRAY8 mosaic bilinearly, to an RGB format or TSR_GRAY8 of the same size that
 * does not overlap it. The colours equal those of OpenCV's cvtColor(): the outermost rows and
 * columns repeat their inner neighbours. A side below 3 is reflected instead. Grey is what
 * tsr_convert() makes of the colours, and alpha is 255. */
TSR_API tsr_status tsr_demosaic(tsr_context *context, const tsr_image *source,
                                const tsr_demosaic_params *params, const tsr_image *destination);

TSR_END_DECLS

#endif
