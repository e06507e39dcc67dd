/* The families of tags. A code has a bit for each cell inside the black border, set for white: the
 * upright tag by rows, with the top left cell in the highest bit. */
#ifndef TARSIER_CORE_OPS_TAGS_FAMILIES_H
#define TARSIER_CORE_OPS_TAGS_FAMILIES_H

#include <tarsier/tags.h>

typedef struct tsr_family {
    const char *name;
    int32_t side;     /* of the code, in cells */
    int32_t distance; /* the fewest bits in which two codes differ, however they are turned */
    int32_t count;
    const uint32_t *codes;     /* their low 32 bits */
    const uint8_t *high_codes; /* the rest, or NULL */
} tsr_family;

extern const tsr_family tsr_families[TSR_TAG_FAMILY_COUNT];

extern const uint32_t tsr_codes_36h11[587], tsr_codes_25h9[35], tsr_codes_16h5[30];
extern const uint32_t tsr_codes_aruco4x4[1000], tsr_codes_aruco5x5[1000], tsr_codes_aruco6x6[1000];
extern const uint8_t tsr_high_codes_36h11[587], tsr_high_codes_aruco6x6[1000];

static inline uint64_t tsr_family_code(const tsr_family *family, int32_t id)
{
    return family->codes[id] | (family->high_codes ? (uint64_t)family->high_codes[id] << 32 : 0);
}

#endif
