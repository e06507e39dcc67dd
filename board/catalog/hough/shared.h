/* What lines and segments have in common. */
#ifndef TARSIER_CATALOG_HOUGH_SHARED_H
#define TARSIER_CATALOG_HOUGH_SHARED_H

#include "board/catalog/call.h"

#define DEGREES(angle) ((double)((angle)*TSR_DEGREE))

// clang-format off
#define CATALOG_HOUGH_FIELDS(type)                                                                \
    {CATALOG_FIELD(type, min_votes), CATALOG_INT, 1, INT32_MAX, "of a line", .usual = {1, 100}},           \
    {CATALOG_FIELD(type, rho_step), CATALOG_FLOAT, 0.01, TSR_MAX_SIDE, "in pixels", .usual = {0.01, 40}},  \
    {CATALOG_FIELD(type, theta_step), CATALOG_FLOAT, DEGREES(0.001f), DEGREES(180),               \
     "in radians", {DEGREES(0.5f), DEGREES(180)}},                                                \
    {CATALOG_FIELD(type, min_theta), CATALOG_FLOAT, DEGREES(-180), DEGREES(360),                  \
     "the first angle to try", {DEGREES(-20), DEGREES(90)}},                                      \
    {CATALOG_FIELD(type, max_theta), CATALOG_FLOAT, DEGREES(-180), DEGREES(360),                  \
     "the last, at most 180 degrees further", {DEGREES(90), DEGREES(180)}},                       \
    {CATALOG_FIELD(type, max_deviation), CATALOG_FLOAT, 0, DEGREES(90), "from the gradient"}

#define CATALOG_HOUGH_IMAGES(type)                                                                \
    {"edges", .role = CATALOG_IN, {TSR_GRAY8}, CATALOG_EDGES},                                    \
    {CATALOG_MASK_OF(type)},                                                                      \
    {CATALOG_FIELD(type, dx), CATALOG_IN, {TSR_S16}, CATALOG_DX, .is_optional = true},            \
    {CATALOG_FIELD(type, dy), CATALOG_IN, {TSR_S16}, CATALOG_DY, .is_optional = true}
// clang-format on

#endif
