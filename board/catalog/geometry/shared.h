/* What the entries that make and use pyramids share. */
#ifndef TARSIER_CATALOG_GEOMETRY_SHARED_H
#define TARSIER_CATALOG_GEOMETRY_SHARED_H

#include "board/catalog/call.h"

extern const catalog_object catalog_pyramid;
extern const catalog_params catalog_pyramid_params;

/* Makes object `index` a pyramid of the call's size, if it is NULL. */
tsr_status catalog_make_pyramid(catalog_call *call, int index, int32_t levels);

#endif
