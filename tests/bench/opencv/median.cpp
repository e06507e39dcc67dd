#include "tests/bench/peer.hpp"

namespace median
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    const int side = params_of<tsr_median_params>(ours).side;
    return {[=] { cv::medianBlur(source, theirs, side); },
            [=] { return largest_difference(result, theirs) == 0; }};
}
OPENCV_PEER("median-*", prepare);

} // namespace median
