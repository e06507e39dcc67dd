/* The samples of a channel lie `step` bytes apart, which is 1 to 4. No byte before the first or
 * after the last is touched. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_CHANNELS_H
#define TARSIER_CORE_BACKEND_KERNELS_CHANNELS_H

#include <tarsier/status.h>

typedef struct tsr_channels_kernels {
    void (*extract)(const uint8_t *channel, size_t step, uint8_t *samples, size_t count);
    void (*insert)(const uint8_t *samples, uint8_t *channel, size_t step, size_t count);
} tsr_channels_kernels;

extern const tsr_channels_kernels tsr_scalar_channels;

#endif
