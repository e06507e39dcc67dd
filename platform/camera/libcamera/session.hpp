// The life of one open camera.
#ifndef TARSIER_CAMERA_LIBCAMERA_SESSION_HPP
#define TARSIER_CAMERA_LIBCAMERA_SESSION_HPP

#include "platform/camera/libcamera/buffers.hpp"
#include "platform/camera/libcamera/configuration.hpp"
#include "platform/camera/libcamera/controls.hpp"
#include "platform/camera/libcamera/manager.hpp"

#include <bitset>
#include <cerrno>
#include <mutex>
#include <utility>

namespace tarsier
{

namespace lc = libcamera;

// libcamera returns negated errno values.
inline int errno_of(int result)
{
    return result < 0 ? -result : 0;
}

class Session
{
  public:
    Session() = default;

    ~Session()
    {
        if (!camera_)
            return;
        stop();
        camera_->requestCompleted.disconnect(this);
        camera_->disconnected.disconnect(this);
        requests_.clear();
        buffers_.clear();
        camera_->release();
    }

    Session(const Session &) = delete;
    Session &operator=(const Session &) = delete;

    int open(int32_t index, tsr_libcamera_traits &traits)
    {
        const auto camera = SharedManager::camera(index);
        if (const int failure = camera ? errno_of(camera->acquire()) : ENOENT)
            return failure;
        camera_ = camera;
        camera_->requestCompleted.connect(this, &Session::on_completion);
        camera_->disconnected.connect(this, &Session::on_disconnection);
        traits.is_webcam = !is_built_in(camera_);
        traits.has_autofocus = camera_->controls().count(&lc::controls::AfMode) > 0;
        return 0;
    }

    lc::Camera &camera()
    {
        return *camera_;
    }

    int configure(tsr_libcamera_wishes wishes, tsr_libcamera_grant &grant)
    {
        configuration_ = choose_format(*camera_, wishes);
        if (!configuration_ && wishes.mode.width > 0) {
            wishes.mode = {};
            configuration_ = choose_format(*camera_, wishes);
        }
        if (!configuration_)
            return ENOTSUP;
        grant.mode = wishes.mode;
        grant.flip = wishes.flip ? set_flip(*configuration_, wishes.flip) : 0;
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
        return 0;
    }

    int allocate(int (*cached)(size_t), tsr_libcamera_grant &grant)
    {
        if (const int failure = buffers_.allocate(camera_, configuration_->at(0), cached))
            return failure;
        lc::Stream *stream = configuration_->at(0).stream();
        const Buffers::List &buffers = buffers_.list();
        if (buffers.size() < TSR_LEAST_BUFFERS)
            return ENOMEM;
        int failure = buffers[0]->planes().size() > TSR_MOST_PLANES ? ENOTSUP : 0;
        for (size_t i = 0; !failure && i < buffers.size() && i < TSR_MOST_BUFFERS; i++)
            failure = add_request(stream, *buffers[i], grant);
        return failure;
    }

    // Only after configure() are the limits those of the sensor's mode.
    int set(tsr_sensor_settings &settings)
    {
        const std::lock_guard guard(lock_);
        settings = controls_.write(camera_->controls(), settings);
        has_news_ = true;
        return lost_ ? ENODEV : 0;
    }

    int start(const tsr_libcamera_sink &sink)
    {
        if (const int failure = errno_of(camera_->start(&controls_.list())))
            return failure;
        started_ = true;
        const std::lock_guard guard(lock_);
        sink_ = sink;
        flowing_ = true;
        // Some pipelines, such as that of webcams before 0.5, take controls only with a request.
        has_news_ = true;
        for (size_t i = 0; i < requests_.size(); i++)
            if (!lent_[i])
                queue(i);
        return 0;
    }

    // libcamera completes the pending requests meanwhile, so the lock must be free.
    int stop()
    {
        if (!halt())
            return ENODEV;
        return std::exchange(started_, false) ? errno_of(camera_->stop()) : 0;
    }

    int requeue(int32_t buffer)
    {
        const std::lock_guard guard(lock_);
        queue(static_cast<size_t>(buffer));
        return 0;
    }

    // Ends the calls to the sink. False if the session must not be destroyed.
    bool wind_down(bool can_be_stopped)
    {
        const bool is_there = halt();
        const std::lock_guard guard(lock_);
        sink_ = {};
        return is_there && (can_be_stopped || !started_);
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

    // False if the camera is gone.
    bool halt()
    {
        const std::lock_guard guard(lock_);
        flowing_ = false;
        return !lost_;
    }

    // These three need the lock held.
    void lose()
    {
        lost_ = true;
        flowing_ = false;
        if (sink_.fail)
            sink_.fail(sink_.user, ENODEV);
    }

    void stall()
    {
        flowing_ = false;
        sink_.stall(sink_.user);
    }

    void queue(size_t index)
    {
        lent_[index] = false;
        if (!flowing_)
            return;
        lc::Request &request = *requests_[index];
        request.reuse(lc::Request::ReuseBuffers);
        if (std::exchange(has_news_, false))
            request.controls().merge(controls_.list());
        const int result = camera_->queueRequest(&request);
        if (result == -ENODEV)
            lose();
        else if (result < 0)
            stall();
    }

    // When a Pi's receiver has had no frame for a second or so, its pipeline cancels all requests,
    // and takes no more until it is restarted. That cannot be done from this thread.
    void on_completion(lc::Request *request)
    {
        const std::lock_guard guard(lock_);
        if (!flowing_)
            return;
        if (request->status() == lc::Request::RequestCancelled) {
            stall();
            return;
        }
        const tsr_capture capture = capture_of(*request);
        lent_[static_cast<size_t>(capture.buffer)] = true;
        const int32_t spare = sink_.post(sink_.user, &capture);
        if (spare != TSR_NO_BUFFER)
            queue(static_cast<size_t>(spare));
    }

    void on_disconnection()
    {
        const std::lock_guard guard(lock_);
        lose();
    }

    SharedManager manager_; // first, so that it outlives all that follows
    std::shared_ptr<lc::Camera> camera_;
    std::unique_ptr<lc::CameraConfiguration> configuration_;
    Buffers buffers_;
    std::vector<std::unique_ptr<lc::Request>> requests_;
    bool started_ = false;

    std::mutex lock_; // guards what follows
    tsr_libcamera_sink sink_{};
    Controls controls_;
    std::bitset<TSR_MOST_BUFFERS> lent_; // to the sink
    bool has_news_ = false;              // the next request is to carry the controls
    bool flowing_ = false;               // requests are queued and their frames posted
    bool lost_ = false;
};

} // namespace tarsier

#endif
