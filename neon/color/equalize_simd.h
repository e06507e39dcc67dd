/* The vector helpers of equalisation: four tables that take the same indices. */
#ifndef TARSIER_NEON_COLOR_EQUALIZE_SIMD_H
#define TARSIER_NEON_COLOR_EQUALIZE_SIMD_H

#include "neon/neon.h"

#include <string.h>

#ifndef SIMD_AARCH64
/* `entries` has four bytes for each index, which go to rows that are `stride` apart. */
TSR_INLINE void simd_look_up_16_by_4(const uint8_t *entries, const uint8_t *from, uint8_t *to,
                                     ptrdiff_t stride)
{
    uint8_t found[16 * 4];
    uint8_t *next = found;
    TSR_UNROLL
    for (size_t i = 0; i < 16; i++) {
        memcpy(next, entries + 4 * (size_t)from[i], 4);
        SIMD_POST_INCREMENT(next, 4); /* or gcc would build vectors of them, on the stack */
    }
    const uint8x16x4_t rows = simd_load4_u8x16(found);
    TSR_UNROLL
    for (ptrdiff_t i = 0; i < 4; i++)
        vst1q_u8(to + i * stride, rows.val[i]);
}
#endif

/* Row y of at least sixteen bytes goes through table i, of 256, to row 4y + i of the result.
 * AArch64 holds one table at a time in its registers; the others fetch from all four with one load.
 */
TSR_INLINE void simd_look_up_rows_by_4(const uint8_t *bytes, ptrdiff_t stride,
                                       const uint8_t *const *tables, uint8_t *result,
                                       ptrdiff_t result_stride, size_t count, int32_t height)
{
#ifdef SIMD_AARCH64
#pragma GCC unroll 1
    for (int32_t i = 0; i < 4; i++) {
        SIMD_BYTE_TABLE(table, tables[i]);
        for (int32_t y = 0; y < height; y++) {
            const uint8_t *from = bytes + y * stride;
            uint8_t *to = result + (4 * y + i) * result_stride;
            NEON_COVER(x, count, 16, SIMD_LOOK_UP_16(table, from + x, to + x));
        }
    }
#else
    uint8_t entries[256 * 4];
    for (size_t i = 0; i < 256; i += 16)
        simd_store4_u8x16(entries + 4 * i, vld1q_u8(tables[0] + i), vld1q_u8(tables[1] + i),
                          vld1q_u8(tables[2] + i), vld1q_u8(tables[3] + i));
    for (int32_t y = 0; y < height; y++) {
        const uint8_t *from = bytes + y * stride;
        uint8_t *to = result + 4 * y * result_stride;
        for (size_t x = 0; x < count; x = neon_next_step(x, 16, count))
            simd_look_up_16_by_4(entries, from + x, to + x, result_stride);
    }
#endif
}

#endif
