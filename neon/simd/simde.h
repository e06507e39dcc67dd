/* NEON's types and intrinsics on x86-64, from SIMDe. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_SIMDE_H
#define TARSIER_NEON_SIMD_SIMDE_H

#define SIMDE_ENABLE_NATIVE_ALIASES
/* Naming the type makes SIMDe cast its constants; clang-tidy cannot place a pasted suffix. */
#define SIMDE_FLOAT32_TYPE float
#include <immintrin.h>
#include <simde/simde-common.h>

/* SIMDe 0.7.2 makes every integer vector an __m128i, on which C's operators would silently work in
 * lanes of 64 bits. Its types for POWER keep their lanes, so it is made to declare those. It still
 * passes them to SSE intrinsics, which needs -flax-vector-conversions. Half vectors become structs,
 * which MMX cannot take. */
#if SIMDE_VERSION < HEDLEY_VERSION_ENCODE(0, 7, 3)
#undef SIMDE_ARCH_X86
#undef SIMDE_ARCH_AMD64
#undef SIMDE_X86_MMX_NATIVE
#define SIMDE_POWER_ALTIVEC_P6_NATIVE
#define SIMDE_POWER_ALTIVEC_P7_NATIVE
#define SIMDE_POWER_ALTIVEC_VECTOR(lane) lane __attribute__((vector_size(16)))
#include <simde/arm/neon/types.h>
#undef SIMDE_POWER_ALTIVEC_P6_NATIVE
#undef SIMDE_POWER_ALTIVEC_P7_NATIVE
#define vld1q_dup_u64(from) vdupq_n_u64(*(from))
#endif

#include <simde/arm/neon.h>

/* Its vext does not compile with gcc 12. */
#if SIMDE_VERSION < HEDLEY_VERSION_ENCODE(0, 7, 3)
#undef vextq_s16
#undef vextq_u16
#define vextq_s16(a, b, n) ((int16x8_t)vextq_u16(a, b, n))
#define vextq_u16(a, b, n)                                \
    ((uint16x8_t)(_mm_srli_si128((__m128i)(a), 2 * (n)) | \
                  _mm_slli_si128((__m128i)(b), 16 - 2 * (n))))
#endif

#endif
