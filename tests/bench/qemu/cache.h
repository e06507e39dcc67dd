/* Two levels of data cache, sized as a Raspberry Pi 3's. Each drops the line of a set that was used
 * longest ago, and fetches a line for a write as for a read. */
#ifndef TESTS_BENCH_QEMU_CACHE_H
#define TESTS_BENCH_QEMU_CACHE_H

#include <stdint.h>

enum {
    CACHE_LINE_BYTES = 64,
    CACHE_L1_LINES = 32 * 1024 / CACHE_LINE_BYTES,
    CACHE_L1_WAYS = 4,
    CACHE_L2_LINES = 512 * 1024 / CACHE_LINE_BYTES,
    CACHE_L2_WAYS = 16
};

/* All zero is empty. */
typedef struct cache_model {
    uint64_t l1[CACHE_L1_LINES], l2[CACHE_L2_LINES]; /* line numbers plus 1, by set, newest first */
    uint64_t missed_l1, missed_l2;                   /* in bytes */
} cache_model;

void cache_access(cache_model *cache, uint64_t address, uint64_t bytes);

#endif
