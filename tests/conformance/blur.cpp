#include "tests/conformance/conformance.hpp"

#include <algorithm>

namespace blur
{

template <typename Function, typename Params>
cv::Mat ours(tsr_context *context, Function function, const cv::Mat &picture, const Params &params)
{
    cv::Mat result(picture.size(), picture.type());
    tsr_image source = as_image(picture), destination = as_image(result);
    expect_ok(context, function(context, &source, &params, &destination));
    return result;
}

// OpenCV's filters of bytes round their weights and divisors, so floats stand for the exact result.
cv::Mat in_floats(const cv::Mat &picture)
{
    cv::Mat floats;
    picture.convertTo(floats, CV_32F);
    return floats;
}

void fixed_gaussians_equal_opencv(tsr_context *context, const Photo &photo)
{
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    for (int side : {3, 5, 7}) {
        for (const Border &border : borders) {
            const cv::Mat &picture = border.ours == TSR_BORDER_REPLICATE ? photo.rgb : photo.gray;
            params.side = side;
            params.border = border.ours;
            cv::Mat theirs;
            cv::GaussianBlur(picture, theirs, {side, side}, 0, 0, border.theirs);
            expect_at_most(
                largest_difference(ours(context, tsr_gaussian_blur, picture, params), theirs), 0,
                cv::format("difference at side %d, %s", side, border.name));
        }
    }
}
CONFORMANCE_CHECK(fixed_gaussians_equal_opencv);

void other_gaussians_are_within_1(tsr_context *context, const Photo &photo)
{
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    for (int side : {5, 15, 63}) {
        params.side = side;
        params.sigma = side == 5 ? 0.9f : 0.0f;
        cv::Mat theirs;
        cv::GaussianBlur(in_floats(photo.gray), theirs, {side, side},
                         static_cast<double>(params.sigma));
        expect_at_most(
            largest_difference(ours(context, tsr_gaussian_blur, photo.gray, params), theirs), 1,
            cv::format("difference at side %d", side));
    }
}
CONFORMANCE_CHECK(other_gaussians_are_within_1);

void sixteen_bits_are_within_1(tsr_context *context, const Photo &photo)
{
    const cv::Mat deep = in_16_bits(photo.gray);
    tsr_gaussian_blur_params gaussian = TSR_GAUSSIAN_BLUR_DEFAULTS;
    tsr_box_blur_params box = TSR_BOX_BLUR_DEFAULTS;
    for (int side : {5, 15}) {
        gaussian.side = box.width = box.height = side;
        cv::Mat theirs;
        cv::GaussianBlur(in_floats(deep), theirs, {side, side}, 0);
        expect_at_most(largest_difference(ours(context, tsr_gaussian_blur, deep, gaussian), theirs),
                       1, cv::format("Gaussian of side %d", side));
        cv::blur(in_floats(deep), theirs, {side, side});
        expect_at_most(largest_difference(ours(context, tsr_box_blur, deep, box), theirs), 1,
                       cv::format("box of side %d", side));
    }
}
CONFORMANCE_CHECK(sixteen_bits_are_within_1);

void boxes_are_the_rounded_mean(tsr_context *context, const Photo &photo)
{
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    for (cv::Size size : {cv::Size(3, 3), cv::Size(31, 9), cv::Size(255, 255)}) {
        params.width = size.width;
        params.height = size.height;
        cv::Mat sums, means(photo.gray.size(), CV_8U);
        cv::boxFilter(photo.gray, sums, CV_32S, size, {-1, -1}, false);
        const int area = size.width * size.height;
        // In integers, since convertTo() goes through floats and misses near a half.
        std::transform(sums.begin<int>(), sums.end<int>(), means.begin<uint8_t>(),
                       [&](int sum) { return static_cast<uint8_t>((sum + area / 2) / area); });
        expect_at_most(largest_difference(ours(context, tsr_box_blur, photo.gray, params), means),
                       0, cv::format("difference at %dx%d", size.width, size.height));
    }
}
CONFORMANCE_CHECK(boxes_are_the_rounded_mean);

// Lopsided weights and an even side show a flip or a shift of the kernel.
void convolution_is_within_1_of_filter2d(tsr_context *context, const Photo &photo)
{
    cv::Mat across({1, 4}, {-0.5f, 0.25f, 1.0f, 0.25f}), down({3, 1}, {0.1f, 0.3f, 0.7f});
    cv::Mat matrix = down * across, theirs;
    cv::filter2D(photo.rgb, theirs, -1, matrix);
    for (bool is_separable : {false, true}) {
        tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
        params.width = matrix.cols;
        params.height = matrix.rows;
        params.weights = is_separable ? nullptr : matrix.ptr<float>();
        params.weights_x = is_separable ? across.ptr<float>() : nullptr;
        params.weights_y = is_separable ? down.ptr<float>() : nullptr;
        expect_at_most(largest_difference(ours(context, tsr_convolve, photo.rgb, params), theirs),
                       1, is_separable ? "difference, separable" : "difference, matrix");
    }
}
CONFORMANCE_CHECK(convolution_is_within_1_of_filter2d);

} // namespace blur
