/* The matrix of blur's --kernel. */
#include "board/cli/kernel_file.h"
#include "tests/fuzz/text.h"

#include <math.h>

static void read_as_kernel(void)
{
    kernel_matrix kernel;
    read_kernel_file("-", &kernel);
    REQUIRE(kernel.width >= 1 && kernel.width <= TSR_MAX_CONVOLVE_SIDE);
    REQUIRE(kernel.height >= 1 && kernel.height <= TSR_MAX_CONVOLVE_SIDE);
    for (int32_t i = 0; i < kernel.width * kernel.height; i++)
        REQUIRE(isfinite(kernel.weights[i]));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    read_text_with(read_as_kernel, bytes, count);
    return 0;
}
