/* The search for the pixels that hold an extreme. Part of minmax.c. */
#ifndef TARSIER_NEON_STATISTICS_MINMAX_FIND_H
#define TARSIER_NEON_STATISTICS_MINMAX_FIND_H

#include "core/backend/kernels/minmax.h"
#include "neon/statistics/minmax_simd.h"

enum {
    BLOCK = 64, /* the pixels that one word of bits covers */
    /* Blocks that can be counted before a lane of 8 bits wraps. */
    BLOCKS_PER_TALLY = 255 / SIMD_VECTORS_IN_64
};

/* What a search compares with. All but the pointers and the vector are constants. */
typedef struct search {
    const uint8_t *pixels, *mask;
    simd_u8xn wanted;
    size_t pixel_bytes;
    bool masked;
    bool either_zero; /* a float's sign does not count */
} search;

TSR_INLINE simd_u8xn match_vector(const search *s, simd_u8xn v)
{
    return simd_equal_u8xn(s->either_zero ? (simd_u8xn)((simd_u32xn)v << 1) : v, s->wanted,
                           s->pixel_bytes);
}

/* Gives one byte of mask for each pixel of the next block, and moves the search past it. */
TSR_INLINE void match_block(search *s, simd_u8xn *matches)
{
    simd_u8xn masks[4 * SIMD_VECTORS_IN_64];
    TSR_UNROLL
    for (size_t part = 0; part < s->pixel_bytes; part++) {
        simd_u8xn *own = masks + part * SIMD_VECTORS_IN_64;
        /* A search mostly follows the scan of the same run, and keeps the next one coming. */
        simd_prefetch_pages(s->pixels, 3);
        simd_load64_next_u8xn(&s->pixels, own);
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_VECTORS_IN_64; i++)
            own[i] = match_vector(s, own[i]);
    }
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_VECTORS_IN_64; i++) {
        const simd_u8xn *wide = masks + i * s->pixel_bytes;
        matches[i] = s->pixel_bytes == 1 ? wide[0] : simd_narrow_masks_u8xn(wide[0], wide[1]);
        if (s->pixel_bytes == 4)
            matches[i] =
                simd_narrow_masks_u8xn(matches[i], simd_narrow_masks_u8xn(wide[2], wide[3]));
        if (s->masked)
            matches[i] &= ~simd_load_is_zero_u8xn(s->mask + i * SIMD_FULL_BYTES, 1, 0);
    }
    if (s->masked)
        s->mask += BLOCK;
}

/* Appends the set bits, which count from pixel x, and returns the new total. */
TSR_INLINE size_t append(uint64_t bits, size_t x, tsr_point *found, size_t room, size_t total)
{
    for (; bits && total < room; bits &= bits - 1)
        found[total++].x = (int32_t)x + __builtin_ctzll(bits);
    return bits ? total + (size_t)__builtin_popcountll(bits) : total;
}

/* The matches in the whole blocks from x to end. */
TSR_INLINE size_t tally(search *s, size_t x, size_t end)
{
    size_t total = 0;
    while (x < end) {
        const size_t most = x + (size_t)BLOCKS_PER_TALLY * BLOCK;
        const size_t stop = most < end ? most : end;
        simd_u8xn counts = {0};
        for (; x < stop; x += BLOCK) {
            simd_u8xn matches[SIMD_VECTORS_IN_64];
            match_block(s, matches);
            TSR_UNROLL
            for (size_t i = 1; i < SIMD_VECTORS_IN_64; i++)
                matches[0] += matches[i];
            counts = simd_value_barrier_u8xn(counts - simd_value_barrier_u8xn(matches[0]));
        }
        total += simd_reduce_add_u8xn(counts);
    }
    return total;
}

/* Lists matches while there is room and only counts from there on. count >= BLOCK. */
TSR_INLINE size_t run_search(search s, size_t count, tsr_point *found, size_t room)
{
    const size_t end = count - count % BLOCK;
    size_t total = 0;
    size_t x = 0;
    simd_u8xn matches[SIMD_VECTORS_IN_64];
    for (size_t stop = room > 0 ? end : 0; x < stop; x += BLOCK) {
        match_block(&s, matches);
        if (__builtin_expect(!simd_any64_u8xn(matches), 1))
            continue;
        total = append(simd_movemask64_u8xn(matches), x, found, room, total);
        stop = total < room ? end : 0;
    }
    total += tally(&s, x, end);
    if (end == count)
        return total;
    const size_t overlap = BLOCK - count % BLOCK;
    s.pixels -= overlap * s.pixel_bytes;
    if (s.masked)
        s.mask -= overlap;
    match_block(&s, matches);
    return append(simd_movemask64_u8xn(matches) >> overlap, end, found, room, total);
}

TSR_INLINE size_t find(const void *pixels, const uint8_t *mask, size_t count, int32_t key,
                       tsr_point *found, size_t room, tsr_sample_type type)
{
    if (count < BLOCK)
        return tsr_scalar_minmax.find[type](pixels, mask, count, key, found, room);
    const size_t bytes = tsr_sample_bytes(type);
    const uint32_t repeated =
        bytes == 1 ? (uint8_t)key * UINT32_C(0x1010101) : (uint16_t)key * UINT32_C(0x10001);
    const simd_u8xn wanted = simd_dup32_u8xn(bytes == 4 ? tsr_bits_of_key(key) : repeated);

    if (type == TSR_SAMPLE_F32 && key == 0)
        return mask ? run_search((search){pixels, mask, wanted, bytes, true, true}, count, found,
                                 room)
                    : run_search((search){pixels, NULL, wanted, bytes, false, true}, count, found,
                                 room);
    return mask ? run_search((search){pixels, mask, wanted, bytes, true, false}, count, found, room)
                : run_search((search){pixels, NULL, wanted, bytes, false, false}, count, found,
                             room);
}

#endif
