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
void check(int result)
{
    if (result < 0)
        throw std::system_error(-result, std::generic_category());
}

// No exception may reach C.
template <typename Work> int failure_of(Work work) noexcept
{
    try {
        work();
        return 0;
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
            check(fresh->start() < 0 ? -ENOENT : 0);
            manager = fresh.release();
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

    // Built-in cameras come before webcams.
    static std::shared_ptr<lc::Camera> camera(int32_t index)
    {
        auto cameras = manager->cameras();
        std::stable_partition(cameras.begin(), cameras.end(), tarsier::is_built_in);
        check(static_cast<size_t>(index) < cameras.size() ? 0 : -ENOENT);
        return cameras[static_cast<size_t>(index)];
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
    explicit tsr_libcamera_session(int32_t index)
        : camera_(SharedManager::camera(index)), controls_(lc::controls::controls)
    {
        check(camera_->acquire());
        camera_->requestCompleted.connect(this, &tsr_libcamera_session::on_completion);
        camera_->disconnected.connect(this, &tsr_libcamera_session::on_disconnection);
    }

    ~tsr_libcamera_session()
    {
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

    void configure(const tsr_libcamera_wishes &wishes, tsr_libcamera_grant &grant)
    {
        configuration_ = tarsier::choose_format(*camera_, wishes);
        check(configuration_ ? camera_->configure(configuration_.get()) : -ENOTSUP);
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
    }

    void allocate(tsr_libcamera_grant &grant)
    {
        lc::Stream *stream = configuration_->at(0).stream();
        if (tarsier::is_built_in(camera_) && tarsier::is_raspberry_pi())
            cached_ = tarsier::allocate_from_heap(configuration_->at(0));
        if (cached_.empty()) {
            allocator_ = std::make_unique<lc::FrameBufferAllocator>(camera_);
            check(allocator_->allocate(stream));
        }
        const tarsier::Buffers &buffers = allocator_ ? allocator_->buffers(stream) : cached_;
        check(buffers.size() < TSR_LEAST_BUFFERS ? -ENOMEM : 0);
        check(buffers[0]->planes().size() > TSR_MOST_PLANES ? -ENOTSUP : 0);
        for (size_t i = 0; i < buffers.size() && i < TSR_MOST_BUFFERS; i++)
            add_request(stream, *buffers[i], grant);
    }

    void start(const tsr_libcamera_sink &sink)
    {
        check(camera_->start(&controls_));
        started_ = true;
        const std::lock_guard guard(lock_);
        sink_ = sink;
        // Some pipelines, such as that of webcams before 0.5, take controls only with a request.
        requests_[0]->controls().merge(controls_);
        for (const auto &request : requests_)
            queue(*request);
    }

    void requeue(int32_t buffer)
    {
        const std::lock_guard guard(lock_);
        reuse(buffer);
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
    void add_request(lc::Stream *stream, lc::FrameBuffer &buffer, tsr_libcamera_grant &grant)
    {
        auto request = camera_->createRequest(requests_.size());
        check(request ? request->addBuffer(stream, &buffer) : -ENODEV);
        grant.plane_count = 0;
        for (const auto &plane : buffer.planes())
            grant.dma_bufs[requests_.size()][grant.plane_count++] = plane.fd.get();
        requests_.push_back(std::move(request));
        grant.buffer_count = static_cast<int32_t>(requests_.size());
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
    lc::ControlList controls_;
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
        const std::string model(camera->properties().get(lc::properties::Model).value_or("camera"));
        std::snprintf(text, capacity, "%s (%s)", model.c_str(), camera->id().c_str());
    });
}

int open_camera(int32_t index, tsr_libcamera_session **session)
{
    return failure_of([&] { *session = new tsr_libcamera_session(index); });
}

int configure(tsr_libcamera_session *session, const tsr_libcamera_wishes *wishes,
              tsr_libcamera_grant *grant)
{
    return failure_of([&] { session->configure(*wishes, *grant); });
}

int allocate(tsr_libcamera_session *session, tsr_libcamera_grant *grant)
{
    return failure_of([&] { session->allocate(*grant); });
}

int start(tsr_libcamera_session *session, const tsr_libcamera_sink *sink)
{
    return failure_of([&] { session->start(*sink); });
}

// Should this fail, frames cease, which the reader notices.
void requeue(tsr_libcamera_session *session, int32_t buffer)
{
    failure_of([&] { session->requeue(buffer); });
}

// The session of a camera that is gone stays until the process ends.
void close_camera(tsr_libcamera_session *session, int64_t patience_ns)
{
    failure_of([&] {
        if (session->wind_down(patience_ns))
            delete session;
    });
}

} // namespace

extern "C" __attribute__((visibility("default"))) const tsr_libcamera_module TSR_LIBCAMERA_ENTRY = {
    describe, open_camera, configure, allocate, start, requeue, close_camera};
