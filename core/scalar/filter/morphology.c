#include "core/backend/kernels/morphology.h"
#include "core/base/common.h"

#include <string.h>

TSR_INLINE void extreme(const uint8_t *const *rows, size_t row_count, uint8_t *restrict destination,
                        size_t count, bool is_greatest)
{
    memcpy(destination, rows[0], count);
    for (size_t i = 1; i < row_count; i++) {
        const uint8_t *row = rows[i];
        for (size_t x = 0; x < count; x++)
            destination[x] = (uint8_t)(is_greatest ? tsr_max(destination[x], row[x])
                                                   : tsr_min(destination[x], row[x]));
    }
}

static void least(const uint8_t *const *rows, size_t row_count, uint8_t *destination, size_t count)
{
    extreme(rows, row_count, destination, count, false);
}

static void greatest(const uint8_t *const *rows, size_t row_count, uint8_t *destination,
                     size_t count)
{
    extreme(rows, row_count, destination, count, true);
}

const tsr_morphology_kernels tsr_scalar_morphology = {.least = least, .greatest = greatest};
