/* What the entries of maps, remapping and the warps share. */
#ifndef TARSIER_CATALOG_GEOMETRY_SAMPLING_H
#define TARSIER_CATALOG_GEOMETRY_SAMPLING_H

#include "board/catalog/lens/shared.h"

extern const catalog_object catalog_map;
extern const catalog_params catalog_map_params, catalog_warp_params;

/* A homography, or in its first six entries an affine matrix. */
extern const catalog_field catalog_matrix_fields[];

typedef struct catalog_matrix {
    double entries[9];
} catalog_matrix;

#define CATALOG_MATRIX(name) \
    name, .role = CATALOG_IN, sizeof(catalog_matrix), 1, catalog_matrix_fields

// clang-format off
#define CATALOG_SAMPLED_IMAGES                                                          \
    {"source", .role = CATALOG_IN,                                                      \
     {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS, TSR_NV12, TSR_NV21, TSR_I420}},       \
    {"destination", .role = CATALOG_OUT, .has_any_size = true}
#define CATALOG_INTERPOLATION_FIELD(type)                                               \
    {CATALOG_FIELD(type, interpolation), CATALOG_INT, 0, TSR_INTERPOLATE_NEAREST,       \
     "how a pixel is sampled", CATALOG_CHOICES("bilinear", "nearest")}
#define CATALOG_COLOR_BORDER_FIELDS(type)                                               \
    {CATALOG_FIELD(type, border), CATALOG_INT, TSR_BORDER_REPLICATE,                    \
     TSR_BORDER_CONSTANT, "what lies outside the source",                               \
     CATALOG_CHOICES("reflect", "replicate", "constant")},                              \
    {CATALOG_FIELD(type, border_color.red), CATALOG_INT, 0, 65535,                      \
     "of a constant border", {0, 255}},                                                 \
    {CATALOG_FIELD(type, border_color.green), CATALOG_INT, 0, 65535,                    \
     "of a constant border", {0, 255}},                                                 \
    {CATALOG_FIELD(type, border_color.blue), CATALOG_INT, 0, 65535,                     \
     "of a constant border", {0, 255}},                                                 \
    {CATALOG_FIELD(type, border_color.alpha), CATALOG_INT, 0, 255, "of a constant border"}
// clang-format on

#endif
