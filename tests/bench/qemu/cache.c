#include "tests/bench/qemu/cache.h"

#include <stdbool.h>

/* Moves a line to the front of its set, and tells whether it was there. */
static bool touch(uint64_t *level, unsigned lines, unsigned ways, uint64_t line)
{
    uint64_t *set = level + line % (lines / ways) * ways;
    uint64_t carried = line + 1;
    for (unsigned way = 0; way < ways; way++) {
        const uint64_t held = set[way];
        set[way] = carried;
        if (held == line + 1)
            return true;
        carried = held;
    }
    return false;
}

void cache_access(cache_model *cache, uint64_t address, uint64_t bytes)
{
    const uint64_t last = (address + bytes - 1) / CACHE_LINE_BYTES;
    for (uint64_t line = address / CACHE_LINE_BYTES; line <= last; line++) {
        if (touch(cache->l1, CACHE_L1_LINES, CACHE_L1_WAYS, line))
            continue;
        cache->missed_l1 += CACHE_LINE_BYTES;
        if (!touch(cache->l2, CACHE_L2_LINES, CACHE_L2_WAYS, line))
            cache->missed_l2 += CACHE_LINE_BYTES;
    }
}
