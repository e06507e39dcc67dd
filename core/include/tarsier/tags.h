/* AprilTag and ArUco. */
#ifndef TARSIER_TAGS_H
#define TARSIER_TAGS_H

#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* The ArUco families are OpenCV's dictionaries of 1000, which begin with those of 50, 100 and 250.
 */
typedef enum tsr_tag_family {
    TSR_TAG_36H11 = 0,
    TSR_TAG_25H9 = 1,
    TSR_TAG_16H5 = 2,
    TSR_TAG_ARUCO_4X4 = 3,
    TSR_TAG_ARUCO_5X5 = 4,
    TSR_TAG_ARUCO_6X6 = 5
} tsr_tag_family;

#define TSR_TAG_FAMILY_COUNT 6

/* A set of families is the sum of their bits. */
#define TSR_TAG_FAMILY_BIT(family) (1 << (family))
#define TSR_ALL_TAG_FAMILIES ((1 << TSR_TAG_FAMILY_COUNT) - 1)

/* "36h11", "25h9", "16h5", "aruco4x4", "aruco5x5" or "aruco6x6"; NULL for an unknown family. */
TSR_API const char *tsr_tag_family_name(tsr_tag_family family);

/* A family's ids run from 0 to one less than this. 0 for an unknown family. */
TSR_API int32_t tsr_tag_id_count(tsr_tag_family family);

#define TSR_MAX_TAG_CELLS 64

/* Stores a tag's black square, upright and by rows without gaps, as a byte for each cell: 0 for
 * black and 255 for white. `cells` has room for TSR_MAX_TAG_CELLS. Gives the cells along a side (6,
 * 7 or 8), or 0 if there is no such tag. Print it with a white margin of at least one cell. */
TSR_API int32_t tsr_tag_cells(tsr_tag_family family, int32_t id, uint8_t *cells);

TSR_END_DECLS

#endif
