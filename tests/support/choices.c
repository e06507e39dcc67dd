#include "tests/support/choices.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Bytes from these up choose another valid value, an end of the range, and a wild value. */
enum {
    FIRST_VALID = 96,
    FIRST_END = 232,
    FIRST_WILD = 250
};

void fill_with_tame_choices(uint8_t *bytes, size_t count, random_state *random)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)random_between(random, 0, 223);
}

static uint8_t next_byte(choices *from)
{
    if (from->left == 0)
        return 0;
    from->left--;
    return *from->bytes++;
}

int32_t choose(choices *from, int32_t count)
{
    const int32_t low = next_byte(from);
    return (count > 256 ? next_byte(from) << 8 | low : low) % count;
}

bool once_in(choices *from, int32_t count)
{
    return next_byte(from) >= 256 - 256 / count;
}

int32_t choose_int(choices *from, int32_t usual, int32_t low, int32_t high)
{
    const int32_t kind = next_byte(from);
    if (kind < FIRST_VALID)
        return usual;
    if (kind >= FIRST_WILD) {
        const int32_t wild[] = {low - 1,  high < INT32_MAX ? high + 1 : high, 0, -1, INT32_MIN,
                                INT32_MAX};
        return wild[kind - FIRST_WILD];
    }
    if (kind >= FIRST_END)
        return kind % 2 ? low : high;
    /* Small values have the most special cases. */
    const int32_t most = kind % 2 ? 16 : 65536;
    return low + choose(from, high - low < most ? high - low + 1 : most);
}

int32_t choose_side(choices *from, int32_t usual, int32_t low, int32_t high)
{
    const int32_t side = choose_int(from, usual, low, high);
    return side >= low && side <= high && !once_in(from, 64) ? side | 1 : side;
}

static float wild_float(choices *from)
{
    static const float special[] = {NAN,      INFINITY,     -INFINITY, -0.0f,   FLT_MAX, FLT_MIN,
                                    -FLT_MAX, FLT_TRUE_MIN, -1,        0x1p31f, 0x1p32f, 65536};
    if (!once_in(from, 2))
        return special[choose(from, COUNT_OF(special))];
    const uint32_t bits = (uint32_t)choose(from, 65536) << 16;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float choose_float(choices *from, float usual, float low, float high)
{
    const int32_t kind = next_byte(from);
    if (kind < FIRST_VALID)
        return usual;
    if (kind >= FIRST_WILD)
        return wild_float(from);
    if (kind >= FIRST_END)
        return kind % 2 ? low : high;
    const float share = (float)choose(from, 256) / 256;
    return low + (high - low) * (kind % 2 ? share : share * share * share);
}
