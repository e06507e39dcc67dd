#include "tests/conformance/conformance.hpp"

namespace threshold
{

int type_of(int invert)
{
    return invert ? cv::THRESH_BINARY_INV : cv::THRESH_BINARY;
}

void fixed_thresholds_equal_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat ours(photo.gray.size(), CV_8U), theirs;
    for (const cv::Mat &picture : {photo.gray, in_16_bits(photo.gray)}) {
        const tsr_image source = as_image(picture), marks = as_image(ours);
        for (int invert : {0, 1}) {
            const int level = picture.depth() == CV_8U ? 100 : 33000;
            const tsr_threshold_params params = {sizeof params, level, invert};
            expect_ok(context, tsr_threshold(context, &source, &params, &marks));
            cv::threshold(picture, theirs, level, 255, type_of(invert));
            expect_at_most(largest_difference(ours, theirs), 0, cv::format("at %d", level));
        }
    }
}
CONFORMANCE_CHECK(fixed_thresholds_equal_opencv);

void expect_same_otsu(tsr_context *context, const cv::Mat &picture)
{
    cv::Mat ours(picture.size(), CV_8U), theirs;
    const tsr_image source = as_image(picture), marks = as_image(ours);
    int32_t level = 0;
    expect_ok(context, tsr_otsu(context, &source, nullptr, &marks, &level));
    const double wanted = cv::threshold(picture, theirs, 0, 255, cv::THRESH_OTSU);
    expect_at_most(std::abs(level - wanted), 0, cv::format("distance from %g", wanted));
    expect_at_most(largest_difference(ours, theirs), 0, "difference");
}

// Small tiles and dark pictures have gaps in their histograms, where levels tie.
void otsu_equals_opencv(tsr_context *context, const Photo &photo)
{
    const cv::Mat dark = photo.gray / 24;
    for (const cv::Mat &picture : {photo.gray, dark, in_16_bits(photo.gray)}) {
        expect_same_otsu(context, picture);
        for (int side = 1; side < 200; side += 1 + side / 4)
            expect_same_otsu(context, picture(cv::Rect(side, side, side, side)));
    }
}
CONFORMANCE_CHECK(otsu_equals_opencv);

// OpenCV's mean of bytes can be 1 off. Wherever it is the rounded one, the marks are the same.
void adaptive_thresholds_equal_opencv_but_for_its_mean(tsr_context *context, const Photo &photo)
{
    cv::Mat ours(photo.gray.size(), CV_8U), theirs, their_means, means;
    const tsr_image source = as_image(photo.gray), marks = as_image(ours);
    for (auto [side, offset] : {std::pair{3, 0}, {11, 2}, {31, -7}, {255, 5}}) {
        const tsr_adaptive_threshold_params params = {sizeof params, side, offset, side == 11};
        expect_ok(context, tsr_adaptive_threshold(context, &source, &params, &marks));
        cv::adaptiveThreshold(photo.gray, theirs, 255, cv::ADAPTIVE_THRESH_MEAN_C,
                              type_of(params.invert), side, offset);
        cv::blur(photo.gray, their_means, {side, side}, {-1, -1}, cv::BORDER_REPLICATE);
        cv::boxFilter(photo.gray, means, CV_64F, {side, side}, {-1, -1}, true,
                      cv::BORDER_REPLICATE);
        cv::subtract(means, their_means, means, cv::noArray(), CV_64F);
        const cv::Mat differs = ours != theirs;
        expect_at_most(cv::countNonZero(differs & (cv::abs(means) < 0.5)), 0,
                       cv::format("pixels that differ at side %d with the same mean", side));
        expect_at_most(cv::countNonZero(differs), 0.001 * static_cast<double>(ours.total()),
                       cv::format("pixels that differ at side %d", side));
    }
}
CONFORMANCE_CHECK(adaptive_thresholds_equal_opencv_but_for_its_mean);

} // namespace threshold
