#include "tests/conformance/conformance.hpp"

namespace shapes
{

using Path = std::vector<cv::Point>;

std::vector<Path> outlines_of(const Photo &photo)
{
    std::vector<Path> found;
    cv::findContours(photo.gray > cv::mean(photo.gray)[0], found, cv::RETR_LIST,
                     cv::CHAIN_APPROX_SIMPLE);
    return found;
}

tsr_points view_of(const Path &path)
{
    return tsr_points_wrap(path.data(), path.size(), sizeof(cv::Point), TSR_COORDINATES_INT32);
}

void measures_equal_opencv(tsr_context *context, const Photo &photo)
{
    for (const Path &path : outlines_of(photo)) {
        tsr_shape_measures ours;
        expect_ok(context, tsr_measure_shape(context, view_of(path), nullptr, &ours));
        expect_at_most(std::abs(ours.signed_area - cv::contourArea(path, true)), 0,
                       "difference in area");
        expect_at_most(std::abs(ours.perimeter - cv::arcLength(path, true)), 1e-6 * ours.perimeter,
                       "difference in perimeter");
    }
}
CONFORMANCE_CHECK(measures_equal_opencv);

void hulls_equal_opencv(tsr_context *context, const Photo &photo)
{
    for (const Path &path : outlines_of(photo)) {
        Path ours(path.size()), theirs;
        tsr_count count;
        expect_ok(context, tsr_convex_hull(context, view_of(path), nullptr, view_of(ours), &count));
        ours.resize(count.stored);
        cv::convexHull(path, theirs);
        std::rotate(theirs.begin(), std::find(theirs.begin(), theirs.end(), ours[0]), theirs.end());
        expect_at_most(ours != theirs, 0, "hulls that differ");
    }
}
CONFORMANCE_CHECK(hulls_equal_opencv);

// Boxes of one area may differ, and OpenCV works in floats and pads its circle.
void boxes_and_circles_are_as_small(tsr_context *context, const Photo &photo)
{
    for (const Path &path : outlines_of(photo)) {
        tsr_rotated_box box;
        tsr_disc disc;
        expect_ok(context, tsr_enclosing_box(context, view_of(path), nullptr, &box));
        expect_ok(context, tsr_enclosing_circle(context, view_of(path), nullptr, &disc));
        const double area = static_cast<double>(cv::minAreaRect(path).size.area());
        expect_at_most(std::abs(box.width * box.height - area), 1e-4 * (area + 1),
                       "difference in the box's area");
        cv::Point2f center;
        float radius = 0;
        cv::minEnclosingCircle(path, center, radius);
        expect_at_most(std::abs(disc.radius - static_cast<double>(radius)), 1e-3,
                       "difference in radius");
    }
}
CONFORMANCE_CHECK(boxes_and_circles_are_as_small);

// The two cut a closed path at other points, and OpenCV's result can stray beyond the tolerance.
void simplified_outlines_are_about_as_short(tsr_context *context, const Photo &photo)
{
    tsr_simplify_params params = TSR_SIMPLIFY_DEFAULTS;
    params.tolerance = 2;
    double our_corners = 0, their_corners = 0;
    for (const Path &path : outlines_of(photo)) {
        if (path.size() < 20)
            continue;
        Path ours(path.size()), theirs;
        tsr_count count;
        expect_ok(context, tsr_simplify(context, view_of(path), &params, view_of(ours), &count));
        ours.resize(count.stored);
        for (cv::Point point : path)
            expect_at_most(std::abs(cv::pointPolygonTest(ours, point, true)), 2.001, "distance");
        cv::approxPolyDP(path, theirs, 2, true);
        our_corners += static_cast<double>(ours.size());
        their_corners += static_cast<double>(theirs.size());
    }
    expect_at_most(our_corners, 1.15 * their_corners, "corners");
}
CONFORMANCE_CHECK(simplified_outlines_are_about_as_short);

} // namespace shapes
