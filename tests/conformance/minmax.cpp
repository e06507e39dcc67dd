#include "tests/conformance/conformance.hpp"

namespace minmax
{

void compare_list(const tsr_occurrences &ours, const cv::Mat &matches)
{
    std::vector<cv::Point> theirs;
    cv::findNonZero(matches, theirs);
    auto is_same = [](cv::Point a, tsr_point b) { return a.x == b.x && a.y == b.y; };
    bool same = ours.total == theirs.size() &&
                std::equal(theirs.begin(), theirs.end(), ours.locations, is_same);
    expect_at_most(same ? 0 : 1, 0, "lists of locations that differ");
}

void compare(tsr_context *context, const cv::Mat &pixels, const cv::Mat &mask)
{
    tsr_image source = as_image(pixels), mask_image = mask.empty() ? tsr_image{} : as_image(mask);
    tsr_minmax_params params = TSR_MINMAX_DEFAULTS;
    params.mask = mask.empty() ? nullptr : &mask_image;
    std::vector<tsr_point> lows(pixels.total()), highs(pixels.total());
    tsr_occurrences of_min = {lows.data(), lows.size(), {}, 0};
    tsr_occurrences of_max = {highs.data(), highs.size(), {}, 0};
    tsr_extremes ours = {};
    expect_ok(context, tsr_minmax(context, &source, &params, &ours, &of_min, &of_max));

    double min = 0, max = 0;
    cv::minMaxLoc(pixels, &min, &max, nullptr, nullptr, mask);
    expect_at_most(std::abs(ours.min - min) + std::abs(ours.max - max), 0, "difference in values");
    cv::Mat allowed = mask.empty() ? cv::Mat(pixels.size(), CV_8U, cv::Scalar(255)) : mask;
    compare_list(of_min, (pixels == min) & allowed);
    compare_list(of_max, (pixels == max) & allowed);
}

void extremes_and_locations_equal_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat wide, gradient, scores;
    photo.gray.convertTo(wide, CV_16U, 257);
    cv::Sobel(photo.gray, gradient, CV_16S, 1, 0);
    cv::cornerHarris(photo.gray, scores, 3, 3, 0.04);
    for (const cv::Mat &pixels : {photo.gray, wide, gradient, scores}) {
        compare(context, pixels, cv::Mat());
        compare(context, pixels, photo.gray > cv::mean(photo.gray)[0]);
    }
}
CONFORMANCE_CHECK(extremes_and_locations_equal_opencv);

} // namespace minmax
