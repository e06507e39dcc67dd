#include "core/backend/kernels/minmax.h"
#include "neon/neon.h"
#include "neon/statistics/minmax_find.h"

enum {
    GROUP = SIMD_FULL_BYTES, /* the pixels that one vector of mask covers */
    STEP_BYTES = 8 * SIMD_FULL_BYTES
};

/* Added to a float's bits, this carries each NaN just past the top of its sign's half. */
#define NAN_COUNT UINT32_C(0x7FFFFF)

/* One running extreme. */
typedef struct track {
    simd_lane_type lanes;
    bool greatest;
    bool past_nan;  /* follows the bits plus NAN_COUNT */
    uint32_t start; /* four bytes of lanes that lose to every pixel */
} track;

enum {
    MAX_TRACKS = 4
};

/* The extremes that a kernel follows. Those of ranges stand at their tsr_sample_type. */
typedef struct scan {
    size_t count;
    track tracks[MAX_TRACKS];
} scan;

/* As unsigned integers, floats run from +0 to +inf, through NaN, from -0 to -inf and through NaN
 * again. So the lowest unsigned and the lowest signed are the values nearest 0 of each sign, and
 * with NaN moved away the two highest are those farthest from it. Where a sign is missing, its
 * tracks end on NaN or on some other pixel, and neither does harm. */
static const scan range_scans[TSR_SAMPLE_TYPES] = {
    {2, {{SIMD_U8, false, false, UINT32_MAX}, {SIMD_U8, true, false, 0}}},
    {2, {{SIMD_U16, false, false, UINT32_MAX}, {SIMD_U16, true, false, 0}}},
    {2, {{SIMD_S16, false, false, 0x7FFF7FFF}, {SIMD_S16, true, false, 0x80008000}}},
    {4,
     {{SIMD_U32, false, false, UINT32_MAX},
      {SIMD_S32, false, false, INT32_MAX},
      {SIMD_U32, true, true, 0},
      {SIMD_S32, true, true, TSR_FLOAT_SIGN}}},
};
static const scan one_sign_scan = {
    2, {{SIMD_U32, true, false, 0}, {SIMD_U32, false, false, UINT32_MAX}}};
static const scan both_signs_scan = {
    2, {{SIMD_U32, true, false, 0}, {SIMD_S32, true, false, TSR_FLOAT_SIGN}}};

TSR_INLINE simd_u8xn replace_ignored(simd_u8xn v, simd_u8xn ignored, uint32_t word)
{
    return word == UINT32_MAX ? v | ignored : (v & ~ignored) | (simd_dup32_u8xn(word) & ignored);
}

TSR_INLINE void follow(simd_u8xn *best, simd_u8xn pixels, simd_u8xn ignored, const scan *kind)
{
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++) {
        const track t = kind->tracks[i];
        /* All ones is NaN, so one replacement serves all the tracks of a float. */
        simd_u8xn v =
            replace_ignored(pixels, ignored, simd_lane_bytes(t.lanes) == 4 ? UINT32_MAX : t.start);
        if (t.past_nan)
            v = (simd_u8xn)((simd_u32xn)v + NAN_COUNT);
        best[i] = simd_value_barrier_u8xn(simd_min_or_max_u8xn(best[i], v, t.lanes, t.greatest));
    }
}

/* Follows up to four vectors, in two sets of tracks so that none waits for itself. */
TSR_INLINE void follow_vectors(simd_u8xn best[2][MAX_TRACKS], const simd_u8xn *pixels,
                               const uint8_t *mask, size_t vectors, bool masked, const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    TSR_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const simd_u8xn ignored =
            masked ? simd_load_is_zero_u8xn(mask + i / bytes * GROUP, bytes, i % bytes)
                   : simd_dup32_u8xn(0);
        follow(best[i % 2], pixels[i], ignored, kind);
    }
}

/* Follows the GROUP pixels from x. */
TSR_INLINE void follow_group(simd_u8xn best[2][MAX_TRACKS], const uint8_t *pixels,
                             const uint8_t *mask, size_t x, bool masked, const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    simd_u8xn loaded[4];
    TSR_UNROLL
    for (size_t i = 0; i < bytes; i++)
        loaded[i] = simd_load_u8xn(pixels + x * bytes + i * SIMD_FULL_BYTES);
    follow_vectors(best, loaded, masked ? mask + x : NULL, bytes, masked, kind);
}

/* Follows `steps` times STEP_BYTES from pixel x. */
TSR_INLINE void follow_steps(simd_u8xn best[2][MAX_TRACKS], const uint8_t *pixels,
                             const uint8_t *mask, size_t x, size_t steps, bool masked,
                             const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    const uint8_t *next = pixels + x * bytes;
    const uint8_t *next_mask = masked ? mask + x : NULL;
    for (; steps > 0; steps--) {
        SIMD_FOR_EACH_HALF (half) {
            simd_u8xn loaded[4];
            TSR_UNROLL
            for (size_t i = 0; i < 4; i += SIMD_VECTORS_IN_64) {
                simd_prefetch_pages(next, 1);
                simd_load64_next_u8xn(&next, loaded + i);
            }
            follow_vectors(best, loaded, next_mask, 4, masked, kind);
            if (masked)
                SIMD_POST_INCREMENT(next_mask, STEP_BYTES / 2 / bytes);
        }
    }
}

/* Follows count >= GROUP pixels. Seeing one twice is harmless, so the two ends overlap the rest. */
TSR_INLINE void follow_run(simd_u8xn best[2][MAX_TRACKS], const uint8_t *pixels,
                           const uint8_t *mask, size_t count, bool masked, const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    const size_t step = STEP_BYTES / bytes;
    if (count < step) {
        NEON_COVER(x, count, GROUP, follow_group(best, pixels, mask, x, masked, kind));
        return;
    }
    /* The steps start on a whole vector, so that no load straddles two lines of the cache. */
    const size_t head = -(uintptr_t)pixels % SIMD_FULL_BYTES / bytes;
    if (head > 0)
        follow_group(best, pixels, mask, 0, masked, kind);
    follow_steps(best, pixels, mask, head, (count - head) / step, masked, kind);
    if ((count - head) % step > 0)
        follow_steps(best, pixels, mask, count - step, 1, masked, kind);
}

/* Sets `ends` to the end of each track over count >= GROUP pixels. */
TSR_INLINE void run_scan(const uint8_t *pixels, const uint8_t *mask, size_t count, int32_t *ends,
                         bool masked, const scan *kind)
{
    simd_u8xn best[2][MAX_TRACKS];
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++)
        best[0][i] = best[1][i] = simd_dup32_u8xn(kind->tracks[i].start);
    follow_run(best, pixels, mask, count, masked, kind);
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++) {
        const track t = kind->tracks[i];
        ends[i] = simd_reduce_min_or_max_u8xn(
            simd_min_or_max_u8xn(best[0][i], best[1][i], t.lanes, t.greatest), t.lanes, t.greatest);
    }
}

TSR_INLINE tsr_key_range range(const void *pixels, const uint8_t *mask, size_t count,
                               tsr_sample_type type)
{
    if (count < GROUP)
        return tsr_scalar_minmax.range[type](pixels, mask, count);
    int32_t ends[MAX_TRACKS] = {0};
    if (mask)
        run_scan(pixels, mask, count, ends, true, &range_scans[type]);
    else
        run_scan(pixels, NULL, count, ends, false, &range_scans[type]);
    if (type != TSR_SAMPLE_F32)
        return ends[0] <= ends[1] ? (tsr_key_range){ends[0], ends[1]} : TSR_NO_KEYS;

    tsr_key_range keys = TSR_NO_KEYS;
    TSR_UNROLL
    for (size_t i = 0; i < MAX_TRACKS; i++)
        keys = tsr_include_float(keys, (uint32_t)ends[i] -
                                           (range_scans[type].tracks[i].past_nan ? NAN_COUNT : 0));
    return keys;
}

TSR_INLINE tsr_float_ends float_ends(const void *floats, size_t count, const scan *kind)
{
    int32_t ends[MAX_TRACKS] = {0};
    run_scan(floats, NULL, count, ends, false, kind);
    return (tsr_float_ends){(uint32_t)ends[0], (uint32_t)ends[1]};
}

static tsr_float_ends ends_of_one_sign(const void *floats, size_t count)
{
    return count < GROUP ? tsr_scalar_minmax.ends_of_one_sign(floats, count)
                         : float_ends(floats, count, &one_sign_scan);
}

static tsr_float_ends ends_of_both_signs(const void *floats, size_t count)
{
    return count < GROUP ? tsr_scalar_minmax.ends_of_both_signs(floats, count)
                         : float_ends(floats, count, &both_signs_scan);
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

const tsr_minmax_kernels NEON_GROUP(minmax) = {
    .range = {range_u8, range_u16, range_s16, range_f32},
    .ends_of_one_sign = ends_of_one_sign,
    .ends_of_both_signs = ends_of_both_signs,
    .find = {find_u8, find_u16, find_s16, find_f32},
};
