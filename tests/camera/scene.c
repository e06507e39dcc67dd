#include "tests/camera/frames.h"

#include <math.h>
#include <string.h>
#include <tarsier/scene.h>
#include <unistd.h>

static tsr_camera *open_scene(int32_t width, int32_t height, double fps)
{
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.width = width;
    params.height = height;
    params.fps = fps;
    return open_source("scene", &params);
}

static void check_centre(const tsr_frame *frame, tsr_scene_object object)
{
    static const uint8_t colors[][3] = {{225, 35, 45}, {25, 80, 225}, {20, 170, 65}};
    const tsr_image *image = &frame->image;
    const uint8_t *pixels = image->planes[0].data;
    int32_t area = 0;
    int32_t sum_x = 0;
    int32_t sum_y = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        if (memcmp(pixels + 3 * i, colors[object], 3) == 0) {
            area++;
            sum_x += i % image->width;
            sum_y += i / image->width;
        }
    }
    float x = 0;
    float y = 0;
    assert_int_equal(tsr_scene_locate(object, image->width, image->height, frame->sequence, &x, &y),
                     TSR_OK);
    assert_true(hypotf((float)sum_x / (float)area - x, (float)sum_y / (float)area - y) < 0.5f);
}

static void objects_are_where_they_are_said_to_be(void **state)
{
    (void)state;
    tsr_camera *camera = open_scene(400, 240, 0);
    for (int i = 0; i < TSR_SCENE_PERIOD; i++) {
        const tsr_frame *frame = take_frame(camera);
        for (int object = 0; object < 3 && i % 17 == 0; object++)
            check_centre(frame, (tsr_scene_object)object);
        tsr_camera_release(camera, frame);
    }
    tsr_camera_close(camera);
}

static void every_machine_draws_the_same_bits_without_the_heap(void **state)
{
    (void)state;
    tsr_camera *camera = open_scene(67, 45, 0);
    uint64_t digests[TSR_SCENE_PERIOD + 1];
    size_t calls = heap_calls();
    for (int i = 0; i <= TSR_SCENE_PERIOD; i++) {
        const tsr_frame *frame = take_frame(camera);
        digests[i] = digest(frame->image.planes[0].data, 67 * 45 * 3);
        tsr_camera_release(camera, frame);
    }
    assert_int_equal(heap_calls(), calls);
    assert_int_not_equal(digests[1], digests[0]);
    assert_int_equal(digests[TSR_SCENE_PERIOD], digests[0]);
    assert_int_equal(digest(digests, sizeof digests), UINT64_C(0x332949123f5ef8e9));
    tsr_camera_close(camera);
}

static void any_size_is_granted(void **state)
{
    (void)state;
    static const int32_t sizes[][2] = {{1, 1}, {TSR_MAX_SIDE, 1}, {1, TSR_MAX_SIDE}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        tsr_camera *camera = open_scene(sizes[i][0], sizes[i][1], 0);
        const tsr_frame *frame = take_frame(camera);
        assert_int_equal(frame->image.width, sizes[i][0]);
        assert_int_equal(frame->image.height, sizes[i][1]);
        tsr_camera_close(camera);
    }
}

static void a_live_scene_drops_frames_and_times_out(void **state)
{
    (void)state;
    tsr_camera *camera = open_scene(16, 12, 1000);
    tsr_camera_release(camera, take_frame(camera));
    usleep(20000);
    const tsr_frame *frame = take_frame(camera);
    assert_true(frame->sequence >= 20);
    assert_int_equal(frame->dropped, frame->sequence - 1);
    assert_true(frame->timestamp_ns <= tsr_camera_clock_ns());
    tsr_camera_close(camera);

    camera = open_scene(16, 12, 0.001);
    tsr_camera_release(camera, take_frame(camera));
    assert_no_frame(camera, TSR_ERROR_TIMEOUT, "scene: no frame came in time");
    tsr_camera_close(camera);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_where_they_are_said_to_be),
        cmocka_unit_test(every_machine_draws_the_same_bits_without_the_heap),
        cmocka_unit_test(any_size_is_granted),
        cmocka_unit_test(a_live_scene_drops_frames_and_times_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
