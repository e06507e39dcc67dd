// Between Tarsier's types and OpenCV's, and ways to compare results. The benchmarks use this too.
#ifndef TESTS_CONFORMANCE_OPENCV_HPP
#define TESTS_CONFORMANCE_OPENCV_HPP

#include <algorithm>
#include <memory>
#include <vector>

#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>
#include <tarsier/tarsier.h>

// The formats that are a plain matrix. Of two with the same type, as_image() takes the first.
constexpr std::pair<tsr_format, int> matrix_types[] = {
    {TSR_GRAY8, CV_8UC1}, {TSR_GRAY16, CV_16UC1}, {TSR_S16, CV_16SC1},
    {TSR_S32, CV_32SC1},  {TSR_F32, CV_32FC1},    {TSR_RGB, CV_8UC3},
    {TSR_BGR, CV_8UC3},   {TSR_RGBA, CV_8UC4},    {TSR_BGRA, CV_8UC4}};

// A view of the same pixels.
inline cv::Mat as_mat(const tsr_image &image)
{
    const tsr_plane &plane = image.planes[0];
    for (auto [format, type] : matrix_types) {
        if (format == image.format)
            return {image.height, image.width, type, plane.data, static_cast<size_t>(plane.stride)};
    }
    CV_Error(cv::Error::StsUnsupportedFormat, tsr_format_name(image.format));
}

// A view of the same pixels.
inline tsr_image as_image(const cv::Mat &mat)
{
    auto stride = static_cast<ptrdiff_t>(mat.step[0]);
    for (auto [format, type] : matrix_types) {
        if (type == mat.type())
            return tsr_image_wrap(mat.data, mat.cols, mat.rows, stride, format);
    }
    CV_Error(cv::Error::StsUnsupportedFormat, cv::typeToString(mat.type()));
}

// The positions of a list of structs with `x` and `y`.
template <typename Entry> std::vector<cv::Point2f> as_points(const Entry *entries, size_t count)
{
    std::vector<cv::Point2f> points(count);
    for (size_t i = 0; i < count; i++)
        points[i] = {static_cast<float>(entries[i].x), static_cast<float>(entries[i].y)};
    return points;
}

// The largest magnitude of any sample.
inline double peak(const cv::Mat &mat)
{
    return cv::norm(mat, cv::NORM_INF);
}

// The two may differ in depth. Infinite if either holds a value that is not finite.
inline double largest_difference(const cv::Mat &a, const cv::Mat &b)
{
    cv::Mat difference;
    cv::subtract(a, b, difference, cv::noArray(), CV_64F);
    return cv::checkRange(difference) ? peak(difference) : HUGE_VAL;
}

// The share of `wanted` that have a point of `found` within `distance`; 1 if none is wanted.
inline double share_found(const std::vector<cv::Point2f> &wanted,
                          const std::vector<cv::Point2f> &found, double distance = 0)
{
    auto hits = std::count_if(wanted.begin(), wanted.end(), [&](const cv::Point2f &point) {
        return std::any_of(found.begin(), found.end(), [&](const cv::Point2f &other) {
            return (point - other).ddot(point - other) <= distance * distance;
        });
    });
    return wanted.empty() ? 1 : static_cast<double>(hits) / static_cast<double>(wanted.size());
}

#endif
