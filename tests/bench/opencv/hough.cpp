#include "tests/conformance/hough.hpp"
#include "tests/bench/peer.hpp"

namespace hough
{

Work prepare_lines(const bench &ours)
{
    cv::Mat edges = as_mat(ours.input);
    int votes =
        params_of<tsr_hough_lines_params>(ours).min_votes - 1; // OpenCV wants more than this
    auto theirs = std::make_shared<std::vector<cv::Vec2f>>();
    return {[=] { cv::HoughLines(edges, *theirs, 1, CV_PI / 180, votes); },
            [=, &ours] {
                const auto *list = items_of<tsr_line>(ours);
                return share_of_lines_found(*theirs, list, stored(ours)) >= 0.95;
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

// OpenCV also strings segments through texture, such as rows of windows, from gap to gap.
std::vector<cv::Vec4i> unbroken(std::vector<cv::Vec4i> segments, const cv::Mat &edges)
{
    cv::Mat near;
    cv::dilate(edges, near, cv::Mat());
    auto has_gap = [&](const cv::Vec4i &ends) {
        cv::LineIterator pixel(near, {ends[0], ends[1]}, {ends[2], ends[3]});
        for (int i = 0; i < pixel.count; i++, ++pixel)
            if (**pixel == 0)
                return true;
        return false;
    };
    segments.erase(std::remove_if(segments.begin(), segments.end(), has_gap), segments.end());
    return segments;
}

// The two methods cut edges up differently, so this asks that four fifths of the edges that OpenCV
// found lie near a segment of ours. The conformance checks compare their quality.
bool covers(const bench &ours, const std::vector<cv::Vec4i> &theirs, const cv::Mat &edges)
{
    cv::Mat wanted = drawn(unbroken(theirs, edges), edges.size(), 1);
    cv::Mat near = drawn(as_ends(items_of<tsr_segment>(ours), stored(ours)), edges.size(), 5);
    return 5 * cv::countNonZero(wanted & near) >= 4 * cv::countNonZero(wanted);
}

Work prepare_segments(const bench &ours)
{
    cv::Mat edges = as_mat(ours.input);
    int votes = params_of<tsr_hough_segments_params>(ours).min_votes;
    auto theirs = std::make_shared<std::vector<cv::Vec4i>>();
    return {[=] { cv::HoughLinesP(edges, *theirs, 1, CV_PI / 180, votes, 30, 10); },
            [=, &ours] { return covers(ours, *theirs, edges); }};
}
OPENCV_PEER("hough-segments", prepare_segments);

Work prepare_lanes(const bench &ours)
{
    cv::Mat road = as_mat(ours.input), blurred = road.clone(), edges = road.clone();
    auto theirs = std::make_shared<std::vector<cv::Vec4i>>();
    auto find = [=](const cv::Mat &frame) {
        cv::GaussianBlur(frame, blurred, {5, 5}, 0, 0, cv::BORDER_REPLICATE);
        cv::Canny(blurred, edges, 50, 150);
        cv::bitwise_and(edges, road, edges);
        cv::HoughLinesP(edges, *theirs, 1, CV_PI / 180, 20, 30, 10);
    };
    return {play(ours, find),
            [=, &ours] { return !theirs->empty() && covers(ours, *theirs, edges); }};
}
OPENCV_PEER("job-lanes", prepare_lanes);

} // namespace hough
