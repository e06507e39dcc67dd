// A stream's buffers: in cached memory if there is any, and else libcamera's own.
#ifndef TARSIER_CAMERA_LIBCAMERA_BUFFERS_HPP
#define TARSIER_CAMERA_LIBCAMERA_BUFFERS_HPP

#include "platform/camera/libcamera/module.h"

#include <fstream>
#include <libcamera/camera.h>
#include <libcamera/framebuffer.h>
#include <libcamera/framebuffer_allocator.h>
#include <memory>
#include <vector>

namespace tarsier
{

namespace lc = libcamera;

inline bool is_raspberry_pi()
{
    std::string model;
    std::getline(std::ifstream("/proc/device-tree/model"), model);
    return model.starts_with("Raspberry Pi");
}

class Buffers
{
  public:
    using List = std::vector<std::unique_ptr<lc::FrameBuffer>>;

    // Gives 0 or an errno value.
    int allocate(const std::shared_ptr<lc::Camera> &camera, const lc::StreamConfiguration &stream,
                 int (*cached)(size_t))
    {
        stream_ = stream.stream();
        if (cached) {
            const Planes layout = layout_of(camera, stream);
            while (cached_.size() < stream.bufferCount && add_cached(layout, cached))
                continue;
            if (cached_.size() == stream.bufferCount)
                return 0;
            cached_.clear();
        }
        allocator_ = std::make_unique<lc::FrameBufferAllocator>(camera);
        return std::max(0, -allocator_->allocate(stream_));
    }

    const List &list() const
    {
        return allocator_ ? allocator_->buffers(stream_) : cached_;
    }

    void clear()
    {
        allocator_.reset();
        cached_.clear();
    }

  private:
    using Planes = std::vector<lc::FrameBuffer::Plane>;

    // A Pi's pipelines take all planes as one. Others are given the layout of their own buffers.
    static Planes layout_of(const std::shared_ptr<lc::Camera> &camera,
                            const lc::StreamConfiguration &stream)
    {
        if (is_raspberry_pi()) {
            Planes whole(1);
            whole[0].offset = 0;
            whole[0].length = stream.frameSize;
            return whole;
        }
        lc::FrameBufferAllocator own(camera);
        if (own.allocate(stream.stream()) <= 0)
            return {};
        const auto &planes = own.buffers(stream.stream())[0]->planes();
        Planes layout(planes.begin(), planes.end());
        for (auto &plane : layout)
            plane.fd = lc::SharedFD(); // or it would keep that memory
        return layout;
    }

    // A plane at offset 0 starts a dma-buf, which those up to the next such plane share.
    bool add_cached(Planes planes, int (*cached)(size_t))
    {
        for (size_t first = 0, end = 0; first < planes.size(); first = end) {
            for (end = first + 1; end < planes.size() && planes[end].offset > 0;)
                end++;
            const size_t bytes = size_t{planes[end - 1].offset} + planes[end - 1].length;
            const lc::SharedFD memory(lc::UniqueFD(cached(bytes)));
            if (!memory.isValid())
                return false;
            for (size_t p = first; p < end; p++)
                planes[p].fd = memory;
        }
        if (!planes.empty())
            cached_.push_back(std::make_unique<lc::FrameBuffer>(planes));
        return !planes.empty();
    }

    lc::Stream *stream_ = nullptr;
    std::unique_ptr<lc::FrameBufferAllocator> allocator_;
    List cached_;
};

} // namespace tarsier

#endif
