// Finding libcamera's cameras.
#ifndef TARSIER_CAMERA_LIBCAMERA_MANAGER_HPP
#define TARSIER_CAMERA_LIBCAMERA_MANAGER_HPP

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <libcamera/camera.h>
#include <libcamera/camera_manager.h>
#include <libcamera/logging.h>
#include <libcamera/property_ids.h>
#include <memory>
#include <mutex>
#include <vector>

namespace tarsier
{

namespace lc = libcamera;

// The id of a USB camera ends in -vendor:product.
inline bool is_built_in(const std::shared_ptr<lc::Camera> &camera)
{
    const std::string &id = camera->id();
    return id.size() < 10 || id[id.size() - 10] != '-' || id[id.size() - 5] != ':';
}

// A second CameraManager aborts the process, so all users share one for as long as any needs it.
class SharedManager
{
  public:
    SharedManager()
    {
        const std::lock_guard guard(lock);
        if (users == 0) {
            if (!std::getenv("LIBCAMERA_LOG_LEVELS") && !std::getenv("LIBCAMERA_LOG_FILE"))
                lc::logSetTarget(lc::LoggingTargetNone);
            auto fresh = std::make_unique<lc::CameraManager>();
            // It fails to start on a machine that has no media devices at all.
            manager = fresh->start() < 0 ? nullptr : fresh.release();
            static const ExitWatch watch;
        }
        users++;
    }

    ~SharedManager()
    {
        const std::lock_guard guard(lock);
        if (--users == 0)
            delete manager;
    }

    SharedManager(const SharedManager &) = delete;
    SharedManager &operator=(const SharedManager &) = delete;

    // A handler that was given to atexit() before libcamera was loaded runs when libcamera's static
    // objects are gone, and must not call it.
    static bool has_exited()
    {
        return exited;
    }

    // Built-in cameras come before webcams. Null if there is no such camera.
    static std::shared_ptr<lc::Camera> camera(int32_t index)
    {
        if (!manager)
            return nullptr;
        auto cameras = manager->cameras();
        std::stable_partition(cameras.begin(), cameras.end(), is_built_in);
        const auto place = static_cast<size_t>(index);
        return place < cameras.size() ? cameras[place] : nullptr;
    }

    // Version 0.0 has a call for this, and later ones a property.
    template <typename Manager = lc::CameraManager>
    static bool has_node(const lc::Camera &camera, dev_t device)
    {
        if constexpr (requires(Manager & any) { any.get(device); }) {
            return static_cast<Manager *>(manager)->get(device).get() == &camera;
        } else {
            for (const auto &[id, value] : camera.properties()) {
                if (lc::properties::properties.at(id)->name() != "SystemDevices")
                    continue;
                const auto bytes = value.data();
                std::vector<int64_t> devices(value.numElements());
                std::memcpy(devices.data(), bytes.data(), bytes.size());
                return std::count(devices.begin(), devices.end(), static_cast<int64_t>(device)) > 0;
            }
            return false;
        }
    }

  private:
    struct ExitWatch {
        ~ExitWatch()
        {
            exited = true;
        }
    };

    static inline std::atomic<bool> exited;
    static inline std::mutex lock;
    static inline int users;
    static inline lc::CameraManager *manager; // not destroyed at exit, when a camera may yet run
};

} // namespace tarsier

#endif
