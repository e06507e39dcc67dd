/* For loops that keep most registers full of sums and stream values past them. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_BURST_H
#define TARSIER_NEON_SIMD_BURST_H

/* The count of vector registers, and of those that one instruction can load. */
#ifdef SIMD_AARCH64
#define SIMD_REGISTERS ((size_t)32)
#define SIMD_BURST ((size_t)4)
#else
#define SIMD_REGISTERS ((size_t)16)
#define SIMD_BURST ((size_t)2)
#endif

/* Loads SIMD_BURST vectors and moves the pointer past them. */
TSR_INLINE void simd_load_burst_u16s(const uint16_t **from, simd_u16s *v)
{
#if defined(SIMD_AARCH64)
    const uint16x8x4_t burst = vld1q_u16_x4(*from);
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_BURST; i++)
        v[i] = burst.val[i];
    *from += SIMD_BURST * SIMD_LANES_16;
    /* Hiding the pointer makes the load advance it; otherwise each address costs an add. */
    __asm__ volatile("" : "+r"(*from));
#elif defined(SIMD_ARMV7) && !defined(__clang__)
    /* GCC 12 has no intrinsic for this load. */
    uint16x8x2_t burst;
    __asm__ volatile("vld1.16 %h0, [%1]!" : "=w"(burst), "+r"(*from) : : "memory");
    v[0] = burst.val[0];
    v[1] = burst.val[1];
#else
    v[0] = simd_load_u16s(*from);
    v[1] = simd_load_u16s(*from + SIMD_LANES_16);
    *from += SIMD_BURST * SIMD_LANES_16;
#endif
}

/* Loads one value into every lane and moves the pointer past it. */
TSR_INLINE simd_u16s simd_load_next_dup_u16s(const uint16_t **from)
{
#ifdef SIMD_X86
    return simd_dup_u16s(*(*from)++);
#else
    /* Hiding the two makes it one instruction. */
    uint16x8_t v = vld1q_dup_u16((*from)++);
    __asm__("" : "+w"(v), "+r"(*from));
    return v;
#endif
}

/* Has `v` computed before the next burst. GCC for Arm would start every load at once, and then
 * spill the sums. */
TSR_INLINE void simd_settle_u16s(simd_u16s *v)
{
#ifdef SIMD_X86
    (void)v;
#else
    __asm__ volatile("" : "+w"(*v));
#endif
}

#endif
