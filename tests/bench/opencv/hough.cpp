#include "tests/bench/cases/hough.h"
#include "tests/bench/peer.hpp"
#include "tests/conformance/hough.hpp"

namespace hough
{

Work prepare_lines(const bench &ours)
{
    cv::Mat edges = as_mat(ours.input);
    int votes = bench_line_votes(&ours) - 1; // OpenCV wants more than this
    auto theirs = std::make_shared<std::vector<cv::Vec2f>>();
    return {[=] { cv::HoughLines(edges, *theirs, 1, CV_PI / 180, votes); },
            [=, &ours] {
                const auto *list = static_cast<const tsr_line *>(ours.list);
                return share_of_lines_found(*theirs, list, ours.count.stored) >= 0.95;
            }};
}
OPENCV_PEER("hough-lines", prepare_lines);

cv::Mat drawn(const std::vector<cv::Vec4i> &segments, cv::Size size, int thickness)
{
    cv::Mat canvas = cv::Mat::zeros(size, CV_8U);
    for (const cv::Vec4i &ends : segments)
        cv::line(canvas, {ends[0], ends[1]}, {ends[2], ends[3]}, 255, thickness);
    return canvas;
}

// The two methods cut edges up differently and disagree on texture, so this only asks that most of
// what OpenCV found lies near a segment of ours. The conformance checks compare their quality.
Work prepare_segments(const bench &ours)
{
    cv::Mat edges = as_mat(ours.input);
    int votes = bench_segment_votes(&ours);
    auto theirs = std::make_shared<std::vector<cv::Vec4i>>();
    return {[=] { cv::HoughLinesP(edges, *theirs, 1, CV_PI / 180, votes, 30, 10); },
            [=, &ours] {
                const auto *list = static_cast<const tsr_segment *>(ours.list);
                cv::Mat wanted = drawn(*theirs, edges.size(), 1);
                cv::Mat near = drawn(as_ends(list, ours.count.stored), edges.size(), 5);
                return 2 * cv::countNonZero(wanted & near) >= cv::countNonZero(wanted);
            }};
}
OPENCV_PEER("hough-segments", prepare_segments);

} // namespace hough
