/* AprilTag and ArUco. */
#ifndef TARSIER_TAGS_H
#define TARSIER_TAGS_H

#include <tarsier/context.h>
#include <tarsier/image.h>
#include <tarsier/lens.h>
#include <tarsier/points.h>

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

typedef struct tsr_tag {
    float x, y; /* the centre */
    /* Of the black square: top left, top right, bottom right and bottom left of the upright tag. */
    tsr_position corners[4];
    tsr_tag_family family;
    int32_t id;
    int32_t hamming; /* how many bits were corrected */
    float margin;    /* the cells' mean distance from their threshold, in grey levels */
} tsr_tag;

typedef struct tsr_tags_params {
    uint32_t size;
    int32_t families; /* a sum of TSR_TAG_FAMILY_BIT(), not 0 */
    /* Higher ids are not looked for: 49 for OpenCV's DICT_4X4_50. With fewer codes to match by
     * chance, tags are accepted in worse pictures. 0 to 999. */
    int32_t max_id;
    /* The most bits to correct, 0 to 4. It is never more than the family can tell apart: 2 for 16h5
     * and aruco5x5, and none for aruco4x4. */
    int32_t max_hamming;
    int32_t min_contrast; /* between black and white, in grey levels; 1 to 255 */
} tsr_tags_params;

#define TSR_TAGS_DEFAULTS                                                     \
    {                                                                         \
        sizeof(tsr_tags_params), TSR_TAG_FAMILY_BIT(TSR_TAG_36H11), 999, 2, 5 \
    }

/* Finds the tags of a TSR_GRAY8 image and stores up to `capacity`, the largest in area first.
 * `tags` may be NULL if `capacity` is 0.
 *
 * The likelier a reading is to arise by chance, the more closely the picture must resemble that
 * tag. A square that several families can read is listed once, under the one that fits best. CPU
 * only. */
TSR_API tsr_status tsr_tags(tsr_context *context, const tsr_image *source,
                            const tsr_tags_params *params, tsr_tag *tags, size_t capacity,
                            tsr_count *count);

typedef struct tsr_tag_pose_params {
    uint32_t size;
    double side; /* of the black square, 1e-6 to 1e6, in the unit that the translation is to have */
} tsr_tag_pose_params;

#define TSR_TAG_POSE_DEFAULTS            \
    {                                    \
        sizeof(tsr_tag_pose_params), 1.0 \
    }

/* A tag's frame starts at its centre, with x to its right, y down and z into the paper. So an
 * upright tag that faces the camera has no rotation. */
typedef struct tsr_tag_pose_result {
    int32_t is_found;  /* 0, as is all else, if a corner is beyond the lens's model or not finite */
    tsr_pose poses[2]; /* the best, then the one that is tilted the other way */
    double errors[2];  /* the corners' RMS, in pixels; the second may be infinite */
    /* The ratio of the errors, 0 to 1, after 0.01 is added to each. Above about 0.2 the second
     * rotation may be the true one. The translations are always close to each other. */
    double ambiguity;
} tsr_tag_pose_result;

/* From the tag's corners, in pixels of `lens`. Any context will do. */
TSR_API tsr_status tsr_tag_pose(tsr_context *context, const tsr_lens *lens, const tsr_tag *tag,
                                const tsr_tag_pose_params *params, tsr_tag_pose_result *result);

TSR_END_DECLS

#endif
