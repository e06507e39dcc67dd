/* What flow.c shares with the tracker. */
#ifndef TARSIER_CATALOG_TRACKING_SHARED_H
#define TARSIER_CATALOG_TRACKING_SHARED_H

#include "board/catalog/call.h"

extern const catalog_params catalog_flow_params;

#endif
