#include "neon/neon.h"

enum {
    GROUP = SIMD_FULL_BYTES, /* the pixels that one vector of mask covers */
    STEP_BYTES = 8 * SIMD_FULL_BYTES,
    BLOCK = 64, /* the pixels that one word of bits covers */
    /* Blocks that can be counted before a lane of 8 bits wraps. */
    BLOCKS_PER_TALLY = 255 / SIMD_VECTORS_IN_64
};

/* Added to a float's bits, this carries each NaN just past the top of its sign's half. */
#define NAN_COUNT UINT32_C(0x7FFFFF)

/* One running extreme. */
typedef struct track {
    simd_lanes lanes;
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

TSR_INLINE simd_bytes replace_ignored(simd_bytes v, simd_bytes ignored, uint32_t word)
{
    return word == UINT32_MAX ? v | ignored : (v & ~ignored) | (simd_repeat_word(word) & ignored);
}

TSR_INLINE void follow(simd_bytes *best, simd_bytes pixels, simd_bytes ignored, const scan *kind)
{
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++) {
        const track t = kind->tracks[i];
        /* All ones is NaN, so one replacement serves all the tracks of a float. */
        simd_bytes v =
            replace_ignored(pixels, ignored, simd_lane_bytes(t.lanes) == 4 ? UINT32_MAX : t.start);
        if (t.past_nan)
            v = (simd_bytes)((simd_words)v + NAN_COUNT);
        best[i] = simd_keep(simd_extreme(best[i], v, t.lanes, t.greatest));
    }
}

/* Follows up to four vectors, in two sets of tracks so that none waits for itself. */
TSR_INLINE void follow_step(simd_bytes best[2][MAX_TRACKS], const uint8_t *pixels,
                            const uint8_t *mask, size_t vectors, bool masked, const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    TSR_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const simd_bytes v = vectors < 4 ? simd_load_bytes(pixels + i * SIMD_FULL_BYTES)
                                         : simd_load_from_64s(pixels, i);
        const simd_bytes ignored =
            masked ? simd_load_is_zero(mask + i / bytes * GROUP, bytes, i % bytes)
                   : simd_repeat_word(0);
        follow(best[i % 2], v, ignored, kind);
    }
}

/* Sets `ends` to the end of each track over count >= GROUP pixels. Seeing one twice is harmless. */
TSR_INLINE void run_scan(const uint8_t *pixels, const uint8_t *mask, size_t count, int32_t *ends,
                         bool masked, const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    simd_bytes best[2][MAX_TRACKS];
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++)
        best[0][i] = best[1][i] = simd_repeat_word(kind->tracks[i].start);

    const uint8_t *next = pixels;
    const uint8_t *next_mask = mask;
    for (size_t steps = count * bytes / STEP_BYTES; steps > 0; steps--) {
        SIMD_FOR_EACH_HALF (half) {
            follow_step(best, next, next_mask, 4, masked, kind);
            SIMD_POST_INCREMENT(next, STEP_BYTES / 2);
            if (masked)
                SIMD_POST_INCREMENT(next_mask, STEP_BYTES / 2 / bytes);
        }
    }
    for (size_t x = count - count % (STEP_BYTES / bytes); x < count; x += GROUP) {
        const size_t start = x < count - GROUP ? x : count - GROUP;
        follow_step(best, pixels + start * bytes, masked ? mask + start : NULL, bytes, masked,
                    kind);
    }
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++) {
        const track t = kind->tracks[i];
        ends[i] = simd_extreme_across(simd_extreme(best[0][i], best[1][i], t.lanes, t.greatest),
                                      t.lanes, t.greatest);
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

/* What a search compares with. All but the pointers and the vector are constants. */
typedef struct search {
    const uint8_t *pixels, *mask;
    simd_bytes wanted;
    size_t pixel_bytes;
    bool masked;
    bool either_zero; /* a float's sign does not count */
} search;

TSR_INLINE simd_bytes match_vector(const search *s, const uint8_t *block, size_t index)
{
    const simd_bytes v = simd_load_from_64s(block, index);
    return simd_equal(s->either_zero ? (simd_bytes)((simd_words)v << 1) : v, s->wanted,
                      s->pixel_bytes);
}

TSR_INLINE simd_bytes match_pair(const search *s, const uint8_t *block, size_t index)
{
    return simd_join_masks(match_vector(s, block, index), match_vector(s, block, index + 1));
}

/* One byte of mask for each pixel of the block at x. */
TSR_INLINE void match_block(const search *s, size_t x, simd_bytes *matches)
{
    const uint8_t *block = s->pixels + x * s->pixel_bytes;
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_VECTORS_IN_64; i++) {
        if (s->pixel_bytes == 1)
            matches[i] = match_vector(s, block, i);
        else if (s->pixel_bytes == 2)
            matches[i] = match_pair(s, block, 2 * i);
        else
            matches[i] =
                simd_join_masks(match_pair(s, block, 4 * i), match_pair(s, block, 4 * i + 2));
        if (s->masked)
            matches[i] &= ~simd_load_is_zero(s->mask + x + i * GROUP, 1, 0);
    }
}

/* Appends the set bits, which count from pixel x, and returns the new total. */
TSR_INLINE size_t append(uint64_t bits, size_t x, tsr_point *found, size_t room, size_t total)
{
    for (; bits && total < room; bits &= bits - 1)
        found[total++].x = (int32_t)x + __builtin_ctzll(bits);
    return bits ? total + (size_t)__builtin_popcountll(bits) : total;
}

/* The matches in the whole blocks from x to end. */
TSR_INLINE size_t tally(const search *s, size_t x, size_t end)
{
    size_t total = 0;
    while (x < end) {
        const size_t most = x + (size_t)BLOCKS_PER_TALLY * BLOCK;
        const size_t stop = most < end ? most : end;
        simd_bytes counts = {0};
        for (; x < stop; x += BLOCK) {
            simd_bytes matches[SIMD_VECTORS_IN_64];
            match_block(s, x, matches);
            TSR_UNROLL
            for (size_t i = 1; i < SIMD_VECTORS_IN_64; i++)
                matches[0] += matches[i];
            counts = simd_keep(counts - simd_keep(matches[0]));
        }
        total += simd_sum_of_bytes(counts);
    }
    return total;
}

/* Lists matches while there is room and only counts from there on. count >= BLOCK. */
TSR_INLINE size_t run_search(search s, size_t count, tsr_point *found, size_t room)
{
    const size_t end = count - count % BLOCK;
    size_t total = 0;
    size_t x = 0;
    simd_bytes matches[SIMD_VECTORS_IN_64];
    for (size_t stop = room > 0 ? end : 0; x < stop; x += BLOCK) {
        match_block(&s, x, matches);
        if (__builtin_expect(!simd_any_of_64(matches), 1))
            continue;
        total = append(simd_bits_of_64(matches), x, found, room, total);
        stop = total < room ? end : 0;
    }
    total += tally(&s, x, end);
    if (end == count)
        return total;
    match_block(&s, count - BLOCK, matches);
    return append(simd_bits_of_64(matches) >> (BLOCK - count % BLOCK), end, found, room, total);
}

TSR_INLINE size_t find(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                       tsr_point *found, size_t room, tsr_sample_type type)
{
    if (count < BLOCK)
        return tsr_scalar_minmax.find[type](pixels, mask, count, key, found, room);
    const size_t bytes = tsr_sample_bytes(type);
    const uint32_t repeated =
        bytes == 1 ? (uint8_t)key * UINT32_C(0x1010101) : (uint16_t)key * UINT32_C(0x10001);
    const simd_bytes wanted = simd_repeat_word(bytes == 4 ? tsr_bits_of_key(key) : repeated);

    if (type == TSR_SAMPLE_F32 && key == 0)
        return mask ? run_search((search){pixels, mask, wanted, bytes, true, true}, count, found,
                                 room)
                    : run_search((search){pixels, NULL, wanted, bytes, false, true}, count, found,
                                 room);
    return mask ? run_search((search){pixels, mask, wanted, bytes, true, false}, count, found, room)
                : run_search((search){pixels, NULL, wanted, bytes, false, false}, count, found,
                             room);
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
