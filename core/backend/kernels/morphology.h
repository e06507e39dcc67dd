#ifndef TARSIER_CORE_BACKEND_KERNELS_MORPHOLOGY_H
#define TARSIER_CORE_BACKEND_KERNELS_MORPHOLOGY_H

#include <tarsier/status.h>

/* Writes the extreme of rows[0][x] to rows[row_count - 1][x], with 1 or more rows, none of which
 * overlaps the destination. Pointers into one row make it a horizontal filter. */
typedef void (*tsr_extreme_kernel)(const uint8_t *const *rows, size_t row_count,
                                   uint8_t *destination, size_t count);

typedef struct tsr_morphology_kernels {
    tsr_extreme_kernel least, greatest;
} tsr_morphology_kernels;

extern const tsr_morphology_kernels tsr_scalar_morphology;

#endif
