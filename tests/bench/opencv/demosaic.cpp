#include "tests/bench/peer.hpp"

namespace demosaic
{

// OpenCV 4.6 makes its grey less exactly than its colours.
Work prepare(const bench &ours)
{
    const bool is_gray = ours.outputs[0].format == TSR_GRAY8;
    const int code = is_gray ? cv::COLOR_BayerBG2GRAY : cv::COLOR_BayerBG2RGB;
    cv::Mat source = as_mat(ours.input), result = blank_like(ours.outputs[0]);
    return {[=]() mutable { cv::cvtColor(source, result, code); },
            [=, &ours] {
                return largest_difference(as_mat(ours.outputs[0]), result) <= (is_gray ? 2 : 0);
            }};
}
OPENCV_PEER("demosaic-*", prepare);

} // namespace demosaic
