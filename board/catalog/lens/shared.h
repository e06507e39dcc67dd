/* What the entries that take a lens share. */
#ifndef TARSIER_CATALOG_LENS_SHARED_H
#define TARSIER_CATALOG_LENS_SHARED_H

#include "board/catalog/call.h"

typedef struct catalog_lens_setup {
    tsr_lens_model model;
    float k1;
} catalog_lens_setup;

extern const catalog_params catalog_lens_params;
extern const catalog_field catalog_pixel_fields[];

#define CATALOG_PIXELS "pixels", .role = CATALOG_IN, sizeof(tsr_position), 500, catalog_pixel_fields
#define CATALOG_VALID "valid", .role = CATALOG_OUT, 1, .is_optional = true

/* A lens of the call's size that sees about 70 degrees. */
tsr_lens catalog_lens(const catalog_call *call, const catalog_lens_setup *setup);

/* With the lens's own matrix, and no rotation. */
tsr_pinhole catalog_pinhole(const catalog_call *call, const tsr_lens *lens);

/* Spreads the first list over the image. */
tsr_status catalog_prepare_pixels(catalog_call *call);

#endif
