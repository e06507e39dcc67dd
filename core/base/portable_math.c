/* Each function reduces its argument to a small range, and sums a Taylor series there. */
#include "core/base/portable_math.h"

#include <math.h>
#include <stdint.h>

/* In parts of 32 bits and a remainder, so that whole multiples of the first are exact. */
static const double half_pi[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double log_2[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/* 1 - x / (n (n + 1)) * (1 - x / ((n + 2) (n + 3)) * ...), from n = `first`. */
static double alternating_series(double square, int32_t first)
{
    double sum = 1;
    for (int32_t n = first + 14; n >= first; n -= 2)
        sum = 1 - sum * (square / (n * (n + 1)));
    return sum;
}

static double sine_after_quarter_turns(double angle, uint32_t extra_turns)
{
    if (!(fabs(angle) <= 1e15))
        return (double)NAN;
    const double turns = floor(angle * (2 / TSR_PI) + 0.5);
    const double rest = angle - turns * half_pi[0] - turns * half_pi[1] - turns * half_pi[2];
    const uint32_t quadrant = (uint32_t)(turns - 4 * floor(turns / 4)) + extra_turns;
    const double value = quadrant & 1 ? alternating_series(rest * rest, 1)
                                      : rest * alternating_series(rest * rest, 2);
    return quadrant & 2 ? -value : value;
}

double tsr_sin(double angle)
{
    return sine_after_quarter_turns(angle, 0);
}

double tsr_cos(double angle)
{
    return sine_after_quarter_turns(angle, 1);
}

double tsr_tan(double angle)
{
    return tsr_sin(angle) / tsr_cos(angle);
}

/* 1 + x / 3 + x^2 / 5 + ..., of which both atan and atanh are made. */
static double odd_series(double x, int32_t terms)
{
    static const double reciprocals[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                         1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};
    double sum = 0;
    while (terms-- > 0)
        sum = reciprocals[terms] + sum * x;
    return sum;
}

/* For a slope from 0 to 1. */
static double arctangent(double slope)
{
    static const double of_eighths[] = {0,
                                        0x1.fd5ba9aac2f6ep-4,
                                        0x1.f5b75f92c80ddp-3,
                                        0x1.6f61941e4def1p-2,
                                        0x1.dac670561bb4fp-2,
                                        0x1.1e00babdefeb4p-1,
                                        0x1.4978fa3269ee1p-1,
                                        0x1.700a7c5784634p-1,
                                        0x1.921fb54442d18p-1};
    const int32_t eighths = (int32_t)(slope * 8 + 0.5);
    const double nearest = eighths / 8.0;
    const double rest = (slope - nearest) / (1 + slope * nearest);
    return of_eighths[eighths] + rest * odd_series(-rest * rest, 7);
}

double tsr_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return (double)NAN;
    const double across = fabs(x), up = fabs(y);
    const double angle = up == 0        ? 0
                         : up == across ? TSR_PI / 4
                         : up < across  ? arctangent(up / across)
                                        : TSR_PI / 2 - arctangent(across / up);
    return copysign(x < 0 ? TSR_PI - angle : angle, y);
}

double tsr_acos(double cosine)
{
    const double sine_squared = (1 - cosine) * (1 + cosine);
    return tsr_atan2(sine_squared < 0 ? 0 : sqrt(sine_squared), cosine);
}

double tsr_exp(double x)
{
    if (isnan(x))
        return (double)NAN;
    if (fabs(x) > 750)
        return x > 0 ? HUGE_VAL : 0;
    const double doublings = floor(x / log_2[0] + 0.5);
    const double rest = x - doublings * log_2[0] - doublings * log_2[1];
    double sum = 1;
    for (int32_t n = 13; n > 0; n--)
        sum = 1 + sum * (rest / n);
    return ldexp(sum, (int)doublings);
}

double tsr_log(double x)
{
    if (!(x > 0))
        return x == 0 ? -HUGE_VAL : (double)NAN;
    if (isinf(x))
        return x;
    int doublings = 0;
    double near_one = frexp(x, &doublings);
    if (near_one < 0.7071) {
        near_one *= 2;
        doublings--;
    }
    const double ratio = (near_one - 1) / (near_one + 1);
    return doublings * log_2[0] +
           (doublings * log_2[1] + 2 * ratio * odd_series(ratio * ratio, 11));
}
