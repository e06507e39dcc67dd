/* Fetching lanes by index. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_TABLE_H
#define TARSIER_NEON_SIMD_TABLE_H

/* A table of 256 bytes. Only AArch64 can keep it in registers; elsewhere plain loads beat the
 * sixteen or more shuffles that it would take. */
typedef struct simd_byte_table {
#ifdef SIMD_AARCH64
    uint8x16x4_t quarters[4];
#else
    const uint8_t *bytes;
#endif
} simd_byte_table;

TSR_INLINE simd_byte_table simd_load_byte_table(const uint8_t *bytes)
{
#ifdef SIMD_AARCH64
    return (simd_byte_table){{vld1q_u8_x4(bytes), vld1q_u8_x4(bytes + 64), vld1q_u8_x4(bytes + 128),
                              vld1q_u8_x4(bytes + 192)}};
#else
    return (simd_byte_table){bytes};
#endif
}

/* Looks up sixteen bytes. `from` and `to` may be the same. */
TSR_INLINE void simd_look_up_16(const simd_byte_table *table, const uint8_t *from, uint8_t *to)
{
#ifdef SIMD_AARCH64
    const uint8x16_t indices = vld1q_u8(from);
    uint8x16_t found = vqtbl4q_u8(table->quarters[0], indices);
    TSR_UNROLL
    for (uint8_t i = 1; i < 4; i++)
        found =
            vqtbx4q_u8(found, table->quarters[i], vsubq_u8(indices, vdupq_n_u8((uint8_t)(64 * i))));
    vst1q_u8(to, found);
#else
    TSR_UNROLL
    for (size_t i = 0; i < 16; i++)
        to[i] = table->bytes[from[i]];
#endif
}

/* Lane i is values[indices[i]]. */
TSR_INLINE uint16x8_t simd_gather_u16x8(const uint16_t *values, const uint32_t *indices)
{
    return (uint16x8_t){values[indices[0]], values[indices[1]], values[indices[2]],
                        values[indices[3]], values[indices[4]], values[indices[5]],
                        values[indices[6]], values[indices[7]]};
}

#endif
