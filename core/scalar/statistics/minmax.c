#include "core/backend/kernels/minmax.h"
#include "core/base/common.h"

#include <string.h>

static inline uint32_t bits_at(const void *floats, size_t x)
{
    uint32_t bits = 0;
    memcpy(&bits, (const float *)floats + x, sizeof bits);
    return bits;
}

/* For NaN, a number that is no key. */
TSR_INLINE int32_t key_at(const void *pixels, size_t x, tsr_sample_type type)
{
    switch (type) {
    case TSR_SAMPLE_U8:
        return ((const uint8_t *)pixels)[x];
    case TSR_SAMPLE_U16:
        return ((const uint16_t *)pixels)[x];
    case TSR_SAMPLE_S16:
        return ((const int16_t *)pixels)[x];
    default:
        return tsr_key_of_bits(bits_at(pixels, x));
    }
}

TSR_INLINE tsr_key_range range(const void *pixels, const uint8_t *mask, size_t count,
                               tsr_sample_type type)
{
    tsr_key_range keys = TSR_NO_KEYS;
    for (size_t x = 0; x < count; x++) {
        if ((mask && !mask[x]) || (type == TSR_SAMPLE_F32 && tsr_bits_are_nan(bits_at(pixels, x))))
            continue;
        const int32_t key = key_at(pixels, x, type);
        keys = tsr_merge_key_ranges(keys, (tsr_key_range){key, key});
    }
    return keys;
}

static tsr_float_ends ends_of_one_sign(const void *floats, size_t count)
{
    tsr_float_ends ends = {0, UINT32_MAX};
    for (size_t x = 0; x < count; x++) {
        const uint32_t bits = bits_at(floats, x);
        ends.highest_unsigned = bits > ends.highest_unsigned ? bits : ends.highest_unsigned;
        ends.other = bits < ends.other ? bits : ends.other;
    }
    return ends;
}

static tsr_float_ends ends_of_both_signs(const void *floats, size_t count)
{
    tsr_float_ends ends = {0, TSR_FLOAT_SIGN};
    for (size_t x = 0; x < count; x++) {
        const uint32_t bits = bits_at(floats, x);
        ends.highest_unsigned = bits > ends.highest_unsigned ? bits : ends.highest_unsigned;
        ends.other = (uint32_t)tsr_max((int32_t)bits, (int32_t)ends.other);
    }
    return ends;
}

TSR_INLINE size_t find(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                       tsr_point *found, size_t room, tsr_sample_type type)
{
    size_t total = 0;
    for (size_t x = 0; x < count; x++) {
        if (key_at(pixels, x, type) != key || (mask && !mask[x]))
            continue;
        if (total < room)
            found[total].x = (int32_t)x;
        total++;
    }
    return total;
}

static tsr_key_range range_u8(const void *pixels, const uint8_t *mask, size_t count)
{
    return range(pixels, mask, count, TSR_SAMPLE_U8);
}

static tsr_key_range range_u16(const void *pixels, const uint8_t *mask, size_t count)
{
    return range(pixels, mask, count, TSR_SAMPLE_U16);
}

static tsr_key_range range_s16(const void *pixels, const uint8_t *mask, size_t count)
{
    return range(pixels, mask, count, TSR_SAMPLE_S16);
}

static tsr_key_range range_f32(const void *pixels, const uint8_t *mask, size_t count)
{
    return range(pixels, mask, count, TSR_SAMPLE_F32);
}

static size_t find_u8(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                      tsr_point *found, size_t room)
{
    return find(pixels, mask, count, key, found, room, TSR_SAMPLE_U8);
}

static size_t find_u16(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                       tsr_point *found, size_t room)
{
    return find(pixels, mask, count, key, found, room, TSR_SAMPLE_U16);
}

static size_t find_s16(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                       tsr_point *found, size_t room)
{
    return find(pixels, mask, count, key, found, room, TSR_SAMPLE_S16);
}

static size_t find_f32(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                       tsr_point *found, size_t room)
{
    return find(pixels, mask, count, key, found, room, TSR_SAMPLE_F32);
}

const tsr_minmax_kernels tsr_scalar_minmax = {
    .range = {range_u8, range_u16, range_s16, range_f32},
    .ends_of_one_sign = ends_of_one_sign,
    .ends_of_both_signs = ends_of_both_signs,
    .find = {find_u8, find_u16, find_s16, find_f32},
};
