#include "tests/bench/peer.hpp"

namespace morphology
{

Work prepare(const bench &ours)
{
    const auto &params = params_of<tsr_morphology_params>(ours);
    cv::Mat shape = cv::getStructuringElement(params.shape, {params.width, params.height});
    cv::Mat source = as_mat(ours.input), result = blank_like(ours.outputs[0]);
    return {[=]() mutable { cv::erode(source, result, shape); },
            [=, &ours] { return largest_difference(as_mat(ours.outputs[0]), result) == 0; }};
}
OPENCV_PEER("erode-*", prepare);

} // namespace morphology
