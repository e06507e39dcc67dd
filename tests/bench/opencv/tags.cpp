// ArUco is a part of OpenCV from 4.7 on. For 4.6 it comes with all the contributed modules, which
// the cross builds do without.
#include "tests/bench/peer.hpp"

#define HAS_ARUCO_DETECTOR (CV_VERSION_MAJOR * 100 + CV_VERSION_MINOR >= 407)

#if HAS_ARUCO_DETECTOR || __has_include(<opencv2/aruco.hpp>)
#if HAS_ARUCO_DETECTOR
#include <opencv2/objdetect/aruco_detector.hpp>
#else
#include <opencv2/aruco.hpp>
#endif

namespace tags
{

Work prepare(const bench &ours)
{
    using namespace cv::aruco;
    auto ids = std::make_shared<std::vector<int>>();
    std::vector<std::vector<cv::Point2f>> corners;
    const auto dictionary = getPredefinedDictionary(DICT_APRILTAG_36h11);
#if HAS_ARUCO_DETECTOR
    auto detect = [=, detector = ArucoDetector(dictionary)](const cv::Mat &frame) mutable {
        detector.detectMarkers(frame, corners, *ids);
    };
#else
    auto detect = [=](const cv::Mat &frame) mutable {
        detectMarkers(frame, dictionary, corners, *ids);
    };
#endif
    return {play(ours, detect), [=, &ours] { return has_tags(ours, *ids); }};
}
OPENCV_PEER("job-tags", prepare);

} // namespace tags
#endif
