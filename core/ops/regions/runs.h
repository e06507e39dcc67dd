/* The runs of set pixels in a row of bits (see kernels/bits.h). */
#ifndef TARSIER_CORE_OPS_REGIONS_RUNS_H
#define TARSIER_CORE_OPS_REGIONS_RUNS_H

#include "core/backend/kernels/bits.h"
#include "core/base/scratch.h"

/* The pixels with start <= x < end. */
typedef struct tsr_run {
    uint16_t start, end;
} tsr_run;

/* The runs with first <= index < end. */
typedef struct tsr_row_runs {
    uint32_t first, end;
} tsr_row_runs;

/* The words of a row and of at least one more bit, which must be clear to end the last run. */
static inline size_t tsr_run_words(int32_t width)
{
    return (size_t)width / TSR_WORD_BITS + 1;
}

/* Room for such a row, with that bit clear. */
static inline uint64_t *tsr_take_run_bits(tsr_arena *arena, int32_t width)
{
    uint64_t *bits = tsr_take(arena, tsr_run_words(width), sizeof *bits);
    if (bits)
        bits[tsr_run_words(width) - 1] = 0;
    return bits;
}

static inline uint32_t tsr_most_runs(int32_t width)
{
    return ((uint32_t)width + 1) / 2;
}

/* Stores the runs from left to right, and gives their count. */
static inline uint32_t tsr_find_runs(const uint64_t *bits, int32_t width, tsr_run *runs)
{
    tsr_run *next = runs;
    uint64_t is_open = 0;
    for (size_t i = 0; i < tsr_run_words(width); i++) {
        const uint64_t word = bits[i];
        for (uint64_t changes = word ^ (word << 1 | is_open); changes; changes &= changes - 1) {
            const uint16_t x = (uint16_t)(i * TSR_WORD_BITS + (size_t)__builtin_ctzll(changes));
            if (is_open)
                next++->end = x;
            else
                next->start = x;
            is_open ^= 1;
        }
    }
    return (uint32_t)(next - runs);
}

#endif
