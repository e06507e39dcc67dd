#include "tests/bench/opencv/peer.hpp"

namespace equalize
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]), theirs = result.clone();
    cv::Ptr<cv::CLAHE> clahe = ours.argument ? cv::createCLAHE() : nullptr;
    return {[=] { clahe ? clahe->apply(source, theirs) : cv::equalizeHist(source, theirs); },
            [=] { return largest_difference(result, theirs) <= (clahe ? 1 : 0); }};
}
BENCH_PEER("equalize-*", prepare);

} // namespace equalize
