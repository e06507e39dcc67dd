/* Camera frames. A file in memory stands in for the dma-buf, and the shim for the extensions. */
#include "tests/opencl/rig.h"
#include "tests/support/models.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HEIGHT = 10,
    STRIDE = 64,
    BUFFER_BYTES = 4096
};

static const char *const arm = "cl_khr_fp16 cl_arm_import_memory cl_arm_import_memory_dma_buf";
static const char *const khr = "cl_khr_external_memory_dma_buf cl_khr_external_memory";

typedef struct camera_buffer {
    uint8_t *memory;
    tsr_image frame;
    tsr_dma_buf planes[3];
} camera_buffer;

static camera_buffer create_buffer(int32_t width, size_t offset)
{
    static random_state random = {1};
    const int file = memfd_create("frame", 0);
    assert_int_equal(ftruncate(file, BUFFER_BYTES), 0);
    camera_buffer buffer = {.planes = {{file, offset}, {file, offset + (size_t)HEIGHT * STRIDE}}};
    buffer.memory = mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    buffer.frame = tsr_image_wrap(buffer.memory + offset, width, HEIGHT, STRIDE, TSR_NV12);
    image_fill_noise(&buffer.frame, &random);
    return buffer;
}

static void destroy_buffer(const camera_buffer *buffer)
{
    munmap(buffer->memory, BUFFER_BYTES);
    assert_int_equal(close(buffer->planes[0].descriptor), 0);
}

/* Takes a frame in, checks its colours, and gives whether it was shared. */
static bool process(tsr_context *context, const camera_buffer *buffer)
{
    const tsr_image actual = image_create(buffer->frame.width, HEIGHT, TSR_RGB);
    const tsr_image expected = image_create(buffer->frame.width, HEIGHT, TSR_RGB);
    tsr_image image;
    bool is_shared = false;
    assert_ok(context,
              tsr_device_image_import(context, &buffer->frame, buffer->planes, &image, &is_shared));
    assert_ok(context, tsr_convert(context, &image, &actual));
    const int waits = shim->calls[CALL_Finish];
    tsr_device_image_destroy(context, &image);
    assert_int_equal(shim->calls[CALL_Finish], waits + is_shared);
    assert_ok(cpu, tsr_convert(cpu, &buffer->frame, &expected));
    assert_images_equal(&actual, &expected);
    image_destroy(&actual);
    image_destroy(&expected);
    return is_shared;
}

/* The second buffer is neither aligned nor padded as kernels want it. */
static void run_stream(const char *extensions, bool is_shared)
{
    shim->extensions = extensions;
    tsr_context *context = open_gpu();
    const camera_buffer buffers[] = {create_buffer(48, 128), create_buffer(37, 3)};
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(process(context, &buffers[i]), is_shared);
    const size_t heap = heap_calls();
    const int created = shim->calls[CALL_CreateBuffer];
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(process(context, &buffers[i % 2]), is_shared);
    assert_int_equal(heap_calls(), heap);
    assert_int_equal(shim->calls[CALL_CreateBuffer], created);
    assert_int_equal(shim->calls[CALL_IMPORT], is_shared ? 2 : 0);
    assert_int_equal(shim->calls[CALL_EnqueueWriteBufferRect] == 0, is_shared);
    tsr_context_destroy(context);
    for (size_t i = 0; i < 2; i++)
        destroy_buffer(&buffers[i]);
}

static void imports_each_buffer_once_on_mali(void **state)
{
    (void)state;
    run_stream(arm, true);
}

static void acquires_and_releases_each_frame_with_the_khronos_extension(void **state)
{
    (void)state;
    run_stream(khr, true);
    assert_int_equal(shim->calls[CALL_ACQUIRE], 6);
    assert_int_equal(shim->calls[CALL_RELEASE], 6);
}

static void uploads_without_an_extension(void **state)
{
    (void)state;
    run_stream("cl_arm_import_memory cl_khr_external_memory", false);
}

static int lowest_free_descriptor(void)
{
    const int descriptor = open("/dev/null", O_RDONLY);
    close(descriptor);
    return descriptor;
}

static void uploads_what_cannot_be_imported(void **state)
{
    (void)state;
    shim->extensions = khr;
    tsr_context *context = open_gpu();
    const camera_buffer buffer = create_buffer(48, 0);
    const camera_buffer other = create_buffer(48, 0);
    camera_buffer odd = buffer;
    odd.planes[1] = other.planes[1];
    assert_false(process(context, &odd));
    odd.planes[1] = (tsr_dma_buf){buffer.planes[0].descriptor, BUFFER_BYTES - 1};
    assert_false(process(context, &odd));
    odd.planes[0].descriptor = -1;
    assert_false(process(context, &odd));

    const int lowest = lowest_free_descriptor();
    fail_next(CALL_IMPORT, CL_INVALID_PROPERTY);
    assert_false(process(context, &buffer));
    assert_int_equal(lowest_free_descriptor(), lowest);
    tsr_image image;
    fail_next(CALL_ACQUIRE, CL_OUT_OF_RESOURCES);
    assert_fails(context,
                 tsr_device_image_import(context, &buffer.frame, buffer.planes, &image, NULL),
                 TSR_ERROR_DEVICE, "dma-buf");
    assert_true(process(context, &buffer));
    tsr_context_destroy(context);
    destroy_buffer(&buffer);
    destroy_buffer(&other);
}

/* As when a camera is opened again and again. */
static void a_new_buffer_under_an_old_descriptor_is_a_new_buffer(void **state)
{
    (void)state;
    shim->extensions = arm;
    tsr_context *context = open_gpu();
    int objects_when_full = 0;
    for (int i = 1; i <= 20; i++) {
        const camera_buffer buffer = create_buffer(48, 0);
        assert_true(process(context, &buffer));
        destroy_buffer(&buffer);
        objects_when_full = i == 16 ? shim->live_objects : objects_when_full;
    }
    assert_int_equal(shim->calls[CALL_IMPORT], 20);
    assert_int_equal(shim->live_objects, objects_when_full);
    tsr_context_destroy(context);
}

/* The driver was told that the camera's memory is only read. */
static void a_frame_is_never_written_whether_shared_or_not(void **state)
{
    (void)state;
    shim->extensions = arm;
    tsr_context *context = open_gpu();
    random_state random = {1};
    tsr_model *model = model_random(cpu, MODEL_BROAD, 2, &random);
    const camera_buffer buffer = create_buffer(STRIDE, 0);
    const tsr_image frame = tsr_image_wrap(buffer.memory, STRIDE / 4, HEIGHT, STRIDE, TSR_RGBA);
    const tsr_image other = noise_image(frame.width, HEIGHT, TSR_RGBA);
    for (int shares = 0; shares < 2; shares++) {
        const char *const words = "an imported frame can only be read";
        tsr_image image, mapped;
        assert_ok(context, tsr_device_image_import(context, &frame, shares ? buffer.planes : NULL,
                                                   &image, NULL));
        assert_refused(context, tsr_upload(context, &other, &image), words);
        assert_refused(context, tsr_box_blur(context, &other, NULL, &image), words);
        assert_refused(context, tsr_classify(context, &image, model, NULL, &image), words);
        assert_refused(context, tsr_device_image_map(context, &image, TSR_ACCESS_WRITE, &mapped),
                       words);
        assert_device_holds(context, &image, &frame);
    }
    assert_int_equal(shim->calls[CALL_IMPORT], 1);
    tsr_context_destroy(context);
    tsr_model_destroy(model);
    image_destroy(&other);
    destroy_buffer(&buffer);
}

static void assert_host_reads(tsr_context *context, const tsr_image *image, const tsr_image *frame)
{
    tsr_image mapped;
    assert_ok(context, tsr_device_image_map(context, image, TSR_ACCESS_READ, &mapped));
    assert_images_equal(&mapped, frame);
    assert_ok(context, tsr_device_image_unmap(context, image));
    assert_device_holds(context, image, frame);
}

/* The shim refuses to map or read an imported buffer, as a Mali-G610's driver does. */
static void a_shared_frame_can_be_mapped_and_downloaded_on_mali(void **state)
{
    (void)state;
    shim->extensions = arm;
    tsr_context *context = open_gpu();
    random_state random = {2};
    const camera_buffer buffers[] = {create_buffer(48, 128), create_buffer(37, 3)};
    int created = 0;
    for (size_t i = 0; i < 4; i++) {
        const camera_buffer *buffer = &buffers[i % 2];
        image_fill_noise(&buffer->frame, &random);
        tsr_image image;
        bool is_shared = false;
        assert_ok(context, tsr_device_image_import(context, &buffer->frame, buffer->planes, &image,
                                                   &is_shared));
        assert_true(is_shared);
        const tsr_window part = {6, 2, 30, 8};
        const tsr_image views[] = {view_of(&image, part), view_of(&buffer->frame, part)};
        assert_host_reads(context, &views[0], &views[1]);
        assert_host_reads(context, &image, &buffer->frame);
        tsr_device_image_destroy(context, &image);
        created = i == 1 ? shim->calls[CALL_CreateBuffer] : created;
    }
    assert_int_equal(shim->calls[CALL_CreateBuffer], created);
    tsr_context_destroy(context);
    for (size_t i = 0; i < 2; i++)
        destroy_buffer(&buffers[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shim_test(imports_each_buffer_once_on_mali),
        shim_test(acquires_and_releases_each_frame_with_the_khronos_extension),
        shim_test(uploads_without_an_extension),
        shim_test(uploads_what_cannot_be_imported),
        shim_test(a_new_buffer_under_an_old_descriptor_is_a_new_buffer),
        shim_test(a_frame_is_never_written_whether_shared_or_not),
        shim_test(a_shared_frame_can_be_mapped_and_downloaded_on_mali),
    };
    return run_with_shim(tests);
}
