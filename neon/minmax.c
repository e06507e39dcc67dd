/* Every vector is held as bytes, and a constant tells the helpers what its lanes are. */
#include "neon/neon.h"

enum {
    GROUP = 16, /* the pixels that one vector of mask covers */
    BLOCK = 64, /* the pixels that one word of bits covers */
    /* Blocks that can be counted before a lane of 8 bits wraps. */
    BLOCKS_PER_TALLY = 255 / (BLOCK / GROUP)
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

TSR_INLINE uint8x16_t repeat_word(uint32_t word)
{
    return vreinterpretq_u8_u32(vdupq_n_u32(word));
}

/* The mask of vector `part` of a group of pixels, from that of the group. */
TSR_INLINE uint8x16_t spread(uint8x16_t mask, size_t part, size_t pixel_bytes)
{
    if (pixel_bytes == 4)
        mask = simd_zip_u8(mask, mask, part / 2);
    return pixel_bytes == 1 ? mask : simd_zip_u8(mask, mask, part % 2);
}

TSR_INLINE uint8x16_t ignored_at(const uint8_t *mask)
{
    return vceqq_u8(vld1q_u8(mask), vdupq_n_u8(0));
}

TSR_INLINE void follow(uint8x16_t *best, uint8x16_t pixels, const uint8x16_t *ignored,
                       const scan *kind)
{
    /* All ones is NaN, which is cheaper than a select for each track. */
    const bool is_float = simd_lane_bytes(kind->tracks[0].lanes) == 4;
    if (ignored && is_float)
        pixels = vorrq_u8(pixels, *ignored);
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++) {
        const track t = kind->tracks[i];
        uint8x16_t v = pixels;
        if (t.past_nan)
            v = vreinterpretq_u8_u32(vaddq_u32(vreinterpretq_u32_u8(v), vdupq_n_u32(NAN_COUNT)));
        if (ignored && !is_float)
            v = vbslq_u8(*ignored, repeat_word(t.start), v);
        best[i] = simd_extreme(best[i], v, t.lanes, t.greatest);
    }
}

/* Follows `vectors` vectors from pixel x, in two sets of tracks so that none waits for itself. */
TSR_INLINE void follow_step(uint8x16_t best[2][MAX_TRACKS], const uint8_t *pixels,
                            const uint8_t *mask, size_t vectors, bool masked, const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    TSR_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const uint8x16_t v = vectors < 4 ? vld1q_u8(pixels + 16 * i)
                                         : simd_load_64_bytes(pixels + i / 4 * 64).val[i % 4];
        if (masked) {
            const uint8x16_t ignored =
                spread(ignored_at(mask + i / bytes * GROUP), i % bytes, bytes);
            follow(best[i % 2], v, &ignored, kind);
        } else {
            follow(best[i % 2], v, NULL, kind);
        }
    }
}

/* Sets `ends` to the end of each track over count >= GROUP pixels. Seeing one twice is harmless. */
TSR_INLINE void run_scan(const uint8_t *pixels, const uint8_t *mask, size_t count, int32_t *ends,
                         bool masked, const scan *kind)
{
    const size_t bytes = simd_lane_bytes(kind->tracks[0].lanes);
    const size_t step_vectors = 8;
    const size_t step = 16 * step_vectors / bytes;
    uint8x16_t best[2][MAX_TRACKS];
    TSR_UNROLL
    for (size_t i = 0; i < kind->count; i++)
        best[0][i] = best[1][i] = repeat_word(kind->tracks[i].start);

    const size_t stepped = count - count % step;
    for (size_t x = 0; x < stepped; x += step)
        follow_step(best, pixels + x * bytes, masked ? mask + x : NULL, step_vectors, masked, kind);
    for (size_t x = stepped; x < count; x += GROUP) {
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
    int32_t ends[MAX_TRACKS];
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
    int32_t ends[MAX_TRACKS];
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
    uint8x16_t wanted;
    size_t pixel_bytes;
    bool masked;
    bool either_zero; /* a float's sign does not count */
} search;

/* One byte of mask for each pixel of a group, from its one, two or four vectors. */
TSR_INLINE uint8x16_t match_group(const search *s, const uint8x16_t *vectors)
{
    if (s->pixel_bytes == 1)
        return vceqq_u8(vectors[0], s->wanted);
    uint16x8_t halves[2];
    SIMD_FOR_EACH_HALF (half) {
        if (s->pixel_bytes == 2) {
            halves[half] =
                vceqq_u16(vreinterpretq_u16_u8(vectors[half]), vreinterpretq_u16_u8(s->wanted));
            continue;
        }
        uint32x4_t quarters[2];
        SIMD_FOR_EACH_HALF (quarter) {
            const uint32x4_t bits = vreinterpretq_u32_u8(vectors[2 * half + quarter]);
            quarters[quarter] = vceqq_u32(s->either_zero ? vaddq_u32(bits, bits) : bits,
                                          vreinterpretq_u32_u8(s->wanted));
        }
        halves[half] = simd_join_masks_u32(quarters[0], quarters[1]);
    }
    return simd_join_masks_u16(halves[0], halves[1]);
}

TSR_INLINE uint8x16x4_t match_block(const search *s, size_t x)
{
    uint8x16x4_t matches;
    TSR_UNROLL
    for (size_t i = 0; i < BLOCK / GROUP; i++) {
        const size_t first = i * s->pixel_bytes;
        const uint8x16x4_t loaded =
            simd_load_64_bytes(s->pixels + x * s->pixel_bytes + first / 4 * 64);
        matches.val[i] = match_group(s, loaded.val + first % 4);
        if (s->masked)
            matches.val[i] = vbicq_u8(matches.val[i], ignored_at(s->mask + x + i * GROUP));
    }
    return matches;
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
        uint8x16_t counts = vdupq_n_u8(0);
        for (; x < stop; x += BLOCK) {
            const uint8x16x4_t m = match_block(s, x);
            counts = vsubq_u8(counts,
                              vaddq_u8(vaddq_u8(m.val[0], m.val[1]), vaddq_u8(m.val[2], m.val[3])));
        }
        total += simd_sum_across_u8(counts);
    }
    return total;
}

/* Lists matches while there is room and only counts from there on. count >= BLOCK. */
TSR_INLINE size_t run_search(search s, size_t count, tsr_point *found, size_t room)
{
    const size_t end = count - count % BLOCK;
    size_t total = 0;
    size_t x = 0;
    while (x < end && total < room) {
        uint8x16x4_t m;
        do {
            m = match_block(&s, x);
            x += BLOCK;
        } while (
            !simd_any_lane(vorrq_u8(vorrq_u8(m.val[0], m.val[1]), vorrq_u8(m.val[2], m.val[3]))) &&
            x < end);
        total = append(simd_masks_to_bits(m.val), x - BLOCK, found, room, total);
    }
    total += tally(&s, x, end);
    if (end == count)
        return total;
    const uint8x16x4_t last = match_block(&s, count - BLOCK);
    return append(simd_masks_to_bits(last.val) >> (BLOCK - count % BLOCK), end, found, room, total);
}

TSR_INLINE size_t find(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                       tsr_point *found, size_t room, tsr_sample_type type)
{
    if (count < BLOCK)
        return tsr_scalar_minmax.find[type](pixels, mask, count, key, found, room);
    const size_t bytes = tsr_sample_bytes(type);
    uint8x16_t wanted = vdupq_n_u8((uint8_t)key);
    if (bytes > 1)
        wanted = repeat_word(bytes == 2 ? (uint16_t)key * UINT32_C(0x10001) : tsr_bits_of_key(key));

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
