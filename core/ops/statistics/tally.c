#include "core/ops/statistics/tally.h"

#include "core/backend/device.h"

#include <string.h>

enum {
    PIXEL_COST = 4,
    WAYS = TSR_COUNT_OF(((tsr_level_tally *)NULL)->counts),
    STEP = 32 /* long, since the loop costs as much as counting a pixel */
};

/* NEON cannot scatter, so counting is plain C on every path. `mask` may be NULL. */
TSR_INLINE void tally_step(uint32_t *const *ways, const uint8_t *pixels, const uint8_t *mask,
                           size_t count)
{
    TSR_UNROLL
    for (size_t x = 0; x < count; x += WAYS) {
        /* Reading ahead of the stores, which might alias the pixels, lets the counts overlap. */
        uint8_t levels[WAYS];
        TSR_UNROLL
        for (size_t way = 0; way < WAYS; way++)
            levels[way] = pixels[x + way];
        TSR_UNROLL
        for (size_t way = 0; way < WAYS; way++)
            ways[way][levels[way]] += !mask || mask[x + way] != 0;
    }
}

static void find_ways(tsr_level_tally *tally, uint32_t **ways)
{
    TSR_UNROLL
    for (size_t way = 0; way < WAYS; way++) {
        ways[way] = tally->counts[way];
        /* Each gets a register; otherwise its offset is added to every level. */
        __asm__("" : "+r"(ways[way]));
    }
}

void tsr_tally_levels(tsr_level_tally *tally, const uint8_t *pixels, size_t count)
{
    uint32_t *ways[WAYS];
    find_ways(tally, ways);
    for (; count >= STEP; count -= STEP, pixels += STEP)
        tally_step(ways, pixels, NULL, STEP);
    for (; count >= WAYS; count -= WAYS, pixels += WAYS)
        tally_step(ways, pixels, NULL, WAYS);
    for (size_t x = 0; x < count; x++)
        ways[0][pixels[x]]++;
}

/* Most masks are made of large patches, so most steps count all pixels or none. */
static void tally_under_mask(tsr_level_tally *tally, const uint8_t *pixels, const uint8_t *mask,
                             size_t count)
{
    uint32_t *ways[WAYS];
    find_ways(tally, ways);
    size_t x = 0;
    for (uint64_t marks[2]; x + sizeof marks <= count; x += sizeof marks) {
        memcpy(marks, mask + x, sizeof marks);
        if ((marks[0] & marks[1]) == UINT64_MAX)
            tally_step(ways, pixels + x, NULL, sizeof marks);
        else if ((marks[0] | marks[1]) != 0)
            tally_step(ways, pixels + x, mask + x, sizeof marks);
    }
    for (; x < count; x++)
        ways[0][pixels[x]] += mask[x] != 0;
}

static void add_counts(uint32_t *restrict sums, const uint32_t *restrict counts, size_t levels)
{
    for (size_t level = 0; level < levels; level++)
        sums[level] += counts[level];
}

void tsr_add_tally(uint32_t *histogram, const tsr_level_tally *tally)
{
    for (size_t way = 0; way < WAYS; way++)
        add_counts(histogram, tally->counts[way], TSR_COUNT_OF(tally->counts[way]));
}

static void tally_row(const void *levels, const uint8_t *mask, size_t count, void *totals)
{
    if (mask)
        tally_under_mask(totals, levels, mask, count);
    else
        tsr_tally_levels(totals, levels, count);
}

/* Noise keeps deep levels from coming in runs, and one tally already fills a cache. */
static void tally_deep_row(const void *levels, const uint8_t *mask, size_t count, void *totals)
{
    const uint16_t *pixels = levels;
    uint32_t *counts = totals;
    if (!mask)
        for (size_t x = 0; x < count; x++)
            counts[pixels[x]]++;
    else
        for (size_t x = 0; x < count; x++)
            counts[pixels[x]] += mask[x] != 0;
}

static tsr_level_counts summarize(const uint32_t *counts, int32_t levels)
{
    tsr_level_counts histogram = {.greatest = levels - 1};
    while (histogram.least < levels && counts[histogram.least] == 0)
        histogram.least++;
    while (histogram.greatest > histogram.least && counts[histogram.greatest] == 0)
        histogram.greatest--;
    for (int32_t level = histogram.least; level <= histogram.greatest; level++)
        histogram.pixels += counts[level];
    return histogram;
}

static tsr_status count_on_device(tsr_context *context, const tsr_samples *samples,
                                  tsr_level_counts *histogram)
{
    const int32_t levels = tsr_levels_of(samples->source);
    TSR_TRY(
        tsr_block_reserve(context, &context->shared_scratch, (size_t)levels * sizeof(uint32_t)));
    uint32_t *counts = (void *)context->shared_scratch.memory;
    TSR_TRY(context->device->histogram(context, &(tsr_histogram_job){*samples, counts}));
    *histogram = summarize(counts, levels);
    histogram->counts = counts;
    return TSR_OK;
}

tsr_status tsr_count_levels(tsr_context *context, const tsr_samples *samples,
                            tsr_level_counts *histogram)
{
    if (context->device)
        return count_on_device(context, samples, histogram);
    const bool is_deep = samples->source->format == TSR_GRAY16;
    const size_t levels = (size_t)tsr_levels_of(samples->source);
    const size_t ways = is_deep ? 1 : WAYS;
    tsr_worker_totals totals;
    TSR_TRY(tsr_scan_samples(context, samples, is_deep ? tally_deep_row : tally_row, PIXEL_COST,
                             ways * levels * sizeof(uint32_t), &totals));
    /* All go into the first worker's first way. */
    uint32_t *counts = tsr_totals_of(&totals, 0);
    for (int32_t worker = 0; worker < totals.count; worker++) {
        const uint32_t *own = tsr_totals_of(&totals, worker);
        for (size_t way = worker == 0 ? 1 : 0; way < ways; way++)
            add_counts(counts, own + way * levels, levels);
    }
    *histogram = summarize(counts, (int32_t)levels);
    histogram->counts = counts;
    return TSR_OK;
}
