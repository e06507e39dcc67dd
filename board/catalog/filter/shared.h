/* What erode.c shares with dilate.c. */
#ifndef TARSIER_CATALOG_FILTER_SHARED_H
#define TARSIER_CATALOG_FILTER_SHARED_H

#include "board/catalog/call.h"

extern const catalog_params catalog_morphology_params;
tsr_window catalog_morphology_region(const catalog_call *call);

#endif
