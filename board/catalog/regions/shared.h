/* What the entries of <tarsier/shapes.h> share: an outline as their first list. */
#ifndef TARSIER_CATALOG_REGIONS_SHARED_H
#define TARSIER_CATALOG_REGIONS_SHARED_H

#include "board/catalog/call.h"

extern const catalog_params catalog_enclose_params;
extern const catalog_field catalog_outline_point[];

#define CATALOG_OUTLINE \
    "points", .role = CATALOG_IN, sizeof(tsr_position), 500, catalog_outline_point

#define CATALOG_CLOSED_FIELD(type) \
    CATALOG_FIELD(type, closed), CATALOG_INT, 0, 1, "join the last point to the first"

/* Fills that list with a ragged loop. */
tsr_status catalog_prepare_outline(catalog_call *call);

#endif
