#include "core/ops/features/canny_hysteresis.h"

#include "core/backend/kernels/bits.h"
#include "core/base/common.h"

#include <string.h>

#define FIRST_BIT UINT64_C(1)
#define LAST_BIT (UINT64_C(1) << (TSR_WORD_BITS - 1))

/* A link holds the index of the next waiting word plus 1, or this. */
enum {
    END_OF_CHAIN = -1
};

tsr_ridge_map tsr_take_ridge_map(tsr_arena *arena, int32_t width, int32_t height)
{
    tsr_ridge_map map = {.stride = tsr_divide_up(width, TSR_WORD_BITS) + 1};
    const uint64_t words = (uint64_t)map.stride * (uint64_t)height;
    map.weak = tsr_take(arena, words, sizeof *map.weak);
    map.strong = tsr_take(arena, words, sizeof *map.strong);
    map.links = tsr_take(arena, words, sizeof *map.links);
    return map;
}

void tsr_close_ridge_row(const tsr_ridge_map *map, int32_t y)
{
    const int32_t last = (y + 1) * map->stride - 1;
    map->weak[last] = map->strong[last] = 0;
    memset(map->links + y * map->stride, 0, (size_t)map->stride * sizeof *map->links);
}

/* A word waits at most once at a time, so the chain needs no room that depends on the picture. */
typedef struct flood {
    tsr_ridge_map map;
    int32_t first, end; /* the words that may be touched */
    int32_t waiting;    /* a link */
} flood;

TSR_INLINE void promote(flood *f, int32_t word, uint64_t touched)
{
    if (word < f->first || word >= f->end)
        return;
    const uint64_t promoted = f->map.weak[word] & touched;
    if (!promoted)
        return;
    f->map.weak[word] ^= promoted;
    f->map.strong[word] |= promoted;
    if (!f->map.links[word]) {
        f->map.links[word] = f->waiting;
        f->waiting = word + 1;
    }
}

/* Extends `strong` both ways through runs of `weak`, by distances that double. */
TSR_INLINE uint64_t fill_runs(uint64_t strong, uint64_t weak)
{
    const uint64_t ridges = strong | weak;
    strong |= ((ridges + strong) ^ ridges) & ridges; /* upwards, the carry does it */
    TSR_UNROLL
    for (int32_t distance = 1; distance < TSR_WORD_BITS; distance *= 2) {
        strong |= strong >> distance & weak;
        weak &= weak >> distance;
    }
    return strong;
}

TSR_INLINE void visit(flood *f, int32_t word)
{
    const int32_t stride = f->map.stride;
    const uint64_t weak = f->map.weak[word];
    uint64_t strong = f->map.strong[word];
    if ((strong << 1 | strong >> 1) & weak) {
        strong = fill_runs(strong, weak);
        f->map.strong[word] = strong;
        f->map.weak[word] = weak & ~strong;
    }
    const uint64_t touched = strong | strong << 1 | strong >> 1;
    promote(f, word - stride, touched);
    promote(f, word + stride, touched);
    if (!(strong & (FIRST_BIT | LAST_BIT)))
        return;
    TSR_UNROLL
    for (int32_t row = -1; row <= 1; row++) {
        promote(f, word + row * stride - 1, strong << (TSR_WORD_BITS - 1));
        promote(f, word + row * stride + 1, strong >> (TSR_WORD_BITS - 1));
    }
}

void tsr_follow_edges(const tsr_ridge_map *map, tsr_window seeds, tsr_window limits)
{
    flood f = {*map, limits.y0 * map->stride, limits.y1 * map->stride, END_OF_CHAIN};
    const int32_t end = seeds.y1 * map->stride;
    for (int32_t seed = seeds.y0 * map->stride; seed < end; seed++) {
        if (!f.map.strong[seed])
            continue;
        for (int32_t word = seed;;) {
            visit(&f, word);
            if (f.waiting == END_OF_CHAIN)
                break;
            word = f.waiting - 1;
            f.waiting = f.map.links[word];
            f.map.links[word] = 0;
        }
    }
}
