#include "tests/kernels/harness.h"

static void both_depths(kernel_trial *trial)
{
    const bool is_deep = trial->variant % 2;
    const bool is_in_place = trial->variant >= 2;
    const size_t sample_bytes = is_deep ? 2 : 1;
    const int32_t most = is_deep ? UINT16_MAX : UINT8_MAX;
    void *a = trial_integers(trial, trial->count, sample_bytes, 0, most);
    const void *b = trial_integers(trial, trial->count, sample_bytes, 0, most);
    void *result = is_in_place ? a : trial_output(trial, trial->count, sample_bytes);
    const tsr_absdiff_kernels *kernels = trial->kernels->absdiff;
    (is_deep ? kernels->u16 : kernels->u8)((const void *[]){a, b}, result, trial->count, NULL);
}

const kernel_case absdiff_cases[] = {{"absolute difference", both_depths, 4}, {0}};
