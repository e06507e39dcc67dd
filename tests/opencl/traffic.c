/* What crosses between host and device, by the driver's own count. */
#include "tests/opencl/rig.h"
#include "tests/support/models.h"

#include <string.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
    CAPACITY = 100,
    HISTOGRAM_BYTES = 8192,
    PROBE_BYTES = 8192
};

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

/* Every way to blur, with two sets of weights that take turns. Ends in images[1]. */
static void convert_and_blur(tsr_context *context, const tsr_image *frame, const tsr_image *images)
{
    tsr_box_blur_params box = TSR_BOX_BLUR_DEFAULTS;
    box.width = 9;
    tsr_gaussian_blur_params gaussian = TSR_GAUSSIAN_BLUR_DEFAULTS;
    assert_ok(context, tsr_convert(context, frame, &images[1]));
    assert_ok(context, tsr_box_blur(context, &images[1], &box, &images[0]));
    assert_ok(context, tsr_gaussian_blur(context, &images[0], &gaussian, &images[1]));
    gaussian.sigma = 0.5f;
    assert_ok(context, tsr_gaussian_blur(context, &images[1], &gaussian, &images[0]));
    gaussian.sigma = 0.6f;
    assert_ok(context, tsr_gaussian_blur(context, &images[0], &gaussian, &images[1]));
}

static void blur_then_corners_moves_no_pixels(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image host = noise_image(WIDTH, HEIGHT, TSR_RGB);
    const tsr_image frame = upload_copy(context, &host);
    tsr_image expected[2], gray[2];
    for (size_t i = 0; i < 2; i++) {
        expected[i] = image_create(WIDTH, HEIGHT, TSR_GRAY8);
        gray[i] = upload_copy(context, &expected[i]);
    }
    convert_and_blur(cpu, &host, expected);
    convert_and_blur(context, &frame, gray);
    check_corners(context, &gray[1], &expected[1], 5);

    const shim_state warmed = *shim;
    const size_t heap = heap_calls();
    const int earlier_waits = waits();
    convert_and_blur(context, &frame, gray);
    assert_int_equal(waits(), earlier_waits);
    check_corners(context, &gray[1], &expected[1], 5);
    assert_int_equal(shim->calls[CALL_EnqueueMapBuffer], warmed.calls[CALL_EnqueueMapBuffer]);
    assert_int_equal(shim->calls[CALL_EnqueueReadBufferRect], 0);
    assert_true(shim->bytes_to_host - warmed.bytes_to_host <= (size_t)3 * HISTOGRAM_BYTES);
    assert_int_equal(shim->calls[CALL_CreateBuffer], warmed.calls[CALL_CreateBuffer]);
    assert_int_equal(shim->calls[CALL_BuildProgram], warmed.calls[CALL_BuildProgram]);
    assert_int_equal(heap_calls(), heap);
    tsr_context_destroy(context);
    image_destroy(&host);
    image_destroy(&expected[0]);
    image_destroy(&expected[1]);
}

typedef struct watch {
    tsr_context *context;
    tsr_motion_detector *detector;
    tsr_image straight, small, marks, eroded;
} watch;

static tsr_image image_for(tsr_context *context, int32_t divisor, tsr_format format)
{
    tsr_image image;
    if (context == cpu)
        return image_create(WIDTH / divisor, HEIGHT / divisor, format);
    assert_ok(context,
              tsr_device_image_create(context, WIDTH / divisor, HEIGHT / divisor, format, &image));
    return image;
}

static watch watch_create(tsr_context *context)
{
    watch made = {context,
                  NULL,
                  image_for(context, 1, TSR_NV12),
                  image_for(context, 3, TSR_NV12),
                  image_for(context, 3, TSR_GRAY8),
                  image_for(context, 3, TSR_GRAY8)};
    assert_ok(context, tsr_motion_detector_create(context, &made.detector));
    return made;
}

static void watch_frame(const watch *on, const tsr_image *frame, const tsr_map *map)
{
    tsr_context *context = on->context;
    tsr_image luma;
    assert_ok(context, tsr_remap(context, frame, map, NULL, &on->straight));
    assert_ok(context, tsr_resize(context, &on->straight, NULL, &on->small));
    assert_ok(context, tsr_image_luma(&on->small, &luma, NULL));
    assert_ok(context, tsr_motion_detector_update(context, on->detector, &luma, NULL, &on->marks));
    assert_ok(context, tsr_erode(context, &on->marks, NULL, &on->eroded));
    assert_ok(context, tsr_dilate(context, &on->eroded, NULL, &on->marks));
}

static tsr_map *map_of_lens(tsr_context *context, double k1)
{
    const tsr_lens lens = {WIDTH,     HEIGHT,    .fx = 500,         .fy = 500,
                           .cx = 320, .cy = 240, .distortion = {k1}};
    tsr_pinhole pinhole;
    tsr_map *map = NULL;
    assert_ok(context, tsr_pinhole_from_lens(context, &lens, NULL, &pinhole));
    assert_ok(context, tsr_map_from_lens(context, &lens, &pinhole, NULL, &map));
    return map;
}

/* All that the host sees of a frame is the detector's probes, whose size is fixed. */
static void undistort_resize_motion_and_opening_move_no_pixels(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image host = noise_image(WIDTH, HEIGHT, TSR_NV12);
    const tsr_image frame = upload_copy(context, &host);
    const watch on_cpu = watch_create(cpu), on_device = watch_create(context);
    tsr_map *map = map_of_lens(context, -0.2);
    for (int32_t i = 0; i < 4; i++) {
        for (int32_t y = 200; y < 280 && i > 0; y++)
            memset((uint8_t *)tsr_row(tsr_iterate(&host), y) + 200 + 40 * i, UINT8_MAX, 40);
        assert_ok(context, tsr_upload(context, &host, &frame));
        watch_frame(&on_cpu, &host, map);
        const shim_state before = *shim;
        const size_t heap = heap_calls();
        const int earlier_waits = waits();
        watch_frame(&on_device, &frame, map);
        assert_int_equal(shim->bytes_to_host - before.bytes_to_host, i > 0 ? PROBE_BYTES : 0);
        if (i > 0) {
            assert_int_equal(waits() - earlier_waits, 1);
            assert_int_equal(shim->calls[CALL_EnqueueNDRangeKernel] -
                                 before.calls[CALL_EnqueueNDRangeKernel],
                             10);
            assert_int_equal(shim->calls[CALL_CreateBuffer], before.calls[CALL_CreateBuffer]);
            assert_int_equal(heap_calls(), heap);
        }
        assert_device_holds(context, &on_device.marks, &on_cpu.marks);
        assert_true(image_get(&on_cpu.marks, 87, 80) == (i > 0 ? UINT8_MAX : 0));
    }
    tsr_map_destroy(map);
    tsr_motion_detector_destroy(on_device.detector);
    tsr_motion_detector_destroy(on_cpu.detector);
    tsr_context_destroy(context);
    const tsr_image used[] = {host, on_cpu.straight, on_cpu.small, on_cpu.marks, on_cpu.eroded};
    for (size_t i = 0; i < COUNT_OF(used); i++)
        image_destroy(&used[i]);
}

static void a_background_stays_where_it_is_and_goes_with_its_context(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image frame = noise_image(20, 9, TSR_GRAY8), marks = image_create(20, 9, TSR_GRAY8);
    tsr_motion_detector *detector = NULL;
    assert_ok(cpu, tsr_motion_detector_create(cpu, &detector));
    assert_ok(cpu, tsr_motion_detector_update(cpu, detector, &frame, NULL, &marks));
    assert_refused(context, tsr_motion_detector_update(context, detector, &frame, NULL, &marks),
                   "background on the CPU");
    tsr_motion_detector_reset(detector);
    assert_ok(context, tsr_motion_detector_update(context, detector, &frame, NULL, &marks));
    assert_refused(cpu, tsr_motion_detector_update(cpu, detector, &frame, NULL, &marks),
                   "another context's device");
    tsr_image mapped;
    assert_ok(context, tsr_device_image_map(context, tsr_motion_detector_background(detector),
                                            TSR_ACCESS_READ, &mapped));
    assert_images_equal(&mapped, &frame);
    assert_refused(context, tsr_motion_detector_update(context, detector, &frame, NULL, &marks),
                   "background is mapped");
    tsr_context_destroy(context);
    assert_null(tsr_motion_detector_background(detector));
    assert_ok(cpu, tsr_motion_detector_update(cpu, detector, &frame, NULL, &marks));
    tsr_motion_detector_destroy(detector);
    image_destroy(&frame);
    image_destroy(&marks);
}

static void the_next_frame_frees_what_a_destroyed_detector_held(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image frame = noise_image(20, 9, TSR_GRAY8), marks = image_create(20, 9, TSR_GRAY8);
    for (int i = 0, first_count = 0; i < 3; i++) {
        tsr_motion_detector *detector = NULL;
        assert_ok(context, tsr_motion_detector_create(context, &detector));
        assert_ok(context, tsr_motion_detector_update(context, detector, &frame, NULL, &marks));
        tsr_motion_detector_destroy(detector);
        first_count = i == 0 ? shim->live_objects : first_count;
        assert_int_equal(shim->live_objects, first_count);
    }
    tsr_context_destroy(context);
    image_destroy(&frame);
    image_destroy(&marks);
}

/* The second is larger, so the first must be sent again once. */
static void two_maps_and_two_matrices_stay_on_the_device(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image host = noise_image(WIDTH, HEIGHT, TSR_GRAY8);
    const tsr_image frame = upload_copy(context, &host), result = image_for(context, 1, TSR_GRAY8);
    const tsr_image expected = image_for(cpu, 1, TSR_GRAY8);
    tsr_map *maps[] = {map_of_lens(cpu, -0.2), map_of_lens(cpu, 0.1)};
    for (int32_t i = 0; i < 6; i++) {
        const double matrix[] = {1, 0.1, i % 2, 0, 1, 0};
        const tsr_window part = {0, 0, WIDTH, i % 2 ? HEIGHT : 100};
        const tsr_image views[] = {view_of(&result, part), view_of(&expected, part)};
        const int earlier_waits = waits();
        assert_ok(context, tsr_remap(context, &frame, maps[i % 2], NULL, &result));
        assert_ok(context, tsr_warp_affine(context, &frame, matrix, NULL, &views[0]));
        assert_int_equal(waits() > earlier_waits, i < 3);
        assert_ok(cpu, tsr_remap(cpu, &host, maps[i % 2], NULL, &expected));
        assert_ok(cpu, tsr_warp_affine(cpu, &host, matrix, NULL, &views[1]));
        assert_device_holds(context, &result, &expected);
    }
    tsr_map_destroy(maps[0]);
    tsr_map_destroy(maps[1]);
    tsr_context_destroy(context);
    image_destroy(&host);
    image_destroy(&expected);
}

/* Labels a device image in place, and gives how often that waited for the driver. */
static int waits_of_classify(tsr_context *context, const tsr_model *model)
{
    const tsr_image host = noise_image(37, 5, TSR_BGRA);
    tsr_image frame = upload_copy(context, &host);
    const int before = waits();
    assert_ok(context, tsr_classify(context, &frame, model, NULL, &frame));
    const int count = waits() - before;
    assert_ok(cpu, tsr_classify(cpu, &host, model, NULL, &host));
    assert_device_holds(context, &frame, &host);
    tsr_device_image_destroy(context, &frame);
    image_destroy(&host);
    return count;
}

static void the_last_four_models_stay_on_the_device(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    random_state random = {1};
    tsr_model *models[5];
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        models[i] = model_random(context, MODEL_BROAD, 3, &random);
        assert_true(waits_of_classify(context, models[i]) > 0);
    }
    for (size_t i = 1; i < COUNT_OF(models); i++)
        assert_int_equal(waits_of_classify(context, models[i]), 0);
    assert_int_equal(waits_of_classify(context, models[0]), 1);
    for (size_t i = 0; i < COUNT_OF(models); i++)
        tsr_model_destroy(models[i]);
    tsr_context_destroy(context);
}

static void training_asks_for_a_device_image_to_be_mapped(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image host = noise_image(4, 4, TSR_RGB);
    const tsr_image frame = upload_copy(context, &host);
    const tsr_sample sample = {1, 1, 0};
    tsr_model *model = NULL;
    assert_fails(context, tsr_train(context, &frame, &sample, 1, NULL, &model),
                 TSR_ERROR_UNSUPPORTED, "source is a device image; training needs it mapped");
    tsr_image mapped;
    assert_ok(context, tsr_device_image_map(context, &frame, TSR_ACCESS_READ, &mapped));
    assert_ok(context, tsr_train(context, &mapped, &sample, 1, NULL, &model));
    assert_true(tsr_model_class(model, 0)->mean[0] == image_get(&host, 3, 1));
    tsr_model_destroy(model);
    tsr_context_destroy(context);
    image_destroy(&host);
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
        shim_test(blur_then_corners_moves_no_pixels),
        shim_test(undistort_resize_motion_and_opening_move_no_pixels),
        shim_test(a_background_stays_where_it_is_and_goes_with_its_context),
        shim_test(the_next_frame_frees_what_a_destroyed_detector_held),
        shim_test(two_maps_and_two_matrices_stay_on_the_device),
        shim_test(the_last_four_models_stay_on_the_device),
        shim_test(training_asks_for_a_device_image_to_be_mapped),
        shim_test(corners_fetch_short_lists_whatever_the_content),
    };
    return run_with_shim(tests);
}
