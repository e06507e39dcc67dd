/* Cached memory for built-in cameras, whose drivers' own buffers are uncached and slow to read. */
#ifndef TARSIER_CAMERA_DMA_HEAP_H
#define TARSIER_CAMERA_DMA_HEAP_H

#include <stdbool.h>
#include <stddef.h>

bool tsr_has_cached_heap(void);

/* A new dma-buf, or -1 if there is no heap or no room. */
int tsr_allocate_cached(size_t bytes);

#endif
