/* An operation without kernels says so by name, and never falls back to the CPU. */
#include "tests/opencl/rig.h"

#define assert_unsupported(context, call, operation) \
    assert_fails(context, call, TSR_ERROR_UNSUPPORTED, operation " does not run on OpenCL")

static void operations_on_images_are_unsupported(void **state)
{
    (void)state;
    tsr_context *gpu = open_gpu();
    const tsr_image in = noise_image(9, 9, TSR_GRAY8), out = image_create(9, 9, TSR_GRAY8);
    const tsr_point triangle[] = {{0, 0}, {9, 0}, {0, 9}};
    tsr_count count;
    assert_unsupported(gpu, tsr_polygon_mask(gpu, triangle, 3, NULL, &out), "the polygon mask");
    assert_unsupported(gpu, tsr_components(gpu, &in, NULL, NULL, 0, &count, NULL), "components");
    assert_unsupported(gpu, tsr_subpixel(gpu, &in, NULL, NULL, 0), "sub-pixel refinement");
    assert_true(image_is_untouched_at(&out, 0, 0));
    tsr_context_destroy(gpu);
    image_destroy(&out);
    image_destroy(&in);
}

static void tracking_is_unsupported(void **state)
{
    (void)state;
    tsr_context *gpu = open_gpu();
    const tsr_image frame = noise_image(1, 1, TSR_GRAY8);
    tsr_pyramid *pyramid = NULL;
    tsr_tracker *tracker = NULL, *no_tracker = NULL;
    tsr_count count;
    assert_ok(cpu, tsr_pyramid_create(cpu, 1, 1, 1, &pyramid));
    assert_ok(cpu, tsr_tracker_create(cpu, 1, &tracker));
    assert_unsupported(gpu, tsr_flow(gpu, pyramid, pyramid, NULL, NULL, 0, NULL, NULL),
                       "optical flow");
    assert_unsupported(gpu, tsr_tracker_create(gpu, 1, &no_tracker), "the tracker");
    assert_unsupported(gpu, tsr_tracker_update(gpu, tracker, &frame, NULL, NULL, 0, &count),
                       "the tracker");
    tsr_tracker_destroy(tracker);
    tsr_pyramid_destroy(pyramid);
    tsr_context_destroy(gpu);
    image_destroy(&frame);
}

static void a_map_is_made_from_host_images(void **state)
{
    (void)state;
    tsr_context *gpu = open_gpu();
    const tsr_image places = image_flat(4, 4, TSR_F32, 1), resident = upload_copy(gpu, &places);
    tsr_map *map = NULL;
    assert_fails(gpu, tsr_map_create(gpu, &places, &resident, 4, 4, NULL, &map),
                 TSR_ERROR_UNSUPPORTED, "y is a device image");
    tsr_context_destroy(gpu);
    image_destroy(&places);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shim_test(operations_on_images_are_unsupported),
        shim_test(tracking_is_unsupported),
        shim_test(a_map_is_made_from_host_images),
    };
    return run_with_shim(tests);
}
