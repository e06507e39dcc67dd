#include "tests/bench/peer.hpp"

namespace contours
{

Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input);
    const bool takes_all =
        params_of<tsr_contours_params>(ours).approximation == TSR_CONTOURS_ALL_POINTS;
    const int approximation = takes_all ? cv::CHAIN_APPROX_NONE : cv::CHAIN_APPROX_SIMPLE;
    auto theirs = std::make_shared<std::vector<std::vector<cv::Point>>>();
    std::vector<cv::Vec4i> links;
    return {
        [=]() mutable { cv::findContours(source, *theirs, links, cv::RETR_TREE, approximation); },
        [=, &ours] {
            size_t points = 0;
            for (const auto &path : *theirs)
                points += path.size();
            return theirs->size() == stored(ours) && points == stored(ours, 1);
        }};
}
OPENCV_PEER("contours*", prepare);

} // namespace contours
