#include "tests/bench/peer.hpp"

namespace components
{

// OpenCV always writes labels, and has no second moments.
Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), labels, centroids;
    auto stats = std::make_shared<cv::Mat>();
    return {[=]() mutable { cv::connectedComponentsWithStats(source, labels, *stats, centroids); },
            [=, &ours] { return static_cast<size_t>(stats->rows) == stored(ours) + 1; }};
}
OPENCV_PEER("components-*", prepare);

} // namespace components
