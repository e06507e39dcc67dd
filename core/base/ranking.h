/* Puts a list in order lazily and in place: a heap yields the strongest entries without sorting the
 * many that nobody asks for. Keys are unique, so the order does not depend on the list's. */
#ifndef TARSIER_CORE_BASE_RANKING_H
#define TARSIER_CORE_BASE_RANKING_H

#include <tarsier/status.h>

/* Stronger entries have larger keys; so have, at equal strength, those with a lower `place`. */
static inline uint64_t tsr_rank_key(uint32_t strength, uint32_t place)
{
    return (uint64_t)strength << 32 | (UINT32_MAX - place);
}

static inline uint32_t tsr_key_strength(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

static inline uint32_t tsr_key_place(uint64_t key)
{
    return UINT32_MAX - (uint32_t)key;
}

typedef struct tsr_ranking {
    uint64_t *keys;
    size_t count; /* the entries left; the array from here on is free for the caller to use */
} tsr_ranking;

/* Reorders `keys` into a heap, in linear time. */
tsr_ranking tsr_rank(uint64_t *keys, size_t count);

/* Removes and returns the largest key. At least one must be left. */
uint64_t tsr_take_strongest(tsr_ranking *ranking);

#endif
