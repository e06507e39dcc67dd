#include "tests/kernels/harness.h"

static void median(kernel_trial *trial)
{
    const bool is_wide = trial->variant & 1;
    const bool is_deep = trial->variant & 2;
    const size_t sample_bytes = is_deep ? 2 : 1;
    const size_t channels = is_deep ? 1 : (size_t[]){1, 3, 4}[random_between(&trial->random, 0, 2)];
    const size_t more = is_wide ? 4 : 2;
    const size_t rows = (size_t)random_between(&trial->random, 1, 4);
    const size_t samples = trial->count + more * channels;
    tsr_median_block block = {.source_stride = (ptrdiff_t)(samples * sample_bytes),
                              .result_stride = (ptrdiff_t)(trial->count * sample_bytes),
                              .pixel_bytes = channels * sample_bytes,
                              .rows = (int32_t)rows};
    block.source = trial_integers(trial, samples * (rows + more), sample_bytes, 0,
                                  is_deep ? UINT16_MAX : UINT8_MAX);
    block.result = trial_output(trial, trial->count * rows, sample_bytes);
    const tsr_median_kernels *kernels = trial->kernels->median;
    (is_deep ? kernels->u16 : kernels->u8)[is_wide](&block, trial->count * sample_bytes);
}

const kernel_case median_cases[] = {{"median", median, 4}, {0}};
