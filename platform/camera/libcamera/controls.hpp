// Between Tarsier's settings and libcamera's controls. What only some versions have is looked up by
// name.
#ifndef TARSIER_CAMERA_LIBCAMERA_CONTROLS_HPP
#define TARSIER_CAMERA_LIBCAMERA_CONTROLS_HPP

#include "platform/camera/libcamera/module.h"

#include <algorithm>
#include <cmath>
#include <libcamera/camera.h>
#include <libcamera/control_ids.h>
#include <libcamera/formats.h>
#include <libcamera/framebuffer.h>
#include <libcamera/request.h>

namespace tarsier
{

namespace lc = libcamera;

// Keeps the list that puts a camera into the latest settings, whatever it had before.
class Controls
{
  public:
    const lc::ControlList &list() const
    {
        return list_;
    }

    // Returns what the camera's limits leave of the wishes.
    tsr_sensor_settings write(const lc::ControlInfoMap &offered, const tsr_sensor_settings &wishes)
    {
        offered_ = &offered;
        tsr_sensor_settings granted{};
        write_rate(wishes, granted);
        write_exposure(wishes, granted);
        write_focus(wishes, granted);
        write_balance(wishes, granted);
        return granted;
    }

  private:
    void write_rate(const tsr_sensor_settings &wishes, tsr_sensor_settings &granted)
    {
        const auto &limits = lc::controls::FrameDurationLimits;
        if (wishes.fps > 0 && offers(limits)) {
            const auto period_us = within_limits<int64_t>(limits, std::llround(1e6 / wishes.fps));
            list_.set(limits, {period_us, period_us});
            granted.fps = period_us > 0 ? 1e6 / static_cast<double>(period_us) : 0;
        } else if (list_.contains(limits.id())) {
            // As a Pi starts: 30 fps, or slower if the exposure needs it.
            list_.set(limits, {within_limits<int64_t>(limits, 1000000 / 30),
                               within_limits<int64_t>(limits, INT32_MAX)});
        }
    }

    void write_exposure(const tsr_sensor_settings &wishes, tsr_sensor_settings &granted)
    {
        const bool was_manual = list_.contains(lc::controls::AeEnable.id());
        granted.exposure_us =
            write_manual(lc::controls::ExposureTime, "ExposureTimeMode", wishes.exposure_us);
        granted.gain = write_manual(lc::controls::AnalogueGain, "AnalogueGainMode", wishes.gain);
        // Before 0.5 a webcam, which has no rate, obeys only with its automatic exposure off. A Pi
        // holds the given value and goes on adapting the other.
        if ((granted.exposure_us > 0 || was_manual) && !find("ExposureTimeMode") &&
            !offers(lc::controls::FrameDurationLimits) && offers(lc::controls::AeEnable))
            list_.set(lc::controls::AeEnable, granted.exposure_us == 0);
    }

    // Since 0.5 a mode beside the value says whether it is automatic. Before that a Pi takes a
    // value of 0 to mean so, and a webcam must be sent none.
    template <typename T> T write_manual(const lc::Control<T> &control, const char *mode, T wish)
    {
        const lc::ControlId *mode_id = find(mode);
        const bool was_set =
            list_.contains(control.id()) || (mode_id && list_.contains(mode_id->id()));
        if (!offers(control) || (wish == 0 && !was_set))
            return 0;
        const T value = wish > 0 ? within_limits(control, wish) : 0;
        if (mode_id)
            list_.set(mode_id->id(), lc::ControlValue(int32_t{wish > 0}));
        if (wish > 0 || (!mode_id && offers(lc::controls::FrameDurationLimits)))
            list_.set(control, value);
        else
            erase(control);
        return value;
    }

    // The lens stays where it is when autofocus is switched off, which it is at first.
    void write_focus(const tsr_sensor_settings &wishes, tsr_sensor_settings &granted)
    {
        if (!offers(lc::controls::AfMode))
            return;
        list_.set(lc::controls::AfMode, wishes.focus == TSR_AUTOMATIC
                                            ? lc::controls::AfModeContinuous
                                            : lc::controls::AfModeManual);
        erase(lc::controls::LensPosition);
        granted.focus = wishes.focus == TSR_AUTOMATIC ? TSR_AUTOMATIC : TSR_LOCKED;
        if (wishes.focus == TSR_FIXED && offers(lc::controls::LensPosition)) {
            granted.focus = TSR_FIXED;
            granted.dioptres = within_limits(lc::controls::LensPosition, wishes.dioptres);
            list_.set(lc::controls::LensPosition, granted.dioptres);
        }
    }

    // Before 0.4 no temperature can be set, and a lock comes nearest.
    void write_balance(const tsr_sensor_settings &wishes, tsr_sensor_settings &granted)
    {
        if (!offers(lc::controls::AwbEnable))
            return;
        list_.set(lc::controls::AwbEnable, wishes.balance == TSR_AUTOMATIC);
        erase(lc::controls::ColourTemperature);
        granted.balance = wishes.balance == TSR_AUTOMATIC ? TSR_AUTOMATIC : TSR_LOCKED;
        if (wishes.balance == TSR_FIXED && offers(lc::controls::ColourTemperature)) {
            granted.balance = TSR_FIXED;
            granted.kelvin = within_limits(lc::controls::ColourTemperature, wishes.kelvin);
            list_.set(lc::controls::ColourTemperature, granted.kelvin);
        }
    }

    // A ControlList has no call for this.
    void erase(const lc::ControlId &control)
    {
        lc::ControlList rest(lc::controls::controls);
        for (const auto &[id, value] : list_)
            if (id != control.id())
                rest.set(id, value);
        list_ = std::move(rest);
    }

    bool offers(const lc::ControlId &control) const
    {
        return offered_->find(&control) != offered_->end();
    }

    const lc::ControlId *find(const char *name) const
    {
        const auto entry = std::find_if(offered_->begin(), offered_->end(), [&](const auto &offer) {
            return offer.first->name() == name;
        });
        return entry == offered_->end() ? nullptr : entry->first;
    }

    template <typename T> T within_limits(const lc::ControlId &control, T value) const
    {
        const lc::ControlInfo &info = offered_->at(&control);
        const auto is_number = [&](const lc::ControlValue &limit) {
            return limit.type() == control.type() && !limit.isArray();
        };
        if (!is_number(info.min()) || !is_number(info.max()))
            return value;
        return std::max(std::min(value, info.max().get<T>()), info.min().get<T>());
    }

    const lc::ControlInfoMap *offered_ = nullptr;
    lc::ControlList list_{lc::controls::controls};
};

inline tsr_sensor_settings settings_of(const lc::ControlList &reported)
{
    tsr_sensor_settings settings{};
    const int64_t period_us = reported.get(lc::controls::FrameDuration).value_or(0);
    settings.fps = period_us > 0 ? 1e6 / static_cast<double>(period_us) : 0;
    settings.exposure_us = reported.get(lc::controls::ExposureTime).value_or(0);
    settings.gain = reported.get(lc::controls::AnalogueGain).value_or(0.0f);
    if (const auto dioptres = reported.get(lc::controls::LensPosition)) {
        settings.focus = TSR_FIXED;
        settings.dioptres = *dioptres;
    }
    settings.kelvin = reported.get(lc::controls::ColourTemperature).value_or(0);
    settings.balance = settings.kelvin > 0 ? TSR_FIXED : TSR_AUTOMATIC;
    return settings;
}

inline tsr_capture capture_of(lc::Request &request)
{
    const auto [stream, buffer] = *request.buffers().begin();
    const lc::FrameMetadata &frame = buffer->metadata();
    tsr_capture capture{};
    capture.buffer = static_cast<int32_t>(request.cookie());
    capture.damaged = frame.status != lc::FrameMetadata::FrameSuccess;
    capture.sequence = frame.sequence;
    const auto &planes = buffer->planes();
    for (size_t p = 0; p < planes.size(); p++)
        capture.planes[p] = {planes[p].offset, planes[p].length};
    if (stream->configuration().pixelFormat == lc::formats::MJPEG)
        capture.planes[0].bytes = frame.planes()[0].bytesused;

    // The buffer's own timestamp can be that of the image processor's job.
    const lc::ControlList &reported = request.metadata();
    capture.timestamp_ns =
        reported.get(lc::controls::SensorTimestamp).value_or(static_cast<int64_t>(frame.timestamp));
    capture.settings = settings_of(reported);
    const int32_t focus =
        reported.get(lc::controls::AfState).value_or(lc::controls::AfStateFocused);
    capture.is_focusing =
        focus == lc::controls::AfStateIdle || focus == lc::controls::AfStateScanning;
    return capture;
}

} // namespace tarsier

#endif
