#include "core/ops/tags/families.h"

#include "core/base/common.h"

#include <string.h>

#define CODES(name) TSR_COUNT_OF(tsr_codes_##name), tsr_codes_##name

const tsr_family tsr_families[TSR_TAG_FAMILY_COUNT] = {
    [TSR_TAG_36H11] = {"36h11", 6, 11, CODES(36h11), tsr_high_codes_36h11},
    [TSR_TAG_25H9] = {"25h9", 5, 9, CODES(25h9), NULL},
    [TSR_TAG_16H5] = {"16h5", 4, 5, CODES(16h5), NULL},
    [TSR_TAG_ARUCO_4X4] = {"aruco4x4", 4, 2, CODES(aruco4x4), NULL},
    [TSR_TAG_ARUCO_5X5] = {"aruco5x5", 5, 5, CODES(aruco5x5), NULL},
    [TSR_TAG_ARUCO_6X6] = {"aruco6x6", 6, 9, CODES(aruco6x6), tsr_high_codes_aruco6x6}};

static bool is_known(tsr_tag_family family)
{
    return (uint32_t)family < TSR_TAG_FAMILY_COUNT;
}

const char *tsr_tag_family_name(tsr_tag_family family)
{
    return is_known(family) ? tsr_families[family].name : NULL;
}

int32_t tsr_tag_id_count(tsr_tag_family family)
{
    return is_known(family) ? tsr_families[family].count : 0;
}

int32_t tsr_tag_cells(tsr_tag_family family, int32_t id, uint8_t *cells)
{
    if (!cells || id < 0 || id >= tsr_tag_id_count(family))
        return 0;
    const int32_t side = tsr_families[family].side + 2;
    uint64_t code = tsr_family_code(&tsr_families[family], id);
    memset(cells, 0, (size_t)side * (size_t)side);
    for (int32_t y = side - 2; y >= 1; y--)
        for (int32_t x = side - 2; x >= 1; x--, code >>= 1)
            cells[y * side + x] = code & 1 ? UINT8_MAX : 0;
    return side;
}
