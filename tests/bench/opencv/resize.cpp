#include "tests/bench/peer.hpp"

namespace resize
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    const int methods[] = {cv::INTER_LINEAR, cv::INTER_AREA, cv::INTER_NEAREST_EXACT};
    const int method = methods[params_of<tsr_resize_params>(ours).method];
    return {[=] { cv::resize(source, theirs, theirs.size(), 0, 0, method); },
            [=] { return largest_difference(result, theirs) <= 1; }};
}
OPENCV_PEER("resize-?[!v]*", prepare); // OpenCV has no resize of NV12

} // namespace resize
