/* Built-in cameras as the virtual board lacks them, played by changing the answers of ioctl(). A
 * file stands in for the cached dma-heap, and udmabuf makes its dma-bufs. */
#include "tests/vm/support/board.h"
#include "tests/vm/support/pictures.h"

#include <fcntl.h>
#include <linux/dma-heap.h>
#include <linux/udmabuf.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAP "/dev/dma_heap/vidbuf_cached" /* a name that libcamera itself does not try */

static bool plays_receiver; /* of a camera module */
static ino_t made[16];
static size_t made_count, room; /* in buffers */

static int allocate(struct dma_heap_allocation_data *request)
{
    if (made_count == room)
        return -1;
    struct udmabuf_create create = {.flags = UDMABUF_FLAGS_CLOEXEC,
                                    .size = (request->len + 4095) / 4096 * 4096};
    int memory = memfd_create("heap", MFD_ALLOW_SEALING), maker = open("/dev/udmabuf", O_RDWR);
    assert_int_equal(ftruncate(memory, (off_t)create.size), 0);
    assert_int_equal(fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK), 0);
    create.memfd = (uint32_t)memory;
    int dma_buf = ioctl(maker, UDMABUF_CREATE, &create);
    close(maker);
    close(memory);
    struct stat file;
    assert_int_equal(fstat(dma_buf, &file), 0);
    made[made_count++] = file.st_ino;
    request->fd = (uint32_t)dma_buf;
    return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
int __real_ioctl(int descriptor, unsigned long request, void *argument);
int __wrap_ioctl(int descriptor, unsigned long request, void *argument);

int __wrap_ioctl(int descriptor, unsigned long request, void *argument)
{
    if (request == DMA_HEAP_IOCTL_ALLOC)
        return allocate(argument);
    int result = __real_ioctl(descriptor, request, argument);
    if (request == VIDIOC_QUERYCAP && plays_receiver)
        ((struct v4l2_capability *)argument)->device_caps |= V4L2_CAP_IO_MC;
    return result;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool is_from_heap(const tsr_dma_buf *plane)
{
    struct stat file;
    assert_int_equal(fstat(plane->descriptor, &file), 0);
    for (size_t i = 0; i < made_count; i++)
        if (made[i] == file.st_ino)
            return true;
    return false;
}

/* Gives the frame's colours, for tsr_image_free(). */
static tsr_image take_picture(const char *name, bool is_cached)
{
    made_count = 0;
    room = is_cached ? COUNT_OF(made) : 2;
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.fps = 5; /* so that the virtual camera still shows its first picture */
    params.format = TSR_NV12;
    tsr_camera *camera = open_source(name, &params);
    const tsr_frame *frame = take_frame(camera);
    assert_int_equal(is_from_heap(&frame->dma_buf[0]), is_cached);
    assert_int_equal(is_from_heap(&frame->dma_buf[1]), is_cached);
    assert_dma_bufs_hold(frame);
    tsr_image rgb = to_rgb(&frame->image);
    tsr_camera_release(camera, frame);
    pass_frames(camera, 6);
    tsr_camera_close(camera);
    return rgb;
}

static void frames_come_from_the_heap_unless_it_is_full(void **state)
{
    (void)state;
    assert_command("mkdir /dev/dma_heap && touch " HEAP, 0, "");
    set_vivid(MULTI_PLANAR, "OSD Text Mode", 2); /* none */
    const char *const names[] = {MULTI_PLANAR, "camera"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tsr_image own = take_picture(names[i], false);
        const int open_files = count_open_files();
        tsr_image cached = take_picture(names[i], true);
        assert_int_equal(count_open_files(), open_files);
        assert_true(same_pixels(&own, &cached));
        tsr_image_free(&own);
        tsr_image_free(&cached);
    }
}

static void a_receiver_that_is_not_set_up_points_to_libcamera(void **state)
{
    (void)state;
    plays_receiver = true;
    set_vivid(MULTI_PLANAR, "Inject VIDIOC_STREAMON Error", true);
    assert_not_opened(MULTI_PLANAR, NULL, TSR_ERROR_DEVICE, "use `camera`");
    tsr_camera_close(open_source(MULTI_PLANAR, NULL));
    plays_receiver = false;
}

static int tidy_up(void **state)
{
    assert_command("rm -r /dev/dma_heap", 0, "");
    return remove_virtual_cameras(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_receiver_that_is_not_set_up_points_to_libcamera),
        cmocka_unit_test(frames_come_from_the_heap_unless_it_is_full),
    };
    return cmocka_run_group_tests(tests, add_virtual_cameras, tidy_up);
}
