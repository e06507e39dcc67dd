#include "tests/conformance/conformance.hpp"
#include "tests/conformance/hough.hpp"

namespace hough_lines
{

void the_strongest_lines_are_opencv_s(tsr_context *context, const Photo &photo)
{
    cv::Mat edges;
    cv::Canny(photo.gray, edges, 50, 150);
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = 50;
    params.min_distance = 0;
    std::vector<tsr_line> ours(110); // some more, since votes tie around the hundredth
    tsr_count count;
    tsr_image image = as_image(edges);
    expect_ok(context, tsr_hough_lines(context, &image, &params, ours.data(), ours.size(), &count));

    std::vector<cv::Vec2f> theirs;
    cv::HoughLines(edges, theirs, 1, CV_PI / 180, params.min_votes - 1);
    expect_at_least(static_cast<double>(theirs.size()), 100, "count of OpenCV's lines");
    expect_at_least(share_of_lines_found(theirs, ours.data(), count.stored), 0.95, "share found");
}
CONFORMANCE_CHECK(the_strongest_lines_are_opencv_s);

} // namespace hough_lines
