/* What crosses between host and device, by the driver's own count. */
#include "tests/opencl/rig.h"

enum {
    WIDTH = 640,
    HEIGHT = 480,
    CAPACITY = 100,
    HISTOGRAM_BYTES = 8192
};

static int waits(void)
{
    return shim->calls[CALL_Finish] + shim->calls[CALL_EnqueueMapBuffer] +
           shim->calls[CALL_EnqueueReadBuffer] + shim->calls[CALL_EnqueueReadBufferRect] +
           shim->calls[CALL_EnqueueWriteBuffer] + shim->calls[CALL_EnqueueWriteBufferRect];
}

static void check_corners(tsr_context *context, const tsr_image *resident, const tsr_image *host,
                          float min_distance)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.min_distance = min_distance;
    params.quality = 0;
    tsr_corner corners[2][CAPACITY] = {0};
    tsr_count counts[2];
    assert_ok(context, tsr_corners(context, resident, &params, corners[0], CAPACITY, &counts[0]));
    assert_ok(cpu, tsr_corners(cpu, host, &params, corners[1], CAPACITY, &counts[1]));
    assert_true(counts[0].stored > 0 && counts[0].more == counts[1].more);
    assert_memory_equal(corners[0], corners[1], sizeof corners[0]);
}

static void conversion_then_corners_moves_no_pixels(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image host = noise_image(WIDTH, HEIGHT, TSR_RGB);
    const tsr_image expected = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    assert_ok(cpu, tsr_convert(cpu, &host, &expected));
    const tsr_image frame = upload_copy(context, &host);
    const tsr_image gray = upload_copy(context, &expected);
    assert_ok(context, tsr_convert(context, &frame, &gray));
    check_corners(context, &gray, &expected, 5);

    const shim_state warmed = *shim;
    const size_t heap = heap_calls();
    const int earlier_waits = waits();
    assert_ok(context, tsr_convert(context, &frame, &gray));
    assert_int_equal(waits(), earlier_waits);
    check_corners(context, &gray, &expected, 5);
    assert_int_equal(shim->calls[CALL_EnqueueMapBuffer], warmed.calls[CALL_EnqueueMapBuffer]);
    assert_int_equal(shim->calls[CALL_EnqueueReadBufferRect], 0);
    assert_true(shim->bytes_to_host - warmed.bytes_to_host <= (size_t)3 * HISTOGRAM_BYTES);
    assert_int_equal(shim->calls[CALL_CreateBuffer], warmed.calls[CALL_CreateBuffer]);
    assert_int_equal(shim->calls[CALL_BuildProgram], warmed.calls[CALL_BuildProgram]);
    assert_int_equal(heap_calls(), heap);
    tsr_context_destroy(context);
    image_destroy(&host);
    image_destroy(&expected);
}

/* Both pictures have over 15,000 candidates, and in the second all scores are equal. */
static void corners_fetch_short_lists_whatever_the_content(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    shim->largest_read = 0;
    const tsr_image pictures[] = {noise_image(WIDTH, HEIGHT, TSR_GRAY8),
                                  image_flat(WIDTH, HEIGHT, TSR_GRAY8, 0)};
    for (int32_t i = 0; i < WIDTH / 4 * (HEIGHT / 4); i++)
        image_set(&pictures[1], i % (WIDTH / 4) * 4 + 1, i / (WIDTH / 4) * 4 + 1, 255);
    static const float distances[] = {0, 4.5f, 33, 150, 1e9f};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        const tsr_image resident = upload_copy(context, &pictures[i]);
        for (size_t d = 0; d < COUNT_OF(distances); d++)
            check_corners(context, &resident, &pictures[i], distances[d]);
        image_destroy(&pictures[i]);
    }
    assert_true(shim->largest_read <= HISTOGRAM_BYTES);
    tsr_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shim_test(conversion_then_corners_moves_no_pixels),
        shim_test(corners_fetch_short_lists_whatever_the_content),
    };
    return run_with_shim(tests);
}
