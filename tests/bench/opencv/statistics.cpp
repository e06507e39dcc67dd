#include "tests/bench/peer.hpp"

namespace statistics
{

cv::Mat mask_of(const bench &ours)
{
    return ours.call.images[1] ? as_mat(*ours.call.images[1]) : cv::Mat();
}

Work histogram(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), mask = mask_of(ours);
    const int bins = static_cast<int>(ours.call.lists[0].capacity);
    const float levels = source.depth() == CV_8U ? 256 : 65536;
    auto theirs = std::make_shared<cv::Mat>();
    cv::Mat counts(1, bins, CV_32S, items_of<uint32_t>(ours));
    return {[=] {
                cv::calcHist(std::vector{source}, {0}, mask, *theirs, {bins}, {0, levels});
            },
            [=] { return largest_difference(counts, theirs->reshape(1, 1)) == 0; }};
}
OPENCV_PEER("histogram-*", histogram);

Work mean(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), mask = mask_of(ours);
    auto theirs = std::make_shared<std::pair<cv::Scalar, cv::Scalar>>();
    const auto *found = items_of<tsr_distribution>(ours);
    return {[=] { cv::meanStdDev(source, theirs->first, theirs->second, mask); },
            [=] {
                return std::abs(found->mean - theirs->first[0]) < 1e-3 &&
                       std::abs(found->deviation - theirs->second[0]) < 1e-3;
            }};
}
OPENCV_PEER("mean-*", mean);

Work integral(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    return {[=] { cv::integral(source, theirs, CV_32S); },
            [=] { return largest_difference(result, theirs) == 0; }};
}
OPENCV_PEER("integral", integral);

} // namespace statistics
