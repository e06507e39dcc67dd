// Follows the same points with both libraries.
#ifndef TESTS_CONFORMANCE_FLOW_HPP
#define TESTS_CONFORMANCE_FLOW_HPP

#include "tests/conformance/conformance.hpp"

namespace flow
{

using Points = std::vector<cv::Point2f>;
using Pyramid = std::unique_ptr<tsr_pyramid, void (*)(tsr_pyramid *)>;

// Points of one frame, and where they truly are in the next.
struct Pair {
    cv::Mat first, second;
    Points points, truth;
};

inline Pyramid make_pyramid(tsr_context *context, const cv::Mat &frame)
{
    tsr_pyramid *made = nullptr;
    expect_ok(context, tsr_pyramid_create(context, frame.cols, frame.rows, 4, &made));
    Pyramid pyramid(made, tsr_pyramid_destroy);
    const tsr_image source = as_image(frame);
    expect_ok(context, tsr_pyramid_build(context, &source, nullptr, made));
    return pyramid;
}

// Each point's distance from the truth, or infinity if it is reported lost.
using Errors = std::vector<double>;

inline Errors our_errors(tsr_context *context, const Pair &pair, bool both_ways)
{
    std::vector<tsr_position> points;
    for (const cv::Point2f &point : pair.points)
        points.push_back({point.x, point.y});
    std::vector<tsr_flow_result> results(points.size());
    tsr_flow_params params = TSR_FLOW_DEFAULTS;
    params.max_round_trip = both_ways ? 1 : 0;
    expect_ok(context, tsr_flow(context, make_pyramid(context, pair.first).get(),
                                make_pyramid(context, pair.second).get(), points.data(), nullptr,
                                points.size(), &params, results.data()));
    Errors errors(points.size(), HUGE_VAL);
    for (size_t i = 0; i < points.size(); i++)
        if (results[i].outcome == TSR_FLOW_FOUND)
            errors[i] = cv::norm(cv::Point2f(results[i].x, results[i].y) - pair.truth[i]);
    return errors;
}

inline Errors their_errors(const Pair &pair, bool both_ways)
{
    Points ends, back;
    std::vector<uchar> found, found_back;
    cv::calcOpticalFlowPyrLK(pair.first, pair.second, pair.points, ends, found, cv::noArray());
    cv::calcOpticalFlowPyrLK(pair.second, pair.first, ends, back, found_back, cv::noArray());
    Errors errors(ends.size(), HUGE_VAL);
    for (size_t i = 0; i < ends.size(); i++)
        if (found[i] && (!both_ways || (found_back[i] && cv::norm(back[i] - pair.points[i]) <= 1)))
            errors[i] = cv::norm(ends[i] - pair.truth[i]);
    return errors;
}

// Negative inside the frame.
inline float distance_outside(const cv::Point2f &point, const cv::Mat &frame)
{
    return std::max({-point.x, -point.y, point.x - static_cast<float>(frame.cols - 1),
                     point.y - static_cast<float>(frame.rows - 1)});
}

} // namespace flow

#endif
