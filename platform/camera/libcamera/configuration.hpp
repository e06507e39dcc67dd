// Turns wishes into libcamera's configuration. The templates are for members that only some
// versions have.
#ifndef TARSIER_CAMERA_LIBCAMERA_CONFIGURATION_HPP
#define TARSIER_CAMERA_LIBCAMERA_CONFIGURATION_HPP

#include "platform/camera/libcamera/module.h"

#include <algorithm>
#include <cstdlib>
#include <libcamera/camera.h>
#include <libcamera/control_ids.h>
#include <libcamera/property_ids.h>
#include <memory>

namespace tarsier
{

namespace lc = libcamera;

template <typename Configuration> constexpr bool takes_sensor_modes = requires(Configuration &any)
{
    any.sensorConfig;
};

template <typename Configuration>
void set_sensor_mode(Configuration &configuration, const tsr_sensor_mode &mode)
{
    if constexpr (takes_sensor_modes<Configuration>) {
        auto &sensor = configuration.sensorConfig.emplace();
        sensor.outputSize = {static_cast<unsigned>(mode.width), static_cast<unsigned>(mode.height)};
        sensor.bitDepth = static_cast<unsigned>(mode.bits);
    }
}

// Returns the flip that the sensor will do: all of it, or none. Orientations are numbered as in
// Exif, and count from upright, so the board's own note of how the sensor is mounted is heeded too.
template <typename Configuration> uint32_t set_flip(Configuration &configuration, uint32_t flip)
{
    if constexpr (requires { configuration.orientation; }) {
        constexpr int orientations[] = {1, 2, 4, 3};
        const auto before = configuration.orientation;
        const auto wished = static_cast<decltype(before)>(orientations[flip]);
        configuration.orientation = wished;
        if (configuration.validate() != Configuration::Invalid &&
            configuration.orientation == wished)
            return flip;
        configuration.orientation = before;
        configuration.validate();
    }
    return 0;
}

// The number in a name such as SRGGB10_CSI2P.
inline int32_t bits_of(const lc::PixelFormat &format)
{
    const std::string name = format.toString();
    const size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    return static_cast<int32_t>(std::strtol(name.c_str() + digits, nullptr, 10));
}

// A pipeline tells a mode's view and rate only once it is configured for it.
inline bool measure_mode(lc::Camera &camera, const lc::PixelFormat &format, const lc::Size &size,
                         tsr_sensor_mode &mode)
{
    mode = {};
    mode.width = static_cast<int32_t>(size.width);
    mode.height = static_cast<int32_t>(size.height);
    mode.bits = bits_of(format);
    const auto raw = camera.generateConfiguration({lc::StreamRole::Raw});
    raw->at(0).pixelFormat = format;
    raw->at(0).size = size;
    raw->at(0).stride = 0;
    set_sensor_mode(*raw, mode);
    if (raw->validate() == lc::CameraConfiguration::Invalid || camera.configure(raw.get()) < 0)
        return false;
    const auto view = camera.properties().get(lc::properties::ScalerCropMaximum);
    if (!view || view->isNull())
        return false;
    mode.view_width = static_cast<int32_t>(view->width);
    mode.view_height = static_cast<int32_t>(view->height);
    const auto periods = camera.controls().find(&lc::controls::FrameDurationLimits);
    if (periods != camera.controls().end() && periods->second.min().get<int64_t>() > 0)
        mode.most_fps = 1e6 / static_cast<double>(periods->second.min().get<int64_t>());
    return true;
}

inline int list_modes(lc::Camera &camera, tsr_sensor_mode *modes)
{
    const auto raw = camera.generateConfiguration({lc::StreamRole::Raw});
    if (!takes_sensor_modes<lc::CameraConfiguration> || !raw || raw->empty())
        return 0;
    const lc::StreamFormats &formats = raw->at(0).formats();
    int count = 0;
    for (const lc::PixelFormat &format : formats.pixelformats())
        for (const lc::Size &size : formats.sizes(format))
            if (count < TSR_MOST_SENSOR_MODES && measure_mode(camera, format, size, modes[count]))
                count++;
    return count;
}

// A configuration that validate() accepts with this format, which it may otherwise replace.
inline std::unique_ptr<lc::CameraConfiguration>
try_format(lc::Camera &camera, uint32_t code, const tsr_sensor_mode &mode, lc::Size &size)
{
    auto configuration = camera.generateConfiguration({lc::StreamRole::Viewfinder});
    if (!configuration || configuration->empty())
        return nullptr;
    lc::StreamConfiguration &stream = configuration->at(0);
    const lc::PixelFormat format(code);
    const auto offered = stream.formats().pixelformats();
    if (std::find(offered.begin(), offered.end(), format) == offered.end())
        return nullptr;
    if (size.isNull())
        size = stream.size;
    stream.pixelFormat = format;
    stream.size = size;
    stream.stride = 0; // or a Pi would keep that of the default format
    stream.bufferCount = std::max<unsigned>(stream.bufferCount, TSR_WANTED_BUFFERS);
    if (mode.width > 0)
        set_sensor_mode(*configuration, mode);
    if (configuration->validate() == lc::CameraConfiguration::Invalid ||
        configuration->at(0).pixelFormat != format)
        return nullptr;
    return configuration;
}

inline std::unique_ptr<lc::CameraConfiguration> choose_format(lc::Camera &camera,
                                                              const tsr_libcamera_wishes &wishes)
{
    lc::Size size(wishes.width, wishes.height);
    std::unique_ptr<lc::CameraConfiguration> best;
    int64_t best_distance = INT64_MAX;
    for (size_t i = 0; i < wishes.format_count && best_distance > 0; i++) {
        if (best && i == wishes.wished_count)
            break;
        auto offer = try_format(camera, wishes.formats[i], wishes.mode, size);
        if (!offer)
            continue;
        const lc::Size &offered = offer->at(0).size;
        const int64_t distance = std::abs(int64_t{offered.width} - size.width) +
                                 std::abs(int64_t{offered.height} - size.height);
        if (distance < best_distance) {
            best_distance = distance;
            best = std::move(offer);
        }
    }
    return best;
}

} // namespace tarsier

#endif
