#include "core/backend/kernels/motion.h"

#include <stdlib.h>

static int32_t times(int32_t value, int32_t factor)
{
    return (value * factor + (1 << 14)) >> 15;
}

static int32_t level_of(int32_t background)
{
    return (background + (1 << (TSR_MOTION_BITS - 1))) >> TSR_MOTION_BITS;
}

/* A clipped level may have stayed, followed, or done anything between: the frame shows which,
 * unless something is in the way. */
static void relight(const tsr_motion_row *row, const tsr_motion_rules *rules, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const int32_t old = row->background[x];
        const int32_t change = tsr_clamp(times(old, rules->gain) + rules->offset, -4095, 4095);
        int32_t relit = tsr_clamp(old + 8 * change, 0, TSR_MOTION_WHITE);
        int32_t doubt = abs(relit - old) >> 3;
        if (old < TSR_MOTION_CLIPPED || old > TSR_MOTION_WHITE - TSR_MOTION_CLIPPED) {
            relit = tsr_clamp(row->frame[x] << TSR_MOTION_BITS, tsr_min(old, relit),
                              tsr_max(old, relit));
            doubt *= 2;
        }
        row->background[x] = (int16_t)relit;
        row->noise[x] = (int16_t)tsr_max(row->noise[x], doubt);
    }
}

static int32_t contrast_at(const tsr_motion_row *row, size_t x)
{
    const uint8_t *here = row->levels[1] + x;
    const int32_t around[] = {row->levels[0][x], here[-1], here[1], row->levels[2][x]};
    int32_t least = *here, most = *here;
    for (size_t i = 0; i < TSR_COUNT_OF(around); i++) {
        least = tsr_min(least, around[i]);
        most = tsr_max(most, around[i]);
    }
    return most - least;
}

static void vote(const tsr_motion_row *row, const tsr_motion_rules *rules, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const int32_t allowance = rules->shake ? contrast_at(row, x) * rules->shake >> 8 : 0;
        const int32_t distance = abs(row->frame[x] - level_of(row->background[x])) - allowance;
        const int32_t own = tsr_max(times(row->noise[x], rules->noise_factor),
                                    times(row->background[x], rules->level_factor));
        const int32_t threshold = tsr_max(own >> 2, rules->least);
        row->votes[1][x] = (uint8_t)((distance > threshold) + (distance > threshold * 3 / 2));
    }
}

static int32_t votes_around(const tsr_motion_row *row, size_t x)
{
    int32_t sum = 0;
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *votes = row->votes[i] + x;
        sum += votes[-1] + votes[0] + votes[1];
    }
    return sum;
}

/* Under the foreground only flicker counts as noise, so that what has stopped stays in view. */
static bool learn(const tsr_motion_row *row, const tsr_motion_rules *rules, size_t count)
{
    bool has_foreground = false;
    for (size_t x = 0; x < count; x++) {
        const int32_t level = row->frame[x] << TSR_MOTION_BITS;
        const int32_t change = abs(row->frame[x] - row->previous[x]);
        int32_t background = row->background[x], noise = row->noise[x], stay = 0;
        if (votes_around(row, x) < TSR_MOTION_QUORUM) {
            noise += times(abs(level - background) - noise, rules->noise_rate);
            background += times(level - background, rules->background_rate);
        } else {
            noise += times((change << TSR_MOTION_BITS) - noise, rules->flicker_rate);
            if (row->votes[1][x])
                stay = tsr_clamp(row->stay[x] + (change > rules->still ? -TSR_MOTION_SETBACK : 1),
                                 1, UINT16_MAX);
        }
        if (stay > rules->hold) {
            background = level;
            stay = 0;
        }
        row->background[x] = (int16_t)background;
        row->noise[x] = (int16_t)noise;
        row->stay[x] = (uint16_t)stay;
        row->previous[x] = row->frame[x];
        row->levels[1][x] = (uint8_t)level_of(background);
        row->foreground[x] = stay > 0 ? UINT8_MAX : 0;
        has_foreground |= stay > 0;
    }
    return has_foreground;
}

const tsr_motion_kernels tsr_scalar_motion = {.relight = relight, .vote = vote, .learn = learn};
