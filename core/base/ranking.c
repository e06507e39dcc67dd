#include "core/base/ranking.h"

/* Fills the hole at `root` with `key`. The hole first sinks all the way, which needs no branch that
 * could be mispredicted; the key then rises, seldom far. */
static inline void fill_hole(uint64_t *keys, size_t count, size_t root, uint64_t key)
{
    size_t hole = root;
    size_t child = 2 * hole + 1;
    for (; child + 1 < count; child = 2 * hole + 1) {
        child += keys[child + 1] > keys[child];
        keys[hole] = keys[child];
        hole = child;
    }
    if (child < count) {
        keys[hole] = keys[child];
        hole = child;
    }
    for (; hole > root && keys[(hole - 1) / 2] < key; hole = (hole - 1) / 2)
        keys[hole] = keys[(hole - 1) / 2];
    keys[hole] = key;
}

tsr_ranking tsr_rank(uint64_t *keys, size_t count)
{
    for (size_t root = count / 2; root-- > 0;)
        fill_hole(keys, count, root, keys[root]);
    return (tsr_ranking){keys, count};
}

uint64_t tsr_take_strongest(tsr_ranking *ranking)
{
    const uint64_t strongest = ranking->keys[0];
    ranking->count--;
    fill_hole(ranking->keys, ranking->count, 0, ranking->keys[ranking->count]);
    return strongest;
}
