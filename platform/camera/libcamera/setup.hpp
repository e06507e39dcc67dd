// Turns wishes into libcamera's configuration, controls and buffers. This builds against libcamera
// 0.0.3 and later without #if, so what only some versions have is looked up by name.
#ifndef TARSIER_CAMERA_LIBCAMERA_SETUP_HPP
#define TARSIER_CAMERA_LIBCAMERA_SETUP_HPP

#include "platform/camera/libcamera/module.h"

#include <algorithm>
#include <cmath>
#include <fcntl.h>
#include <fstream>
#include <libcamera/camera.h>
#include <libcamera/control_ids.h>
#include <libcamera/framebuffer.h>
#include <linux/dma-heap.h>
#include <memory>
#include <sys/ioctl.h>
#include <vector>

namespace tarsier
{

namespace lc = libcamera;

// A configuration that validate() accepts with this format, which it may otherwise replace.
inline std::unique_ptr<lc::CameraConfiguration> try_format(lc::Camera &camera, uint32_t code,
                                                           lc::Size &size)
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
    stream.bufferCount = std::max<unsigned>(stream.bufferCount, TSR_WANTED_BUFFERS);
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
        auto offer = try_format(camera, wishes.formats[i], size);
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

class ControlWriter
{
  public:
    ControlWriter(const lc::Camera &camera, lc::ControlList &list)
        : offered_(camera.controls()), list_(list)
    {
    }

    // Returns what the camera's limits leave of the wishes.
    tsr_sensor_settings write(const tsr_sensor_settings &wishes)
    {
        tsr_sensor_settings granted{};
        const bool has_rate = offers(lc::controls::FrameDurationLimits);
        if (wishes.fps > 0 && has_rate) {
            const int64_t period_us = within_limits<int64_t>(lc::controls::FrameDurationLimits,
                                                             std::llround(1e6 / wishes.fps));
            list_.set(lc::controls::FrameDurationLimits, {period_us, period_us});
            granted.fps = period_us > 0 ? 1e6 / static_cast<double>(period_us) : 0;
        }
        bool has_modes = false;
        if (wishes.exposure_us > 0 && offers(lc::controls::ExposureTime)) {
            has_modes |= make_manual("ExposureTimeMode");
            granted.exposure_us = within_limits(lc::controls::ExposureTime, wishes.exposure_us);
            list_.set(lc::controls::ExposureTime, granted.exposure_us);
        }
        if (wishes.gain > 0 && offers(lc::controls::AnalogueGain)) {
            has_modes |= make_manual("AnalogueGainMode");
            granted.gain = within_limits(lc::controls::AnalogueGain, wishes.gain);
            list_.set(lc::controls::AnalogueGain, granted.gain);
        }
        // Before 0.5 a webcam, which there has no rate, obeys only with its automatic exposure off.
        // A Pi holds the given value and goes on adapting the other.
        if (granted.exposure_us > 0 && !has_modes && !has_rate && offers(lc::controls::AeEnable))
            list_.set(lc::controls::AeEnable, false);
        return granted;
    }

  private:
    bool offers(const lc::ControlId &control) const
    {
        return offered_.find(&control) != offered_.end();
    }

    template <typename T> T within_limits(const lc::ControlId &control, T value) const
    {
        const lc::ControlInfo &info = offered_.at(&control);
        const auto is_number = [&](const lc::ControlValue &limit) {
            return limit.type() == control.type() && !limit.isArray();
        };
        if (!is_number(info.min()) || !is_number(info.max()))
            return value;
        return std::max(std::min(value, info.max().get<T>()), info.min().get<T>());
    }

    bool make_manual(const char *name)
    {
        constexpr int32_t manual = 1;
        const auto entry = std::find_if(offered_.begin(), offered_.end(), [&](const auto &offer) {
            return offer.first->name() == name;
        });
        if (entry != offered_.end())
            list_.set(entry->first->id(), lc::ControlValue(manual));
        return entry != offered_.end();
    }

    const lc::ControlInfoMap &offered_;
    lc::ControlList &list_;
};

using Buffers = std::vector<std::unique_ptr<lc::FrameBuffer>>;

// The id of a USB camera ends in -vendor:product.
inline bool is_built_in(const std::shared_ptr<lc::Camera> &camera)
{
    const std::string &id = camera->id();
    return id.size() < 10 || id[id.size() - 10] != '-' || id[id.size() - 5] != ':';
}

inline bool is_raspberry_pi()
{
    std::string model;
    std::getline(std::ifstream("/proc/device-tree/model"), model);
    return model.starts_with("Raspberry Pi");
}

// On a Pi, libcamera's own buffers are uncached and so very slow to read, while those of these
// heaps are cached. Its pipelines take all planes as one. Empty if there is no heap or no room.
inline Buffers allocate_from_heap(const lc::StreamConfiguration &stream)
{
    lc::UniqueFD heap(open("/dev/dma_heap/vidbuf_cached", O_RDWR | O_CLOEXEC));
    if (!heap.isValid())
        heap.reset(open("/dev/dma_heap/linux,cma", O_RDWR | O_CLOEXEC));
    Buffers buffers;
    while (heap.isValid() && buffers.size() < stream.bufferCount) {
        dma_heap_allocation_data request{};
        request.len = stream.frameSize;
        request.fd_flags = O_RDWR | O_CLOEXEC;
        if (ioctl(heap.get(), DMA_HEAP_IOCTL_ALLOC, &request) != 0)
            return {};
        std::vector<lc::FrameBuffer::Plane> planes(1);
        planes[0].fd = lc::SharedFD(lc::UniqueFD(static_cast<int>(request.fd)));
        planes[0].offset = 0;
        planes[0].length = stream.frameSize;
        buffers.push_back(std::make_unique<lc::FrameBuffer>(planes));
    }
    return buffers;
}

} // namespace tarsier

#endif
