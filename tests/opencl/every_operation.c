/* What the runtime promises, for each operation that has kernels. */
#include "cl/device.h"
#include "tests/opencl/rig.h"
#include "tests/support/models.h"
#include "tests/support/strokes.h"

#include <string.h>

enum {
    WIDTH = 70,
    HEIGHT = 37,
    CAPACITY = 20
};

enum {
    COLORS,
    GRAY,
    EDGES,
    DX,
    DY,
    RESULT,
    SCORES,
    IMAGE_COUNT
};

/* The inputs and outputs of all operations, on the host or on the device. */
typedef struct desk {
    tsr_context *context;
    tsr_image images[IMAGE_COUNT];
    struct {
        tsr_corner corners[CAPACITY];
        tsr_point maxima[CAPACITY];
        tsr_line lines[CAPACITY];
        tsr_segment segments[CAPACITY];
        tsr_count count;
    } found;
} desk;

static desk on_host, on_device;
static tsr_model *model;

static tsr_status convert(desk *at)
{
    return tsr_convert(at->context, &at->images[COLORS], &at->images[RESULT]);
}

static tsr_status classify(desk *at)
{
    return tsr_classify(at->context, &at->images[COLORS], model, NULL, &at->images[RESULT]);
}

static tsr_status small_box(desk *at)
{
    return tsr_box_blur(at->context, &at->images[GRAY], NULL, &at->images[RESULT]);
}

static tsr_status large_box(desk *at)
{
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    params.width = params.height = 11;
    return tsr_box_blur(at->context, &at->images[GRAY], &params, &at->images[RESULT]);
}

static tsr_status gaussian(desk *at)
{
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    params.sigma = 2;
    return tsr_gaussian_blur(at->context, &at->images[GRAY], &params, &at->images[RESULT]);
}

static const float weights[] = {0.1f, 0.2f, 0.6f, -0.3f, 0.1f, 0.4f, 0, -0.2f, 0.1f};

static tsr_status separable(desk *at)
{
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights_x = params.weights_y = weights;
    return tsr_convolve(at->context, &at->images[GRAY], &params, &at->images[RESULT]);
}

static tsr_status matrix(desk *at)
{
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights = weights;
    return tsr_convolve(at->context, &at->images[GRAY], &params, &at->images[RESULT]);
}

static tsr_status sobel(desk *at)
{
    return tsr_sobel(at->context, &at->images[GRAY], NULL, &at->images[DX], &at->images[DY]);
}

static tsr_status harris(desk *at)
{
    return tsr_harris(at->context, &at->images[GRAY], NULL, &at->images[SCORES]);
}

static tsr_status harris_from_gradients(desk *at)
{
    return tsr_harris_from_gradients(at->context, &at->images[DX], &at->images[DY], NULL,
                                     &at->images[SCORES]);
}

static tsr_status canny(desk *at)
{
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.high = 900; /* rare in noise, so that edges are followed far */
    return tsr_canny(at->context, &at->images[GRAY], &params, &at->images[RESULT]);
}

static tsr_status minmax(desk *at)
{
    tsr_extremes extremes;
    tsr_occurrences of_max = {.locations = at->found.maxima, .capacity = CAPACITY};
    return tsr_minmax(at->context, &at->images[GRAY], NULL, &extremes, NULL, &of_max);
}

static tsr_status corners(desk *at)
{
    return tsr_corners(at->context, &at->images[GRAY], NULL, at->found.corners, CAPACITY,
                       &at->found.count);
}

static tsr_status guided_lines(desk *at)
{
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = 3;
    params.theta_step = 10 * TSR_DEGREE;
    params.dx = &at->images[DX];
    params.dy = &at->images[DY];
    return tsr_hough_lines(at->context, &at->images[EDGES], &params, at->found.lines, CAPACITY,
                           &at->found.count);
}

static tsr_status segments(desk *at)
{
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = 15;
    params.theta_step = 10 * TSR_DEGREE;
    return tsr_hough_segments(at->context, &at->images[EDGES], &params, at->found.segments,
                              CAPACITY, &at->found.count);
}

typedef struct operation {
    tsr_status (*run)(desk *at);
    bool gives_list;
} operation;

static const operation operations[] = {{convert, false},   {classify, false},
                                       {small_box, false}, {large_box, false},
                                       {gaussian, false},  {separable, false},
                                       {matrix, false},    {sobel, false},
                                       {harris, false},    {harris_from_gradients, false},
                                       {canny, false},     {minmax, true},
                                       {corners, true},    {guided_lines, true},
                                       {segments, true}};
static const operation *const last_operation = &operations[COUNT_OF(operations) - 1];

/* Both desks get the same in all images, so that no earlier result can pass for a new one. */
static void lay_out_pictures(bool are_blank)
{
    random_state random = {1};
    for (size_t i = 0; i < IMAGE_COUNT; i++) {
        const tsr_image *image = &on_host.images[i];
        image_fill_noise(image, &random);
        for (int32_t y = 0; y < HEIGHT && (are_blank || i == EDGES); y++)
            memset(tsr_row(tsr_iterate(image), y), 0, tsr_plane_row_bytes(image->format, 0, WIDTH));
        if (i == EDGES && !are_blank) {
            scatter_points(image, 0.02f, &random);
            draw_stroke(image, 0, 5, WIDTH - 1, 17);
            draw_stroke(image, 40, 0, 40, HEIGHT - 1);
        }
        assert_ok(on_device.context, tsr_upload(on_device.context, image, &on_device.images[i]));
    }
    memset(&on_host.found, 0, sizeof on_host.found);
    memset(&on_device.found, 0, sizeof on_device.found);
}

static void open_desks(void)
{
    static const tsr_format formats[IMAGE_COUNT] = {TSR_RGB, TSR_GRAY8, TSR_GRAY8, TSR_S16,
                                                    TSR_S16, TSR_GRAY8, TSR_F32};
    random_state random = {1};
    model = model_random(cpu, MODEL_BROAD, 3, &random);
    on_host.context = cpu;
    on_device.context = open_gpu();
    for (size_t i = 0; i < IMAGE_COUNT; i++) {
        on_host.images[i] = image_create(WIDTH, HEIGHT, formats[i]);
        on_device.images[i] = upload_copy(on_device.context, &on_host.images[i]);
    }
    lay_out_pictures(false);
}

static void close_desks(void)
{
    tsr_context_destroy(on_device.context);
    for (size_t i = 0; i < IMAGE_COUNT; i++)
        image_destroy(&on_host.images[i]);
    tsr_model_destroy(model);
}

/* After the device has run the operation. */
static void compare_with_cpu(const operation *op)
{
    assert_ok(cpu, op->run(&on_host));
    assert_memory_equal(&on_device.found, &on_host.found,
                        offsetof(desk, found.count) - offsetof(desk, found));
    assert_int_equal(on_device.found.count.stored, on_host.found.count.stored);
    assert_true(!op->gives_list || op->run == minmax || on_host.found.count.stored > 1);
    for (size_t i = 0; i < IMAGE_COUNT; i++)
        assert_device_holds(on_device.context, &on_device.images[i], &on_host.images[i]);
}

static void check(const operation *op)
{
    lay_out_pictures(false);
    assert_ok(on_device.context, op->run(&on_device));
    compare_with_cpu(op);
}

static void check_all(void)
{
    for (const operation *op = operations; op <= last_operation; op++)
        check(op);
}

/* Each work-group is a launch of its own, so none can count on another that runs beside it. */
static void tiny_work_groups_one_at_a_time_give_the_same(void **state)
{
    (void)state;
    shim->flush_waits = true;
    for (shim->group_limit = 1; shim->group_limit <= 16; shim->group_limit *= 4) {
        open_desks();
        on_device.context->opencl->limits.launch_work = 1;
        on_device.context->opencl->limits.local_bytes = 1024;
        check_all();
        assert_int_equal(shim->most_groups, 1);
        close_desks();
    }
}

static void tuning_changes_no_result(void **state)
{
    (void)state;
    shim->group_limit = 32;
    open_desks();
    on_device.context->opencl->cache_folder[0] = '\0';
    assert_ok(on_device.context, tsr_set_tuning(on_device.context, true));
    check_all();
    close_desks();
}

static void a_blank_frame_warms_up_for_a_busy_one_and_only_lists_wait(void **state)
{
    (void)state;
    open_desks();
    for (const operation *op = operations; op <= last_operation; op++) {
        lay_out_pictures(true);
        assert_ok(on_device.context, op->run(&on_device));
        lay_out_pictures(false);
        const shim_state warmed = *shim;
        const size_t heap = heap_calls();
        const int earlier_waits = waits();
        assert_ok(on_device.context, op->run(&on_device));
        assert_int_equal(waits() > earlier_waits, op->gives_list);
        assert_int_equal(heap_calls(), heap);
        assert_int_equal(shim->calls[CALL_CreateBuffer], warmed.calls[CALL_CreateBuffer]);
        assert_int_equal(shim->calls[CALL_CreateKernel], warmed.calls[CALL_CreateKernel]);
        compare_with_cpu(op);
    }
    close_desks();
}

static void a_second_start_builds_nothing_from_source(void **state)
{
    for (int start = 0; start < 2; start++) {
        reset_shim(state);
        open_desks();
        check_all();
        close_desks();
        assert_int_equal(shim->live_objects, 0);
    }
    assert_int_equal(shim->calls[CALL_CreateProgramWithSource], 0);
}

/* Makes the operation take its buffers and send its tables again. */
static void forget_buffers(tsr_context *context)
{
    for (size_t i = 0; i < TSR_CL_MAX_BUFFERS; i++)
        tsr_cl_release_block(context, &context->opencl->blocks[i]);
    tsr_cl_release_constants(context);
}

/* Fails each call of that kind in turn, until the operation makes no more. */
static void fail_each(const operation *op, shim_call call)
{
    tsr_context *context = on_device.context;
    for (int skipped = 0;; skipped++) {
        forget_buffers(context);
        fail_next(call, CL_OUT_OF_RESOURCES);
        shim->failing_count += skipped;
        const tsr_status status = op->run(&on_device);
        shim->failing_call = CALL_NONE;
        if (shim->calls[call] < shim->failing_count) {
            assert_ok(context, status);
            return;
        }
        assert_fails(context, status, TSR_ERROR_DEVICE, "device was lost");
        check(op);
    }
}

static void every_failure_is_reported_and_the_next_call_is_right(void **state)
{
    (void)state;
    static const shim_call calls[] = {CALL_CreateBuffer,      CALL_EnqueueNDRangeKernel,
                                      CALL_EnqueueFillBuffer, CALL_EnqueueWriteBuffer,
                                      CALL_EnqueueReadBuffer, CALL_Flush};
    open_desks();
    for (const operation *op = operations; op <= last_operation; op++)
        for (size_t i = 0; i < COUNT_OF(calls); i++)
            fail_each(op, calls[i]);
    close_desks();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shim_test(a_second_start_builds_nothing_from_source),
        shim_test(tiny_work_groups_one_at_a_time_give_the_same),
        shim_test(tuning_changes_no_result),
        shim_test(a_blank_frame_warms_up_for_a_busy_one_and_only_lists_wait),
        shim_test(every_failure_is_reported_and_the_next_call_is_right),
    };
    return run_with_shim(tests);
}
