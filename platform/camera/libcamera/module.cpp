// The module's entry points, and the life of a libcamera camera.
#include "platform/camera/libcamera/setup.hpp"

#include <cerrno>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <libcamera/camera_manager.h>
#include <libcamera/formats.h>
#include <libcamera/framebuffer_allocator.h>
#include <libcamera/logging.h>
#include <libcamera/property_ids.h>
#include <libcamera/request.h>
#include <mutex>
#include <system_error>

namespace lc = libcamera;

namespace
{

// libcamera returns negated errno values.
int errno_of(int result)
{
    return result < 0 ? -result : 0;
}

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

    // Built-in cameras come before webcams. Null if there is no such camera.
    static std::shared_ptr<lc::Camera> camera(int32_t index)
    {
        if (!manager)
            return nullptr;
        auto cameras = manager->cameras();
        std::stable_partition(cameras.begin(), cameras.end(), tarsier::is_built_in);
        const auto place = static_cast<size_t>(index);
        return place < cameras.size() ? cameras[place] : nullptr;
    }

  private:
    static inline std::mutex lock;
    static inline int users;
    static inline lc::CameraManager *manager; // not destroyed at exit, when a camera may yet run
};

tsr_capture capture_of(lc::Request &request)
{
    const auto [stream, buffer] = *request.buffers().begin();
    const lc::FrameMetadata &frame = buffer->metadata();
    tsr_capture capture{};
    capture.buffer = static_cast<int32_t>(request.cookie());
    capture.damaged = frame.status != lc::FrameMetadata::FrameSuccess;
    capture.sequence = frame.sequence;
    capture.timestamp_ns = static_cast<int64_t>(frame.timestamp);
    const auto &planes = buffer->planes();
    for (size_t p = 0; p < planes.size(); p++)
        capture.planes[p] = {planes[p].offset, planes[p].length};
    if (stream->configuration().pixelFormat == lc::formats::MJPEG)
        capture.planes[0].bytes = frame.planes()[0].bytesused;

    const lc::ControlList &reported = request.metadata();
    const int64_t period_us = reported.get(lc::controls::FrameDuration).value_or(0);
    capture.settings = {period_us > 0 ? 1e6 / static_cast<double>(period_us) : 0,
                        reported.get(lc::controls::ExposureTime).value_or(0),
                        reported.get(lc::controls::AnalogueGain).value_or(0.0f)};
    return capture;
}

} // namespace

struct tsr_libcamera_session {
  public:
    tsr_libcamera_session() = default;

    ~tsr_libcamera_session()
    {
        if (!camera_)
            return;
        if (started_)
            camera_->stop();
        camera_->requestCompleted.disconnect(this);
        camera_->disconnected.disconnect(this);
        requests_.clear();
        allocator_.reset();
        camera_->release();
    }

    tsr_libcamera_session(const tsr_libcamera_session &) = delete;
    tsr_libcamera_session &operator=(const tsr_libcamera_session &) = delete;

    int open(int32_t index)
    {
        const auto camera = SharedManager::camera(index);
        if (const int failure = camera ? errno_of(camera->acquire()) : ENOENT)
            return failure;
        camera_ = camera;
        camera_->requestCompleted.connect(this, &tsr_libcamera_session::on_completion);
        camera_->disconnected.connect(this, &tsr_libcamera_session::on_disconnection);
        return 0;
    }

    int configure(const tsr_libcamera_wishes &wishes, tsr_libcamera_grant &grant)
    {
        configuration_ = tarsier::choose_format(*camera_, wishes);
        if (!configuration_)
            return ENOTSUP;
        if (const int failure = errno_of(camera_->configure(configuration_.get())))
            return failure;
        const lc::StreamConfiguration &stream = configuration_->at(0);
        grant.width = stream.size.width;
        grant.height = stream.size.height;
        grant.stride = stream.stride;
        grant.format = stream.pixelFormat.fourcc();
        const auto &space = stream.colorSpace;
        grant.bt709 = space && space->ycbcrEncoding == lc::ColorSpace::YcbcrEncoding::Rec709;
        grant.full_range = space && space->range == lc::ColorSpace::Range::Full;
        // Only now are the limits those of the sensor mode that was chosen.
        grant.settings = tarsier::ControlWriter(*camera_, controls_).write(wishes.settings);
        return 0;
    }

    int allocate(tsr_libcamera_grant &grant)
    {
        lc::Stream *stream = configuration_->at(0).stream();
        if (tarsier::is_built_in(camera_) && tarsier::is_raspberry_pi())
            cached_ = tarsier::allocate_from_heap(configuration_->at(0));
        if (cached_.empty()) {
            allocator_ = std::make_unique<lc::FrameBufferAllocator>(camera_);
            if (const int failure = errno_of(allocator_->allocate(stream)))
                return failure;
        }
        const tarsier::Buffers &buffers = allocator_ ? allocator_->buffers(stream) : cached_;
        if (buffers.size() < TSR_LEAST_BUFFERS)
            return ENOMEM;
        int failure = buffers[0]->planes().size() > TSR_MOST_PLANES ? ENOTSUP : 0;
        for (size_t i = 0; !failure && i < buffers.size() && i < TSR_MOST_BUFFERS; i++)
            failure = add_request(stream, *buffers[i], grant);
        return failure;
    }

    int start(const tsr_libcamera_sink &sink)
    {
        if (const int failure = errno_of(camera_->start(&controls_)))
            return failure;
        started_ = true;
        const std::lock_guard guard(lock_);
        sink_ = sink;
        // Some pipelines, such as that of webcams before 0.5, take controls only with a request.
        requests_[0]->controls().merge(controls_);
        for (const auto &request : requests_)
            queue(*request);
        return 0;
    }

    int requeue(int32_t buffer)
    {
        const std::lock_guard guard(lock_);
        reuse(buffer);
        return 0;
    }

    // Ends the calls to the sink. Stopping a camera that has vanished aborts the process, and
    // libcamera may not know that it has: so it is safe to destroy only if one more frame comes.
    bool wind_down(int64_t patience_ns)
    {
        std::unique_lock guard(lock_);
        const uint64_t before = completions_;
        if (started_)
            changed_.wait_for(guard, std::chrono::nanoseconds(patience_ns),
                              [&] { return lost_ || completions_ != before; });
        sink_ = {};
        return !lost_ && (!started_ || completions_ != before);
    }

  private:
    int add_request(lc::Stream *stream, lc::FrameBuffer &buffer, tsr_libcamera_grant &grant)
    {
        auto request = camera_->createRequest(requests_.size());
        if (const int failure = request ? errno_of(request->addBuffer(stream, &buffer)) : ENODEV)
            return failure;
        grant.plane_count = 0;
        for (const auto &plane : buffer.planes())
            grant.dma_bufs[requests_.size()][grant.plane_count++] = plane.fd.get();
        requests_.push_back(std::move(request));
        grant.buffer_count = static_cast<int32_t>(requests_.size());
        return 0;
    }

    // These three need the lock held.
    void lose(int failure)
    {
        lost_ = true;
        if (sink_.fail)
            sink_.fail(sink_.user, failure);
        changed_.notify_all();
    }

    void queue(lc::Request &request)
    {
        const int result = lost_ ? 0 : camera_->queueRequest(&request);
        if (result < 0)
            lose(result == -ENODEV ? ENODEV : ECANCELED);
    }

    void reuse(int32_t buffer)
    {
        lc::Request &request = *requests_[static_cast<size_t>(buffer)];
        request.reuse(lc::Request::ReuseBuffers);
        queue(request);
    }

    // stop() cancels all that is pending, but by then there is no sink and nothing is requeued.
    void on_completion(lc::Request *request)
    {
        const std::lock_guard guard(lock_);
        if (!sink_.post)
            return;
        if (request->status() == lc::Request::RequestCancelled) {
            lose(ECANCELED);
            return;
        }
        const tsr_capture capture = capture_of(*request);
        const int32_t spare = sink_.post(sink_.user, &capture);
        if (spare != TSR_NO_BUFFER)
            reuse(spare);
        completions_++;
        changed_.notify_all();
    }

    void on_disconnection()
    {
        const std::lock_guard guard(lock_);
        lose(ENODEV);
    }

    SharedManager manager_; // first, so that it outlives all that follows
    std::shared_ptr<lc::Camera> camera_;
    lc::ControlList controls_{lc::controls::controls};
    std::unique_ptr<lc::CameraConfiguration> configuration_;
    std::unique_ptr<lc::FrameBufferAllocator> allocator_;
    tarsier::Buffers cached_;
    std::vector<std::unique_ptr<lc::Request>> requests_;
    bool started_ = false;

    std::mutex lock_; // guards what follows
    std::condition_variable changed_;
    tsr_libcamera_sink sink_{};
    uint64_t completions_ = 0;
    bool lost_ = false;
};

namespace
{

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

int open_camera(int32_t index, tsr_libcamera_session **session)
{
    return failure_of([&] {
        auto fresh = std::make_unique<tsr_libcamera_session>();
        const int failure = fresh->open(index);
        if (!failure)
            *session = fresh.release();
        return failure;
    });
}

int configure(tsr_libcamera_session *session, const tsr_libcamera_wishes *wishes,
              tsr_libcamera_grant *grant)
{
    return failure_of([&] { return session->configure(*wishes, *grant); });
}

int allocate(tsr_libcamera_session *session, tsr_libcamera_grant *grant)
{
    return failure_of([&] { return session->allocate(*grant); });
}

int start(tsr_libcamera_session *session, const tsr_libcamera_sink *sink)
{
    return failure_of([&] { return session->start(*sink); });
}

// Should this fail, frames cease, which the reader notices.
void requeue(tsr_libcamera_session *session, int32_t buffer)
{
    failure_of([&] { return session->requeue(buffer); });
}

// The session of a camera that is gone stays until the process ends.
void close_camera(tsr_libcamera_session *session, int64_t patience_ns)
{
    failure_of([&] {
        if (session->wind_down(patience_ns))
            delete session;
        return 0;
    });
}

} // namespace

extern "C" __attribute__((visibility("default"))) const tsr_libcamera_module TSR_LIBCAMERA_ENTRY = {
    describe, open_camera, configure, allocate, start, requeue, close_camera};
