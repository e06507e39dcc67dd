#include "tests/conformance/conformance.hpp"

namespace statistics
{

void expect_same_statistics(tsr_context *context, const cv::Mat &picture, const cv::Mat &marks)
{
    const tsr_image source = as_image(picture);
    const tsr_image mask = marks.empty() ? tsr_image{} : as_image(marks);
    tsr_statistics_params params = TSR_STATISTICS_DEFAULTS;
    params.mask = marks.empty() ? nullptr : &mask;

    const int levels = picture.depth() == CV_8U ? 256 : 65536;
    for (int bins : {levels, 32}) {
        cv::Mat ours(bins, 1, CV_32S), theirs;
        expect_ok(context,
                  tsr_histogram(context, &source, &params, ours.ptr<uint32_t>(), ours.total()));
        cv::calcHist(std::vector{picture}, {0}, marks, theirs, {bins},
                     {0, static_cast<float>(levels)});
        expect_at_most(largest_difference(ours, theirs), 0, cv::format("counts in %d bins", bins));
    }

    tsr_distribution found;
    cv::Scalar mean, deviation;
    expect_ok(context, tsr_mean_deviation(context, &source, &params, &found));
    cv::meanStdDev(picture, mean, deviation, marks);
    expect_at_most(std::abs(found.mean / mean[0] - 1), 1e-9, "error of the mean");
    expect_at_most(std::abs(found.deviation / deviation[0] - 1), 1e-9, "error of the deviation");
}

void histograms_and_means_equal_opencv(tsr_context *context, const Photo &photo)
{
    for (const cv::Mat &picture : {photo.gray, in_16_bits(photo.gray)}) {
        expect_same_statistics(context, picture, {});
        expect_same_statistics(context, picture, photo.gray & 0x41);
    }
}
CONFORMANCE_CHECK(histograms_and_means_equal_opencv);

void the_integral_image_equals_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat ours(photo.gray.size() + cv::Size(1, 1), CV_32S), theirs;
    const tsr_image source = as_image(photo.gray), sums = as_image(ours);
    expect_ok(context, tsr_integral(context, &source, nullptr, &sums));
    cv::integral(photo.gray, theirs, CV_32S);
    expect_at_most(largest_difference(ours, theirs), 0, "difference");
}
CONFORMANCE_CHECK(the_integral_image_equals_opencv);

} // namespace statistics
