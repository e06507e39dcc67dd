/* What harris.c shares with the other entries that score corners. */
#ifndef TARSIER_CATALOG_FEATURES_SHARED_H
#define TARSIER_CATALOG_FEATURES_SHARED_H

#include "board/catalog/call.h"

extern const catalog_params catalog_harris_params;

#endif
