/* Vector helpers of the large Gaussians, whose loops keep most registers full of sums and stream
 * values past them. */
#ifndef TARSIER_NEON_FILTER_BLUR_TILED_SIMD_H
#define TARSIER_NEON_FILTER_BLUR_TILED_SIMD_H

#include "neon/neon.h"

/* How many vectors one instruction can load. */
#ifdef SIMD_AARCH64
#define SIMD_LOAD_MULTIPLE ((size_t)4)
#else
#define SIMD_LOAD_MULTIPLE ((size_t)2)
#endif

/* Loads SIMD_LOAD_MULTIPLE vectors and moves the pointer past them. */
TSR_INLINE void simd_load_multiple_u16xn(const uint16_t **from, simd_u16xn *v)
{
#if defined(SIMD_AARCH64)
    const uint16x8x4_t loaded = vld1q_u16_x4(*from);
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_LOAD_MULTIPLE; i++)
        v[i] = loaded.val[i];
    *from += SIMD_LOAD_MULTIPLE * SIMD_LANES_16;
    /* Hiding the pointer makes the load advance it; otherwise each address costs an add. */
    __asm__ volatile("" : "+r"(*from));
#elif defined(SIMD_ARMV7) && !defined(__clang__)
    /* GCC 12 has no intrinsic for this load. */
    uint16x8x2_t loaded;
    __asm__ volatile("vld1.16 %h0, [%1]!" : "=w"(loaded), "+r"(*from) : : "memory");
    v[0] = loaded.val[0];
    v[1] = loaded.val[1];
#else
    v[0] = simd_load_u16xn(*from);
    v[1] = simd_load_u16xn(*from + SIMD_LANES_16);
    *from += SIMD_LOAD_MULTIPLE * SIMD_LANES_16;
#endif
}

/* Loads one value into every lane and moves the pointer past it. */
TSR_INLINE simd_u16xn simd_load_dup_next_u16xn(const uint16_t **from)
{
#ifdef SIMD_X86
    return simd_dup_u16xn(*(*from)++);
#else
    /* Hiding the two makes it one instruction. */
    uint16x8_t v = vld1q_dup_u16((*from)++);
    __asm__("" : "+w"(v), "+r"(*from));
    return v;
#endif
}

/* Has `v` computed before the next loads. GCC for Arm would start every load at once, and then
 * spill the sums. */
TSR_INLINE void simd_schedule_barrier_u16xn(simd_u16xn *v)
{
#ifdef SIMD_X86
    (void)v;
#else
    __asm__ volatile("" : "+w"(*v));
#endif
}

#endif
