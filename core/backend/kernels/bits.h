#ifndef TARSIER_CORE_BACKEND_KERNELS_BITS_H
#define TARSIER_CORE_BACKEND_KERNELS_BITS_H

#include <tarsier/status.h>

/* In a row of bits, pixel x is bit x % 64 of word x / 64. */
#define TSR_WORD_BITS 64

typedef struct tsr_bits_kernels {
    /* Sets the bits of the pixels that are non-zero in both rows, which may be the same, and clears
     * the others of every word that holds a pixel. */
    void (*pack)(const uint8_t *pixels, const uint8_t *mask, uint64_t *bits, size_t count);

    /* 255 for a set bit and 0 for a clear one. */
    void (*unpack)(const uint64_t *bits, uint8_t *pixels, size_t count);
} tsr_bits_kernels;

extern const tsr_bits_kernels tsr_scalar_bits;

#endif
