#include "tests/bench/peer.hpp"

namespace resize
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    const int methods[] = {cv::INTER_LINEAR, cv::INTER_AREA, cv::INTER_NEAREST_EXACT};
    const int method = methods[params_of<tsr_resize_params>(ours).method];
    // OpenCV's positions are floats, whose error shows in 16 bits: 2^-13 of the contrast at most.
    const double tolerance = ours.input.format == TSR_GRAY16 ? 8 : 1;
    return {[=] { cv::resize(source, theirs, theirs.size(), 0, 0, method); },
            [=] { return largest_difference(result, theirs) <= tolerance; }};
}
OPENCV_PEER("resize-?[!v]*", prepare); // OpenCV has no resize of NV12

} // namespace resize
