/* Vector helpers of the kernels with whole weights, which saturate unsigned 16-bit lanes. */
#ifndef TARSIER_NEON_FILTER_BLUR_WHOLE_SIMD_H
#define TARSIER_NEON_FILTER_BLUR_WHOLE_SIMD_H

#include "neon/neon.h"

/* a - b, or 0 */
TSR_INLINE simd_u16xn simd_saturating_sub_u16xn(simd_u16xn a, simd_u16xn b)
{
    return (simd_u16xn)simd_saturating_add_or_sub_u8xn((simd_u8xn)a, (simd_u8xn)b, true, true);
}

/* Stores two vectors as bytes, held to 255. */
TSR_INLINE void simd_store_saturated_u16xn(uint8_t *to, simd_u16xn low, simd_u16xn high)
{
#ifdef SIMD_X86
    const simd_u16xn most = simd_dup_u16xn(UINT8_MAX);
    simd_store_narrow_u16xn(to, low - simd_saturating_sub_u16xn(low, most),
                            high - simd_saturating_sub_u16xn(high, most));
#else
    vst1q_u8(to, vcombine_u8(vqmovn_u16(low), vqmovn_u16(high)));
#endif
}

#endif
