#ifndef TARSIER_CORE_BACKEND_KERNELS_MEDIAN_H
#define TARSIER_CORE_BACKEND_KERNELS_MEDIAN_H

#include <tarsier/status.h>

/* Several rows at once, since each shares most of its sorting with the next. */
typedef struct tsr_median_block {
    /* The top left of the first result's square. There are side - 1 more rows and pixels than
     * results. */
    const uint8_t *source;
    uint8_t *result;
    ptrdiff_t source_stride, result_stride;
    size_t pixel_bytes; /* 2 for 16 bits; otherwise 1, 3 or 4 */
    int32_t rows;       /* at least 1 */
} tsr_median_block;

/* `bytes` is the length of a row of results. */
typedef void (*tsr_median_kernel)(const tsr_median_block *block, size_t bytes);

typedef struct tsr_median_kernels {
    tsr_median_kernel u8[2], u16[2]; /* for the sides 3 and 5 */
} tsr_median_kernels;

extern const tsr_median_kernels tsr_scalar_median;

#endif
