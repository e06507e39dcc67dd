// Comparing lists of lines and segments. The benchmarks use this too.
#ifndef TESTS_CONFORMANCE_HOUGH_HPP
#define TESTS_CONFORMANCE_HOUGH_HPP

#include "tests/conformance/opencv.hpp"

// The share of OpenCV's 100 strongest lines that have one of ours within a pixel and a degree.
inline double share_of_lines_found(const std::vector<cv::Vec2f> &theirs, const tsr_line *ours,
                                   size_t count)
{
    const size_t wanted = std::min<size_t>(theirs.size(), 100);
    auto found = std::count_if(theirs.data(), theirs.data() + wanted, [&](const cv::Vec2f &line) {
        return std::any_of(ours, ours + count, [&](const tsr_line &other) {
            float degrees = std::abs(other.theta - line[1]) / TSR_DEGREE;
            return (degrees < 1.01f && std::abs(other.rho - line[0]) < 1.01f) ||
                   (degrees > 178.99f && std::abs(other.rho + line[0]) < 1.01f);
        });
    });
    return wanted == 0 ? 1 : static_cast<double>(found) / static_cast<double>(wanted);
}

inline std::vector<cv::Vec4i> as_ends(const tsr_segment *segments, size_t count)
{
    std::vector<cv::Vec4i> ends(count);
    for (size_t i = 0; i < count; i++)
        ends[i] = {segments[i].x0, segments[i].y0, segments[i].x1, segments[i].y1};
    return ends;
}

#endif
