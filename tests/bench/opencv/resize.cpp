#include "tests/bench/peer.hpp"

namespace resize
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    int method = params_of<tsr_resize_params>(ours).method == TSR_RESIZE_AREA ? cv::INTER_AREA
                                                                              : cv::INTER_LINEAR;
    return {[=] { cv::resize(source, theirs, theirs.size(), 0, 0, method); },
            [=] { return largest_difference(result, theirs) <= 1; }};
}
OPENCV_PEER("resize-*", prepare);

} // namespace resize
