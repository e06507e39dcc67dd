#include "tests/bench/peer.hpp"

namespace canny
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), edges(source.size(), CV_8U);
    bool l2 = params_of<tsr_canny_params>(ours).magnitude == TSR_MAGNITUDE_L2;
    return {[=]() mutable { cv::Canny(source, edges, 50, 150, 3, l2); },
            [=, &ours] { return largest_difference(as_mat(ours.outputs[0]), edges) == 0; }};
}
OPENCV_PEER("canny-l[12]", prepare);

} // namespace canny
