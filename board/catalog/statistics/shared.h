/* What the histogram shares with the mean and the percentiles. */
#ifndef TARSIER_CATALOG_STATISTICS_SHARED_H
#define TARSIER_CATALOG_STATISTICS_SHARED_H

#include "board/catalog/call.h"

extern const catalog_params catalog_statistics_params;

// clang-format off
#define CATALOG_MEASURED_IMAGES                                                             \
    {{"source", .role = CATALOG_IN,                                                         \
      {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS, CATALOG_YUV_FORMATS}},                   \
     {CATALOG_MASK_OF(tsr_statistics_params)}}
// clang-format on

#endif
