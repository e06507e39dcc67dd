// The module's entry points. It builds against libcamera 0.0.3 and later without #if.
#include "platform/camera/libcamera/session.hpp"

#include <cstdio>
#include <system_error>

struct tsr_libcamera_session : tarsier::Session {
};

namespace
{

namespace lc = libcamera;
using tarsier::SharedManager;

// No exception may reach C. Ordinary failures are returned, never thrown: in a C program built with
// AddressSanitizer, a throw from a module ends the process.
template <typename Work> int failure_of(Work work) noexcept
{
    try {
        return work();
    } catch (const std::system_error &error) {
        return error.code().value();
    } catch (const std::bad_alloc &) {
        return ENOMEM;
    } catch (...) {
        return EIO;
    }
}

int describe(int32_t index, char *text, size_t capacity)
{
    return failure_of([&] {
        const SharedManager manager;
        const auto camera = SharedManager::camera(index);
        if (!camera)
            return ENOENT;
        const std::string model(camera->properties().get(lc::properties::Model).value_or("camera"));
        std::snprintf(text, capacity, "%s (%s)", model.c_str(), camera->id().c_str());
        return 0;
    });
}

int open_camera(int32_t index, tsr_libcamera_session **session, tsr_libcamera_traits *traits)
{
    return failure_of([&] {
        auto fresh = std::make_unique<tsr_libcamera_session>();
        const int failure = fresh->open(index, *traits);
        if (!failure)
            *session = fresh.release();
        return failure;
    });
}

bool has_node(tsr_libcamera_session *session, uint64_t device)
{
    return failure_of([&] {
               return SharedManager::has_node(session->camera(), device) ? 0 : ENOENT;
           }) == 0;
}

int list_modes(tsr_libcamera_session *session, tsr_sensor_mode *modes)
{
    int count = 0;
    failure_of([&] {
        count = tarsier::list_modes(session->camera(), modes);
        return 0;
    });
    return count;
}

int configure(tsr_libcamera_session *session, const tsr_libcamera_wishes *wishes,
              tsr_libcamera_grant *grant)
{
    return failure_of([&] { return session->configure(*wishes, *grant); });
}

int allocate(tsr_libcamera_session *session, int (*cached)(size_t), tsr_libcamera_grant *grant)
{
    return failure_of([&] { return session->allocate(cached, *grant); });
}

int set(tsr_libcamera_session *session, tsr_sensor_settings *settings)
{
    return failure_of([&] { return session->set(*settings); });
}

int start(tsr_libcamera_session *session, const tsr_libcamera_sink *sink)
{
    return failure_of([&] { return session->start(*sink); });
}

int stop(tsr_libcamera_session *session)
{
    return failure_of([&] { return session->stop(); });
}

// Should this fail, frames cease, which the reader notices.
void requeue(tsr_libcamera_session *session, int32_t buffer)
{
    failure_of([&] { return session->requeue(buffer); });
}

// The session of a camera that is gone stays until the process ends.
void close_camera(tsr_libcamera_session *session, bool can_be_stopped)
{
    failure_of([&] {
        if (session->wind_down(can_be_stopped) && !SharedManager::has_exited())
            delete session;
        return 0;
    });
}

} // namespace

extern "C" __attribute__((visibility("default"))) const tsr_libcamera_module TSR_LIBCAMERA_ENTRY = {
    describe, open_camera, has_node, list_modes, configure,   allocate,
    set,      start,       stop,     requeue,    close_camera};
