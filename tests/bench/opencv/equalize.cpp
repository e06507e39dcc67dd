#include "tests/bench/peer.hpp"

namespace equalize
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    cv::Ptr<cv::CLAHE> clahe = ours.call.params[0] ? cv::createCLAHE() : nullptr;
    return {[=] { clahe ? clahe->apply(source, theirs) : cv::equalizeHist(source, theirs); },
            [=] { return largest_difference(result, theirs) <= (clahe ? 1 : 0); }};
}
OPENCV_PEER("equalize-*", prepare);

} // namespace equalize
