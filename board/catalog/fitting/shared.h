/* What the robust fits share with each other and with the tracker. */
#ifndef TARSIER_CATALOG_FITTING_SHARED_H
#define TARSIER_CATALOG_FITTING_SHARED_H

#include "board/catalog/call.h"

// clang-format off
#define CATALOG_FIT_MODEL                                                                   \
    CATALOG_FIELD(tsr_fit_params, model), CATALOG_INT, 0, TSR_FIT_ESSENTIAL,                \
    "the kind of motion", CATALOG_CHOICES("similarity", "affine", "homography", "essential")
#define CATALOG_FIT_THRESHOLD                                                               \
    CATALOG_FIELD(tsr_fit_params, threshold), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,           \
    "an inlier's largest error in pixels; 0 for the model's usual one", CATALOG_USUAL(0, 10)
#define CATALOG_SEARCH_FIELDS(type)                                                         \
    {CATALOG_FIELD(type, confidence), CATALOG_FLOAT, 0, 1, "at which the search stops"},    \
    {CATALOG_FIELD(type, iterations), CATALOG_INT, 1, TSR_MAX_FIT_ITERATIONS,                  \
     "the most samples", CATALOG_USUAL(1, 2000)},                                           \
    {CATALOG_FIELD(type, reserve), CATALOG_INT, 0, TSR_MAX_MATCHES,                         \
     "matches to keep memory for", CATALOG_USUAL(0, 4096)}
// clang-format on

#define CATALOG_MATCHED_PIXELS(name) \
    name, .role = CATALOG_IN, sizeof(tsr_position), 300, catalog_match_pixel

extern const catalog_field catalog_match_pixel[];
extern const tsr_lens catalog_match_lens;

/* One of a cloud of points before the camera. */
tsr_vector3 catalog_cloud_point(size_t index, bool is_flat);

/* Where the camera sees it, with noise. After the camera's step, every other match is wrong. */
tsr_position catalog_cloud_pixel(size_t index, bool is_flat, bool has_moved);

#endif
