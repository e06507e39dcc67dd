#include "tests/bench/peer.hpp"

namespace stretch
{

Work prepare(const bench &ours)
{
    const auto &params = params_of<tsr_stretch_params>(ours);
    const double gain = 255 / (params.high - params.low), offset = -params.low * gain;
    cv::Mat source = as_mat(ours.input), result = blank_like(ours.outputs[0]);
    return {[=]() mutable { source.convertTo(result, CV_8U, gain, offset); },
            [=, &ours] { return largest_difference(as_mat(ours.outputs[0]), result) <= 1; }};
}
OPENCV_PEER("stretch*", prepare);

} // namespace stretch
