// The controls that are sent to a Pi with a Camera Module 3.
#include "platform/camera/libcamera/controls.hpp"
#include "tests/support/test.h"

namespace
{

namespace lc = libcamera;
namespace id = libcamera::controls;

// As before libcamera 0.5, which added modes for exposure and gain.
lc::ControlInfoMap camera_module_3()
{
    return {{{&id::AeEnable, lc::ControlInfo(false, true)},
             {&id::ExposureTime, lc::ControlInfo(26, 220417486)},
             {&id::AnalogueGain, lc::ControlInfo(1.0f, 16.0f)},
             {&id::FrameDurationLimits, lc::ControlInfo(int64_t{17849}, int64_t{220535845})},
             {&id::AwbEnable, lc::ControlInfo(false, true)},
             {&id::ColourTemperature, lc::ControlInfo(100, 100000)},
             {&id::AfMode, lc::ControlInfo(id::AfModeValues)},
             {&id::LensPosition, lc::ControlInfo(0.0f, 32.0f)}},
            id::controls};
}

void assert_automatic(const lc::ControlList &list)
{
    assert_true(list.get(id::AfMode) == id::AfModeContinuous);
    assert_true(list.get(id::AwbEnable) == true);
    assert_false(list.get(id::LensPosition) || list.get(id::ColourTemperature));
    assert_int_equal(list.get(id::ExposureTime).value_or(0), 0);
    assert_true(list.get(id::AnalogueGain).value_or(0) == 0);
}

void it_focuses_unless_values_are_fixed_and_again_afterwards(void ** /*state*/)
{
    const lc::ControlInfoMap offered = camera_module_3();
    tarsier::Controls controls;
    const lc::ControlList &list = controls.list();
    controls.write(offered, {});
    assert_automatic(list);

    const auto granted = controls.write(offered, {100, 5000, 99, TSR_FIXED, 50, TSR_FIXED, 3000});
    assert_true(list.get(id::AfMode) == id::AfModeManual && list.get(id::LensPosition) == 32.0f);
    assert_true(list.get(id::AwbEnable) == false && list.get(id::ColourTemperature) == 3000);
    assert_true(list.get(id::ExposureTime) == 5000 && list.get(id::AnalogueGain) == 16.0f);
    assert_false(list.get(id::AeEnable).has_value());
    assert_true(granted.fps > 56 && granted.fps < 56.1 && granted.dioptres == 32);

    controls.write(offered, {});
    assert_automatic(list);
    assert_true(list.get(id::ExposureTime) == 0); // or the Pi would keep the last
}

void a_lock_sends_no_value(void ** /*state*/)
{
    const lc::ControlInfoMap offered = camera_module_3();
    tarsier::Controls controls;
    const lc::ControlList &list = controls.list();
    controls.write(offered, {0, 0, 0, TSR_FIXED, 1, TSR_FIXED, 3000});
    const auto granted = controls.write(offered, {0, 0, 0, TSR_LOCKED, 0, TSR_LOCKED, 0});
    assert_true(list.get(id::AfMode) == id::AfModeManual && list.get(id::AwbEnable) == false);
    assert_false(list.get(id::LensPosition) || list.get(id::ColourTemperature));
    assert_true(granted.focus == TSR_LOCKED && granted.balance == TSR_LOCKED);
}

void the_lens_and_the_light_are_read_from_a_frame(void ** /*state*/)
{
    lc::ControlList reported(id::controls);
    assert_int_equal(tarsier::settings_of(reported).focus, TSR_AUTOMATIC);
    reported.set(id::LensPosition, 0.0f);
    reported.set(id::ColourTemperature, 2900);
    const tsr_sensor_settings settings = tarsier::settings_of(reported);
    assert_true(settings.focus == TSR_FIXED && settings.dioptres == 0);
    assert_true(settings.balance == TSR_FIXED && settings.kelvin == 2900);
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(it_focuses_unless_values_are_fixed_and_again_afterwards),
        cmocka_unit_test(a_lock_sends_no_value),
        cmocka_unit_test(the_lens_and_the_light_are_read_from_a_frame),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
