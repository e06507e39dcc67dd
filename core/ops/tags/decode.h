/* From a quad to a tag. */
#ifndef TARSIER_CORE_OPS_TAGS_DECODE_H
#define TARSIER_CORE_OPS_TAGS_DECODE_H

#include "core/backend/kernels/tags.h"
#include "core/ops/tags/quad.h"

#include <tarsier/tags.h>

typedef struct tsr_decoder {
    const tsr_tags_kernels *kernels;
    tsr_layers layers;
    tsr_tags_params params;
} tsr_decoder;

/* The ids of squares that look like tags, but are near no wanted code. They have only corners. */
enum {
    TSR_UNCLEAR_CODE = -1,
    TSR_OTHER_CODE = -2 /* every cell was plainly black or white */
};

/* The quad comes from an outline in `layer`, and has the coordinates of the full picture. */
bool tsr_decode_quad(const tsr_decoder *decoder, const tsr_layer *layer, tsr_quad quad,
                     tsr_tag *tag);

#endif
