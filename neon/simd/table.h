/* Fetching lanes by index. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_TABLE_H
#define TARSIER_NEON_SIMD_TABLE_H

/* SIMD_BYTE_TABLE declares a table of 256 bytes, and SIMD_LOOK_UP_16 takes sixteen bytes through
 * it; `from` and `to` may be the same. Only AArch64 can keep the table in registers, and GCC does
 * so only if each quarter is a variable. Elsewhere plain loads beat sixteen or more shuffles. */
#ifdef SIMD_AARCH64
#define SIMD_BYTE_TABLE(name, bytes)                                                        \
    const uint8x16x4_t name##_0 = vld1q_u8_x4(bytes), name##_1 = vld1q_u8_x4((bytes) + 64), \
                       name##_2 = vld1q_u8_x4((bytes) + 128),                               \
                       name##_3 = vld1q_u8_x4((bytes) + 192)
#define SIMD_LOOK_UP_16(name, from, to) \
    simd_look_up_16(name##_0, name##_1, name##_2, name##_3, from, to)

TSR_INLINE void simd_look_up_16(uint8x16x4_t first, uint8x16x4_t second, uint8x16x4_t third,
                                uint8x16x4_t fourth, const uint8_t *from, uint8_t *to)
{
    const uint8x16_t indices = vld1q_u8(from);
    uint8x16_t found = vqtbl4q_u8(first, indices);
    found = vqtbx4q_u8(found, second, indices - 64);
    found = vqtbx4q_u8(found, third, indices - 128);
    vst1q_u8(to, vqtbx4q_u8(found, fourth, indices - 192));
}
#else
#define SIMD_BYTE_TABLE(name, bytes) const uint8_t *const name##_bytes = (bytes)
#define SIMD_LOOK_UP_16(name, from, to) simd_look_up_16(name##_bytes, from, to)

TSR_INLINE void simd_look_up_16(const uint8_t *table, const uint8_t *from, uint8_t *to)
{
    TSR_UNROLL
    for (size_t i = 0; i < 16; i++)
        to[i] = table[from[i]];
}
#endif

/* Lane i is values[indices[i]]. */
TSR_INLINE uint16x8_t simd_gather_u16x8(const uint16_t *values, const uint32_t *indices)
{
    return (uint16x8_t){values[indices[0]], values[indices[1]], values[indices[2]],
                        values[indices[3]], values[indices[4]], values[indices[5]],
                        values[indices[6]], values[indices[7]]};
}

#endif
