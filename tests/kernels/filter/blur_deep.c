#include "tests/kernels/harness.h"

/* Even variants are narrow. The centre takes what the others leave. */
static tsr_deep_taps random_taps(kernel_trial *trial)
{
    static const int32_t radii[] = {0, 0, 1, 2, 3, 9};
    tsr_deep_taps taps = {.radius = radii[trial->variant],
                          .bits = trial->variant % 2 ? 23 : TSR_DEEP_NARROW_BITS};
    taps.weights[0] = 1u << taps.bits;
    for (int32_t d = 1; d <= taps.radius; d++) {
        taps.weights[d] = random_bits(&trial->random) % (taps.weights[0] / 2 + 1);
        taps.weights[0] -= 2 * taps.weights[d];
    }
    return taps;
}

static uint16_t *pixels(kernel_trial *trial)
{
    return trial_integers(trial, trial->count, sizeof(uint16_t), 0, UINT16_MAX);
}

static uint32_t *sums_to(kernel_trial *trial, size_t count, int32_t most)
{
    return trial_integers(trial, count, sizeof(uint32_t), 0, most);
}

static void weigh_rows(kernel_trial *trial)
{
    const tsr_deep_taps taps = random_taps(trial);
    const uint16_t *rows[TSR_MAX_GAUSSIAN_SIDE];
    for (int32_t i = 0; i <= 2 * taps.radius; i++)
        rows[i] = pixels(trial);
    tsr_deep_sums sums;
    sums.low = trial_output(trial, trial->count, sizeof(uint32_t));
    sums.high = trial_output(trial, trial->count, sizeof(uint32_t));
    trial->kernels->blur_deep->weigh_rows(&taps, rows + taps.radius, sums, trial->count);
}

static void weigh_columns(kernel_trial *trial)
{
    const tsr_deep_taps taps = random_taps(trial);
    const size_t count = trial->count + 2 * (size_t)taps.radius;
    const bool is_narrow = taps.bits == TSR_DEEP_NARROW_BITS;
    tsr_deep_sums sums;
    sums.low = sums_to(trial, count, UINT16_MAX << (is_narrow ? taps.bits : 0)) + taps.radius;
    sums.high = sums_to(trial, count, UINT16_MAX << (23 - TSR_DEEP_LOW_BITS)) + taps.radius;
    trial->kernels->blur_deep->weigh_columns(&taps, sums, pixels(trial), trial->count);
}

static void slide(kernel_trial *trial)
{
    const uint16_t *entering = pixels(trial);
    const uint16_t *leaving = pixels(trial);
    trial->kernels->blur_deep->slide(entering, leaving, sums_to(trial, trial->count, 1 << 24),
                                     trial->count);
}

static void accumulate(kernel_trial *trial)
{
    const uint32_t *sums = sums_to(trial, trial->count, 1 << 30);
    trial->kernels->blur_deep->accumulate(sums, trial_output(trial, trial->count, sizeof *sums),
                                          trial->count);
}

/* The totals are those of a box of 255x255, so they wrap. */
static void divide(kernel_trial *trial)
{
    const size_t side = 255;
    const tsr_deep_divisor divisor = {side * side / 2, (UINT64_C(1) << 47) / (side * side), 47};
    uint32_t *totals = sums_to(trial, trial->count + side, 255 * UINT16_MAX);
    for (size_t x = 1; x < trial->count + side; x++)
        totals[x] += totals[x - 1];
    trial->kernels->blur_deep->divide(&divisor, totals, side, pixels(trial), trial->count);
}

/* Small weights keep most results off the limits, and the largest reach both. */
static void convolve(kernel_trial *trial)
{
    enum {
        WIDTH = 4,
        HEIGHT = 3,
        SHIFT = 30
    };
    static const int64_t units[] = {1 << 18, 1 << 20, INT64_C(1) << 30};
    int64_t weights[WIDTH * HEIGHT];
    for (size_t i = 0; i < WIDTH * HEIGHT; i++)
        weights[i] = random_between(&trial->random, -700, 1000) * units[trial->variant] +
                     random_between(&trial->random, -1, 1);
    const uint16_t *rows[HEIGHT];
    for (size_t i = 0; i < HEIGHT; i++)
        rows[i] = trial_integers(trial, trial->count + WIDTH - 1, sizeof(uint16_t), 0, UINT16_MAX);
    const tsr_deep_matrix matrix = {weights, WIDTH, HEIGHT, SHIFT};
    trial->kernels->blur_deep->convolve(&matrix, rows, pixels(trial), trial->count);
}

const kernel_case blur_deep_cases[] = {
    {"deep blur weigh_rows", weigh_rows, 6},
    {"deep blur weigh_columns", weigh_columns, 6},
    {"deep blur slide", slide, 1},
    {"deep blur accumulate", accumulate, 1},
    {"deep blur divide", divide, 1},
    {"deep blur convolve", convolve, 3},
    {0},
};
