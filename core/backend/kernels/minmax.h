/* Pixels are compared as keys, 32-bit integers in the same order, so that no floating-point unit
 * ever sees them. An integer pixel is its own key. A float with the bits b has the magnitude
 * m = b & 0x7FFFFFFF; it is NaN, and has no key, if m > 0x7F800000; otherwise its key is -m if its
 * sign is set and m if not. So both zeros have the key 0, which stands for +0. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_MINMAX_H
#define TARSIER_CORE_BACKEND_KERNELS_MINMAX_H

#include "core/base/common.h"

#include <tarsier/window.h>

#define TSR_FLOAT_SIGN UINT32_C(0x80000000)
#define TSR_FLOAT_INFINITY UINT32_C(0x7F800000)

typedef enum tsr_sample_type {
    TSR_SAMPLE_U8,
    TSR_SAMPLE_U16,
    TSR_SAMPLE_S16,
    TSR_SAMPLE_F32,
    TSR_SAMPLE_TYPES
} tsr_sample_type;

typedef struct tsr_key_range {
    int32_t min, max;
} tsr_key_range;

/* The range of no pixels. Merging it changes nothing, and neither end is a key. */
#define TSR_NO_KEYS ((tsr_key_range){INT32_MAX, INT32_MIN})

/* Two of a run's floats, as bits. */
typedef struct tsr_float_ends {
    uint32_t highest_unsigned, other;
} tsr_float_ends;

static inline size_t tsr_sample_bytes(tsr_sample_type type)
{
    if (type == TSR_SAMPLE_U8)
        return 1;
    return type == TSR_SAMPLE_F32 ? 4 : 2;
}

static inline bool tsr_bits_are_nan(uint32_t bits)
{
    return (bits & ~TSR_FLOAT_SIGN) > TSR_FLOAT_INFINITY;
}

static inline int32_t tsr_key_of_bits(uint32_t bits)
{
    const int32_t magnitude = (int32_t)(bits & ~TSR_FLOAT_SIGN);
    return bits & TSR_FLOAT_SIGN ? -magnitude : magnitude;
}

static inline uint32_t tsr_bits_of_key(int32_t key)
{
    return key < 0 ? (uint32_t)-key | TSR_FLOAT_SIGN : (uint32_t)key;
}

static inline tsr_key_range tsr_merge_key_ranges(tsr_key_range a, tsr_key_range b)
{
    return (tsr_key_range){tsr_min(a.min, b.min), tsr_max(a.max, b.max)};
}

/* The range with one more float, unless that is NaN. */
static inline tsr_key_range tsr_include_float(tsr_key_range range, uint32_t bits)
{
    const int32_t key = tsr_key_of_bits(bits);
    return tsr_bits_are_nan(bits) ? range : tsr_merge_key_ranges(range, (tsr_key_range){key, key});
}

/* A mask is NULL, or has a byte for each pixel that is 0 where to ignore it. */
typedef struct tsr_minmax_kernels {
    tsr_key_range (*range[TSR_SAMPLE_TYPES])(const void *pixels, const uint8_t *mask, size_t count);

    /* Shortcuts at less than half the cost of `range`, for the runs where two comparisons of the
     * bits as integers find the extremes. `other` is the lowest unsigned in the first (all ones
     * without pixels) and the highest signed in the second (the sign alone without pixels). */
    tsr_float_ends (*ends_of_one_sign)(const void *floats, size_t count);
    tsr_float_ends (*ends_of_both_signs)(const void *floats, size_t count);

    /* Returns how many pixels have `key`, which is one that the type can hold. The indexes of the
     * first `room` go to the `x` of `found`. `count` is TSR_MAX_SIDE at most. */
    size_t (*find[TSR_SAMPLE_TYPES])(const void *pixels, const uint8_t *mask, size_t count,
                                     int32_t key, tsr_point *found, size_t room);
} tsr_minmax_kernels;

extern const tsr_minmax_kernels tsr_scalar_minmax;

#endif
