#include "tests/bench/peer.hpp"

namespace remap
{

// OpenCV gets the same places, in the form that it is fastest with: fixed point before version 5.
Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    cv::Mat places(result.size(), CV_32FC2), corners, fractions;
    for (int y = 0; y < places.rows; y++) {
        for (int x = 0; x < places.cols; x++) {
            const tsr_position at =
                tsr_map_at(static_cast<const tsr_map *>(ours.call.objects[0]), x, y);
            places.at<cv::Vec2f>(y, x) =
                std::isnan(at.x) ? cv::Vec2f(-2, -2) : cv::Vec2f(at.x, at.y);
        }
    }
    if (CV_VERSION_MAJOR >= 5)
        corners = places;
    else
        cv::convertMaps(places, cv::noArray(), corners, fractions, CV_16SC2);
    return {[=] { cv::remap(source, theirs, corners, fractions, cv::INTER_LINEAR); },
            [=] { return largest_difference(result, theirs) <= 1; }};
}
OPENCV_PEER("remap-[alw]*[^2]", prepare); // not NV12, which OpenCV lacks

} // namespace remap
