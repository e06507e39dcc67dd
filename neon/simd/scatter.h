/* Updating memory at scattered places, which no vector does. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_SCATTER_H
#define TARSIER_NEON_SIMD_SCATTER_H

/* How many updates to keep in flight by hand: ARMv7 has few registers, and x86 reorders by itself
 * and adds to memory in one instruction. */
#if defined(SIMD_AARCH64)
#define SIMD_SCATTER_DEPTH 4
#else
#define SIMD_SCATTER_DEPTH 1
#endif

#endif
