#include "tests/kernels/harness.h"

/* The sums can come near the end of 16 bits, and many results are clamped. */
static tsr_yuv_mix random_mix(kernel_trial *trial)
{
    tsr_yuv_mix mix = {.offset = (int16_t)random_between(&trial->random, -700, 4200)};
    for (size_t i = 0; i < 3; i++)
        mix.weights[i] = (int16_t)random_between(&trial->random, -9500, 9500);
    return mix;
}

static void from_rgb(kernel_trial *trial)
{
    const size_t bytes = 3 + (size_t)trial->variant, count = trial->count;
    tsr_yuv_mix mixes[2];
    const uint8_t *rows[2];
    uint8_t *chroma[2];
    for (size_t i = 0; i < 2; i++) {
        mixes[i] = random_mix(trial);
        rows[i] = trial_bytes(trial, count * bytes);
        chroma[i] = trial_output(trial, (count + 1) / 2, 1);
    }
    trial->kernels->yuv->luma_from_rgb(mixes, rows[0], bytes, trial_output(trial, count, 1), count);
    trial->kernels->yuv->chroma_from_rgb(mixes, rows, bytes, chroma[0], chroma[1], count);
}

static void luma_from_yuv(kernel_trial *trial)
{
    const tsr_yuv_mix mix = random_mix(trial);
    tsr_source_row row;
    for (size_t i = 0; i < 3; i++)
        row.planes[i] = trial_bytes(trial, i == 0 ? trial->count : (trial->count + 1) / 2);
    trial->kernels->yuv->luma_from_yuv(&mix, &row, trial_output(trial, trial->count, 1),
                                       trial->count);
}

static void chroma_in_place(kernel_trial *trial)
{
    tsr_yuv_mix mixes[2];
    uint8_t *chroma[2];
    for (size_t i = 0; i < 2; i++) {
        mixes[i] = random_mix(trial);
        chroma[i] = trial_bytes(trial, trial->count);
    }
    if (trial->variant == 0)
        trial->kernels->yuv->chroma_from_yuv(mixes, chroma[0], chroma[1], trial->count);
    else
        trial->kernels->yuv->average(chroma[0], chroma[1], trial->count);
}

const kernel_case yuv_cases[] = {
    {"YUV from RGB", from_rgb, 2},
    {"luma from YUV", luma_from_yuv, 1},
    {"chroma from YUV", chroma_in_place, 2},
    {0},
};
