/* Images so large that a blur goes through its scratch a band of rows at a time. */
#include "tests/opencl/rig.h"

static void bands_meet_without_a_seam(void **state)
{
    static const float across[] = {0.7f, 0.3f}, down[] = {0.1f, 0.2f, 0.3f, 0.4f};
    (void)state;
    tsr_context *context = open_gpu();
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.width = COUNT_OF(across);
    params.height = COUNT_OF(down);
    params.weights_x = across;
    params.weights_y = down;
    params.keep_alpha = 1;
    const tsr_image source = noise_image(TSR_MAX_SIDE, 42, TSR_RGBA);
    const tsr_image actual = image_create(source.width, source.height, source.format);
    const tsr_image expected = image_create(source.width, source.height, source.format);
    assert_ok(context, tsr_convolve(context, &source, &params, &actual));
    assert_ok(cpu, tsr_convolve(cpu, &source, &params, &expected));
    assert_images_equal(&actual, &expected);
    const int passes_of_a_band = 3;
    assert_true(shim->calls[CALL_EnqueueNDRangeKernel] >= 2 * passes_of_a_band);
    tsr_context_destroy(context);
    image_destroy(&expected);
    image_destroy(&actual);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {shim_test(bands_meet_without_a_seam)};
    return run_with_shim(tests);
}
