/* Families of tags by their names. */
#ifndef TARSIER_COMMON_TAG_FAMILIES_H
#define TARSIER_COMMON_TAG_FAMILIES_H

#include <tarsier/tags.h>

/* For an option's help. */
#define TAG_FAMILY_NAMES "36h11, 25h9, 16h5, aruco4x4, aruco5x5 or aruco6x6"

/* One name. Anything else is wrong usage. */
tsr_tag_family parse_tag_family(const char *text);

/* Names apart by commas, or "all", as a sum of TSR_TAG_FAMILY_BIT(). */
int32_t parse_tag_families(const char *text);

#endif
