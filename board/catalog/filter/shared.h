/* What the blurs have in common, and what erode.c shares with dilate.c. */
#ifndef TARSIER_CATALOG_FILTER_SHARED_H
#define TARSIER_CATALOG_FILTER_SHARED_H

#include "board/catalog/call.h"

// clang-format off
#define CATALOG_BLUR_FIELDS(type)                                                   \
    CATALOG_BORDER_FIELDS(type, TSR_BORDER_UNDEFINED, 65535),                       \
    {CATALOG_FIELD(type, keep_alpha), CATALOG_INT, 0, 1, "copy the fourth channel"}
// clang-format on

extern const catalog_params catalog_morphology_params;
tsr_window catalog_morphology_region(const catalog_call *call);

#endif
