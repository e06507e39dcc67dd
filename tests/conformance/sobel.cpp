#include "tests/conformance/conformance.hpp"

namespace sobel
{

void compare(tsr_context *context, const cv::Mat &gray, int size, const Border &border)
{
    tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    params.gradient = size;
    params.border = border.ours;
    cv::Mat dx(gray.size(), size == 7 ? CV_32S : CV_16S), dy(dx.size(), dx.type());
    tsr_image source = as_image(gray), dx_image = as_image(dx), dy_image = as_image(dy);
    expect_ok(context, tsr_sobel(context, &source, &params, &dx_image, &dy_image));

    cv::Mat their_dx, their_dy;
    cv::Sobel(gray, their_dx, CV_32F, 1, 0, size, 1, 0, border.theirs);
    cv::Sobel(gray, their_dy, CV_32F, 0, 1, size, 1, 0, border.theirs);
    std::string variant = cv::format("size %d, %s", size, border.name);
    expect_at_most(largest_difference(dx, their_dx), 0, "difference in dx, " + variant);
    expect_at_most(largest_difference(dy, their_dy), 0, "difference in dy, " + variant);
}

void gradients_equal_opencv(tsr_context *context, const Photo &photo)
{
    for (int size : {3, 5, 7}) {
        for (const Border &border : borders)
            compare(context, photo.gray, size, border);
    }
}
CONFORMANCE_CHECK(gradients_equal_opencv);

} // namespace sobel
