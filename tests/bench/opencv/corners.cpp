#include "tests/bench/peer.hpp"

namespace corners
{

constexpr double distance = 5;

// Of equal corners within the distance, which drawn pictures are full of, Tarsier keeps the first
// and OpenCV the last. And goodFeaturesToTrack always reflects, where the case replicates, so a few
// at the edge differ. The conformance checks compare pixel for pixel.
bool are_alike(const std::vector<cv::Point2f> &a, const std::vector<cv::Point2f> &b)
{
    return share_found(a, b, distance) >= 0.95 && share_found(b, a, distance) >= 0.95;
}

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input);
    bool harris = params_of<tsr_corners_params>(ours).score == TSR_SCORE_HARRIS;
    auto theirs = std::make_shared<std::vector<cv::Point2f>>();
    return {[=] { cv::goodFeaturesToTrack(source, *theirs, 1000, 0.01, distance, {}, 3, harris); },
            [=, &ours] {
                const auto *list = items_of<tsr_corner>(ours);
                return are_alike(*theirs, as_points(list, stored(ours)));
            }};
}
OPENCV_PEER("corners-*", prepare);

} // namespace corners
