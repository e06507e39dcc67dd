#include "tests/support/test.h"

/* A 64-bit linear congruential generator, with its weak low bits folded away. */
uint32_t random_bits(random_state *random)
{
    random->state = random->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((random->state ^ (random->state >> 22)) >> 28);
}

int32_t random_between(random_state *random, int32_t low, int32_t high)
{
    const uint64_t range = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)((random_bits(random) * range) >> 32));
}

float random_float(random_state *random, float low, float high)
{
    return low + (high - low) * ((float)(random_bits(random) >> 8) * 0x1p-24f);
}
