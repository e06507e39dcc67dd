/* The decisions for a Pi's camera modules, with the figures of the kernel's drivers. */
#include "platform/camera/mailbox.h"
#include "platform/camera/sensor_mode.h"
#include "platform/camera/settings.h"
#include "platform/camera/v4l2.h"
#include "tests/camera/frames.h"

#include <stdio.h>

/* Size, bits, view and highest rate. Each list ends with zeros. */
static const tsr_sensor_mode imx219[] = {{640, 480, 10, 1280, 960, 206.65},
                                         {1640, 1232, 10, 3280, 2464, 41.85},
                                         {1920, 1080, 10, 1920, 1080, 47.57},
                                         {3280, 2464, 10, 3280, 2464, 21.19},
                                         {640, 480, 8, 1280, 960, 206.65},
                                         {1640, 1232, 8, 3280, 2464, 83.70},
                                         {1920, 1080, 8, 1920, 1080, 47.57},
                                         {3280, 2464, 8, 3280, 2464, 21.19},
                                         {0}};
static const tsr_sensor_mode imx477[] = {{1332, 990, 10, 2664, 1980, 120},
                                         {2028, 1080, 12, 4056, 2160, 50},
                                         {2028, 1520, 12, 4056, 3040, 40},
                                         {4056, 3040, 12, 4056, 3040, 10},
                                         {0}};
static const tsr_sensor_mode imx708[] = {{1536, 864, 10, 3072, 1728, 120.13},
                                         {2304, 1296, 10, 4608, 2592, 56.03},
                                         {4608, 2592, 10, 4608, 2592, 14.35},
                                         {0}};

/* The outcome in words, which must not depend on the order of the modes. */
static const char *choose(const tsr_sensor_mode *modes, tsr_camera_params wishes)
{
    static tsr_error outcome[2];
    tsr_sensor_mode reversed[TSR_MOST_SENSOR_MODES], mode;
    int count = 0;
    while (modes[count].width)
        count++;
    for (int i = 0; i < count; i++)
        reversed[i] = modes[count - 1 - i];
    for (int i = 0; i < 2; i++) {
        tsr_camera_params aim = wishes;
        if (tsr_choose_sensor_mode(i ? reversed : modes, count, &aim, &mode, &outcome[i]) != TSR_OK)
            return outcome[i].text;
        snprintf(outcome[i].text, sizeof outcome[i].text, "%dx%d from %dx%d:%d", aim.width,
                 aim.height, mode.width, mode.height, mode.bits);
    }
    assert_string_equal(outcome[0].text, outcome[1].text);
    return outcome[0].text;
}

static void the_view_is_the_widest_at_the_wished_rate(void **state)
{
    (void)state;
    static const struct {
        const tsr_sensor_mode *sensor;
        int32_t width, height;
        double fps;
        const char *outcome;
    } cases[] = {{imx219, 0, 0, 0, "800x600 from 1640x1232:10"},
                 {imx219, 640, 480, 0, "640x480 from 1640x1232:10"},
                 {imx219, 640, 480, 10, "640x480 from 1640x1232:10"},
                 {imx219, 640, 480, 60, "640x480 from 1640x1232:8"},
                 {imx219, 0, 0, 120, "640x480 from 640x480:10"},
                 {imx219, 1920, 1080, 30, "1920x1080 from 1640x1232:10"},
                 {imx219, 1920, 1080, 0, "1920x1080 from 3280x2464:10"},
                 {imx477, 0, 0, 0, "800x600 from 2028x1520:12"},
                 {imx477, 1920, 1080, 30, "1920x1080 from 2028x1520:12"},
                 {imx477, 1280, 720, 50, "1280x720 from 2028x1080:12"},
                 {imx477, 640, 480, 100, "640x480 from 1332x990:10"},
                 {imx477, 4056, 3040, 0, "4056x3040 from 4056x3040:12"},
                 {imx708, 0, 0, 0, "800x450 from 2304x1296:10"},
                 {imx708, 640, 480, 30, "640x480 from 2304x1296:10"},
                 {imx708, 1280, 720, 56, "1280x720 from 2304x1296:10"},
                 {imx708, 1280, 720, 60, "1280x720 from 1536x864:10"},
                 {imx708, 0, 0, 1000, "800x450 from 1536x864:10"},
                 {imx708, 3840, 2160, 0, "3840x2160 from 4608x2592:10"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tsr_camera_params wishes = {
            .width = cases[i].width, .height = cases[i].height, .fps = cases[i].fps};
        assert_string_equal(choose(cases[i].sensor, wishes), cases[i].outcome);
    }
}

static void a_named_mode_is_taken_or_the_modes_are_listed(void **state)
{
    (void)state;
    tsr_camera_params wishes = {.sensor_width = 1920, .sensor_height = 1080, .fps = 200};
    assert_string_equal(choose(imx219, wishes), "800x450 from 1920x1080:10");
    wishes.sensor_bits = 8;
    assert_string_equal(choose(imx219, wishes), "800x450 from 1920x1080:8");
    assert_string_equal(choose(imx708, wishes),
                        "the sensor has no such mode; it has 1536x864:10 (120 fps), "
                        "2304x1296:10 (56 fps), 4608x2592:10 (14 fps)");
}

static void focus_is_continuous_unless_a_distance_or_a_lock_is_wished(void **state)
{
    (void)state;
    static const struct {
        float metres;
        tsr_control_mode mode;
        float dioptres;
    } cases[] = {{0, TSR_AUTOMATIC, 0},
                 {TSR_CAMERA_LOCK, TSR_LOCKED, 0},
                 {0.25f, TSR_FIXED, 4},
                 {TSR_CAMERA_INFINITY, TSR_FIXED, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tsr_sensor_settings settings =
            tsr_wished_settings(&(tsr_camera_params){.focus_m = cases[i].metres});
        assert_int_equal(settings.focus, cases[i].mode);
        assert_true(settings.dioptres == cases[i].dioptres);
        tsr_camera_mode mode = {0};
        tsr_note_granted(&mode, &settings);
        assert_true(mode.focus_m == cases[i].metres);
    }
}

static void frames_tell_where_a_lock_came_to_rest(void **state)
{
    (void)state;
    const tsr_sensor_settings reported = {25, 900, 2, TSR_FIXED, 2, TSR_FIXED, 3100};
    tsr_camera_mode mode = {0};
    tsr_note_reported(&mode, &reported);
    assert_true(mode.fps == 25 && !mode.exposure_us && mode.focus_m == 0 && !mode.white_balance_k);
    tsr_note_granted(&mode, &(tsr_sensor_settings){0, 1000, 3, TSR_LOCKED, 0, TSR_LOCKED, 0});
    tsr_note_reported(&mode, &reported);
    assert_true(mode.exposure_us == 900 && mode.gain == 2);
    assert_true(mode.focus_m == 0.5f && mode.white_balance_k == 3100);
}

static void opening_waits_for_focus_and_locks_but_not_for_ever(void **state)
{
    (void)state;
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    assert_true(tsr_has_settled(&params, 0, false));
    assert_false(tsr_has_settled(&params, 2900, true));
    assert_true(tsr_has_settled(&params, 3000, true));
    params.focus_m = 1; /* a lens that is set by hand reports that it is idle */
    assert_true(tsr_has_settled(&params, 0, true));
    params.white_balance_k = TSR_CAMERA_LOCK;
    assert_false(tsr_has_settled(&params, 900, false));
    assert_true(tsr_has_settled(&params, 1000, false));
}

static void drops_before_the_image_processor_show_in_the_timestamps(void **state)
{
    (void)state;
    static const struct {
        uint32_t job;
        int ms;
        double fps;
        uint64_t sequence;
    } frames[] = {{7, 0, 50, 0},    {8, 21, 50, 1},   {9, 79, 50, 4}, /* two are lost */
                  {10, 179, 10, 5}, {11, 279, 50, 6},                 /* the rate changes */
                  {0, 1279, 50, 56}};                                 /* a restart */
    tsr_mailbox mailbox;
    assert_int_equal(tsr_mailbox_open(&mailbox), 0);
    const int64_t start_ns = tsr_camera_clock_ns() - 2000 * TSR_NS_PER_MS;
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        const tsr_capture capture = {.sequence = frames[i].job,
                                     .timestamp_ns = start_ns + frames[i].ms * TSR_NS_PER_MS,
                                     .settings.fps = frames[i].fps};
        tsr_mailbox_post(&mailbox, &capture);
        assert_int_equal(tsr_mailbox_take(&mailbox).sequence, frames[i].sequence);
    }
    tsr_mailbox_close(&mailbox);
}

static void the_receivers_of_a_pi_need_libcamera(void **state)
{
    (void)state;
    const uint32_t media_controller = 0x20000000; /* V4L2_CAP_IO_MC */
    struct v4l2_capability node = {.driver = "rp1-cfe",
                                   .capabilities = V4L2_CAP_DEVICE_CAPS,
                                   .device_caps = V4L2_CAP_VIDEO_CAPTURE | media_controller};
    assert_true(tsr_v4l2_needs_libcamera(&node));
    assert_true(tsr_v4l2_needs_libcamera(&(struct v4l2_capability){.driver = "unicam"}));
    assert_false(tsr_v4l2_needs_libcamera(&(struct v4l2_capability){.driver = "uvcvideo"}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_is_the_widest_at_the_wished_rate),
        cmocka_unit_test(a_named_mode_is_taken_or_the_modes_are_listed),
        cmocka_unit_test(focus_is_continuous_unless_a_distance_or_a_lock_is_wished),
        cmocka_unit_test(frames_tell_where_a_lock_came_to_rest),
        cmocka_unit_test(opening_waits_for_focus_and_locks_but_not_for_ever),
        cmocka_unit_test(drops_before_the_image_processor_show_in_the_timestamps),
        cmocka_unit_test(the_receivers_of_a_pi_need_libcamera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
