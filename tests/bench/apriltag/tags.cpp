#include "tests/bench/peer.hpp"

#include <apriltag/apriltag.h>
#include <apriltag/tag36h11.h>

namespace libapriltag
{

struct Detector {
    // The detector refers to the family, so it goes first.
    std::shared_ptr<apriltag_family_t> family{tag36h11_create(), tag36h11_destroy};
    std::shared_ptr<apriltag_detector_t> own{apriltag_detector_create(), apriltag_detector_destroy};
    std::vector<int> ids;
};

void detect(Detector &detector, const cv::Mat &frame)
{
    image_u8_t image = {frame.cols, frame.rows, static_cast<int32_t>(frame.step[0]), frame.data};
    zarray_t *detections = apriltag_detector_detect(detector.own.get(), &image);
    detector.ids.clear();
    for (int i = 0; i < zarray_size(detections); i++) {
        apriltag_detection_t *detection = nullptr;
        zarray_get(detections, i, &detection);
        detector.ids.push_back(detection->id);
    }
    apriltag_detections_destroy(detections);
}

template <int decimation> Work prepare(const bench &ours)
{
    auto theirs = std::make_shared<Detector>();
    theirs->own->quad_decimate = decimation;
    apriltag_detector_add_family(theirs->own.get(), theirs->family.get());
    Work work;
    work.run = play(ours, [=](const cv::Mat &frame) { detect(*theirs, frame); });
    work.agrees = [=, &ours] { return has_tags(ours, theirs->ids); };
    return work;
}

// By default it looks for squares at half the resolution, and so misses small tags.
const bool is_registered = register_peer("libapriltag", "job-tags", prepare<1>) &&
                           register_peer("libapriltag at half", "job-tags", prepare<2>);

} // namespace libapriltag
