/* Labelling each pixel by its colour, with Gaussian maximum likelihood. */
#ifndef TARSIER_CLASSIFY_H
#define TARSIER_CLASSIFY_H

#include <tarsier/model.h>

TSR_BEGIN_DECLS

typedef struct tsr_classify_params {
    uint32_t size;
    /* A pixel beyond this Mahalanobis distance from the class that it would get is TSR_UNKNOWN
     * instead: up to 1e6, or 0 to reject nothing. */
    float reject;
} tsr_classify_params;

#define TSR_CLASSIFY_DEFAULTS             \
    {                                     \
        sizeof(tsr_classify_params), 0.0f \
    }

/* Gives each pixel p of an image in any RGB or YUV format the class with the largest
 *     -(p - mean)' inverse(covariance) (p - mean) - ln det(covariance),
 * the lowest on a tie. That agrees with the formula in double unless the best two differ by less
 * than 1e-3, or 1e-4 of their size. YUV pixels have the colours that tsr_convert() gives them.
 *
 * `labels` has the source's size. It is TSR_GRAY8; or it is TSR_RGBA or TSR_BGRA, of which only
 * the alpha changes, and then it may be the source itself. No other overlap is allowed. */
TSR_API tsr_status tsr_classify(tsr_context *context, const tsr_image *source,
                                const tsr_model *model, const tsr_classify_params *params,
                                const tsr_image *labels);

TSR_END_DECLS

#endif
