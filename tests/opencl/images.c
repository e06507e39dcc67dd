/* Device images, and the ways of launching kernels. Small enough for a simulator. */
#include "cl/runtime/device.h"
#include "tests/opencl/rig.h"

#include <string.h>

enum {
    CAPACITY = 40
};

static void every_format_goes_up_and_down_in_whole_and_in_part(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_window region = {2, 4, 13, 9};
    for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++) {
        const tsr_image host = noise_image(19, 11, format);
        const tsr_image patch = noise_image(11, 5, format);
        tsr_image resident = upload_copy(context, &host);
        const tsr_image host_view = view_of(&host, region);
        const tsr_image view = view_of(&resident, region);
        assert_device_holds(context, &view, &host_view);
        assert_ok(context, tsr_upload(context, &patch, &view));
        assert_ok(cpu, tsr_convert(cpu, &patch, &host_view));
        assert_device_holds(context, &resident, &host);
        tsr_device_image_destroy(context, &resident);
        assert_null(resident.memory);
        image_destroy(&host);
        image_destroy(&patch);
    }
    tsr_context_destroy(context);
}

static void a_mapped_view_can_be_read_and_written(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image host = noise_image(19, 11, TSR_GRAY8);
    const tsr_image resident = upload_copy(context, &host);
    const tsr_image view = view_of(&resident, (tsr_window){3, 2, 9, 9});
    tsr_image mapped;
    assert_ok(context, tsr_device_image_map(context, &view, TSR_ACCESS_READ_WRITE, &mapped));
    assert_true(image_get(&mapped, 1, 1) == image_get(&host, 4, 3));
    image_set(&mapped, 0, 0, 77);
    image_set(&host, 3, 2, 77);
    assert_refused(context, try_sobel(context, &resident, &host), "source is mapped");
    assert_ok(context, tsr_device_image_unmap(context, &view));
    assert_refused(context, tsr_device_image_unmap(context, &view), "not a mapped");
    assert_ok(context, try_sobel(context, &resident, &host));
    assert_ok(context, tsr_device_image_map(context, &view, TSR_ACCESS_READ, &mapped));
    tsr_context_destroy(context);
    image_destroy(&host);
}

static void refuses_images_that_it_cannot_use(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    tsr_context *other = open_gpu();
    const tsr_image host = noise_image(19, 11, TSR_GRAY8);
    tsr_image resident = upload_copy(context, &host);
    tsr_image image = resident;
    assert_refused(other, tsr_download(other, &image, &host), "another context");
    assert_refused(cpu, try_sobel(cpu, &image, &host), "runs on the CPU");
    assert_refused(context, tsr_upload(context, &image, &host), "source must be a host image");
    image.height++;
    assert_refused(context, tsr_download(context, &image, &host), "leaves its device memory");
    image.height -= 2;
    assert_refused(context, tsr_download(context, &image, &host), "has the size 19x11");
    assert_refused(context, tsr_convert(context, &image, &image), "overlaps");
    assert_refused(context, tsr_device_image_map(context, &image, 0, &image), "access");
    tsr_device_image_destroy(context, &resident);
    assert_refused(context, tsr_download(context, &image, &host), "was destroyed");
    tsr_device_image_destroy(context, &image);

    assert_refused(context, tsr_device_image_create(context, 0, 1, TSR_RGB, &image), "width");
    assert_refused(context, tsr_device_image_create(context, 1, 1, 99, &image), "format");
    context->opencl->limits.buffer_bytes = 1 << 20;
    assert_fails(context, tsr_device_image_create(context, 999, 999, TSR_RGB, &image),
                 TSR_ERROR_MEMORY, "out of device memory");
    assert_fails(cpu, tsr_device_image_create(cpu, 1, 1, TSR_RGB, &image), TSR_ERROR_UNSUPPORTED,
                 "needs an OpenCL context");
    assert_ok(cpu, tsr_wait(cpu));
    tsr_context_destroy(context);
    tsr_context_destroy(other);
    image_destroy(&host);
}

typedef struct lists {
    tsr_corner corners[CAPACITY];
    tsr_point locations[2][CAPACITY];
    tsr_extremes extremes;
    size_t counts[3];
} lists;

/* The images are RGB, grey and scores, on the host or on the device. */
static lists run_chain(tsr_context *context, const tsr_image images[3], tsr_window region,
                       tsr_border border)
{
    const tsr_image rgb = view_of(&images[0], region);
    const tsr_image gray = view_of(&images[1], region);
    const tsr_image scores = view_of(&images[2], region);
    tsr_harris_params harris = TSR_HARRIS_DEFAULTS;
    tsr_corners_params corners = TSR_CORNERS_DEFAULTS;
    harris.border = corners.border = border;
    corners.mask = &gray;
    lists found;
    memset(&found, 0, sizeof found);
    tsr_occurrences of_min = {.locations = found.locations[0], .capacity = CAPACITY};
    tsr_occurrences of_max = {.locations = found.locations[1], .capacity = CAPACITY};
    tsr_count count;
    assert_ok(context, tsr_convert(context, &rgb, &gray));
    assert_ok(context, tsr_harris(context, &gray, &harris, &scores));
    assert_ok(context, tsr_corners(context, &gray, &corners, found.corners, CAPACITY, &count));
    assert_ok(context, tsr_minmax(context, &gray, NULL, &found.extremes, &of_min, &of_max));
    memcpy(found.counts, (size_t[]){count.stored, of_min.total, of_max.total}, sizeof found.counts);
    return found;
}

/* Whole images are compared, so a pixel written outside a view shows. */
static void check_chain(tsr_context *context, tsr_window region, tsr_border border)
{
    const tsr_image host[] = {noise_image(45, 21, TSR_RGB), noise_image(45, 21, TSR_GRAY8),
                              noise_image(45, 21, TSR_F32)};
    tsr_image resident[3];
    for (size_t i = 0; i < 3; i++)
        resident[i] = upload_copy(context, &host[i]);
    const lists actual = run_chain(context, resident, region, border);
    const lists expected = run_chain(cpu, host, region, border);
    assert_memory_equal(&actual, &expected, sizeof actual);
    for (size_t i = 0; i < 3; i++) {
        assert_device_holds(context, &resident[i], &host[i]);
        tsr_device_image_destroy(context, &resident[i]);
        image_destroy(&host[i]);
    }
}

static void views_of_any_alignment_work_and_leave_their_surroundings_alone(void **state)
{
    (void)state;
    static const tsr_window regions[] = {
        {0, 0, 45, 21}, {16, 3, 32, 20}, {16, 1, 45, 9}, {0, 0, 21, 12}, {5, 2, 44, 19}};
    tsr_context *context = open_gpu();
    for (size_t i = 0; i < COUNT_OF(regions); i++)
        check_chain(context, regions[i], (tsr_border)(i % 4));
    check_chain(context, regions[0], TSR_BORDER_UNDEFINED);
    tsr_context_destroy(context);
}

static void small_work_groups_and_split_launches_give_the_same(void **state)
{
    (void)state;
    const tsr_window region = {1, 0, 45, 21};
    shim->group_limit = 3;
    tsr_context *context = open_gpu();
    check_chain(context, region, TSR_BORDER_REFLECT);
    const int whole_launches = shim->calls[CALL_EnqueueNDRangeKernel];
    context->opencl->limits.launch_work = 1;
    check_chain(context, region, TSR_BORDER_REFLECT);
    assert_true(shim->calls[CALL_EnqueueNDRangeKernel] > 5 * whole_launches);
    tsr_context_destroy(context);
}

/* The first batch has only the upper rows of equal dots, and leaves room. */
static void corners_take_several_batches(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image dots = image_flat(132, 80, TSR_GRAY8, 0);
    for (int32_t i = 0; i < 33 * 20; i++)
        image_set(&dots, i % 33 * 4 + 1, i / 33 * 4 + 1, 255);
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.min_distance = 70;
    tsr_corner corners[2][8] = {0};
    tsr_count count;
    assert_ok(context, tsr_corners(context, &dots, &params, corners[0], 8, &count));
    assert_ok(cpu, tsr_corners(cpu, &dots, &params, corners[1], 8, &count));
    assert_memory_equal(corners[0], corners[1], sizeof corners[0]);
    assert_true(shim->calls[CALL_EnqueueWriteBuffer] > 0);
    tsr_context_destroy(context);
    image_destroy(&dots);
}

/* One box for each kernel that blurs four channels, between views of one image. */
static void blurring_a_view_keeps_its_alpha_and_its_surroundings(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image host = noise_image(40, 9, TSR_RGBA);
    const tsr_image resident = upload_copy(context, &host);
    const tsr_window left = {0, 1, 16, 8}, right = {20, 2, 36, 9};
    const tsr_image from[] = {view_of(&resident, left), view_of(&host, left)};
    const tsr_image to[] = {view_of(&resident, right), view_of(&host, right)};
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    params.keep_alpha = 1;
    for (params.width = 3; params.width <= 9; params.width += 2) {
        assert_ok(context, tsr_box_blur(context, &from[0], &params, &to[0]));
        assert_ok(cpu, tsr_box_blur(cpu, &from[1], &params, &to[1]));
        assert_device_holds(context, &resident, &host);
    }
    tsr_context_destroy(context);
    image_destroy(&host);
}

/* No benchmark case takes this kernel through the simulator. */
static void harris_reads_gradients_within_their_images(void **state)
{
    (void)state;
    tsr_context *context = open_gpu();
    const tsr_image gray = noise_image(32, 9, TSR_GRAY8);
    const tsr_image expected = image_create(32, 9, TSR_F32);
    const tsr_image scores = upload_copy(context, &expected);
    tsr_image dx, dy;
    assert_ok(context, tsr_device_image_create(context, 32, 9, TSR_S16, &dx));
    assert_ok(context, tsr_device_image_create(context, 32, 9, TSR_S16, &dy));
    assert_ok(context, tsr_sobel(context, &gray, NULL, &dx, &dy));
    assert_ok(context, tsr_harris_from_gradients(context, &dx, &dy, NULL, &scores));
    assert_ok(cpu, tsr_harris(cpu, &gray, NULL, &expected));
    assert_device_holds(context, &scores, &expected);
    tsr_context_destroy(context);
    image_destroy(&expected);
    image_destroy(&gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shim_test(every_format_goes_up_and_down_in_whole_and_in_part),
        shim_test(a_mapped_view_can_be_read_and_written),
        shim_test(refuses_images_that_it_cannot_use),
        shim_test(views_of_any_alignment_work_and_leave_their_surroundings_alone),
        shim_test(blurring_a_view_keeps_its_alpha_and_its_surroundings),
        shim_test(small_work_groups_and_split_launches_give_the_same),
        shim_test(corners_take_several_batches),
        shim_test(harris_reads_gradients_within_their_images),
    };
    return run_with_shim(tests);
}
